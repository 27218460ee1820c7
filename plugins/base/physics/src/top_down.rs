//! Walking in a level seen from above.

use ochre_core::{Angle, Axis, Command, V2};

use crate::{Body, Conditions, Motor, MoveTuning, Moved, Surroundings};

pub(crate) fn roam(
    body: &mut Body,
    motor: &mut Motor,
    command: Command,
    tuning: &MoveTuning,
    around: &Surroundings,
    conditions: Conditions,
) -> Moved {
    let keys = command.direction();
    let wanted = if keys == V2::ZERO {
        keys
    } else {
        Angle::of(keys).vector(conditions.pace(tuning.top_down_speed.0))
    };
    body.velocity = body
        .velocity
        .approach(wanted, conditions.grip(tuning.ground_accel.0));
    for axis in Axis::BOTH {
        // Walking straight at a doorway slips into it.
        // Walking at a slanting wall slides along it.
        let sides: &[i32] = match keys[axis.other()].to_num() {
            _ if keys[axis] == 0 => &[],
            0 => &[-1, 1],
            side if around.is_near_slope(body, body.velocity[axis]) => &[side],
            _ => &[],
        };
        around.shift_round_corners(body, axis, tuning.corner_pixels.into(), sides);
    }
    motor.grounded = true;
    Moved::default()
}

//! Walking in a level seen from above.

use ochre_core::{Angle, Axis, Command, V2};

use crate::{Body, Motor, MoveTuning, Moved, Surroundings};

pub(crate) fn roam(
    body: &mut Body,
    motor: &mut Motor,
    command: Command,
    tuning: &MoveTuning,
    around: &Surroundings,
) -> Moved {
    let keys = command.direction();
    let wanted = if keys == V2::ZERO {
        keys
    } else {
        Angle::of(keys).vector(tuning.top_down_speed.0)
    };
    body.velocity = body.velocity.approach(wanted, tuning.ground_accel.0);
    for axis in Axis::BOTH {
        // Walking straight at a doorway slips into it.
        let straight = keys[axis] != 0 && keys[axis.other()] == 0;
        let sides: &[i32] = if straight { &[-1, 1] } else { &[] };
        around.shift_round_corners(body, axis, tuning.corner_pixels.into(), sides);
    }
    motor.grounded = true;
    Moved::default()
}

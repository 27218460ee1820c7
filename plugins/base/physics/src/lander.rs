//! Flying the lander: turn, thrust, and come down gently.

use ochre_core::{Angle, Buttons, Command, Fx, approach};

use crate::{Body, LanderTuning, Motor, Moved, Platforms, Stance, Surroundings};

pub(crate) fn fly(
    body: &mut Body,
    motor: &mut Motor,
    nose: Angle,
    command: Command,
    tuning: &LanderTuning,
    around: &Surroundings,
) -> Moved {
    let turn = Angle::steps_in(tuning.turn_degrees.into());
    let nose = nose.turned(match motor.grounded && around.gravity {
        true => nose.steps_to(Angle::UP).clamp(-2 * turn, 2 * turn),
        false => -turn * command.direction().x.to_num::<i32>(),
    });
    motor.stance = Stance::Piloting(nose);

    let wants_thrust = command.holds(Buttons::UP | Buttons::JUMP);
    motor.thrusting = wants_thrust && !motor.lander_fuel.is_zero();
    if motor.thrusting {
        motor.lander_fuel.count_down();
        body.velocity += nose.vector(tuning.thrust.0);
    } else if motor.grounded && !wants_thrust {
        // A trickle anywhere, so that running dry never strands a level.
        motor.lander_fuel.count_up();
        motor.lander_fuel = motor.lander_fuel.min(tuning.fuel);
    }
    if around.gravity {
        body.velocity.y += tuning.gravity.0;
        if motor.grounded {
            body.velocity.x = approach(body.velocity.x, Fx::ZERO, tuning.thrust.0);
        }
    }
    body.velocity = body.velocity.capped(tuning.max_speed.0);

    let lost = around.slide(body, Platforms::Hold);
    let grounded = if around.gravity {
        lost.y > 0
    } else {
        !motor.thrusting
    };
    let landed = around.gravity && grounded && !motor.grounded;
    motor.grounded = grounded;

    let tilt = nose.steps_to(Angle::UP).abs();
    let crooked = landed && tilt > Angle::steps_in(tuning.safe_tilt_degrees.into());
    let safe = if crooked {
        tuning.safe_speed.0 / 2
    } else {
        tuning.safe_speed.0
    };
    let excess = (lost.length() - safe).max(Fx::ZERO);
    let crash = (excess * i32::from(tuning.crash_damage))
        .ceil()
        .saturating_to_num();
    Moved {
        landed,
        crash,
        ..Moved::default()
    }
}

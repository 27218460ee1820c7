//! Running, jumping, crouching, climbing, swimming and the jetpack.

use ochre_core::{Aabb, Axis, Buttons, Cell, Command, Fx, Ticks, V2, approach, px};

use crate::{
    Body, Conditions, Motor, MoveTuning, Moved, Platforms, Stance, Surface, Surroundings, Tile,
};

struct Walker<'a> {
    body: &'a mut Body,
    motor: &'a mut Motor,
    keys: V2,
    jump_held: bool,
    tuning: &'a MoveTuning,
    around: &'a Surroundings<'a>,
    conditions: Conditions,
}

pub(crate) fn walk(
    body: &mut Body,
    motor: &mut Motor,
    command: Command,
    tuning: &MoveTuning,
    around: &Surroundings,
    conditions: Conditions,
) -> Moved {
    let jump_held = command.holds(Buttons::JUMP);
    if jump_held && !motor.jump_was_held {
        motor.jump_buffer = tuning.jump_buffer_ticks.saturating_add(1);
    }
    let was_grounded = motor.grounded;
    let was_plunging = motor.stance == Stance::Upright && body.velocity.y > tuning.climb_speed.0;
    let mut walker = Walker {
        body,
        motor,
        keys: command.direction(),
        jump_held,
        tuning,
        around,
        conditions,
    };
    walker.choose_stance();
    let jumped = walker.jump();
    if walker.motor.stance == Stance::Climbing {
        walker.climb();
    } else if walker.motor.stance == Stance::Swimming {
        walker.swim();
    } else {
        walker.burn_fuel();
        walker.run();
        walker.fall();
    }
    let sprang = walker.spring();

    motor.jump_buffer = motor.jump_buffer.saturating_sub(1);
    let footing = motor.grounded || matches!(motor.stance, Stance::Climbing | Stance::Swimming);
    motor.coyote = match footing {
        true => tuning.coyote_ticks.saturating_add(1),
        false => motor.coyote.saturating_sub(1),
    };
    Moved {
        jumped,
        sprang,
        landed: motor.grounded && !was_grounded,
        splashed: was_plunging && motor.stance == Stance::Swimming,
        ..Moved::default()
    }
}

impl Walker<'_> {
    fn choose_stance(&mut self) {
        let stance = if self.holds_ladder() {
            Stance::Climbing
        } else if self.swims() {
            Stance::Swimming
        } else if self.keys.y > 0 && self.motor.grounded {
            Stance::Crouched
        } else {
            Stance::Upright
        };
        let standing = self.tuning.size.seen(true);
        let pinned = self.motor.stance == Stance::Crouched
            && !self.around.is_free(Aabb::standing(self.body.at, standing));
        self.motor.stance = if pinned { Stance::Crouched } else { stance };
        let crouched = self.motor.stance == Stance::Crouched;
        self.body.size = if crouched {
            self.tuning.crouched_size.seen(true)
        } else {
            standing
        };
    }

    /// The ladder tile at `depth` below the feet, if there is one.
    fn ladder_at(&self, depth: Fx) -> Option<Cell> {
        let cell = self
            .around
            .terrain
            .cell_at(self.body.at + V2::along(Axis::Y, depth));
        (self.around.terrain.tile(cell) == Tile::Ladder).then_some(cell)
    }

    fn ladder_behind(&self) -> Option<Cell> {
        self.ladder_at(-Fx::DELTA)
            .or(self.ladder_at(-self.body.size.y / 2))
    }

    fn holds_ladder(&self) -> bool {
        let behind = self.ladder_behind().is_some();
        if self.motor.stance == Stance::Climbing {
            return behind && (!self.motor.grounded || self.keys.y < 0);
        }

        match (self.keys.y.signum().to_num(), self.motor.grounded) {
            (-1, _) => behind && !self.is_leaping(),
            (1, true) => self.keys.x == 0 && self.ladder_at(Fx::ZERO).is_some(),
            _ => false,
        }
    }

    fn is_leaping(&self) -> bool {
        self.motor.jumping && self.body.velocity.y < -self.tuning.climb_speed.0
    }

    fn strokes_up(&self) -> bool {
        self.keys.y < 0 || self.jump_held
    }

    fn swims(&self) -> bool {
        let is_off_the_bottom = !self.motor.grounded || self.strokes_up();
        self.conditions.depth.is_some() && is_off_the_bottom && !self.is_leaping()
    }

    fn is_head_under_water(&self) -> bool {
        (self.conditions.depth).is_some_and(|depth| depth >= self.body.size.y / 2)
    }

    fn jump(&mut self) -> bool {
        if self.motor.jump_buffer == 0 || self.motor.coyote == 0 || self.is_head_under_water() {
            return false;
        }
        let climbing = self.motor.stance == Stance::Climbing;
        let on_platform =
            self.motor.grounded && !self.around.supports(self.body.bounds(), Platforms::Ignore);
        let drops = self.keys.y > 0 && (climbing || on_platform);
        if climbing || self.motor.stance == Stance::Swimming {
            self.motor.stance = Stance::Upright;
        }
        self.motor.jump_buffer = 0;
        self.motor.coyote = 0;
        self.motor.grounded = false;
        if drops {
            self.around
                .shift(self.body, Axis::Y, px(2), Platforms::Ignore);
            self.body.velocity.y = self.tuning.climb_speed.0;
        } else {
            self.body.velocity.y = -self.tuning.jump_speed.0;
            self.motor.jumping = true;
        }
        !drops
    }

    fn climb(&mut self) {
        let speed = self.tuning.climb_speed.0;
        let ladder = self.ladder_behind().or(self.ladder_at(Fx::ZERO));
        let middle = ladder.map_or(self.body.at, |cell| {
            cell.bounds(self.around.terrain.tile_size()).foot()
        });
        let across = match self.keys.y == 0 {
            true => self.keys.x * speed,
            false => (middle.x - self.body.at.x).clamp(-speed, speed),
        };
        self.body.velocity = V2::new(across, self.keys.y * speed);
        let descended_to_floor = self.around.slide(self.body, Platforms::Ignore).y > 0;
        let over_the_top = self.keys.y < 0 && self.ladder_behind().is_none();
        if over_the_top {
            self.body.velocity = V2::ZERO;
            self.around
                .shift(self.body, Axis::Y, speed, Platforms::Hold);
        }
        self.motor.grounded = descended_to_floor || over_the_top;
        self.motor.jumping = false;
        self.motor.thrusting = false;
    }

    fn swim(&mut self) {
        let (tuning, speed) = (self.tuning, self.tuning.climb_speed.0);
        let sinking = match (self.strokes_up(), self.keys.y > 0) {
            (true, _) => -speed,
            (false, true) => speed,
            (false, false) => speed / 6,
        };
        // Strokes stop at the surface. It takes a jump to leave the water.
        let headroom = match self.conditions.depth {
            Some(depth) if !self.is_head_under_water() => depth,
            _ => Fx::MAX,
        };
        let velocity = &mut self.body.velocity;
        velocity.x = approach(velocity.x, self.keys.x * speed, tuning.air_accel.0 / 2);
        velocity.y = approach(
            velocity.y,
            sinking + self.conditions.draught,
            tuning.gravity.0 * 2,
        )
        .max(-headroom);
        let sinking = velocity.y;
        (self.around).shift_round_corners(self.body, Axis::X, tuning.corner_pixels.into(), &[-1]);
        let is_stopped = self
            .around
            .shift(self.body, Axis::Y, sinking, Platforms::Hold);
        if is_stopped {
            self.body.velocity.y = Fx::ZERO;
        }
        self.motor.grounded = is_stopped && sinking > 0;
        self.motor.jumping = false;
        self.motor.thrusting = false;
    }

    fn burn_fuel(&mut self) {
        let jetpack = &self.tuning.jetpack;
        let wanted = self.jump_held && !self.motor.grounded && !self.motor.jumping;
        self.motor.thrusting = wanted && self.motor.jetpack.is_some_and(|fuel| !fuel.is_zero());
        let Some(fuel) = &mut self.motor.jetpack else {
            return;
        };
        if self.motor.thrusting {
            fuel.count_down();
            if self.body.velocity.y > -jetpack.max_rise_speed.0 {
                self.body.velocity.y -= jetpack.thrust.0;
            }
        } else if self.motor.grounded {
            *fuel = Ticks(fuel.0.saturating_add(jetpack.refuel_rate.into())).min(jetpack.fuel);
        }
    }

    fn run(&mut self) {
        let crawling = self.motor.stance == Stance::Crouched && self.motor.grounded;
        let speed = if crawling {
            self.tuning.crawl_speed
        } else {
            self.tuning.run_speed
        };
        let accel = match (self.motor.grounded, self.motor.thrusting) {
            (true, _) => self.tuning.ground_accel,
            (false, true) => self.tuning.jetpack.steering,
            (false, false) => self.tuning.air_accel,
        };
        let wanted = self.keys.x * self.conditions.pace(speed.0);
        let speed = approach(self.body.velocity.x, wanted, self.conditions.grip(accel.0));
        self.body.velocity.x = speed;
        if self.motor.grounded && self.around.is_near_slope(self.body, speed) {
            let mut moved = *self.body;
            if self.around.follow_ground(&mut moved, speed) == 0 {
                *self.body = moved;
                return;
            }
        }
        // Feet that just catch a ledge step up onto it.
        self.around.shift_round_corners(
            self.body,
            Axis::X,
            self.tuning.corner_pixels.into(),
            &[-1],
        );
    }

    fn fall(&mut self) {
        let tuning = self.tuning;
        let speed = &mut self.body.velocity.y;
        if self.motor.jumping && !self.jump_held {
            *speed = (*speed).max(-tuning.released_jump_speed.0);
        }
        let hangs = self.jump_held && !self.motor.thrusting && speed.abs() < tuning.hang_speed.0;
        let gravity = if hangs {
            tuning.gravity.0 / 2
        } else {
            tuning.gravity.0
        };
        *speed = approach(
            *speed,
            self.conditions.fall_speed(tuning.max_fall_speed.0),
            gravity,
        );
        let speed = *speed;
        self.motor.jumping &= self.jump_held && speed < 0;

        self.motor.grounded = false;
        if speed < 0 {
            // A head that just clips a ceiling slips past it, though never against the keys.
            let sides: &[i32] = match self.keys.x.to_num() {
                0 => &[-1, 1],
                side => &[side],
            };
            self.around
                .shift_round_corners(self.body, Axis::Y, tuning.corner_pixels.into(), sides);
        } else if self
            .around
            .shift(self.body, Axis::Y, speed, Platforms::Hold)
        {
            self.body.velocity.y = Fx::ZERO;
            self.motor.grounded = true;
        }
    }

    fn spring(&mut self) -> bool {
        let tiles = self
            .around
            .props
            .overlapping(self.body.bounds())
            .find_map(|prop| {
                let Surface::Spring(tiles) = prop.presence.surface else {
                    return None;
                };
                (self.body.velocity.y >= 0).then_some(i32::from(tiles))
            });
        let Some(tiles) = tiles else { return false };
        // The speed that gravity takes that height to use up, and a little for the first step.
        let height = self.around.terrain.tile_size().y * tiles + px(8);
        let gravity = self.tuning.gravity.0;
        self.body.velocity.y = -(gravity * 2).saturating_mul(height).sqrt() - gravity;
        self.motor.grounded = false;
        self.motor.jumping = false;
        self.motor.coyote = 0;
        true
    }
}

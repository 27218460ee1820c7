//! Choosing a target and a weapon, aiming ahead of the target, and holding fire when it would
//! only hurt the bot itself.

use ochre_core::{Aabb, Angle, Buttons, Fx, Segment, Tick, Ticks, V2, px};
use ochre_physics::{Body, Occupant};
use ochre_props::BarrelClass;
use ochre_shooting::{Arsenal, Gun};
use ochre_tuning::{Flight, WeaponKind, WeaponTuning};

use super::{Foe, Reflexes};
use crate::{rules::Rules, sim_body::SimBody};

/// How often the error in its aim changes.
const WAVER: u32 = 14;
/// With no target for this long, it is out of the fight.
const LULL: Ticks = Ticks(40);
/// The time between two presses of reload or switch, beyond the input delay.
const PRESS_INTERVAL: Ticks = Ticks(4);
/// How far inside a target's edge it aims, at least.
const AIM_INSET: Fx = px(2);
/// What it keeps between itself and a barrel's blast, and its own weapon's.
const BARREL_BLAST_MARGIN: Fx = px(8);
const OWN_SPLASH_MARGIN: Fx = px(28);
/// A shot that passes this near a barrel may hit it.
const BARREL_CLEARANCE: Fx = px(3);
/// The most input delay, and the most time in flight, that it leads a target by.
const MAX_LEAD_DELAY: Ticks = Ticks(30);
const MAX_FLIGHT_TICKS: i32 = 60;
/// A shot that flies for this long is taken to hit half of the time.
const EVEN_ODDS_TICKS: i32 = 60;

#[derive(Default)]
pub struct Gunner {
    error: i32,
    /// Presses take the input delay to show, and must not be repeated meanwhile.
    next_press: Tick,
    last_target: Tick,
}

impl Gunner {
    /// Shoots at the first of `foes` that it can hit, or else the first of `obstacles`.
    pub fn act(
        &mut self,
        (me, sim): (&Occupant, &SimBody),
        foes: &[Foe],
        obstacles: &[Foe],
        reflexes: Reflexes,
        delay: Ticks,
        rules: &Rules,
    ) -> (Buttons, Option<Angle>) {
        let (now, tuning, gun) = (rules.now.0, rules.context.tuning(), sim.body.gun());
        let Ok((.., arsenal)) = rules.players.get(me.entity) else {
            return (Buttons::empty(), None);
        };
        if (now.0 + me.id.0).is_multiple_of(WAVER) {
            self.error = rules.rng.dice(me.id, "aim").within(reflexes.aim_error);
        }
        let in_hand = if sim.motor.is_piloting() {
            tuning.lander_gun
        } else {
            arsenal.held.kind
        };
        let shooter = Shooter {
            body: sim.body,
            health: rules
                .health
                .get(me.entity)
                .map_or(0, |(health, _)| health.points),
            delay,
            rules,
        };
        let open = foes.iter().filter(|foe| !foe.immune && !foe.shielded);
        let guarded = foes.iter().filter(|foe| foe.shielded && !foe.immune);
        let mut targets = open.chain(obstacles).chain(guarded);
        let target = targets.find_map(|foe| Some((foe, shooter.point_on(foe)?)));

        let mut held = Buttons::empty();
        let mut aim = foes.first().map(|foe| Angle::of(foe.bounds.centre() - gun));
        let mut press = None;
        if let Some((foe, point)) = target {
            self.last_target = now;
            let angle = shooter.aim(&tuning.weapons[in_hand], foe, point);
            held.set(Buttons::FIRE, shooter.worth(in_hand, foe, foes.len()) > 0);
            aim = Some(angle.turned(self.error));
            press = shooter
                .would_switch(arsenal, foe, foes.len())
                .then_some(Buttons::SWITCH);
        } else if now - self.last_target > LULL && arsenal.reloading.is_none() {
            // Out of the fight: back to the rifle, with a full magazine.
            let spent = u32::from(arsenal.held.rounds)
                < u32::from(tuning.weapons[in_hand].magazine) * 2 / 3
                && arsenal.held.reserve != Some(0);
            press = if spent {
                Some(Buttons::RELOAD)
            } else {
                (in_hand != tuning.rifle).then_some(Buttons::SWITCH)
            };
        }
        if let Some(press) = press
            && now >= self.next_press
            && !sim.motor.is_piloting()
        {
            self.next_press = now + delay + PRESS_INTERVAL;
            held |= press;
        }
        (held, aim)
    }
}

struct Shooter<'a> {
    body: Body,
    health: u16,
    delay: Ticks,
    rules: &'a Rules<'a, 'a>,
}

impl Shooter<'_> {
    /// A point of a target that a shot can get to, with no barrel going off nearby.
    fn point_on(&self, foe: &Foe) -> Option<V2> {
        let (rules, gun) = (self.rules, self.body.gun());
        let nearest = gun + Aabb::point(gun).gap_to(foe.bounds.grown(-AIM_INSET));
        let blast = rules.context.tuning().world.barrel_splash.radius.0 + BARREL_BLAST_MARGIN;
        let is_barrel = |prop: &Occupant| rules.context.class::<BarrelClass>(prop.id).is_some();
        let close_barrels: Vec<_> = rules
            .space
            .props
            .near(self.body.bounds(), blast)
            .filter(|prop| is_barrel(prop))
            .collect();
        [
            foe.bounds.centre(),
            Body::filling(foe.bounds).eye(),
            nearest,
        ]
        .into_iter()
        .find(|point| {
            let line = Segment::new(gun, *point);
            let beyond = Segment::new(gun, gun + (*point - gun).with_length(blast * 2));
            let shelters =
                |prop: &Occupant| prop.is_solid() && prop.id != foe.id && !is_barrel(prop);
            let sets_off = |barrel: &&Occupant| {
                beyond
                    .touches(barrel.bounds.grown(BARREL_CLEARANCE))
                    .is_some()
                    || rules.context.class::<BarrelClass>(foe.id).is_some()
            };
            rules.terrain().first_wall(line).is_none()
                && rules.space.props.crossing(line, shelters).next().is_none()
                && !close_barrels.iter().any(sets_off)
        })
    }

    /// At where the target will be when the shot arrives, and above that by the shot's drop.
    fn aim(&self, weapon: &WeaponTuning, foe: &Foe, point: V2) -> Angle {
        let offset = point - self.body.gun();
        let drift = V2::new(
            foe.velocity.x,
            if foe.falls {
                foe.velocity.y / 4
            } else {
                foe.velocity.y
            },
        );
        let drop = match weapon.flight {
            Flight::Lobbed { gravity, .. } if self.rules.context.gravity() => gravity.0,
            _ => Fx::ZERO,
        };
        let refine = |guess: V2, _| {
            let ticks = flight_time(weapon, guess.length());
            offset + drift * (ticks + self.delay.min(MAX_LEAD_DELAY).0 as i32)
                - V2::new(Fx::ZERO, drop * ticks * ticks / 2)
        };
        Angle::of((0..3).fold(offset, refine))
    }

    /// The damage to expect in ten seconds of firing. None is worth the bot's own splash.
    fn worth(&self, kind: WeaponKind, foe: &Foe, crowd: usize) -> i64 {
        let weapon = &self.rules.context.tuning().weapons[kind];
        let distance = Aabb::point(self.body.gun()).gap_to(foe.bounds).length();
        let range = match (weapon.flight, weapon.speed) {
            (Flight::Lobbed { gravity, .. }, Some(speed)) => {
                speed
                    .0
                    .saturating_mul(speed.0)
                    .checked_div(gravity.0)
                    .unwrap_or(Fx::MAX)
                    / 5
                    * 4
            }
            _ => weapon.range.0,
        };
        let too_close = weapon
            .splash
            .is_some_and(|splash| !splash.pulls && distance < splash.radius.0 + OWN_SPLASH_MARGIN);
        // A tunnel may leave no room to stand back, so there it takes what it can bear.
        let too_close = too_close
            && !(foe.is_soil
                && weapon
                    .splash
                    .is_some_and(|splash| self.health > splash.damage / 2));
        if distance > range
            || too_close
            || foe.is_soil && !self.rules.digs(kind)
            || foe.shielded && weapon.splash.is_none() && !weapon.pierces
        {
            return 0;
        }
        let fan = Angle::from_steps(Angle::steps_in(weapon.spread_degrees.into()))
            .vector(distance)
            .y
            .abs()
            .to_num::<i64>();
        let width = foe.bounds.size().y.to_num::<i64>() / 2;
        let direct = i64::from(weapon.damage) * i64::from(weapon.pellets.unwrap_or(1)) * width
            / fan.max(width).max(1);
        let blast = weapon.splash.map_or(0, |splash| {
            i64::from(splash.damage) * (2 + crowd as i64) / 4
        });
        let pause = i64::from(weapon.interval.0)
            + i64::from(weapon.reload.0) / i64::from(weapon.magazine.max(1)) / 2;
        // The longer a shot flies, the likelier its target is to have moved.
        let odds = 100 * EVEN_ODDS_TICKS / (EVEN_ODDS_TICKS + flight_time(weapon, distance));
        ((direct + blast) * 6 / pause.clamp(1, 6000) + 1) * i64::from(odds)
    }

    fn would_switch(&self, arsenal: &Arsenal, foe: &Foe, crowd: usize) -> bool {
        let worth = |gun: &Gun| {
            let loaded =
                gun.rounds > 0 || self.rules.context.tuning().weapons[gun.kind].magazine == 0;
            let share = if loaded {
                4
            } else if gun.reserve == Some(0) {
                0
            } else {
                1
            };
            self.worth(gun.kind, foe, crowd) * share
        };
        arsenal
            .stowed
            .iter()
            .any(|gun| worth(gun) > worth(&arsenal.held) / 4 * 5)
    }
}

fn flight_time(weapon: &WeaponTuning, distance: Fx) -> i32 {
    let ticks = weapon.speed.and_then(|speed| distance.checked_div(speed.0));
    ticks.map_or(0, |ticks| ticks.to_num::<i32>().min(MAX_FLIGHT_TICKS))
}

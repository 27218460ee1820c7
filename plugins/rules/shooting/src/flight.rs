//! Moves each shot along its whole path for the tick, so that none can skip a wall or a body.

use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Along, Angle, Axis, CueKind, Fx, Segment, SimId, Ticks, V2, px};
use ochre_health::{Hit, HitKind, Hits};
use ochre_physics::{Body, Occupant, Platforms, Side, Surface};
use ochre_scene::Cue;
use ochre_sim::{Cues, MatchContext, Space};
use ochre_tuning::{Flight, WeaponTuning};

use crate::{Blast, Blasts, Shot, cue};

const GRENADE_SIZE: V2 = V2::px(4, 4);

#[derive(SystemParam)]
pub(crate) struct Ballistics<'w> {
    context: MatchContext<'w>,
    space: Res<'w, Space>,
    hits: ResMut<'w, Hits>,
    blasts: ResMut<'w, Blasts>,
    cues: ResMut<'w, Cues>,
}

#[derive(PartialEq)]
enum Fate {
    Flying,
    Spent,
}

pub(crate) fn fly(
    mut commands: Commands,
    context: MatchContext,
    mut range: Ballistics,
    mut shots: Query<(Entity, &SimId, &mut Shot)>,
) {
    for (entity, &id, mut shot) in &mut shots {
        let weapon = &context.tuning().weapons[shot.weapon];
        shot.age.count_up();
        let fate = match weapon.flight {
            Flight::Straight => range.fly_straight(id, &mut shot, weapon),
            Flight::Lobbed {
                gravity,
                bounce_percent,
                fuse,
            } => range.tumble(
                id,
                &mut shot,
                weapon,
                gravity.0,
                bounce_percent.min(100).into(),
                fuse,
            ),
            Flight::Pulsing { every, life } => range.drift(id, &mut shot, weapon, every, life),
        };
        if fate == Fate::Spent {
            commands.entity(entity).despawn();
        }
    }
}

impl Ballistics<'_> {
    fn fly_straight(&mut self, id: SimId, shot: &mut Shot, weapon: &WeaponTuning) -> Fate {
        let path = next_stretch(shot, weapon);
        let mut stop = self.first_obstacle(path);
        let mut bodies = self.bodies_on(path, shot, stop.map(|(along, _)| along));
        if weapon.pierces {
            // One that the stretch begins inside was hit on an earlier tick.
            bodies.retain(|(along, _)| shot.age == Ticks(1) || *along > Along::START);
            bodies
                .iter()
                .for_each(|(_, body)| self.strike(shot, weapon, body));
        } else if let Some((along, body)) = bodies.first() {
            stop = Some((*along, Some(*body)));
        }
        shot.at = stop.map_or(path.to, |(along, _)| path.at(along));

        if weapon.speed.is_none() {
            let beam = Cue {
                at: path.from,
                ..self.cue(cue::BEAM, id, shot)
            };
            self.cues.push(beam);
        }
        if let Some((_, struck)) = stop {
            struck.inspect(|struck| self.strike(shot, weapon, struck));
            let cue = self.cue(cue::IMPACT, id, shot);
            self.cues.push(cue);
            // A blast that began on a wall's very edge would be shielded by that wall.
            shot.at -= shot.heading.vector(px(1));
        } else if shot.range > 0 {
            return Fate::Flying;
        }
        self.burst(id, shot, weapon);
        Fate::Spent
    }

    fn tumble(
        &mut self,
        id: SimId,
        shot: &mut Shot,
        weapon: &WeaponTuning,
        gravity: Fx,
        bounce: i64,
        fuse: Ticks,
    ) -> Fate {
        let to_foot = V2::along(Axis::Y, GRENADE_SIZE.y / 2);
        let velocity = match self.context.gravity() {
            true => shot.velocity + V2::along(Axis::Y, gravity),
            false => shot.velocity.scaled(97, 100),
        };
        let mut body = Body {
            at: shot.at + to_foot,
            velocity: velocity.capped(px(64)),
            size: GRENADE_SIZE,
        };
        let around = self.context.surroundings(&self.space, &[]);
        let crushed = around.ride(&mut body).crushed;
        let lost = around.slide(&mut body, Platforms::Ignore);
        let rolling = if lost == V2::ZERO {
            body.velocity
        } else {
            body.velocity.scaled(9, 10)
        };
        let path = Segment::new(shot.at, body.at - to_foot);
        shot.at = path.to;
        shot.velocity = rolling - lost.scaled(bounce, 100);
        shot.heading = Angle::of(shot.velocity);
        if !lost.is_within(px(1)) {
            let cue = self.cue(cue::BOUNCE, id, shot);
            self.cues.push(cue);
        }

        let is_on_soft_ground = || {
            let mut touched = self.space.props.overlapping(body.bounds().grown(Fx::DELTA));
            touched.any(|prop| prop.presence.surface == Surface::Soft)
        };
        if let Some((along, body)) = self.bodies_on(path, shot, None).first() {
            shot.at = path.at(*along);
            self.strike(shot, weapon, body);
        } else if shot.age < fuse && !crushed && !is_on_soft_ground() {
            return Fate::Flying;
        }
        self.burst(id, shot, weapon);
        Fate::Spent
    }

    fn drift(
        &mut self,
        id: SimId,
        shot: &mut Shot,
        weapon: &WeaponTuning,
        every: Ticks,
        life: Ticks,
    ) -> Fate {
        let path = next_stretch(shot, weapon);
        if self.first_obstacle(path).is_some() {
            shot.range = Fx::ZERO;
        } else {
            shot.at = path.to;
        }
        if shot.age.0.is_multiple_of(every.0) {
            self.burst(id, shot, weapon);
        }
        if shot.age < life {
            Fate::Flying
        } else {
            Fate::Spent
        }
    }

    /// The first wall or solid prop on a path.
    fn first_obstacle(&self, path: Segment) -> Option<(Along, Option<Occupant>)> {
        let wall = self
            .context
            .level()
            .map
            .terrain
            .first_wall(path)
            .map(|wall| (wall.along, None));
        let props = self
            .space
            .props
            .crossing(path, Occupant::is_solid)
            .map(|(contact, prop)| (contact.along, Some(*prop)));
        props
            .chain(wall)
            .min_by_key(|(along, prop)| (*along, prop.map(|prop| prop.id)))
    }

    /// The actors that would stop a shot before `limit`, nearest first. It passes its owner, and
    /// teammates whom it cannot hurt.
    fn bodies_on(
        &self,
        path: Segment,
        shot: &Shot,
        limit: Option<Along>,
    ) -> Vec<(Along, Occupant)> {
        let stops = |actor: &Occupant| {
            let side = actor.presence.side;
            actor.id != shot.owner
                && (side == Some(Side::Enemies)
                    || shot
                        .cause(self.context.tuning())
                        .harms(actor.id, side, &self.context))
        };
        let crossed = self
            .space
            .actors
            .crossing(path, stops)
            .map(|(contact, actor)| (contact.along, *actor));
        let mut bodies: Vec<_> = crossed
            .filter(|(along, _)| limit.is_none_or(|limit| *along < limit))
            .collect();
        bodies.sort_unstable_by_key(|(along, body)| (*along, body.id));
        bodies.dedup_by_key(|(_, body)| body.id);
        bodies
    }

    fn strike(&mut self, shot: &mut Shot, weapon: &WeaponTuning, target: &Occupant) {
        let kind = if weapon.pierces {
            HitKind::Blow
        } else {
            HitKind::Shot
        };
        self.hits.0.push(Hit {
            heading: shot.heading,
            push: shot.heading.vector(weapon.knockback.0),
            scores: !std::mem::replace(&mut shot.scored, true),
            ..Hit::new(
                (target.id, target.entity),
                shot.cause(self.context.tuning()),
                kind,
                weapon.damage,
            )
        });
    }

    fn burst(&mut self, id: SimId, shot: &mut Shot, weapon: &WeaponTuning) {
        if let Some(splash) = weapon.splash {
            let cause = shot.cause(self.context.tuning());
            let scores = !std::mem::replace(&mut shot.scored, true);
            self.blasts.0.push(Blast {
                source: id,
                cause,
                at: shot.at,
                splash,
                scores,
            });
        }
    }

    fn cue(&self, kind: CueKind, id: SimId, shot: &Shot) -> Cue {
        Cue::new(kind, id, shot.at)
            .about(self.context.tuning().weapons.name(shot.weapon))
            .heading(shot.heading)
    }
}

/// The path for this tick, taken out of the shot's range.
fn next_stretch(shot: &mut Shot, weapon: &WeaponTuning) -> Segment {
    let length = weapon
        .speed
        .map_or(shot.range, |speed| speed.0.min(shot.range));
    // A speed of zero would otherwise hang in the air for ever.
    shot.range = if length > 0 {
        shot.range - length
    } else {
        Fx::ZERO
    };
    shot.velocity = shot.heading.vector(length);
    Segment::new(shot.at, shot.at + shot.velocity)
}

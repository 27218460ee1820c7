//! The bodies of enemies, which leave the scene as they die and are only for show after that.

use bevy::prelude::*;
use ochre_core::{Segment, V2};
use ochre_scene::{Marks, Pose, Scene, Thing};
use ochre_tiled::Map;

use super::memory::Memory;
use crate::{
    stage::Placed,
    units::{exact, point, radians},
};

const MAX_BODIES: usize = 120;
const SECONDS: f32 = 4.0;
const FADE_SECONDS: f32 = 0.6;
const GRAVITY: f32 = 700.0;
const FRICTION: f32 = 6.0;

#[derive(Resource, Default)]
pub(crate) struct Fallen(pub(super) Vec<Corpse>);

pub(super) struct Corpse {
    pub memory: Memory,
    pub placed: Placed,
    velocity: Vec2,
    age: f32,
}

impl Fallen {
    /// Throws the body back from the way that it faced.
    pub(super) fn add(&mut self, mut memory: Memory, map: &Map, clock: f64) {
        let alive = memory.thing;
        memory.update(
            &Thing {
                pose: Pose::Dead,
                marks: Marks::empty(),
                held: None,
                velocity: V2::ZERO,
                ..alive
            },
            clock,
        );
        let aim = radians(alive.aim.steps());
        let velocity = match map.gravity {
            true => Vec2::new(alive.facing.sign() as f32 * -55.0, -90.0),
            false => Vec2::from_angle(-aim) * -60.0,
        };
        let placed = Placed {
            foot: point(alive.at),
            aim,
            nose: None,
            amount: 0.0,
            is_eased: false,
        };
        self.0.push(Corpse {
            memory,
            placed,
            velocity,
            age: 0.0,
        });
        self.0.drain(..self.0.len().saturating_sub(MAX_BODIES));
    }

    /// A body goes at once if a rollback has brought its owner back.
    pub(super) fn settle(&mut self, scene: &Scene, seconds: f32) {
        self.0.retain_mut(|corpse| {
            corpse.fall(&scene.map, seconds);
            let Thing { id, look, .. } = corpse.memory.thing;
            corpse.age < SECONDS && scene.thing(id).is_none_or(|thing| thing.look != look)
        });
    }
}

impl Corpse {
    pub fn opacity(&self) -> f32 {
        ((SECONDS - self.age) / FADE_SECONDS).min(1.0)
    }

    fn fall(&mut self, map: &Map, seconds: f32) {
        self.age += seconds;
        let (terrain, foot) = (&map.terrain, &mut self.placed.foot);
        let cell = |at: Vec2| terrain.cell_at(exact(at - Vec2::Y * 0.01));
        let ahead = Vec2::new(self.velocity.x.signum() * 8.0, 0.0);
        let is_wall = |at: Vec2| terrain.is_wall_at(exact(at - Vec2::Y * 0.01));
        if !is_wall(*foot + ahead) {
            foot.x += self.velocity.x * seconds;
        }
        self.velocity.y += if map.gravity { GRAVITY * seconds } else { 0.0 };
        let next = *foot + Vec2::Y * (self.velocity.y * seconds).min(point(terrain.tile_size()).y);
        let lands = cell(next).y > cell(*foot).y && terrain.is_platform(cell(next));
        let is_stopped = lands || is_wall(next);
        if !is_stopped {
            *foot = next;
        } else if self.velocity.y > 0.0 {
            let path = Segment::new(exact(*foot - Vec2::Y * 0.01), exact(next));
            let ground = terrain
                .first_wall(path)
                .filter(|_| !lands)
                .map(|contact| path.at(contact.along));
            foot.y = point(ground.unwrap_or(cell(next).bounds(terrain.tile_size()).min)).y;
        }
        if is_stopped || !map.gravity {
            self.velocity *= Vec2::new(1.0, f32::from(!is_stopped)) * (-FRICTION * seconds).exp();
        }
    }
}

//! What a scene cannot say about a thing on screen: how long it has held its pose, and what has
//! just happened to it.

use bevy::{platform::collections::HashMap, prelude::*};
use ochre_core::{CueKind, Name, SimId};
use ochre_scene::{Marks, Pose, Thing};

const RECOIL_TICKS: f32 = 5.0;
const SQUASH_TICKS: f32 = 9.0;

/// Only things that were drawn on the last frame are remembered.
#[derive(Resource, Default)]
pub(crate) struct Memories(pub(super) HashMap<SimId, Memory>);

impl Memories {
    pub fn body(&self, id: SimId) -> Option<Rect> {
        Some(self.0.get(&id)?.body)
    }

    pub fn look(&self, id: SimId) -> Option<Name> {
        Some(self.0.get(&id)?.thing.look)
    }

    pub fn muzzle(&self, id: SimId) -> Option<Vec2> {
        self.0.get(&id)?.muzzle
    }
}

#[derive(Clone, Copy)]
pub(super) struct Memory {
    /// As it last was.
    pub thing: Thing,
    pub body: Rect,
    pub muzzle: Option<Vec2>,
    /// The clock when it took its pose.
    pub posed: f64,
    /// Its last cue, and the clock then.
    pub cue: Option<(CueKind, f64)>,
    fired: f64,
    /// How much wider and lower a landing made it, and the clock then. A jump's is negative.
    squashed: (f32, f64),
}

impl Memory {
    /// Something that comes into view has been as it is for long, except a shot.
    pub fn new(thing: &Thing, clock: f64) -> Self {
        let long_ago = clock - 1e4;
        Self {
            thing: *thing,
            body: Rect::EMPTY,
            muzzle: None,
            posed: if thing.marks.contains(Marks::SHOT) {
                clock
            } else {
                long_ago
            },
            cue: None,
            fired: long_ago,
            squashed: (0.0, long_ago),
        }
    }

    pub fn update(&mut self, thing: &Thing, clock: f64) {
        if thing.pose != self.thing.pose {
            self.posed = clock;
            if (self.thing.pose, thing.pose) == (Pose::Idle, Pose::Crouch) {
                self.squashed = (0.15, clock);
            }
        }
        self.thing = *thing;
    }

    pub fn notice(&mut self, kind: CueKind, clock: f64) {
        self.cue = Some((kind, clock));
        match kind {
            CueKind::SHOT => self.fired = clock,
            CueKind::LAND => self.squashed = (0.3, clock),
            CueKind::JUMP | CueKind::SPRING => self.squashed = (-0.25, clock),
            _ => {}
        }
    }

    /// From 1 as it fires down to 0.
    pub fn recoil(&self, clock: f64) -> f32 {
        left_of(clock - self.fired, RECOIL_TICKS)
    }

    pub fn stretch(&self, clock: f64) -> Vec2 {
        let (amount, since) = self.squashed;
        1.0 + Vec2::new(1.0, -1.0) * amount * left_of(clock - since, SQUASH_TICKS)
    }
}

fn left_of(age: f64, ticks: f32) -> f32 {
    (1.0 - age.abs() as f32 / ticks).max(0.0)
}

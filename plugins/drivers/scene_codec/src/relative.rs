//! Stores values that mostly repeat others of the same tick as their differences from those.

use ochre_core::{CueKind, Fx, V2};
use ochre_scene::{Cue, Scene, Thing};

/// Whether the difference is being taken, or undone.
#[derive(Clone, Copy)]
pub enum Direction {
    Store = -1,
    Load = 1,
}

/// A player's gun points where their command does.
#[inline]
pub fn thing(mut thing: Thing, scene: &Scene, way: Direction) -> Thing {
    if let Some(aim) = thing
        .id
        .slot()
        .and_then(|slot| scene.player(slot)?.command.aim())
    {
        thing.aim = thing.aim.turned(aim.steps() * way as i32);
    }
    thing
}

/// A cue is near its source, and a shot leaves along its source's aim.
pub fn cue(mut cue: Cue, scene: &Scene, way: Direction) -> Cue {
    if let Some(source) = scene.thing(cue.source) {
        let shift = |value: Fx, by: Fx| value.saturating_add(by * way as i32);
        let moved = |point: V2| V2::new(shift(point.x, source.at.x), shift(point.y, source.at.y));
        (cue.at, cue.to) = (moved(cue.at), moved(cue.to));
        if cue.kind == CueKind::SHOT {
            cue.angle = cue.angle.turned(source.aim.steps() * way as i32);
        }
    }
    cue
}

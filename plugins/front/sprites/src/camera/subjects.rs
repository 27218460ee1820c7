//! Chooses what the cameras keep in sight.

use bevy::prelude::*;
use ochre_core::{LevelPhase, Slot, Ticks};
use ochre_runner::LocalSeats;
use ochre_scene::{Marks, Scene, Thing};

use super::{CameraTarget, MAX_VIEWS};
use crate::{
    Stage,
    units::{area, point},
};

/// The camera looks this many ticks ahead of a runner.
const LEAD_TICKS: f32 = 20.0;
/// From the side, there is more to see above than below.
const RAISED: Vec2 = Vec2::new(0.0, -30.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    /// The player whose view this is.
    pub slot: Option<Slot>,
    /// None while there is nothing to follow, and the camera holds.
    pub at: Option<Vec2>,
    /// From `at` to where the view's centre would rather be.
    pub lead: Vec2,
    /// The smallest camera zone that it is in.
    pub zone: Option<Rect>,
}

/// At least one, and at most one for each view.
pub(super) fn choose(
    stage: &Stage,
    scene: &Scene,
    focus: CameraTarget,
    seats: &LocalSeats,
) -> Vec<Subject> {
    let present = scene.players.iter().map(|player| player.slot);
    let mut slots: Vec<_> = match focus {
        CameraTarget::Free(at) => {
            return vec![Subject {
                slot: None,
                at: Some(at),
                lead: Vec2::ZERO,
                zone: None,
            }];
        }
        CameraTarget::Slots(slots) => present
            .clone()
            .filter(|slot| slots.contains(*slot))
            .collect(),
        CameraTarget::Local => seats
            .players()
            .filter(|slot| scene.player(*slot).is_some())
            .collect(),
    };
    if slots.is_empty() {
        slots.extend(present.take(1));
    }
    let subject = |slot: Option<Slot>| {
        let thing = rocket(scene).or_else(|| watched(scene, slot?));
        let velocity = thing.map_or(Vec2::ZERO, |thing| point(thing.velocity) * LEAD_TICKS);
        let lead = match rocket(scene) {
            Some(rocket) => Vec2::NEG_Y * point(rocket.size).y / 3.0,
            None if scene.phase != LevelPhase::Playing => RAISED,
            None if scene.map.gravity => RAISED + Vec2::X * velocity.x,
            None => velocity * 0.7,
        };
        let zones = scene
            .things
            .iter()
            .filter(|zone| zone.marks.contains(Marks::CAMERA) && !is_ending(scene));
        let zones = zones.map(|zone| area(zone.bounds()));
        let around = zones.filter(|zone| {
            thing.is_some_and(|thing| zone.contains(point(thing.bounds().centre())))
        });
        let zone = around.min_by(|one, other| {
            one.size()
                .element_product()
                .total_cmp(&other.size().element_product())
        });
        Subject {
            slot,
            at: thing.map(|thing| stage.place(thing).foot),
            lead,
            zone,
        }
    };
    match slots.is_empty() {
        true => vec![subject(None)],
        false => slots
            .into_iter()
            .take(MAX_VIEWS)
            .map(Some)
            .map(subject)
            .collect(),
    }
}

/// One who is down until a wave ends watches a comrade.
fn watched(scene: &Scene, slot: Slot) -> Option<&Thing> {
    let is_waiting = scene.status.wave.is_some() && scene.player(slot)?.health == 0;
    let comrade = scene
        .players
        .iter()
        .find(|player| is_waiting && player.health > 0);
    scene.thing(comrade.map_or(slot, |comrade| comrade.slot).into())
}

/// Whether everyone has been drawn to an exit or to the rocket, or is on the way.
pub(crate) fn is_over(scene: &Scene) -> bool {
    let Some(finish) = scene.status.finish.filter(|finish| finish.by.is_some()) else {
        return false;
    };
    let went_straight_on = scene.tick - finish.tick <= Ticks(scene.phase_age.0.saturating_add(2));
    !(matches!(scene.phase, LevelPhase::Stats | LevelPhase::Leaving) && went_straight_on)
}

/// The rocket, once the players are aboard.
pub(super) fn rocket(scene: &Scene) -> Option<&Thing> {
    use LevelPhase::*;
    if !is_over(scene) || matches!(scene.phase, SeekExit | EnterExit | Boarding) {
        return None;
    }
    let pad = scene.status.finish?.at;
    let rocket = scene.things.iter().find(|thing| &*thing.look == "rocket")?;
    let has_flown = rocket.at.x == pad.x && rocket.at.y <= pad.y;
    (has_flown || matches!(scene.phase, Launch | Arrival | Credits)).then_some(rocket)
}

/// Whether the ending is being shown, which looks beyond the level.
pub(crate) fn is_ending(scene: &Scene) -> bool {
    scene.phase == LevelPhase::Boarding || rocket(scene).is_some()
}

/// How far the rocket has climbed, in pixels.
pub(crate) fn altitude(stage: &Stage) -> Option<f32> {
    let scene = stage.scene()?;
    Some(point(scene.status.finish?.at).y - stage.place(rocket(scene)?).foot.y)
}

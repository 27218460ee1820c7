//! What is on show now: the latest two scenes, blended, with rollback corrections eased out.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};
use ochre_core::{Angle, CueKind, Name, SimId, Tick, Ticks};
use ochre_scene::{Confirmed, Cue, Marks, MatchEnded, Once, Overstep, Scene, Simulated, Thing};

use crate::units::{TICK_RATE, point, radians};

/// Smaller corrections are not worth hiding, and larger ones would slide through walls.
const EASED_PIXELS: RangeInclusive<f32> = 2.0..=30.0;
/// The seconds in which a correction falls to about a third.
const EASE_SECONDS: f32 = 0.06;
/// A longer step in one tick is a jump to somewhere else, not a movement.
const LONGEST_STEP: f32 = 48.0;
/// Longer than any rollback.
const NEAR: Ticks = Ticks(32);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .init_resource::<Overstep>()
        .add_message::<Simulated>()
        .add_message::<Confirmed>()
        .add_message::<MatchEnded>()
        .add_message::<FreshCue>();
}

/// A cue that has not been shown before, however often its tick was run. A verdict comes only once
/// it is confirmed.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct FreshCue(pub Cue);

/// The scene on show, and where each of its things is drawn between two ticks.
#[derive(Resource, Default)]
pub struct Stage {
    latest: Option<Arc<Scene>>,
    /// The tick before the latest, if it showed the same world.
    previous: Option<Arc<Scene>>,
    blend: f32,
    easing: HashMap<SimId, Lag>,
    correction: f32,
    played: Once<(CueKind, Name, SimId)>,
    clock: f64,
    elapsed: f32,
    is_cut: bool,
}

/// How far behind its true place and aim a corrected thing is still drawn.
#[derive(Clone, Copy, Default)]
struct Lag {
    offset: Vec2,
    turn: f32,
}

/// Where a thing is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub foot: Vec2,
    pub aim: f32,
    pub nose: Option<f32>,
    pub amount: f32,
    pub is_eased: bool,
}

impl Stage {
    /// The latest scene, or none outside a match or a replay.
    pub fn scene(&self) -> Option<&Scene> {
        self.latest.as_deref()
    }

    /// The bottom centre of a thing, as it is drawn.
    pub fn at(&self, id: SimId) -> Option<Vec2> {
        Some(self.place(self.scene()?.thing(id)?).foot)
    }

    /// The farthest that the last rollback moved a player, in pixels.
    pub fn correction(&self) -> f32 {
        self.correction
    }

    /// The match's time in ticks, with the fraction. Without a match it follows the real clock.
    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }

    /// The seconds of the match since the last frame: none while it is paused or runs backwards.
    pub(crate) fn elapsed(&self) -> f32 {
        self.elapsed
    }

    /// Whether this frame has nothing to do with the last, as after a level change or a seek.
    pub(crate) fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// How long the phase has lasted in ticks, with the fraction.
    pub(crate) fn phase_age(&self) -> f32 {
        self.scene()
            .map_or(0.0, |scene| scene.phase_age.0 as f32 + self.blend)
    }

    pub(crate) fn place(&self, thing: &Thing) -> Placed {
        let before = self
            .previous
            .as_ref()
            .and_then(|scene| scene.thing(thing.id));
        let before = before.filter(|before| {
            before.look == thing.look && point(before.at).distance(point(thing.at)) <= LONGEST_STEP
        });
        let before = before.unwrap_or(thing);
        let turning = |from: Angle, to: Angle| {
            let sweep = Some(from.steps_to(to)).filter(|steps| steps.abs() < Angle::STEPS / 8);
            radians(to.steps()) - radians(sweep.unwrap_or(0)) * (1.0 - self.blend)
        };
        let lag = self.easing.get(&thing.id).copied().unwrap_or_default();
        Placed {
            foot: point(before.at).lerp(point(thing.at), self.blend) + lag.offset,
            aim: turning(before.aim, thing.aim) + lag.turn,
            nose: thing
                .nose
                .map(|nose| turning(before.nose.unwrap_or(nose), nose)),
            amount: before
                .amount
                .fraction()
                .lerp(thing.amount.fraction(), self.blend),
            is_eased: lag.offset.length() > 0.5,
        }
    }

    fn advance(&mut self, scene: &Arc<Scene>) {
        let known = [self.latest.replace(scene.clone()), self.previous.take()];
        self.previous = known
            .into_iter()
            .flatten()
            .find(|known| known.visit == scene.visit && known.tick + Ticks(1) == scene.tick);
    }

    /// Compares the tick that was on show with what it has turned out to be.
    fn correct(&mut self, shown: &Scene, truth: &Scene) {
        self.correction = 0.0;
        for thing in truth
            .things
            .iter()
            .filter(|thing| !thing.marks.contains(Marks::SHOT))
        {
            let Some(was) = shown.thing(thing.id).filter(|was| was.look == thing.look) else {
                continue;
            };
            if (was.at, was.aim) == (thing.at, thing.aim) {
                continue;
            }
            let error = point(was.at) - point(thing.at);
            if thing.id.slot().is_some() {
                self.correction = self.correction.max(error.length());
            }
            let lag = self.easing.entry(thing.id).or_default();
            lag.turn += radians(thing.aim.steps_to(was.aim));
            if EASED_PIXELS.contains(&error.length()) {
                lag.offset += error;
            }
            if error.length().max(lag.offset.length()) > *EASED_PIXELS.end() {
                lag.offset = Vec2::ZERO;
            }
        }
    }
}

pub(crate) fn receive(
    mut stage: ResMut<Stage>,
    mut simulated: MessageReader<Simulated>,
    mut confirmed: MessageReader<Confirmed>,
    mut ended: MessageReader<MatchEnded>,
    mut fresh: MessageWriter<FreshCue>,
    overstep: Res<Overstep>,
    time: Res<Time>,
) {
    let stage = &mut *stage;
    let scenes: Vec<_> = simulated.read().map(|Simulated(scene)| scene).collect();
    let mut scenes = &scenes[..];
    let has_ended = ended.read().count() > 0;
    if has_ended {
        // Of this frame's scenes, only those from a new match's first tick on are still wanted.
        let first = scenes.iter().rposition(|scene| scene.tick == Tick(0));
        scenes = &scenes[first.unwrap_or(scenes.len())..];
        *stage = Stage {
            clock: stage.clock,
            ..default()
        };
    }
    let shown = stage.latest.clone();
    stage.is_cut = has_ended;
    for scene in scenes {
        let is_rerun = |shown: &&Arc<Scene>| (shown.tick, shown.visit) == (scene.tick, scene.visit);
        if let Some(shown) = shown.as_ref().filter(is_rerun) {
            stage.correct(shown, scene);
        }
        stage.advance(scene);
    }
    let Some(now) = stage.latest.clone() else {
        confirmed.clear();
        stage.elapsed = time.delta_secs();
        stage.clock += f64::from(stage.elapsed * TICK_RATE);
        return;
    };

    let is_near =
        |other: &Scene| other.visit == now.visit && other.tick.0.abs_diff(now.tick.0) < NEAR.0;
    if !shown.is_some_and(|shown| is_near(&shown)) {
        stage.is_cut = true;
        stage.easing.clear();
        stage.played = default();
    }
    for scene in scenes.iter().filter(|scene| is_near(scene)) {
        let cues = scene
            .cues
            .iter()
            .filter(|cue| !cue.is_verdict)
            .copied()
            .map(FreshCue);
        fresh.write_batch(
            stage
                .played
                .fresh(scene.tick, cues, |cue| (cue.kind, cue.subject, cue.source)),
        );
    }
    for Confirmed(scene) in confirmed.read().filter(|Confirmed(scene)| is_near(scene)) {
        fresh.write_batch(
            scene
                .cues
                .iter()
                .copied()
                .filter(|cue| cue.is_verdict)
                .map(FreshCue),
        );
        stage.played.confirm(scene.tick);
    }

    stage.blend = overstep.0.clamp(0.0, 1.0);
    let clock = f64::from(now.tick.0) + f64::from(stage.blend);
    stage.elapsed = if stage.is_cut {
        0.0
    } else {
        ((clock - stage.clock) as f32 / TICK_RATE).max(0.0)
    };
    stage.clock = clock;
    let kept = (-time.delta_secs() / EASE_SECONDS).exp();
    stage.easing.retain(|_, lag| {
        (lag.offset, lag.turn) = (lag.offset * kept, lag.turn * kept);
        lag.offset.length() > 0.05 || lag.turn.abs() > 0.005
    });
}

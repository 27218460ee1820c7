//! Moving about in a replay, and playing on from it.

use bevy::prelude::*;
use ochre_core::{Buttons, Slot, Tick, Ticks};
use ochre_modes::COOP;
use ochre_replay::{Playback, ReplayError, take_over, verify, watch};
use ochre_runner::{LocalSeats, Pilot};
use ochre_scene::News;
use ochre_sim::{RollbackApp, Section};

use super::{Holding, ReplayRig, YARD, picture};

impl ReplayRig {
    pub(super) fn watch(&mut self, replay: ochre_replay::Replay) {
        watch(self.world_mut(), replay);
        self.seen();
        self.update();
    }

    fn playback(&mut self) -> Mut<'_, Playback> {
        self.world_mut().resource_mut()
    }

    /// The ticks that the front is shown in this many frames.
    fn shown(&mut self, frames: u32) -> Vec<u32> {
        self.seen();
        self.run(frames);
        self.seen().iter().map(|scene| scene.tick.0).collect()
    }
}

#[test]
fn a_replay_pauses_speeds_up_slows_down_reverses_steps_and_seeks() {
    let mut studio = ReplayRig::recorded(300);
    let replay = studio.replay();
    studio.watch(replay);
    // Half a tick in, so that rounding never decides which tick a frame shows.
    studio.playback().speed = 0.5;
    assert_eq!(studio.shown(1), [0; 0]);
    for (speed, frames, ticks) in [(1.0, 3, 1..4), (16.0, 2, 4..36), (0.1, 20, 36..38)] {
        studio.playback().speed = speed;
        assert_eq!(studio.shown(frames), Vec::from_iter(ticks));
    }
    studio.playback().speed = -2.0;
    assert_eq!(studio.shown(2), [35, 33]);
    for (step, ticks) in [(1, [34]), (-1, [33])] {
        studio.playback().step(step);
        assert_eq!(studio.shown(5), ticks, "and then it stays paused");
    }
    studio.playback().seek(Ticks(9999));
    assert_eq!(studio.shown(1), [300]);
}

#[test]
fn nothing_is_heard_going_backwards() {
    let mut studio = ReplayRig::recorded(200);
    assert!(studio.seen().iter().any(|scene| !scene.cues.is_empty()));
    let replay = studio.replay();
    studio.watch(replay);
    studio.seen();
    studio.playback().speed = -1.0;
    studio.playback().resume();
    studio.run(210);
    let seen = studio.seen();
    assert!(seen.len() > 190 && seen.iter().all(|scene| scene.cues.is_empty()));
    assert!(studio.playback().paused);
}

#[test]
fn taking_over_goes_on_from_that_very_tick_with_bots_for_the_others_and_sets_no_record() {
    let mut studio = ReplayRig::new();
    studio.insert_resource(Holding(Buttons::empty()));
    studio.record(YARD, COOP, 2);
    // Long enough for a second keyframe.
    studio.run(3700);
    let (live, replay) = (studio.seen(), studio.finish());
    studio.watch(replay);
    studio.playback().seek(Ticks(3650));
    let second = Slot::new(1).unwrap();
    assert!(matches!(
        take_over(studio.world_mut(), Slot::new(5).unwrap()),
        Err(ReplayError::NoSuchPlayer)
    ));
    take_over(studio.world_mut(), second).unwrap();
    assert_eq!(
        studio.world().resource::<LocalSeats>().0,
        [(Slot::FIRST, Pilot::Bot), (second, Pilot::Person)]
    );

    studio.seen();
    studio.insert_resource(Holding(Buttons::RIGHT));
    studio.run(400);
    let played = studio.seen();
    assert_eq!(
        (played[0].tick, &played[0].things),
        (Tick(3650), &live[3650].things)
    );
    assert!(played.last().unwrap().status.finish.is_some());
    assert!(
        !played
            .iter()
            .flat_map(|scene| &scene.news)
            .any(|news| matches!(news, News::Achieved(_)))
    );
}

#[test]
fn under_other_rules_a_replay_is_watched_but_not_verified_or_taken_over() {
    #[derive(Resource, Clone, Default, Hash, serde::Serialize, serde::Deserialize)]
    struct Weather(u8);

    let (mut recorded, mut later) = (ReplayRig::recorded(90), ReplayRig::new());
    later.rollback_resource::<Weather>(Section::Mode);
    let refusal = verify(later.world_mut(), &mut recorded.replay())
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("other rules") && refusal.contains("can be watched"),
        "{refusal}"
    );

    later.watch(recorded.replay());
    assert_eq!(
        take_over(later.world_mut(), Slot::FIRST)
            .unwrap_err()
            .to_string(),
        refusal
    );
    later.run(95);
    let pictures =
        |studio: &mut ReplayRig| Vec::from_iter(studio.seen().iter().map(|scene| picture(scene)));
    assert_eq!(pictures(&mut later), pictures(&mut recorded));
}

//! The shelf of automatic replays, and the ghosts of the best runs on it.

use std::fs;

use ochre_core::{Buttons, SimId};
use ochre_modes::COOP;
use ochre_replay::{RaceGhost, Recorder, ReplayError, ReplayFolder};
use ochre_scene::Ghost;
use ochre_sim::end_match;

use super::{Holding, ReplayRig, YARD};

impl ReplayRig {
    fn with_shelf(budget: u64) -> (Self, ReplayFolder) {
        let mut studio = Self::new();
        let mut replays = ReplayFolder::new(studio.folder.path().join("replays"));
        replays.budget = budget;
        studio.insert_resource(replays.clone());
        studio.world_mut().resource_mut::<Recorder>().automatic = true;
        (studio, replays)
    }

    /// Waits in the yard, and then runs for its exit.
    fn play(&mut self, wait: u32, run: u32) {
        self.start(YARD, COOP, 1);
        for (held, ticks) in [(Buttons::empty(), wait), (Buttons::RIGHT, run)] {
            self.insert_resource(Holding(held));
            self.run(ticks);
        }
        end_match(self.world_mut());
        // Replays are ordered by their files' times, which are coarser than these matches are long.
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
}

/// The replays by their lengths, which the tests use as names.
fn lengths(replays: &ReplayFolder) -> Vec<u32> {
    let mut lengths: Vec<_> = replays
        .list()
        .into_iter()
        .map(|entry| entry.summary.unwrap().length.0)
        .collect();
    lengths.sort();
    lengths
}

#[test]
fn the_oldest_go_first_but_never_one_that_is_kept_named_or_holds_a_record() {
    let (mut studio, replays) = ReplayRig::with_shelf(1);
    studio.play(0, 300);
    studio.play(1, 0);
    let kept = replays.keep(&replays.list()[0].path, "Mine é").unwrap();
    let named = studio.file();
    studio
        .world_mut()
        .resource_mut::<Recorder>()
        .name(&named)
        .unwrap();
    for ticks in 2..=6 {
        studio.play(ticks, 0);
    }
    assert_eq!(lengths(&replays), [1, 5, 6, 300]);
    assert!(kept.exists() && named.exists());

    let newest = &replays.list()[0].path;
    assert!(matches!(
        replays.keep(newest, "Mine é"),
        Err(ReplayError::NameTaken)
    ));
    assert!(matches!(
        replays.keep(newest, "../out"),
        Err(ReplayError::BadName)
    ));
}

#[test]
fn the_ghost_repeats_the_best_run_even_after_it_is_renamed() {
    let (mut studio, replays) = ReplayRig::with_shelf(u64::MAX);
    studio.play(40, 300);
    studio.seen();
    studio.play(10, 300);
    let best = studio.seen();
    studio.play(25, 300);
    let holders: Vec<_> = replays
        .list()
        .into_iter()
        .filter(|entry| entry.holds_record)
        .collect();
    assert_eq!(holders.len(), 1);
    replays.keep(&holders[0].path, "best").unwrap();

    studio
        .insert_resource(RaceGhost(true))
        .insert_resource(Holding(Buttons::empty()));
    studio.start(YARD, COOP, 1);
    for scene in &best[1..100] {
        studio.update();
        assert_eq!(
            studio.world().resource::<Ghost>().0.as_ref(),
            scene.thing(SimId(0))
        );
    }
    studio.run(200);
    assert_eq!(
        studio.world().resource::<Ghost>().0,
        None,
        "it has left by the exit"
    );
}

#[test]
fn a_match_that_cannot_be_recorded_says_why_and_goes_on() {
    let (mut studio, replays) = ReplayRig::with_shelf(u64::MAX);
    fs::write(replays.folder(), "a file where the folder should be").unwrap();
    studio.play(30, 0);
    assert_eq!(studio.seen().len(), 31);
    assert!(matches!(
        studio.world().resource::<Recorder>().failure(),
        Some((_, ReplayError::Io(_)))
    ));
}

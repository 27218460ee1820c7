//! What goes into a replay comes out again, and can be run again.

use std::fs;

use bevy::prelude::*;
use ochre_core::{Buttons, LevelPhase, SimId, Slot, Tick, Ticks, px};
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_physics::Body;
use ochre_replay::{Flaw, Note, Recorder, ReplayError, verify};
use ochre_runner::{LocalCommands, ScheduledChange, ScheduledChanges};
use ochre_sim::{Control, GgrsSchedule, Now, Seat, Snapshot, TickSet, Timeline, restore};
use ochre_testkit::assets;

use super::{Holding, ReplayRig, YARD, copy_yard, picture};

/// Ends the match, and checks that its replay shows the same and verifies to the same state.
fn assert_faithful(studio: &mut ReplayRig) -> Vec<Note> {
    let digest = studio
        .world()
        .resource::<Timeline>()
        .confirmed()
        .unwrap()
        .digest;
    let (live, mut replay) = (studio.seen(), studio.finish());
    assert_eq!(
        (replay.length().0 as usize + 1, replay.flaw()),
        (live.len(), None)
    );
    // In order, and then jumping about.
    for position in (0..live.len()).chain((0..40).map(|step| step * 7919 % live.len())) {
        assert_eq!(
            picture(&replay.scene(Ticks(position as u32)).unwrap()),
            picture(&live[position])
        );
    }
    assert_eq!(
        verify(ReplayRig::new().world_mut(), &mut replay)
            .unwrap()
            .digest,
        digest
    );
    replay
        .notes()
        .iter()
        .map(|(_, note)| note.clone())
        .collect()
}

#[test]
fn every_scene_of_every_mode_comes_back_exactly() {
    let matches = [
        ("overworld", COOP, 200),
        ("hopper", COOP, 200),
        ("warden", COOP, 200),
        ("arena_wreck", DEATHMATCH, 700),
        ("horde_outpost", HORDE, 700),
    ];
    for (level, mode, ticks) in matches {
        let mut studio = ReplayRig::new();
        studio.record(level, mode, 3);
        studio.run(ticks);
        assert_faithful(&mut studio);
    }
}

#[test]
fn joins_leaves_chat_restarts_repairs_reloads_and_exits_are_all_recorded() {
    let mut studio = ReplayRig::new();
    let level = copy_yard(studio.folder.path());
    studio.record(level.to_str().unwrap(), COOP, 1);
    let amend = |studio: &mut ReplayRig, seats: Option<usize>| {
        let seat = |slot| (slot, Seat::new(slot, false));
        let roster = seats.map(|count| Slot::all().take(count).map(seat).collect());
        let now = studio.world().resource::<Now>().0;
        studio
            .world_mut()
            .resource_mut::<ScheduledChanges>()
            .0
            .insert(
                now,
                ScheduledChange {
                    reloaded: roster.is_none(),
                    roster,
                },
            );
        studio.run(10);
    };
    amend(&mut studio, Some(2));
    studio
        .world_mut()
        .resource_mut::<Recorder>()
        .chat("Åsa".to_owned().into(), "привет".into());
    amend(&mut studio, Some(1));

    let earlier = Snapshot::take(studio.world_mut());
    studio.run(10);
    restore(studio.world_mut(), &earlier).unwrap();
    studio.run(10);

    fs::write(
        &level,
        fs::read_to_string(&level)
            .unwrap()
            .replace("The yard", "Edited"),
    )
    .unwrap();
    let content = studio
        .world()
        .resource::<Content>()
        .reload(studio.world().resource())
        .unwrap();
    studio.insert_resource(content);
    amend(&mut studio, None);

    studio.world_mut().resource_mut::<LocalCommands>().control = Some(Control::Restart);
    studio.insert_resource(Holding(Buttons::RIGHT));
    studio.run(400);
    fs::remove_file(&level).unwrap();
    let notes = assert_faithful(&mut studio);

    let name = Seat::new(Slot::new(1).unwrap(), false).name;
    let chat = Note::Chat {
        name: "Åsa".to_owned().into(),
        text: "привет".into(),
    };
    let exit = Note::Exit {
        by: Some(Slot::FIRST),
    };
    let mut rest = notes.iter();
    for note in [
        Note::Join { name },
        chat,
        Note::Leave { name },
        Note::Break,
        Note::Reload,
        exit,
    ] {
        assert!(
            rest.any(|later| *later == note),
            "{note:?} is not in its place in {notes:?}"
        );
    }
    let mut replay = studio.replay();
    let [first, last] =
        [Ticks::ZERO, replay.length()].map(|position| replay.scene(position).unwrap());
    assert_eq!([&first.map.title, &last.map.title], ["The yard", "Edited"]);
    assert_ne!(last.phase, LevelPhase::Playing);
}

/// Changes the rules of movement: from tick 100 on, a wind blows the first player along.
pub fn add_wind(app: &mut App) {
    let blow = |now: Res<Now>, mut bodies: Query<(&SimId, &mut Body)>| {
        for (_, mut body) in bodies
            .iter_mut()
            .filter(|(id, _)| id.0 == 0 && now.0 >= Tick(100))
        {
            body.at.x += px(1) / 2;
        }
    };
    app.add_systems(
        GgrsSchedule,
        blow.after(TickSet::LevelDone).before(TickSet::Transition),
    );
}

#[test]
fn verifying_names_the_first_tick_and_section_that_differ() {
    let (recorded, mut changed) = (ReplayRig::recorded(150), ReplayRig::new());
    add_wind(&mut changed);
    let error = verify(changed.world_mut(), &mut recorded.replay()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the match goes differently from tick 100, in section bodies"
    );
}

#[test]
fn a_crash_loses_less_than_a_second_and_the_rest_verifies() {
    let mut studio = ReplayRig::new();
    studio.record(YARD, COOP, 2);
    for tick in (29..200).step_by(29) {
        studio.run(29);
        // The file as it is now is all that a crash would leave.
        match ochre_replay::Replay::open(&studio.file()) {
            Ok(mut replay) => {
                assert!(tick - replay.length().0 < 60);
                assert_eq!(replay.flaw(), Some(Flaw::Truncated(replay.length())));
                verify(ReplayRig::new().world_mut(), &mut replay).unwrap();
            }
            Err(error) => assert!(
                tick < 60 && matches!(error, ReplayError::Flawed(_)),
                "{error}"
            ),
        }
    }
}

#[test]
fn custom_art_travels_with_the_replay() {
    let overlay = [
        ("sprites/player.png".to_owned(), [1, 2, 3].into()),
        ("text/en/x.ftl".to_owned(), [4].into()),
    ];
    let mut studio = ReplayRig::with(GameAssets {
        overlay: std::sync::Arc::new(overlay.into()),
        ..assets()
    });
    studio.record(YARD, COOP, 1);
    let assets = studio.finish().assets(&GameAssets::default());
    assert_eq!(*assets.read("sprites/player.png").unwrap(), [1, 2, 3]);
    assert!(assets.read("text/en/x.ftl").is_err(), "only art is carried");
}

//! Sources and targets: deaths, `needs`, relays, spawners and dialogue.

use ochre_core::{LevelPhase, Skill};
use ochre_scene::{LabelKind, Marks, Pose};
use ochre_testkit::{Game, Monkey, Sketch, contraptions, flail};

fn is_open(game: &Game) -> bool {
    game.the('D').pose == Pose::Open
}

/// Walks right to the middle of that column.
fn walk_to(game: &mut Game, column: u8) -> &mut Game {
    game.hold(0, "right")
        .until(200, |game| game.x(0) > f64::from(column) * 16.0 + 2.0);
    game.hold(0, "").run(6)
}

#[test]
fn an_enemy_turns_its_target_on_by_dying() {
    let mut game = Sketch::new("......D P..g..D #######")
        .with('g', "green_soldier target=@D")
        .start();
    game.hold(0, "fire")
        .until(90, |game| game.the('g').health == 20);
    assert!(!is_open(&game));
    game.until(30, is_open);
}

#[test]
fn a_door_opens_when_as_many_sources_are_on_as_it_needs() {
    for (needs, expected) in [
        ("any", [true; 3]),
        ("2", [false, true, true]),
        ("all", [false, false, true]),
    ] {
        let level =
            Sketch::new("...........D P.s..s..s..D ############").with('s', "switch target=@D");
        let mut game = level.with('D', &format!("door needs={needs}")).start();
        assert_eq!(
            [2, 5, 8].map(|column| is_open(walk_to(&mut game, column).tap(0, "use"))),
            expected,
            "{needs}"
        );
    }
}

#[test]
fn a_source_that_does_not_exist_at_this_skill_is_not_waited_for() {
    for (skill, opens) in [(Skill::Normal, true), (Skill::Hard, false)] {
        let level = Sketch::new("......D Ps..h.D #######")
            .with('s', "switch target=@D")
            .with('h', "switch target=@D skills=hard");
        let mut game = level
            .with('D', "door needs=all")
            .settings(|settings| settings.skill = skill)
            .start();
        assert_eq!(is_open(game.tap(0, "use")), opens);
    }
}

#[test]
fn delays_make_a_timed_sequence_and_a_clock() {
    let level = Sketch::new("a.....D Ps....D #######").with('s', "switch target=@a");
    let mut game = level
        .clone()
        .with('a', "delay wait_seconds=1 seconds=2 target=@D")
        .start();
    game.run(5).hold(0, "use");
    assert_eq!(
        [
            game.until(100, is_open),
            game.until(200, |game| !is_open(game))
        ],
        [60, 120]
    );
    assert!(!game.watch(200, is_open).contains(&true));

    let mut game = level
        .with(
            'a',
            "delay wait_seconds=1 seconds=0.5 repeats=true target=@D",
        )
        .start();
    let states = game.tap(0, "use").watch(360, is_open);
    assert_eq!(
        states
            .windows(2)
            .filter(|pair| pair == &[false, true])
            .count(),
        4
    );
}

#[test]
fn a_counter_waits_for_its_count_and_a_toggle_flips_each_time() {
    let presses = |relay: &str| {
        let level =
            Sketch::new("a.....D Ps....D #######").with('s', "switch target=@a seconds=0.1");
        let mut game = level.with('a', relay).start();
        [(); 4].map(|()| is_open(game.tap(0, "use").run(30)))
    };
    assert_eq!(
        presses("counter count=3 target=@D"),
        [false, false, true, true]
    );
    assert_eq!(presses("toggle target=@D"), [true, false, true, false]);
    let mut game = Sketch::new("......D Ps....D #######")
        .with('s', "switch target=@D toggles=true")
        .start();
    assert_eq!(
        [(); 3].map(|()| is_open(game.hold(0, "use").run(30).hold(0, "").run(1))),
        [true, false, true]
    );
}

fn lock_in() -> Sketch {
    let rows = "...D.TTTTTTTTT..F.. ...D.TTTTTTTTT..F.. P..D.TTTTTTTTTS.F.E ###################";
    Sketch::new(rows)
        .with('D', "door inverted=true")
        .with('F', "door inverted=true")
        .with(
            'T',
            "trigger seconds=1 inverted=true target=@D target2=@F target3=@S",
        )
        .with('S', "spawner waves=zombie~2;jumper~1 target=@T")
}

#[test]
fn a_locked_in_fight_shuts_its_doors_sends_its_waves_in_turn_and_opens_again() {
    let mut game = lock_in().start();
    assert!(is_open(game.run(60)) && game.marked(Marks::ENEMY).is_empty());
    assert_eq!(game.scene().status.enemies, 3);
    assert!(!is_open(walk_to(&mut game, 5).run(60)));
    let looks = |game: &Game| {
        Vec::from_iter(
            game.marked(Marks::ENEMY)
                .iter()
                .map(|it| it.look.to_string()),
        )
    };
    assert_eq!(looks(&game), ["zombie"; 2]);
    game.hold(0, "fire down")
        .until(400, |game| looks(game) == ["jumper"]);
    assert!(!is_open(&game));
    game.until(900, is_open);
    game.hold(0, "right").until_phase(200, LevelPhase::SeekExit);
}

#[test]
fn a_locked_in_fight_opens_for_those_outside_when_nobody_inside_is_alive() {
    let mut game = lock_in().players(2).start();
    assert!(!is_open(walk_to(&mut game, 5).run(60)));
    game.until(3000, |game| game.health(0) == 0);
    game.until(70, is_open);
}

#[test]
fn dialogue_is_spoken_line_by_line_while_play_goes_on_and_then_turns_its_target_on() {
    let level = Sketch::new("..d.......D P.d.......D ###########");
    let mut game = level
        .with(
            'd',
            "dialogue target=@D text=Radio:~Go.&#10;Now!&#10;Old~Pilot:~At~3:30?",
        )
        .start();
    let mut lines = game.hold(0, "right").watch(400, |game| {
        game.scene()
            .labels
            .iter()
            .find_map(|label| match &label.kind {
                LabelKind::Speech { speaker, text } => {
                    Some(format!("{speaker}|{text}|{}", is_open(game)))
                }
                _ => None,
            })
    });
    lines.dedup();
    assert_eq!(
        Vec::from_iter(lines.into_iter().flatten()),
        [
            "Radio|Go.|false",
            "Radio|Now!|false",
            "Old Pilot|At 3:30?|false"
        ]
    );
    assert!(is_open(&game) && game.x(0) > 150.0);
}

#[test]
fn random_play_among_all_the_contraptions_survives_rollback() {
    for (seed, gravity) in [(1, "true"), (2, "false")] {
        let (mut game, mut monkey) = (
            contraptions().set("gravity", gravity).start(),
            Monkey::new(seed),
        );
        (0..1500).for_each(|_| flail(&mut game, &mut monkey));
        for kind in ["crack", "speech", "teleport", "switch"] {
            assert!(
                game.cues().any(|(_, cue)| &*cue.kind == kind),
                "no `{kind}` with gravity {gravity}"
            );
        }
    }
}

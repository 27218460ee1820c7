use ochre_core::{Flow, LevelId, LevelPhase::*, Ticks};
use ochre_records::Record;
use ochre_scene::{GateStatus, LabelKind, Marks, Pose};
use ochre_sim::Control;
use ochre_testkit::{Game, Sketch, slot};

/// Gates `a` to `c` lead through one area, and `d` to the next, which holds the orb.
fn world() -> Sketch {
    let stage = |next| {
        Sketch::new("....... o.P...E #######")
            .with('o', "coin")
            .set("par_seconds", "2")
            .set("next", next)
    };
    let last = Sketch::new("...... P.O.R. ######")
        .with('O', "orb")
        .with('R', "rocket")
        .set("area", "launch");
    Sketch::new("............... Pa...b...c...d. ###############")
        .with('a', "gate level=one")
        .with('b', "gate level=two")
        .with('c', "gate level=three")
        .with('d', "gate level=last")
        .beside("one", stage("two").set("title", "First Steps"))
        .beside("two", stage("three"))
        .beside("three", stage("last"))
        .beside("last", last)
        .settings(|settings| settings.flow = Flow::Story)
}

fn gates(game: &Game) -> [Pose; 4] {
    ['a', 'b', 'c', 'd'].map(|gate| game.the(gate).pose)
}

/// Goes through the gate that the player stands at, does `first`, and takes the exit.
fn play(game: &mut Game, first: impl FnOnce(&mut Game)) {
    game.tap(0, "up").until_phase(30, Playing);
    first(game);
    game.hold(0, "right").until_phase(400, Stats);
    game.tap(0, "jump").until_phase(30, Playing);
}

fn fetch_coin(game: &mut Game) {
    game.hold(0, "left").run(15);
}

#[test]
fn up_at_an_open_gate_goes_straight_to_leaving_and_the_exit_leads_back_to_that_gate() {
    let mut game = world().start();
    assert_eq!(game.hold(0, "up").run(1).scene().phase, Leaving);
    game.until_phase(20, Playing);
    assert_eq!(game.scene().map.name(), "one");
    game.hold(0, "right").until_phase(300, Stats);
    game.hold(0, "up").run(50);
    assert_eq!(
        (game.scene().map.name(), game.scene().phase, game.x(0)),
        ("level", Playing, 24.0)
    );
}

#[test]
fn a_locked_gate_does_nothing() {
    let mut game = world().start();
    game.hold(0, "right").until(60, |game| game.x(0) > 80.0);
    assert_eq!(game.tap(0, "up").scene().phase, Playing);
}

#[test]
fn finishing_a_level_opens_the_next_and_over_half_an_area_opens_the_next_area() {
    let mut game = world().start();
    assert_eq!(
        gates(&game),
        [Pose::Ready, Pose::Locked, Pose::Locked, Pose::Locked]
    );
    play(&mut game, |_| {});
    assert_eq!(
        gates(&game),
        [Pose::Complete, Pose::Ready, Pose::Locked, Pose::Locked]
    );
    game.hold(0, "right").until(60, |game| game.x(0) > 80.0);
    play(&mut game, |_| {});
    assert_eq!(
        gates(&game),
        [Pose::Complete, Pose::Complete, Pose::Ready, Pose::Ready]
    );
}

#[test]
fn perfect_takes_all_coins_and_beating_par_in_one_run() {
    let mut game = world().start();
    play(&mut game, |_| {});
    play(&mut game, |game| fetch_coin(game.run(120)));
    assert_eq!(game.the('a').pose, Pose::Complete);
    play(&mut game, fetch_coin);
    assert_eq!(game.the('a').pose, Pose::Perfect);
}

#[test]
fn a_gate_shows_its_level_and_the_records() {
    let mut game = world().start();
    play(&mut game, fetch_coin);
    let LabelKind::Gate {
        map,
        status,
        record,
        par,
        coins,
    } = game.scene().labels[0].kind.clone()
    else {
        panic!()
    };
    assert_eq!(
        (&*map.title, status, par, coins, record.coins),
        ("First Steps", GateStatus::Perfect, Some(Ticks(120)), 1, 1)
    );
    assert!(
        record.time.is_some_and(|time| (40..60).contains(&time.0)),
        "{record:?}"
    );
}

#[test]
fn the_hosts_progress_decides_which_gates_are_open_and_outlives_the_host() {
    let mut prepared = world().players(2).prepare();
    prepared.settings.records.insert(
        LevelId(1),
        Record {
            time: Some(Ticks(999)),
            ..Record::default()
        },
    );
    let mut game = Game::new(prepared, 2);
    let poses: Vec<_> = game
        .seat(&[1])
        .run(5)
        .scene()
        .things
        .iter()
        .skip(1)
        .map(|gate| gate.pose)
        .collect();
    assert_eq!(
        poses,
        [Pose::Complete, Pose::Ready, Pose::Locked, Pose::Locked]
    );
}

#[test]
fn classic_goes_from_each_level_to_its_next() {
    let mut game = world()
        .settings(|settings| settings.flow = Flow::Classic)
        .start();
    play(&mut game, |_| {});
    assert_eq!(game.scene().map.name(), "two");
}

#[test]
fn a_run_in_which_a_player_was_placed_by_hand_sets_no_record() {
    let mut game = world().start();
    play(&mut game, |game| {
        _ = game.control(Control::Place {
            slot: slot(0),
            x: 80,
            y: 32,
        })
    });
    assert_eq!(game.the('a').pose, Pose::Ready);
}

#[test]
fn the_orb_starts_the_ending_which_leads_through_stats_and_credits_to_the_overworld() {
    let mut game = world().settings(|it| it.flow = Flow::Classic).start();
    game.control(Control::Pick(LevelId(4)))
        .run(22)
        .hold(0, "right")
        .until_phase(30, Boarding);
    assert_eq!(game.until_phase(999, Launch), 150);
    let rocket = |game: &Game| {
        *game
            .scene()
            .things
            .iter()
            .find(|thing| &*thing.look == "rocket")
            .unwrap()
    };
    assert!(
        rocket(&game).bounds().overlaps(game.player(0).bounds())
            && rocket(&game).marks.contains(Marks::THRUST)
    );
    assert_eq!(
        [Arrival, Stats].map(|phase| game.until_phase(999, phase)),
        [360, 150]
    );
    assert!(game.y(0) < -500.0 && rocket(&game).bounds().overlaps(game.player(0).bounds()));
    assert_eq!(game.tap(0, "jump").scene().phase, Credits);
    game.tap(0, "jump").until_phase(30, Playing);
    assert_eq!(
        (game.scene().map.name(), game.x(0), game.the('d').pose),
        ("level", 216.0, Pose::Perfect)
    );
}

#[test]
fn a_story_lets_the_host_pick_or_skip_only_to_an_open_level() {
    let level_after = |flow, control| {
        let stage = || Sketch::new(".... P..E ####");
        let hub = Sketch::new("..... P.A.B #####")
            .with('A', "gate level=one")
            .with('B', "gate level=two");
        let hub = hub
            .beside("one", stage().set("next", "two"))
            .beside("two", stage());
        let mut game = hub.settings(|settings| settings.flow = flow).start();
        game.control(control).run(30).scene().map.name().to_owned()
    };
    let picks = [1, 2].map(|level| Control::Pick(LevelId(level)));
    assert_eq!(
        picks.map(|pick| level_after(Flow::Story, pick)),
        ["one", "level"]
    );
    assert_eq!(
        picks.map(|pick| level_after(Flow::Classic, pick)),
        ["one", "two"]
    );

    // With no overworld, skipping would lead on past a level that was never finished.
    let first = Sketch::new("..... PG..E #####")
        .with('G', "gate level=two")
        .set("next", "two");
    let mut game = first
        .beside("two", Sketch::new(". P #"))
        .settings(|settings| settings.flow = Flow::Story)
        .start();
    assert_eq!(
        game.control(Control::Skip).run(30).scene().map.name(),
        "level"
    );
}

use ochre_core::DrawLayer;
use ochre_props::cue::{DOOR_CLOSE, DOOR_LOCKED, DOOR_OPEN};
use ochre_scene::{LabelKind, Pose, Share};
use ochre_sim::Control;
use ochre_testkit::{Sketch, slot};

#[test]
fn a_door_opens_on_use_within_two_tiles_of_its_nearest_edge() {
    let opens_from = |x| {
        let mut game = Sketch::new(".....D..... P....D..... ###########").start();
        game.control(Control::Place {
            slot: slot(0),
            x,
            y: 32,
        })
        .tap(0, "use");
        game.the('D').pose == Pose::Open
    };
    assert_eq!(
        [42, 43, 133, 134].map(opens_from),
        [false, true, true, false]
    );
}

#[test]
fn a_door_slides_behind_the_map_and_then_lets_a_player_through() {
    let mut game = Sketch::new("..D. P.D. ####").start();
    assert_eq!(game.hold(0, "right").run(30).x(0), 27.0);
    let opening = game
        .hold(0, "right use")
        .watch(24, |game| game.the('D').amount);
    assert!(opening.is_sorted_by(|before, after| before < after) && opening[23] == Share::WHOLE);
    assert_eq!(
        (game.run(30).x(0), game.the('D').layer),
        (59.0, DrawLayer::Background)
    );
}

#[test]
fn a_soldier_behind_two_doors_sees_the_player_only_when_both_are_open() {
    let level = Sketch::new("..D.....F.. 0.D....1F.g ###########")
        .with('F', "door")
        .players(2);
    let sees_after = |users: &[usize]| {
        let mut game = level.clone().start();
        users.iter().for_each(|player| _ = game.tap(*player, "use"));
        game.run(30).sees('g', 0)
    };
    assert_eq!(
        [&[][..], &[0], &[1], &[0, 1]].map(sees_after),
        [false, false, false, true]
    );
}

#[test]
fn a_keyed_door_needs_its_own_colour_and_the_key_outlasts_whoever_found_it() {
    let level = Sketch::new("........D.. 1r.u..0.D.. ###########").players(2);
    let mut game = level
        .with('D', "door key=Blue")
        .with('r', "key color=red")
        .with('u', "key color=blue")
        .start();
    game.hold(1, "right")
        .until(30, |game| game.all('r').is_empty());
    game.hold(1, "").tap(0, "use");
    assert_eq!(
        (game.the('D').pose, game.when(DOOR_LOCKED).len()),
        (Pose::Locked, 1)
    );
    assert!(matches!(game.scene().labels[0].kind, LabelKind::NeedsKey(key) if &*key == "blue"));
    game.hold(1, "right")
        .until(30, |game| game.all('u').is_empty());
    assert_eq!(
        game.seat(&[0]).run(1).tap(0, "use").the('D').pose,
        Pose::Open
    );
}

#[test]
fn a_switch_opens_its_door_which_a_hand_cannot() {
    let mut game = Sketch::new("......D. s...P.D. ########")
        .with('s', "switch target=@D")
        .start();
    assert_eq!(game.tap(0, "use").the('D').pose, Pose::Locked);
    game.hold(0, "left").run(40).tap(0, "use").run(300);
    assert_eq!(
        (game.the('s').pose, game.the('D').amount),
        (Pose::On, Share::WHOLE)
    );
}

#[test]
fn a_timed_switch_lets_its_door_close_again() {
    let mut game = Sketch::new("......D. sP....D. ########")
        .with('s', "switch target=@D seconds=1")
        .start();
    game.tap(0, "use").run(100);
    assert_eq!(game.when(DOOR_CLOSE)[0] - game.when(DOOR_OPEN)[0], 60);
    assert_eq!(game.the('D').amount, Share(0));
}

#[test]
fn a_door_does_not_close_on_a_body() {
    let mut game = Sketch::new(".D... PD... #####")
        .with('D', "door close_seconds=1")
        .start();
    game.tap(0, "use")
        .hold(0, "right")
        .until(60, |game| game.x(0) > 19.0);
    assert_eq!(game.hold(0, "").run(200).the('D').amount, Share::WHOLE);
    assert_eq!(game.hold(0, "right").run(60).the('D').amount, Share(0));
}

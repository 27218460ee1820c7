//! Bots beside people.

use ochre_core::LevelPhase;
use ochre_runner::Pilot;
use ochre_testkit::Sketch;

use super::with_pilots;

#[test]
fn a_partner_follows_its_person() {
    let level = Sketch::new(&format!(
        "{0}... .P.{0} {1}###",
        ".".repeat(40),
        "#".repeat(40)
    ));
    let mut game = with_pilots(level, &[Pilot::Person, Pilot::Bot]);
    game.hold(0, "right").run(240).hold(0, "").run(120);
    assert!(
        game.x(0) > 500.0 && (game.x(0) - game.x(1)).abs() < 110.0,
        "{}",
        game.x(1)
    );
}

#[test]
fn a_partner_leaves_the_exit_to_its_person() {
    let level = Sketch::new(
        ".................... .................... .1......E.........0. ####################",
    );
    let mut game = with_pilots(level, &[Pilot::Person, Pilot::Bot]);
    assert_eq!(game.run(900).scene().phase, LevelPhase::Playing);
    assert!(game.x(1) > 60.0, "it never set out");
    game.hold(0, "left").until_phase(200, LevelPhase::SeekExit);
}

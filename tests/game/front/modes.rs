//! The menus offer whatever modes are registered, each with the levels that suit it.

use std::fs;

use ochre::Ochre;
use ochre_core::{Name, Results};
use ochre_testkit::{Sketch, assets};

use super::{BACK, Front, RIGHT, home};

#[test]
fn a_mode_from_outside_is_set_up_played_and_won_from_the_title() {
    let game = Ochre::new(assets()).with_plugin(king_of_the_hill::plugin);
    let mut front = Front::of(game, home());
    front.choose(&["King of the hill"]);
    front.expect("Summit");
    front.reach("Points to win");
    front.make(super::LEFT);
    front.choose(&["Start"]);
    front.wait(2);
    assert_eq!(front.scene().results, Results::Points(Name::known("point")));
    while front.scene().status.winner.is_none() {
        front.wait(30);
    }
    front.wait_for("wins");
    front.expect("Points");
}

#[test]
fn a_players_own_arena_is_listed_and_started_as_one_whatever_its_name() {
    let home = home();
    let arena = Sketch::new("..... S...S #####")
        .with('S', "spawn")
        .set("title", "Pit Stop");
    let file = arena.save(&home.path().join("levels"));
    fs::rename(&file, file.with_file_name("horde_pit.tmx")).unwrap();
    let mut front = Front::at(home);
    for (mode, is_listed) in [("Horde", false), ("Deathmatch", true)] {
        front.choose(&[mode]);
        front.reach("Level");
        let mut titles = String::new();
        for _ in 0..10 {
            front.make(RIGHT);
            titles += &front.highlighted();
        }
        assert_eq!(titles.contains("Pit Stop"), is_listed, "{titles}");
        assert!(!titles.contains("Corridor"), "{titles}");
        front.make(BACK);
    }
    front.choose(&["Your levels", "Pit Stop"]);
    front.wait(2);
    assert_eq!(front.scene().results, Results::Points(Name::known("frag")));
    assert_eq!(front.scene().players.len(), 4);
}

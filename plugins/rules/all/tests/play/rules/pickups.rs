use ochre_scene::{Marks, Share, Tally};
use ochre_testkit::{Game, Sketch};

use super::least;

/// A player who has walked over `item` and then through a hazard of 50 damage.
fn through_a_hazard(item: &str) -> Game {
    let mut game = Sketch::new("...... Pi.h.. ######")
        .with('i', item)
        .with('h', "hazard damage=50")
        .start();
    game.hold(0, "right").run(45);
    game
}

#[test]
fn health_heals_and_is_left_for_later_by_someone_who_is_whole() {
    let mut game = through_a_hazard("health");
    assert_eq!((game.health(0), game.all('i').len()), (50, 1));
    game.hold(0, "left")
        .until(60, |game| game.all('i').is_empty());
    assert!([90, 40].contains(&game.health(0)));
}

#[test]
fn armour_takes_its_share_of_each_blow() {
    let game = through_a_hazard("armour");
    assert_eq!((game.health(0), game.hud(0).armour), (80, 20));
}

#[test]
fn coins_are_counted_for_the_team() {
    let mut game = Sketch::new("....... 0o.o.o1 #######")
        .with('o', "coin")
        .players(2)
        .start();
    assert_eq!(
        game.hold(0, "right")
            .hold(1, "left")
            .run(8)
            .scene()
            .status
            .coins,
        Tally { found: 2, total: 3 }
    );
}

#[test]
fn a_weapon_is_taken_in_hand_and_comes_back_for_a_teammate() {
    let mut game = through_a_hazard("weapon kind=shotgun");
    assert_eq!((&*game.hud(0).weapon, game.all('i').len()), ("shotgun", 0));
    game.until(300, |game| game.all('i').len() == 1);
}

#[test]
fn ammunition_fills_the_reserves() {
    let mut game = Sketch::new("... P.a ###")
        .with('a', "ammo")
        .set("loadout", "rockets")
        .start();
    assert_eq!(game.tap(0, "switch").hud(0).reserve, Some(6));
    assert_eq!(game.hold(0, "right").run(20).hud(0).reserve, Some(12));
}

#[test]
fn a_jetpack_thrusts_with_inertia_until_its_fuel_is_gone_and_refills_on_the_ground() {
    let mut game = Sketch::new(&format!("{} Pj ##", ".. ".repeat(40)))
        .with('j', "jetpack")
        .start();
    let floor = game.hold(0, "right").run(10).y(0);
    game.hold(0, "jump").run(90);
    assert!(game.player(0).marks.contains(Marks::THRUST) && game.y(0) < floor - 160.0);
    let released = game.y(0);
    assert!(least(game.hold(0, "").watch(12, |game| game.y(0))) < released - 5.0);
    game.hold(0, "jump")
        .until(150, |game| game.hud(0).fuel == Some(Share(0)));
    game.until(200, |game| game.y(0) == floor);
    game.until(60, |game| game.hud(0).fuel == Some(Share::WHOLE));
}

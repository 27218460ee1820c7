use ochre_testkit::Sketch;

#[test]
fn players_can_be_added_and_removed_at_any_tick() {
    let mut game = Sketch::new("..... P.1.2 #####").start();
    game.run(7).seat(&[0, 2, 5]).run(1);
    assert_eq!(
        [0, 2, 5].map(|player| (game.x(player), game.health(player))),
        [(8.0, 100), (72.0, 100), (8.0, 100)]
    );
    game.hold(2, "fire").seat(&[5]).run(20);
    assert_eq!(
        (game.scene().players.len(), game.scene().things.len()),
        (1, 1)
    );
}

#[test]
fn a_player_who_comes_back_keeps_their_score() {
    let mut game = Sketch::new("... P.. ###").players(2).start();
    game.tap(1, "fire").seat(&[0]).run(9).seat(&[0, 1]).run(1);
    assert_eq!(game.hud(1).score.shots, 1);
}

#[test]
fn there_is_no_friendly_fire_unless_it_is_asked_for() {
    let after_a_shot = |friendly_fire| {
        let level = Sketch::new("...... 0.1..g ######").players(2);
        let mut game = level
            .settings(|settings| settings.friendly_fire = friendly_fire)
            .start();
        (game.tap(0, "fire").run(15).health(1), game.the('g').health)
    };
    assert_eq!([false, true].map(after_a_shot), [(100, 80), (80, 100)]);
}

#[test]
fn a_dead_player_returns_after_five_seconds_at_their_own_start_and_the_world_is_left_as_it_is() {
    let mut game = Sketch::new("#....... #1.o.X.0 ########")
        .with('o', "coin")
        .set("loadout", "beam")
        .players(2)
        .start();
    game.tap(1, "fire")
        .tap(1, "switch")
        .hold(1, "right")
        .until(60, |game| game.health(1) == 0);
    assert_eq!(game.hold(1, "").until(400, |game| game.health(1) > 0), 300);
    let hud = game.hud(1);
    assert_eq!(
        (
            game.x(1),
            hud.health,
            &*hud.weapon,
            hud.rounds,
            hud.score.deaths
        ),
        (24.0, 100, "rifle", 30, 1)
    );
    assert!(game.all('o').is_empty());
}

#[test]
fn a_dead_player_returns_at_the_last_checkpoint_that_anyone_reached() {
    let mut game = Sketch::new("......... X1..0.C.. #########")
        .players(2)
        .start();
    game.hold(0, "right")
        .hold(1, "left")
        .run(30)
        .hold(1, "")
        .until(300, |game| game.health(1) > 0);
    assert_eq!(game.x(1), 104.0);
}

#[test]
fn alone_death_restarts_the_level_with_enemies_and_items_rebuilt() {
    let mut game = Sketch::new("........ P.o.X..z ########")
        .with('o', "coin")
        .start();
    game.hold(0, "right fire")
        .until(60, |game| game.health(0) == 0);
    assert!(game.all('o').is_empty() && game.all('z').is_empty());
    game.hold(0, "").until(100, |game| game.health(0) == 100);
    assert_eq!(
        (
            game.x(0),
            game.all('o').len(),
            game.all('z').len(),
            game.hud(0).score.deaths
        ),
        (8.0, 1, 1, 1)
    );
    assert_eq!(game.scene().status.coins.found, 0);
}

#[test]
fn alone_death_goes_back_to_the_state_at_the_last_checkpoint() {
    let mut game = Sketch::new("......... Po.C.p.X. #########")
        .with('o', "coin")
        .with('p', "coin")
        .start();
    for _ in 0..2 {
        game.hold(0, "right").until(90, |game| game.health(0) == 0);
        assert_eq!(game.scene().status.coins.found, 2);
        game.hold(0, "").until(100, |game| game.health(0) == 100);
        assert_eq!(
            (
                game.x(0),
                game.all('o').len(),
                game.all('p').len(),
                game.scene().status.coins.found
            ),
            (56.0, 0, 1, 1)
        );
    }
}

#[test]
fn every_level_starts_with_full_health_and_its_own_loadout() {
    let first = Sketch::new("...... Pw.h.E ######")
        .with('w', "weapon kind=beam")
        .with('h', "hazard")
        .set("next", "second");
    let mut game = first
        .beside(
            "second",
            Sketch::new(".. P.").set("loadout", "shotgun jetpack"),
        )
        .start();
    game.hold(0, "right").run(60);
    assert_eq!((game.health(0), &*game.hud(0).weapon), (90, "beam"));
    game.run(120).tap(0, "jump").run(20);
    assert_eq!((game.health(0), game.hud(0).fuel.is_some()), (100, true));
    assert_eq!(
        [0; 2].map(|_| game.tap(0, "switch").hud(0).weapon.to_string()),
        ["shotgun", "rifle"]
    );
}

#[test]
fn a_death_in_company_loses_nothing_even_if_the_partner_then_leaves() {
    for (rows, returns_at) in [
        ("....... 01oC.X. #######", 56.0),
        ("....... 01o..X. #######", 8.0),
    ] {
        let mut game = Sketch::new(rows).with('o', "coin").players(2).start();
        game.hold(0, "right").until(90, |game| game.health(0) == 0);
        game.hold(0, "")
            .seat(&[0])
            .until(400, |game| game.health(0) > 0);
        assert_eq!(
            (game.x(0), game.scene().status.coins.found),
            (returns_at, 1)
        );
    }
}

#[test]
fn leaving_and_coming_back_neither_heals_nor_cuts_a_death_short() {
    let mut game = Sketch::new("...... 0.1h.X ######")
        .with('h', "hazard")
        .players(2)
        .start();
    game.hold(1, "right").until(60, |game| game.health(1) < 100);
    assert_eq!(
        game.hold(1, "")
            .seat(&[0])
            .run(5)
            .seat(&[0, 1])
            .run(1)
            .health(1),
        90
    );
    game.hold(1, "right").until(90, |game| game.health(1) == 0);
    game.hold(1, "").seat(&[0]).run(100).seat(&[0, 1]);
    assert_eq!(game.until(400, |game| game.health(1) > 0), 200);
}

use ochre_core::CueKind;
use ochre_scene::Marks;
use ochre_shooting::cue::{BLAST, BOUNCE};
use ochre_testkit::{Game, Sketch};

fn armed(weapon: &str, level: Sketch) -> Game {
    let mut game = level.set("loadout", weapon).start();
    game.tap(0, "switch").run(10);
    assert_eq!(&*game.hud(0).weapon, weapon);
    game
}

fn hall(floor: &str) -> Sketch {
    Sketch::new(&format!(
        "{} {floor}",
        format!("{} ", ".".repeat(floor.len())).repeat(6)
    ))
}

#[test]
fn an_empty_magazine_reloads_by_itself_and_the_rifles_reserve_never_runs_out() {
    let mut game = hall("P...").start();
    game.hold(0, "fire")
        .until(300, |game| game.hud(0).rounds == 0);
    assert_eq!(game.when(CueKind::SHOT).len(), 30);
    assert_eq!(game.until(100, |game| game.hud(0).rounds > 0), 61);
    assert_eq!((game.hud(0).rounds, game.hud(0).reserve), (29, None));
}

#[test]
fn reloading_by_hand_moves_rounds_from_the_reserve_and_blocks_fire() {
    let mut game = armed("shotgun", hall("P..."));
    game.tap(0, "fire")
        .tap(0, "reload")
        .hold(0, "fire")
        .run(60)
        .hold(0, "")
        .run(20);
    assert_eq!(
        (
            game.hud(0).rounds,
            game.hud(0).reserve,
            game.when(CueKind::SHOT).len()
        ),
        (6, Some(14), 1)
    );
}

#[test]
fn switching_goes_round_the_loadout() {
    let mut game = hall("P...").set("loadout", "beam, rockets").start();
    assert_eq!(
        [0; 3].map(|_| game.tap(0, "switch").hud(0).weapon.to_string()),
        ["beam", "rockets", "rifle"]
    );
}

#[test]
fn a_weapon_with_nothing_left_gives_way_to_the_next() {
    let mut game = armed("vortex", hall("P..."));
    game.hold(0, "fire")
        .until(900, |game| &*game.hud(0).weapon == "rifle");
    assert_eq!(game.when(CueKind::SHOT).len(), 5);
}

#[test]
fn the_shotgun_kills_close_up_and_does_nothing_far_off() {
    let left_at = |floor| {
        armed("shotgun", hall(floor))
            .tap(0, "fire")
            .run(20)
            .all('g')
            .first()
            .map(|soldier| soldier.health)
    };
    assert_eq!(["P.g", "P...........g"].map(left_at), [None, Some(100)]);
}

#[test]
fn a_grenade_arcs_bounces_and_bursts_when_its_fuse_ends() {
    let mut game = armed("grenades", hall("P............................."));
    game.tap(0, "fire aim=40").run(110);
    assert!(game.when(BOUNCE).len() >= 2);
    assert_eq!(game.when(BLAST)[0] - game.when(CueKind::SHOT)[0], 99);
}

#[test]
fn a_rocket_splashes_and_throws_those_near_where_it_hits() {
    let mut game = armed("rockets", hall("P.......b.g......"));
    game.tap(0, "fire").run(40);
    assert!(game.all('b').is_empty() && game.the('g').health < 100 && game.the('g').at.x > 180);
}

#[test]
fn a_wall_shields_from_splash() {
    let mut game = armed("rockets", Sketch::new("......#. P.....#g"));
    assert_eq!(
        (
            game.tap(0, "fire").run(40).the('g').health,
            game.when(BLAST).len()
        ),
        (100, 1)
    );
}

#[test]
fn ones_own_rocket_hurts_and_throws_one() {
    let mut game = armed("rockets", hall(".P."));
    game.tap(0, "fire aim=270").run(10);
    assert!(game.health(0) < 100 && game.y(0) < 80.0);
}

#[test]
fn the_beam_pierces_every_body_at_once_but_no_wall() {
    let mut game = armed("beam", Sketch::new(".............#. P.....g.g..g.#g"));
    game.hold(0, "fire").run(1);
    assert_eq!(
        game.all('g')
            .iter()
            .map(|soldier| soldier.health)
            .collect::<Vec<_>>(),
        [30, 30, 30, 100]
    );
    assert_eq!((game.hud(0).score.shots, game.hud(0).score.hits), (1, 1));
}

#[test]
fn the_vortex_draws_enemies_together_and_grinds_them_but_spares_its_owner() {
    let mut game = armed("vortex", hall("P......g.....b......"));
    let apart = |game: &Game| (game.the('b').at.x - game.the('g').at.x).abs();
    let before = apart(&game);
    game.tap(0, "fire")
        .hold(0, "down")
        .until(150, |game| apart(game) < before / 4);
    assert!(game.the('g').health < 100 && game.the('b').health < 100);
    game.until(200, |game| {
        game.marked(Marks::SHOT)
            .iter()
            .all(|shot| &*shot.look != "vortex")
    });
    let mut alone = armed("vortex", hall("P."));
    assert_eq!(
        (alone.tap(0, "fire").run(100).health(0), alone.x(0)),
        (100, 8.0)
    );
}

use std::collections::BTreeSet;

use ochre_core::{Command, LevelPhase, Ticks};
use ochre_modes::DEATHMATCH;
use ochre_scene::{Marks, News};
use ochre_sim::Control;
use ochre_testkit::{Game, Sketch, slot};

fn arena(rows: &str) -> Sketch {
    Sketch::new(rows)
        .with('S', "spawn")
        .mode(DEATHMATCH)
        .players(2)
}

fn duel() -> Sketch {
    arena("......... .S.....S. #########")
}

fn shoot_at(game: &mut Game, shooter: usize, target: usize) -> &mut Game {
    game.hold(
        shooter,
        if game.x(shooter) < game.x(target) {
            "fire aim=0"
        } else {
            "fire aim=180"
        },
    )
}

fn kill(game: &mut Game, killer: usize, victim: usize) {
    shoot_at(game, killer, victim).until(200, |game| game.health(victim) == 0);
    game.hold(killer, "");
}

#[test]
fn spawn_points_are_drawn_from_the_seed_and_never_an_occupied_one() {
    let places = |seed| {
        let game = arena("............. S...S...S...S #############")
            .players(3)
            .settings(|settings| settings.seed = seed)
            .start();
        [0, 1, 2].map(|player| game.x(player) as i32)
    };
    let draws: Vec<_> = (0..8).map(places).collect();
    assert!(
        draws
            .iter()
            .all(|draw| draw.iter().collect::<BTreeSet<_>>().len() == 3
                && draw.iter().all(|x| x % 64 == 8))
    );
    assert!(draws.iter().collect::<BTreeSet<_>>().len() > 4 && draws[0] == places(0));
}

#[test]
fn starts_serve_where_there_are_no_spawns_and_a_crowd_never_overlaps() {
    let game = arena("........ ........ ........ ...P....")
        .players(5)
        .start();
    let bodies = [0, 1, 2, 3, 4].map(|player| game.player(player).bounds());
    assert!(
        bodies
            .iter()
            .all(|body| bodies.iter().filter(|other| body.overlaps(**other)).count() == 1)
    );
}

#[test]
fn players_block_each_other_from_the_side_and_from_above() {
    for level in [duel(), duel().top_down()] {
        let mut game = level.start();
        let (left, right) = if game.x(0) < game.x(1) {
            (0, 1)
        } else {
            (1, 0)
        };
        game.hold(left, "right").hold(right, "left").run(90);
        assert_eq!(game.x(right) - game.x(left), 10.0);
    }
}

#[test]
fn a_kill_is_a_frag_and_is_in_the_kill_feed() {
    let mut game = duel().start();
    kill(&mut game, 1, 0);
    assert_eq!(
        (
            game.hud(1).score.points,
            game.hud(0).score.points,
            game.hud(0).score.deaths
        ),
        (1, 0, 1)
    );
    assert_eq!(
        game.scene().news,
        [News::Killed {
            victim: slot(0),
            killer: Some(slot(1)),
            by: "rifle".parse().unwrap()
        }]
    );
}

#[test]
fn killing_yourself_costs_a_frag() {
    let mut game = duel().set("loadout", "rockets").start();
    game.tap(0, "switch")
        .hold(0, "fire aim=270")
        .until(600, |game| game.health(0) == 0);
    assert_eq!(game.hud(0).score.points, -1);
}

#[test]
fn the_dead_count_down_five_seconds_and_return_briefly_protected() {
    let mut game = duel().start();
    kill(&mut game, 1, 0);
    assert_eq!(game.run(59).hud(0).returns_in, Some(Ticks(240)));
    assert_eq!(game.until(300, |game| game.health(0) > 0), 241);
    shoot_at(&mut game, 1, 0).run(80);
    assert!(game.health(0) == 100 && game.player(0).marks.contains(Marks::BLINK));
    game.until(30, |game| game.health(0) < 100);
}

#[test]
fn the_leader_has_the_most_frags_and_a_tie_goes_to_the_lowest_slot() {
    let mut game = duel().start();
    let leader = |game: &Game| game.scene().status.leader.unwrap().index();
    assert_eq!(leader(&game), 0);
    kill(&mut game, 1, 0);
    assert_eq!(leader(game.run(400)), 1);
    kill(&mut game, 0, 1);
    assert_eq!(leader(&game), 0);
}

#[test]
fn the_frag_limit_ends_the_match_on_its_results() {
    let mut game = duel()
        .settings(|settings| settings.point_limit = Some(1))
        .start();
    kill(&mut game, 1, 0);
    assert_eq!(
        (game.scene().phase, game.scene().status.winner),
        (LevelPhase::Stats, Some(slot(1)))
    );
}

#[test]
fn the_time_limit_ends_it_and_then_comes_the_next_arena_or_a_rematch() {
    for (rematch, expected) in [(false, "second"), (true, "level")] {
        let level = duel().set("next", "second").beside("second", duel());
        let mut game = level
            .settings(|settings| settings.time_limit = Some(Ticks(100)))
            .start();
        kill(&mut game, 1, 0);
        game.until_phase(100, LevelPhase::Stats);
        assert_eq!(
            (game.tick(), game.scene().status.winner),
            (100, Some(slot(1)))
        );
        assert!(
            !game.tap(0, "fire").hud(0).ready,
            "a late shot does not skip the results"
        );
        if rematch {
            game.control(Control::Rematch);
        }
        game.run(90)
            .tap(0, "jump")
            .tap(1, "jump")
            .until_phase(30, LevelPhase::Playing);
        assert_eq!(
            (game.scene().map.name(), game.hud(1).score.points),
            (expected, 0)
        );
    }
}

#[test]
fn pickups_return() {
    let mut game = arena("..... Sa... #####")
        .with('a', "armour")
        .players(1)
        .start();
    game.hold(0, "right")
        .until(20, |game| game.all('a').is_empty());
    assert_eq!(game.until(1300, |game| game.all('a').len() == 1), 1200);
}

#[test]
fn a_player_who_is_away_is_no_frag_and_stays_dead_until_they_are_back() {
    let mut game = duel().start();
    game.command(slot(0), Command::AWAY).run(40);
    kill(&mut game, 1, 0);
    let scores = [game.hud(1).score, game.hud(0).score];
    assert_eq!(
        (scores[0].points, scores[0].kills, scores[1].deaths),
        (0, 0, 1)
    );
    assert!(game.run(900).health(0) == 0 && game.hud(0).command.is_away());
    assert_eq!(game.hold(0, "").until(5, |game| game.health(0) > 0), 2);
}

#[test]
fn going_away_under_fire_denies_no_frag() {
    let mut game = duel().start();
    shoot_at(&mut game, 1, 0).until(200, |game| game.health(0) < 100);
    game.hold(1, "").command(slot(0), Command::AWAY).run(90);
    kill(&mut game, 1, 0);
    assert_eq!(game.hud(1).score.points, 1);
}

#[test]
fn the_results_do_not_wait_for_a_player_who_is_away() {
    let mut game = duel()
        .settings(|settings| settings.point_limit = Some(1))
        .start();
    kill(&mut game, 1, 0);
    game.command(slot(0), Command::AWAY)
        .command(slot(1), Command::AWAY)
        .run(120);
    assert_eq!(game.scene().phase, LevelPhase::Stats);
    game.tap(1, "jump")
        .until(5, |game| game.scene().phase != LevelPhase::Stats);
}

#[test]
fn left_and_right_vote_on_what_follows_a_round_and_make_nobody_ready() {
    let mut game = arena("............. S...S...S...S #############")
        .players(3)
        .settings(|settings| settings.time_limit = Some(Ticks(10)))
        .start();
    let next = |game: &Game| game.scene().status.finish.unwrap().next;
    let usual = next(game.run(110));
    assert!(usual.is_some());
    assert_eq!(next(game.tap(0, "right")), None);
    assert_eq!(next(game.tap(1, "left").tap(2, "left")), usual);
    assert_eq!(next(game.tap(2, "right")), None);
    assert!(game.scene().players.iter().all(|player| !player.ready));
    (0..3).for_each(|player| _ = game.tap(player, "jump"));
    game.until(30, |game| game.scene().ends_match());
}

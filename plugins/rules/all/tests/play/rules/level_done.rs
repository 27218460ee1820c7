use ochre_core::{Facing, LevelId, LevelPhase::*, Tick, V2};
use ochre_exits::cue::EXIT_TOUCHED;
use ochre_scene::{Finish, LabelKind, Marks, Pose};
use ochre_sim::Control;
use ochre_testkit::{Game, Sketch, slot};

fn two_levels() -> Sketch {
    Sketch::new("............ 1.E........0 ############")
        .set("next", "second")
        .beside("second", Sketch::new("... P.E ###"))
        .players(2)
}

fn at_stats() -> Game {
    let mut game = two_levels().start();
    game.hold(1, "right").until_phase(200, Stats);
    game
}

#[test]
fn an_exit_is_locked_and_counts_down_while_too_many_enemies_live() {
    let mut game = Sketch::new("......... EP..g.g.g #########")
        .with('E', "exit enemies_allowed=1")
        .start();
    let remaining = |game: &Game| {
        game.scene().labels.iter().find_map(|label| {
            if let LabelKind::Remaining(count) = label.kind {
                Some(count)
            } else {
                None
            }
        })
    };
    game.hold(0, "left down").run(20);
    assert_eq!(
        (game.scene().phase, game.the('E').pose, remaining(&game)),
        (Playing, Pose::Locked, Some(2))
    );
    game.hold(0, "fire down aim=0")
        .until(60, |game| remaining(game) == Some(1));
    game.until_phase(90, SeekExit);
    assert_eq!((game.all('g').len(), remaining(&game)), (1, None));
}

#[test]
fn any_player_ends_the_level_for_all_once_and_the_state_records_how() {
    let mut game = two_levels().start();
    let touched = game.hold(1, "right").until_phase(30, SeekExit);
    let finish = Finish {
        by: Some(slot(1)),
        at: V2::px(40, 32),
        tick: Tick(touched),
        next: Some(LevelId(1)),
    };
    assert_eq!(game.run(200).scene().status.finish, Some(finish));
    assert_eq!(game.when(EXIT_TOUCHED), [touched]);
}

#[test]
fn the_phases_last_90_30_900_and_20_ticks_and_then_the_next_level_begins() {
    let mut game = two_levels().start();
    game.hold(1, "right").until_phase(30, SeekExit);
    assert_eq!(
        [EnterExit, Stats, Leaving, Playing].map(|phase| game.until_phase(1000, phase)),
        [90, 30, 900, 20]
    );
    assert_eq!(
        (
            game.scene().map.name(),
            game.x(0),
            game.scene().status.finish
        ),
        ("second", 8.0, None)
    );
}

#[test]
fn the_world_freezes_and_everyone_faces_the_exit_and_glides_to_it_whatever_they_press() {
    let mut game = two_levels().start();
    game.hold(0, "fire aim=180")
        .hold(1, "right")
        .until_phase(30, SeekExit);
    let shots = game.marked(Marks::SHOT);
    let path = game
        .hold(0, "right jump fire aim=0")
        .watch(90, |game| game.x(0));
    assert!(path.is_sorted_by(|before, after| before >= after) && path[10] > 100.0);
    assert_eq!(
        [0, 1].map(|player| game.player(player).at),
        [V2::px(40, 32); 2]
    );
    assert_eq!(
        [0, 1].map(|player| game.player(player).facing),
        [Facing::Left, Facing::Right]
    );
    assert!(!shots.is_empty() && shots == game.marked(Marks::SHOT));
}

#[test]
fn only_a_fresh_press_readies_a_player_and_the_stats_end_when_all_are_ready() {
    let mut game = at_stats();
    assert!(!game.run(30).hud(1).ready, "right has been held all along");
    game.tap(0, "reload");
    assert_eq!((game.hud(0).ready, game.scene().phase), (true, Stats));
    assert_eq!(game.hold(1, "right jump").run(1).scene().phase, Leaving);
}

#[test]
fn the_stats_do_not_wait_for_a_player_who_has_left() {
    assert_eq!(
        at_stats().tap(0, "jump").seat(&[0]).run(1).scene().phase,
        Leaving
    );
}

#[test]
fn the_stats_hold_each_players_own_figures() {
    let mut game = two_levels().start();
    let touched = 20
        + game
            .hold(0, "fire")
            .run(20)
            .hold(0, "")
            .hold(1, "right")
            .until_phase(30, SeekExit);
    game.until_phase(200, Stats);
    assert_eq!(
        [0, 1].map(|player| (game.hud(player).score.time.0, game.hud(player).score.shots)),
        [(touched, 3), (touched, 0)]
    );
}

#[test]
fn a_level_with_no_next_ends_the_match() {
    let mut game = Sketch::new("... PE. ###").start();
    game.until_phase(2, SeekExit);
    game.until_phase(200, Stats);
    assert_eq!(
        game.hold(0, "jump")
            .until(30, |game| game.scene().ends_match()),
        20
    );
}

#[test]
fn the_host_restarts_skips_or_picks_a_level_through_leaving() {
    for (control, level) in [
        (Control::Restart, "level"),
        (Control::Skip, "second"),
        (Control::Pick(LevelId(1)), "second"),
    ] {
        let mut game = two_levels().start();
        game.hold(0, "left").run(10).hold(0, "").control(control);
        assert_eq!(
            (game.until_phase(1, Leaving), game.until_phase(20, Playing)),
            (1, 20)
        );
        assert_eq!(
            (game.scene().map.name(), game.scene().status.clock.0),
            (level, 0)
        );
    }
}

#[test]
fn the_host_is_obeyed_only_while_playing() {
    let mut game = at_stats();
    game.control(Control::Restart).run(5);
    assert_eq!(
        (game.scene().phase, game.scene().status.finish.unwrap().next),
        (Stats, Some(LevelId(1)))
    );
}

use ochre_core::{LevelPhase, Ticks, px};
use ochre_modes::{
    HORDE,
    cue::{WAVE, WAVE_CLEARED},
};
use ochre_records::Record;
use ochre_scene::{Marks, News};
use ochre_testkit::{Game, Sketch};

fn horde(rows: &str, waves: &str) -> Sketch {
    Sketch::new(rows)
        .top_down()
        .with('N', "nest")
        .set("waves", waves)
        .set("break_seconds", "2")
        .mode(HORDE)
}

fn next_wave(game: &mut Game) -> u32 {
    let begun = game.when(WAVE).len();
    game.until(900, |game| game.when(WAVE).len() > begun);
    game.scene().status.wave.unwrap().remaining
}

#[test]
fn the_map_defines_the_waves_and_those_past_its_last_keep_growing() {
    let mut game = horde("P..............N.", "zombie 1, jumper 1; zombie 4").start();
    game.hold(0, "fire aim=0");
    assert_eq!([0; 4].map(|_| next_wave(&mut game)), [2, 4, 5, 7]);
    assert_eq!(
        game.scene().news,
        [News::Achieved(Record {
            wave: 4,
            ..Record::default()
        })]
    );
}

#[test]
fn the_break_restocks_the_pickups_and_brings_back_the_fallen() {
    let mut game = horde("X1..a0.........N.", "zombie 2")
        .with('a', "armour")
        .players(2)
        .start();
    game.hold(0, "left")
        .hold(1, "left")
        .run(12)
        .hold(0, "")
        .hold(1, "")
        .run(330);
    assert_eq!((game.health(1), game.all('a').len()), (0, 0));
    game.hold(0, "right")
        .run(15)
        .hold(0, "fire aim=0")
        .until(200, |game| !game.when(WAVE_CLEARED).is_empty());
    assert_eq!(
        game.scene().status.wave.unwrap().starts_in,
        Some(Ticks(120))
    );
    assert_eq!((game.run(1).health(1), game.all('a').len()), (100, 1));
}

#[test]
fn the_game_is_lost_when_all_are_down() {
    let mut game = horde("X0...1X...#N", "zombie 1").players(2).start();
    assert_eq!(
        game.hold(0, "left").run(400).scene().phase,
        LevelPhase::Playing
    );
    game.hold(1, "right").until_phase(30, LevelPhase::Stats);
    assert_eq!(game.scene().status.winner, None);
}

#[test]
fn two_hundred_zombies_route_round_walls_and_do_not_stack() {
    let mut rows = vec![format!("{}#{}", ".".repeat(20), ".".repeat(19)); 24];
    rows[..4].fill(".".repeat(40));
    rows[18].replace_range(6..7, "P");
    for row in [8, 14, 20] {
        rows[row].replace_range(30..31, "N");
    }
    // A crowd of players lasts long enough for the whole wave to arrive and press in on them.
    let level = horde(&rows.join(" "), "zombie 200")
        .players(32)
        .settings(|settings| settings.skill = ochre_core::Skill::Easy);
    let mut game = level.start();
    game.until(2000, |game| {
        game.marked(Marks::ENEMY)
            .iter()
            .filter(|zombie| zombie.at.x < 320)
            .count()
            == 200
    });
    let zombies = game.run(120).marked(Marks::ENEMY);
    let stacked = zombies.iter().filter(|one| {
        zombies
            .iter()
            .any(|other| one.id != other.id && (one.at - other.at).is_within(px(4)))
    });
    assert_eq!(
        (zombies.len(), stacked.count(), game.scene().phase),
        (200, 0, LevelPhase::Playing)
    );
}

#[test]
fn the_fallen_who_leave_and_come_back_still_wait_for_the_break() {
    let mut game = horde("X1...0.........N.", "zombie 1").players(2).start();
    game.hold(1, "left").run(12).hold(1, "").run(240);
    assert_eq!(game.seat(&[0]).run(5).seat(&[0, 1]).run(5).health(1), 0);
    game.seat(&[0])
        .hold(0, "fire aim=0")
        .until(300, |game| !game.when(WAVE_CLEARED).is_empty());
    assert_eq!(game.seat(&[0, 1]).run(1).health(1), 100);
}

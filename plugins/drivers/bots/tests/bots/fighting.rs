//! What bots notice, and how well they fight.

use ochre_core::{CueKind, Skill, Ticks};
use ochre_modes::{DEATHMATCH, HORDE, cue::WAVE_CLEARED};
use ochre_runner::Pilot;
use ochre_testkit::{Sketch, assets};

use super::{
    arena::{Bout, arenas, duel},
    with_pilots,
};

#[test]
fn the_higher_skill_wins_most_duels() {
    for (better, worse) in [(Skill::Hard, Skill::Normal), (Skill::Normal, Skill::Easy)] {
        let wins = (0..6)
            .filter(|seed| duel(&assets(), better, worse, *seed).0)
            .count();
        assert!(wins >= 4, "{better} won {wins} of 6");
    }
}

#[test]
fn bots_keep_moving_and_score_in_every_arena() {
    for arena in arenas(&assets()) {
        let mut bout = Bout::new(&assets(), &arena, 1, &[Skill::Normal; 8], None);
        assert!((0..1200).all(|_| bout.tick()));
        assert!(bout.longest_stay <= Ticks::seconds(5), "{arena}");
        assert!((0..8).any(|bot| bout.points(bot) > 0), "{arena}");
    }
}

#[test]
fn a_bot_shoots_only_at_what_it_can_see() {
    let shots = |rows| {
        let mut game = with_pilots(Sketch::new(rows), &[Pilot::Autopilot]);
        game.run(90)
            .cues()
            .filter(|(_, cue)| cue.kind == CueKind::SHOT && cue.source.slot().is_some())
            .count()
    };
    assert!(shots(".......... .P......g. ##########") > 0);
    assert_eq!(shots(".....#.... .P...#..g. ##########"), 0);
}

#[test]
fn a_bot_does_not_set_off_a_barrel_beside_it() {
    let level =
        Sketch::new("............. ............. ............. .Po.......g.E #############")
            .with('o', "barrel");
    let mut game = with_pilots(level, &[Pilot::Autopilot]);
    game.until_phase(900, ochre_core::LevelPhase::SeekExit);
    assert!(
        game.cues()
            .all(|(_, cue)| cue.kind != CueKind::DIED || cue.source.slot().is_none())
    );
}

#[test]
fn bots_hold_off_a_wave() {
    let level = Sketch::new(
        "N.............N ............... ............... .......P....... ............... ............... N.............N",
    );
    let level = level
        .with('N', "nest")
        .top_down()
        .mode(HORDE)
        .set("waves", "zombie 8")
        .set("break_seconds", "1");
    with_pilots(level, &[Pilot::Bot; 2]).until(1800, |game| !game.when(WAVE_CLEARED).is_empty());
}

#[test]
fn bots_hold_their_fire_for_the_first_three_seconds_of_a_deathmatch() {
    let level = Sketch::new("............ .S........S. ############")
        .with('S', "spawn")
        .mode(DEATHMATCH);
    let first_shot = with_pilots(level, &[Pilot::Person, Pilot::Bot])
        .until(300, |game| !game.when(CueKind::SHOT).is_empty());
    assert!(first_shot >= 180, "{first_shot}");
}

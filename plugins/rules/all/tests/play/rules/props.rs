use ochre_core::{CueKind, DrawLayer, Skill};
use ochre_props::cue::SECRET;
use ochre_scene::{LabelKind, Share};
use ochre_shooting::cue::BLAST;
use ochre_testkit::{Game, Sketch};

use super::{gaps, least};

#[test]
fn a_lift_follows_its_polyline_there_and_back_and_carries_its_rider() {
    for class in ["lift", "platform"] {
        let level =
            Sketch::new("......... ......... ......... ......... ..P...... ..L...... .........");
        let mut game = level
            .with(
                'L',
                &format!("{class} route=0,0~0,-32~64,-32 speed=60 wait_seconds=0.5"),
            )
            .start();
        let path = game.watch(252, |game| (game.x(0), game.y(0)));
        assert_eq!(
            [29, 61, 125, 155, 219, 251].map(|tick| path[tick]),
            [
                (40.0, 80.0),
                (40.0, 48.0),
                (104.0, 48.0),
                (104.0, 48.0),
                (40.0, 48.0),
                (40.0, 80.0)
            ]
        );
    }
}

#[test]
fn a_lift_crushes_but_a_platform_does_not() {
    let health_under = |class| {
        Sketch::new(".L. ... ... .P. ###")
            .with('L', &format!("{class} route=0,0~0,56"))
            .start()
            .run(110)
            .health(0)
    };
    assert_eq!(["lift", "platform"].map(health_under), [0, 100]);
}

#[test]
fn a_lift_pushes_a_body_aside_until_a_wall_stops_it() {
    let mut game = Sketch::new("........ .L...P.. ########")
        .with('L', "lift route=0,0~80,0 wait_seconds=0")
        .start();
    game.until(90, |game| game.x(0) > 110.0);
    assert_eq!(game.health(0), 100);
    game.until(40, |game| game.health(0) == 0);
}

#[test]
fn a_lift_that_is_a_target_waits_for_its_switch() {
    let mut game = Sketch::new("....L.. ....... sP..... #######")
        .with('L', "lift route=0,0~16,0")
        .with('s', "switch target=@L")
        .start();
    assert_eq!(game.run(100).the('L').at.x, 72);
    assert_eq!(game.tap(0, "use").run(70).the('L').at.x, 88);
}

#[test]
fn a_block_is_solid_until_it_is_shot_to_pieces() {
    let mut game = Sketch::new("..B. P.B. ####").with('B', "block").start();
    assert_eq!(game.hold(0, "right").run(30).x(0), 27.0);
    assert_eq!(game.hold(0, "right fire").run(60).x(0), 59.0);
}

#[test]
fn barrels_explode_in_a_chain_and_whoever_began_it_gets_the_kill() {
    let mut game = Sketch::new("................... P......o..o..og...o ###################")
        .with('o', "barrel")
        .start();
    game.tap(0, "fire").run(50);
    assert_eq!(gaps(&game.when(BLAST)), [10, 10]);
    assert_eq!(
        (
            game.all('o').len(),
            game.all('g').len(),
            game.hud(0).score.kills
        ),
        (1, 0, 1)
    );
}

#[test]
fn a_spring_throws_a_player_by_its_height() {
    let mut game = Sketch::new(&format!("{} Ps ##", ".. ".repeat(10)))
        .with('s', "spring height=6")
        .start();
    let rise = 176.0 - least(game.hold(0, "right").watch(60, |game| game.y(0)));
    assert!((96.0..112.0).contains(&rise), "{rise}");
}

#[test]
fn a_pit_kills_through_armour_and_kills_enemies_too() {
    let mut game = Sketch::new("...... PaX..g ###### ......")
        .with('a', "armour")
        .start();
    game.hold(0, "right").until(30, |game| game.health(0) == 0);
    assert!(
        Sketch::new("... P.g #.. #XX")
            .start()
            .run(30)
            .all('g')
            .is_empty()
    );
}

fn in_hazard(damage: u16, skill: Skill) -> Game {
    let level = Sketch::new("hh .P ##").with('h', &format!("hazard damage={damage}"));
    level.settings(|settings| settings.skill = skill).start()
}

#[test]
fn a_hazard_hurts_by_its_damage_every_55_ticks() {
    for damage in [5, 10, 20] {
        let mut game = in_hazard(damage, Skill::Normal);
        assert_eq!(game.run(120).health(0), 100 - 3 * damage);
        assert_eq!(gaps(&game.when(CueKind::HIT)), [55, 55]);
    }
}

#[test]
fn skill_multiplies_the_damage_that_players_take() {
    assert_eq!(
        [Skill::Easy, Skill::Normal, Skill::Hard]
            .map(|skill| in_hazard(20, skill).run(1).health(0)),
        [90, 80, 70]
    );
}

#[test]
fn skill_chooses_which_objects_exist() {
    let level = Sketch::new("... P.g ###").with('g', "green_soldier skills=Normal~hard");
    let count = |skill| {
        level
            .clone()
            .settings(|settings| settings.skill = skill)
            .start()
            .all('g')
            .len()
    };
    assert_eq!(
        [Skill::Easy, Skill::Normal, Skill::Hard].map(count),
        [0, 1, 1]
    );
}

fn text(game: &Game) -> Option<String> {
    game.scene().labels.iter().find_map(|label| {
        if let LabelKind::Text(text) = &label.kind {
            Some(text.to_string())
        } else {
            None
        }
    })
}

#[test]
fn a_sign_shows_its_text_to_a_player_nearby() {
    let mut game = Sketch::new("...... P....s ######")
        .with('s', "sign text=Mind~the~Gap")
        .start();
    assert_eq!(text(&game), None);
    assert_eq!(text(game.hold(0, "right").run(30)).unwrap(), "Mind the Gap");
}

#[test]
fn a_trigger_springs_an_ambush_shows_text_and_counts_a_secret_once() {
    let mut game = Sketch::new("........ P.tt...g ########")
        .with('t', "trigger target=@g text=Run secret=true")
        .start();
    assert_eq!(
        (
            game.run(10).all('g').len(),
            game.scene().status.enemies,
            game.scene().status.secrets.total
        ),
        (0, 1, 1)
    );
    game.hold(0, "right").run(20);
    assert_eq!(
        (game.all('g').len(), text(&game).unwrap().as_str()),
        (1, "Run")
    );
    assert_eq!(
        (game.scene().status.secrets.found, game.when(SECRET).len()),
        (1, 1)
    );
}

#[test]
fn lights_are_steady_flicker_or_pulse() {
    let brightness = |style| {
        Sketch::new(".. Pl ##")
            .with('l', &format!("light style={style}"))
            .start()
            .watch(200, |game| game.the('l').amount.0)
    };
    let biggest_step = |levels: &[u8]| {
        levels
            .windows(2)
            .map(|pair| pair[0].abs_diff(pair[1]))
            .max()
            .unwrap()
    };
    let [steady, flicker, pulse] = ["steady", "flicker", "pulse"].map(brightness);
    assert_eq!(steady, [Share::WHOLE.0; 200]);
    assert!(biggest_step(&flicker) > 100);
    assert!(
        biggest_step(&pulse) <= 3
            && pulse[0].abs_diff(pulse[50]) > 100
            && pulse[..100] == pulse[100..]
    );
}

#[test]
fn a_draw_layer_is_data_that_an_object_may_override() {
    let mut game = Sketch::new("..D.F.... P.D.F.g.b #########")
        .with('F', "door layer=foreground")
        .with('b', "blue_soldier layer=background")
        .start();
    game.run(2);
    use DrawLayer::*;
    assert_eq!(
        ['D', 'F', 'g', 'b'].map(|mark| game.the(mark).layer),
        [Background, Foreground, Foreground, Background]
    );
}

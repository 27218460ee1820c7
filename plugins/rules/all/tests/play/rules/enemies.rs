use ochre_core::{CueKind, Name, V2};
use ochre_health::cue::DEFLECT;
use ochre_scene::{Marks, Pose, Share};
use ochre_shooting::cue::BEAM;
use ochre_sim::Control;
use ochre_testkit::{Game, Sketch, slot};

fn facing(kind: &str) -> Sketch {
    let sky = format!("{} ", ".".repeat(16)).repeat(8);
    Sketch::new(&format!("{sky} ..P.......e.....")).with('e', &format!("{kind} facing=left"))
}

#[test]
fn every_kind_telegraphs_before_it_first_does_harm() {
    let content = facing("zombie").prepare().content;
    let kinds: Vec<_> = content.tuning().enemies.names().collect();
    assert_eq!(kinds.len(), 9);
    for kind in kinds {
        let mut game = facing(kind).start();
        let poses = (0..900)
            .map(|_| (game.run(1).health(0), game.the('e').pose))
            .take_while(|(health, _)| *health == 100);
        let windup = poses.filter(|(_, pose)| *pose == Pose::Windup).count();
        assert!(
            game.health(0) < 100 && windup >= 20,
            "{kind} wound up for {windup} ticks"
        );
    }
}

#[test]
fn a_turret_can_be_hurt_only_while_it_is_open() {
    let mut game = facing("turret").start();
    game.tap(0, "fire").run(20);
    assert_eq!((game.the('e').health, game.when(DEFLECT).len()), (100, 1));
    game.until(120, |game| game.the('e').pose == Pose::Windup);
    assert_eq!(game.tap(0, "fire").run(20).the('e').health, 80);
}

#[test]
fn a_jumper_is_under_a_standing_shot_and_leaps_at_the_player() {
    let mut game = facing("jumper").start();
    assert_eq!(game.tap(0, "fire").run(20).the('e').health, 40);
    game.until(120, |game| game.the('e').pose == Pose::Jump);
    assert!(game.the('e').velocity.x < 0);
    assert_eq!(
        facing("jumper")
            .start()
            .tap(0, "fire down")
            .run(20)
            .the('e')
            .health,
        20
    );
}

#[test]
fn a_shield_stops_shots_from_the_front_but_not_from_behind_or_a_beam() {
    let start = || facing("shield_bearer").set("loadout", "beam").start();
    assert_eq!(start().tap(0, "fire").run(20).the('e').health, 120);
    let behind = Control::Place {
        slot: slot(0),
        x: 240,
        y: 144,
    };
    assert_eq!(
        start()
            .control(behind)
            .tap(0, "fire aim=180")
            .run(20)
            .the('e')
            .health,
        100
    );
    assert_eq!(
        start()
            .tap(0, "switch")
            .run(10)
            .tap(0, "fire")
            .the('e')
            .health,
        50
    );
}

#[test]
fn a_shield_bearer_advances_but_not_off_a_ledge() {
    let mut game = Sketch::new(".......... P........e #.....#### #XXXXX####")
        .with('e', "shield_bearer")
        .start();
    let at = game.hold(0, "down").run(700).the('e').at;
    assert!(
        at.y == 32 && (96..112).contains(&at.x.to_num::<i32>()),
        "{at:?}"
    );
}

#[test]
fn a_snipers_laser_stops_following_in_time_to_step_out_of_it() {
    let health_after = |dodge| {
        let mut game = facing("sniper").start();
        game.until(200, |game| game.the('e').marks.contains(Marks::LASER));
        game.run(55)
            .hold(0, dodge)
            .until(30, |game| !game.when(BEAM).is_empty());
        game.health(0)
    };
    assert_eq!(["", "jump"].map(health_after), [65, 100]);
}

#[test]
fn one_zombie_that_sees_a_player_brings_its_pack_round_the_walls() {
    let level = "P.......z...
                 ######.#####
                 ............
                 ....y..#y...
                 ............";
    let mut game = Sketch::new(level).top_down().with('y', "zombie").start();
    assert!(!game.sees('y', 0));
    game.until(400, |game| {
        game.all('y').iter().all(|zombie| zombie.at.y < 20)
    });
}

#[test]
fn zombies_that_have_noticed_nobody_stay_put() {
    let mut game = Sketch::new("P#.z.").top_down().start();
    assert_eq!(game.run(200).the('z').at, V2::px(56, 16));
}

#[test]
fn a_zombie_on_foot_jumps_what_is_in_its_way() {
    let mut game = Sketch::new("......... ......... ......... P...#...z").start();
    game.until(400, |game| game.health(0) < 100);
}

#[test]
fn a_gunship_flies_by_thrust_to_hover_above_its_target() {
    let mut game = facing("gunship").start();
    let velocities = game
        .hold(0, "down")
        .watch(330, |game| game.the('e').velocity);
    assert!(
        velocities
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).length().to_num::<f64>() < 0.06)
    );
    assert!(game.the('e').at.y < game.player(0).at.y - ochre_core::px(40));
}

#[test]
fn the_boss_changes_its_ways_as_it_loses_health() {
    let mut game = facing("warden")
        .players(4)
        .settings(|settings| settings.skill = ochre_core::Skill::Easy)
        .start();
    let mut ways = Vec::new();
    for phase in 0..3 {
        let phase_began = game.tick();
        let weapons = |game: &Game| -> Vec<Name> {
            let shots = game.cues().filter(|(tick, cue)| {
                *tick > phase_began && cue.kind == CueKind::SHOT && cue.source.slot().is_none()
            });
            shots.map(|(_, cue)| cue.subject).collect()
        };
        let new_weapon = ["warden_cannon", "warden_mortar", "warden_rockets"][phase];
        game.until(1500, |game| {
            weapons(game).iter().any(|weapon| &**weapon == new_weapon)
        });
        ways.push(game.the('e').marks.contains(Marks::THRUST));
        assert!(
            game.scene()
                .status
                .boss
                .is_some_and(|(_, health)| health > Share(0))
        );
        while game.when(CueKind::BOSS_PHASE).len() == phase && !game.all('e').is_empty() {
            let aim = |game: &Game, player| {
                ochre_core::Angle::of(
                    game.the('e').bounds().centre() - game.player(player).body().gun(),
                )
            };
            for player in 0..4 {
                game.command(
                    slot(player),
                    ochre_core::Command::new(ochre_core::Buttons::FIRE, Some(aim(&game, player))),
                );
            }
            assert!(game.run(1).tick() < 9000);
        }
        (0..4).for_each(|player| _ = game.hold(player, ""));
    }
    assert_eq!(
        (ways, game.scene().status.boss),
        (vec![false, false, true], None)
    );
}

use std::collections::BTreeSet;

use ochre_core::{CueKind, Skill, Ticks};
use ochre_level::Content;
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_records::Records;
use ochre_runner::MatchPlan;
use ochre_sim::{Control, MatchSettings, Snapshot, Timeline, restore, run_tick};
use ochre_testkit::{Game, Monkey, assets, everything, flail, mode_of, registry, rules_app, slot};

#[test]
fn random_play_is_in_sync_on_every_shipped_level_and_across_level_changes() {
    for (seed, name) in (0..).zip(assets().levels()) {
        let mut plan = MatchPlan {
            players: vec![None; 4],
            ..MatchPlan::solo(assets().find_level(&name).unwrap())
        };
        plan.settings.mode = mode_of(&name);
        let mut game = Game::new(
            plan.prepare(&assets(), registry(), &Records::default())
                .unwrap(),
            1 + seed % 4,
        );
        let mut monkey = Monkey::new(seed.into());
        (0..300).for_each(|_| flail(&mut game, &mut monkey));
        let visit = game.scene().visit;
        for _ in 0..1800 {
            game.control(Control::Restart);
            flail(&mut game, &mut monkey);
            if game.scene().visit != visit || game.scene().ends_match() {
                break;
            }
        }
        assert!(
            game.scene().visit != visit || game.scene().ends_match(),
            "{name} never ended"
        );
        (0..10).for_each(|_| flail(&mut game, &mut monkey));
    }
}

#[test]
fn random_play_is_in_sync_with_every_class_weapon_enemy_and_phase() {
    let (mut looks, mut fired, mut phases) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (seed, mode, gravity) in [
        (1, COOP, true),
        (2, COOP, false),
        (3, DEATHMATCH, true),
        (4, HORDE, false),
    ] {
        let settings = MatchSettings {
            mode,
            seed,
            skill: Skill::Easy,
            time_limit: Some(Ticks(1500)),
            ..MatchSettings::default()
        };
        let level = everything()
            .set("gravity", &gravity.to_string())
            .settings(|all| *all = settings);
        let mut game = Game::new(level.prepare(), 5);
        let mut monkey = Monkey::new(seed);
        for tick in 0..4000 {
            match tick % 1300 {
                400 => _ = game.seat(&[2]),
                700 => _ = game.seat(&[0, 1, 2, 3]),
                1200 => {
                    _ = game
                        .control(Control::Place {
                            slot: slot(0),
                            x: 728,
                            y: 96,
                        })
                        .run(1)
                }
                _ => {}
            }
            flail(&mut game, &mut monkey);
            looks.extend(
                game.scene()
                    .things
                    .iter()
                    .map(|thing| thing.look.to_string()),
            );
            phases.insert(game.scene().phase.to_string());
        }
        fired.extend(
            game.cues()
                .filter(|(_, cue)| cue.kind == CueKind::SHOT)
                .map(|(_, cue)| cue.subject.to_string()),
        );
    }
    let content = everything().prepare().content;
    let classes = "player exit gate orb rocket checkpoint door key switch lift platform block barrel spring spikes sign \
                   light lander pad health armour ammo coin jetpack weapon nest";
    let unseen: Vec<_> = classes
        .split_whitespace()
        .chain(content.tuning().enemies.names())
        .filter(|look| !looks.contains(*look))
        .collect();
    // The boss's later weapons are in sync in its own test, which has the patience to get there.
    let weapons = content
        .tuning()
        .weapons
        .names()
        .filter(|name| !["warden_mortar", "warden_rockets"].contains(name));
    let unfired: Vec<_> = weapons.filter(|weapon| !fired.contains(*weapon)).collect();
    assert_eq!(
        (unseen, unfired, phases.len()),
        (vec![], vec![], 9),
        "{phases:?}"
    );
}

#[test]
fn state_serialised_at_any_tick_goes_on_in_a_fresh_world_with_equal_hashes() {
    let prepared = everything().prepare();
    let mut original = Game::new(prepared.clone(), 2);
    let mut monkey = Monkey::new(7);
    for round in 0..40 {
        let snapshot = Snapshot::take(original.app.world_mut());
        let mut copy = rules_app();
        copy.insert_resource(Content::from_bundle(prepared.content.bundle(), registry()).unwrap())
            .insert_resource(prepared.settings.clone());
        restore(copy.world_mut(), &snapshot).unwrap();
        assert_eq!(Snapshot::take(copy.world_mut()), snapshot);

        original.control(if round % 10 == 9 {
            Control::Skip
        } else {
            Control::Rematch
        });
        for _ in 0..monkey.dice.roll(1..90) {
            flail(&mut original, &mut monkey);
            let expected = original
                .app
                .world()
                .resource::<Timeline>()
                .present()
                .unwrap()
                .clone();
            run_tick(copy.world_mut(), expected.input.clone().unwrap());
            let found = copy.world().resource::<Timeline>().present().unwrap();
            assert_eq!(
                found.digest.differences(&expected.digest),
                [],
                "on tick {}",
                expected.tick()
            );
            assert_eq!(
                (&found.scene.things, &found.scene.cues),
                (&expected.scene.things, &expected.scene.cues)
            );
        }
    }
}

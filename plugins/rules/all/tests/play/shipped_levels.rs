//! What the shipped levels promise, taken together.

use std::iter::successors;

use ochre_core::{LevelId, MAX_PLAYERS};
use ochre_exits::GateClass;
use ochre_files::AssetPath;
use ochre_level::{Content, Level, Object};
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_props::{Item, LanderClass, TriggerClass};
use ochre_testkit::{assets, registry};

fn shipped() -> Content {
    let assets = assets();
    let all: Vec<_> = assets
        .levels()
        .iter()
        .map(|name| AssetPath::shipped_level(name))
        .collect();
    Content::load(
        &assets,
        registry(),
        &assets.find_level("dock").unwrap(),
        &all,
    )
    .unwrap()
}

fn campaign(content: &Content) -> Vec<LevelId> {
    successors(Some(LevelId(0)), |id| content.level(*id).next)
        .take(100)
        .collect()
}

fn named<'a>(content: &'a Content, prefix: &str) -> Vec<&'a Level> {
    let levels = content.levels().map(|(_, level)| level);
    levels
        .filter(|level| level.map.path.stem().starts_with(prefix))
        .collect()
}

fn count(level: &Level, wanted: impl Fn(&Object) -> bool) -> usize {
    level.objects().filter(|(_, object)| wanted(object)).count()
}

/// How many of the levels are top-down, and how many have a lander.
fn variety(levels: &[&Level]) -> (usize, usize) {
    let flown = levels
        .iter()
        .filter(|level| count(level, Object::is::<LanderClass>) > 0);
    (
        levels.iter().filter(|level| !level.map.gravity).count(),
        flown.count(),
    )
}

#[test]
fn none_has_a_problem() {
    let problems: Vec<_> = shipped().warnings().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
}

#[test]
fn the_campaign_crosses_four_areas_to_the_orb() {
    let content = shipped();
    let levels: Vec<_> = campaign(&content)
        .into_iter()
        .map(|id| content.level(id))
        .collect();
    let areas: Vec<_> = levels.iter().map(|level| &*level.area).collect();
    assert_eq!(
        areas,
        ["dunes", "mine", "lab", "launch"]
            .map(|area| [area; 6])
            .concat()
    );
    assert_eq!(count(levels[23], |it| &*it.class == "orb"), 1);
    assert!(matches!(variety(&levels), (3.., 2..)));
}

#[test]
fn every_campaign_level_has_a_gate_coins_a_secret_and_a_par() {
    let content = shipped();
    let overworld = named(&content, "overworld")[0];
    for id in campaign(&content) {
        let level = content.level(id);
        let has = [
            count(overworld, |it| {
                it.get()
                    .is_some_and(|gate: &GateClass| gate.level == Some(id))
            }) == 1,
            count(level, |it| it.get() == Some(&Item::Coin)) > 0,
            count(level, |it| {
                it.get()
                    .is_some_and(|trigger: &TriggerClass| trigger.secret)
            }) > 0,
            level.par.is_some(),
        ];
        assert_eq!(has, [true; 4], "{}", level.map.path);
    }
}

#[test]
fn every_arena_has_a_spawn_for_each_player_of_a_full_match() {
    let content = shipped();
    let arenas = named(&content, "arena_");
    assert!(arenas.len() >= 6 && matches!(variety(&arenas), (2.., 1..)));
    for arena in arenas {
        let spawns = count(arena, |it| &*it.class == "spawn");
        assert!(spawns >= MAX_PLAYERS, "{}", arena.map.path);
    }
}

#[test]
fn every_horde_map_has_a_wave_of_two_hundred_zombies() {
    let content = shipped();
    let zombie = content.tuning().enemies.get("zombie").unwrap();
    let maps = named(&content, "horde_");
    assert!(maps.len() >= 2);
    for map in maps {
        assert!(
            map.waves.iter().any(|wave| wave.0.contains(&(zombie, 200))),
            "{}",
            map.map.path
        );
    }
}

#[test]
fn each_suits_only_the_mode_that_its_name_says() {
    for (_, level) in shipped().levels() {
        let expected = match level.map.name().split('_').next() {
            Some("arena") => DEATHMATCH,
            Some("horde") => HORDE,
            _ => COOP,
        };
        assert_eq!(level.modes, [expected], "{}", level.map.path);
    }
}

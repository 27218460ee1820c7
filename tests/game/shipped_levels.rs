//! What the shipped levels promise, taken together.

use std::{iter::successors, path::Path};

use ochre_core::{LevelId, MAX_PLAYERS};
use ochre_files::{AssetPath, GameAssets};
use ochre_level::{Class, Content, Item, Level};

fn shipped() -> Content {
    let assets = GameAssets {
        folder: Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")),
        ..GameAssets::default()
    };
    let all: Vec<_> = assets
        .levels()
        .iter()
        .map(|name| AssetPath::shipped_level(name))
        .collect();
    Content::load(&assets, &assets.find_level("dock").unwrap(), &all).unwrap()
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

fn count(level: &Level, wanted: impl Fn(&Class) -> bool) -> usize {
    level
        .objects()
        .filter(|(_, object)| wanted(&object.class))
        .count()
}

/// How many of the levels are top-down, and how many have a lander.
fn variety(levels: &[&Level]) -> (usize, usize) {
    let flown = levels
        .iter()
        .filter(|level| count(level, |class| *class == Class::Lander) > 0);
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
    assert_eq!(
        count(levels[23], |class| matches!(class, Class::Orb { .. })),
        1
    );
    assert!(matches!(variety(&levels), (3.., 2..)));
}

#[test]
fn every_campaign_level_has_a_gate_coins_a_secret_and_a_par() {
    let content = shipped();
    let overworld = named(&content, "overworld")[0];
    for id in campaign(&content) {
        let level = content.level(id);
        let has = [
            count(overworld, |class| *class == Class::Gate { level: Some(id) }) == 1,
            count(level, |class| *class == Class::Pickup(Item::Coin)) > 0,
            count(level, |class| {
                matches!(class, Class::Trigger { secret: true, .. })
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
        let spawns = count(arena, |class| matches!(class, Class::Spawn { .. }));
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

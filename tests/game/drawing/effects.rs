//! Recipes that come in files of their own.

use std::sync::Arc;

use ochre_files::GameAssets;
use ochre_level::{Level, art_files, effect_files, inspect};
use ochre_sprites::check_art;
use ochre_testkit::{assets, registry};

fn dock() -> Level {
    let level = assets().find_level("dock").unwrap();
    inspect(&assets(), registry(), &level).unwrap().level
}

fn assets_with(path: &str, text: &str) -> GameAssets {
    GameAssets {
        overlay: Arc::new([(path.into(), text.as_bytes().into())].into()),
        ..assets()
    }
}

#[test]
fn a_further_file_of_recipes_comes_after_the_main_one_and_travels_with_its_sheets() {
    let path = "sprites/effects-hill.ron";
    let assets = assets_with(path, r#"{"hill_taken": (bursts: [(sheet: "flag")])}"#);
    assert_eq!(effect_files(&assets), ["sprites/effects.ron", path]);
    assert_eq!(check_art(&dock(), &assets), []);
    let files = art_files([&dock()], &assets);
    for file in [path, "sprites/effects/flag.ron", "sprites/effects/flag.png"] {
        assert!(files.contains(file), "{file}");
    }
}

#[test]
fn a_broken_file_of_recipes_is_named() {
    let path = "sprites/effects_hill.ron";
    let errors = check_art(&dock(), &assets_with(path, r#"{"hill_taken": (shak: 1)}"#));
    assert_eq!(
        Vec::from_iter(errors.iter().map(|error| &error.file)),
        [path]
    );
}

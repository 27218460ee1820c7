//! Installing, switching and playing mods from the menus.

use std::{fs, path::Path};

use bevy::window::FileDragAndDrop;
use ochre_testkit::Sketch;

use super::{BACK, Front};

/// A mod of two levels, whose order is not that of their names.
fn write_mod(folder: &Path, name: &str, health: u16) {
    let level = Sketch::new("... P.E ###").with('d', "dialogue");
    let first = level
        .clone()
        .set("next", "a_end")
        .set("title", "Zed")
        .beside("a_end", level);
    fs::create_dir_all(folder.join("levels")).unwrap();
    fs::create_dir_all(folder.join("tuning")).unwrap();
    first.save(&folder.join("levels"));
    fs::write(folder.join("mod.toml"), format!("name = '{name}'")).unwrap();
    fs::write(
        folder.join("tuning/world.ron"),
        format!("(health: {health})"),
    )
    .unwrap();
}

fn drop_on(front: &mut Front, path: &Path, answer: &str) {
    let (window, path_buf) = (front.window, path.to_owned());
    front.send(FileDragAndDrop::DroppedFile { window, path_buf });
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while !front.shows(answer) {
        assert!(std::time::Instant::now() < deadline, "{}", front.text());
        front.wait(1);
    }
    front.wait(3);
}

#[test]
fn a_dropped_mod_is_installed_and_has_a_campaign_of_its_own_until_it_is_switched_off() {
    let (mut front, folder) = (Front::new(), tempfile::tempdir().unwrap());
    drop_on(&mut front, folder.path(), "no mod.toml");
    write_mod(folder.path(), "Far Side", 7);
    drop_on(&mut front, folder.path(), "Far Side is installed");
    front.choose(&["Far Side", "New game"]);
    front.wait(3);
    assert_eq!(
        (&*front.scene().map.title, front.scene().players[0].health),
        ("Zed", 7)
    );

    let mut front = Front::at(front.home);
    front.choose(&["Mods", "Far Side"]);
    assert_eq!(front.highlighted(), "Far Side Off");
    front.make(BACK);
    assert!(!front.shows("Far Side"));
}

#[test]
fn a_clash_is_named_and_the_mod_that_is_switched_on_last_wins() {
    let mut front = Front::new();
    write_mod(&front.home.path().join("mods/a"), "Alpha", 7);
    write_mod(&front.home.path().join("mods/b"), "Beta", 9);
    front.choose(&["Mods"]);
    front.expect("Beta overrides Alpha: health in tuning/world.ron");
    front.choose(&["Alpha", "Alpha"]);
    front.expect("Alpha overrides Beta");
    front.make(BACK);
    front.start_corridor();
    assert_eq!(front.scene().players[0].health, 7);
}

#[test]
fn a_mistyped_class_is_named_on_screen_and_dialogue_shows_its_speaker() {
    let mut front = Front::new();
    let level = Sketch::new(".d. Pdz ###")
        .with('z', "zombi")
        .with('d', "dialogue text=Radio:~Come~in.");
    let saved = level
        .set("title", "Typo")
        .save(&front.home.path().join("levels"));
    assert!(saved.exists());
    front = Front::at(front.home);
    front.choose(&["Your levels", "Typo"]);
    front.wait_for("the class `zombi` is unknown; the nearest is `zombie`");
    front.key(
        bevy::prelude::KeyCode::KeyD,
        bevy::input::ButtonState::Pressed,
    );
    front.wait_for("Radio Come in.");
    assert_eq!(front.showing("portraits/radio").len(), 1);
}

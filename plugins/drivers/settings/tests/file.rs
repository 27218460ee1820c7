//! The settings file, as the game writes it and as people edit it.

use std::fs;

use bevy::prelude::*;
use ochre_settings::{Action, KeyOrMouse, Percent, Settings, SettingsFile};
use tempfile::TempDir;

fn file_with(contents: &str) -> (TempDir, SettingsFile) {
    let folder = tempfile::tempdir().unwrap();
    let file = SettingsFile(folder.path().join("settings.toml"));
    fs::write(&file.0, contents).unwrap();
    (folder, file)
}

fn load(file: &SettingsFile) -> (Settings, Vec<String>) {
    let (settings, errors) = file.load();
    (settings, errors.iter().map(ToString::to_string).collect())
}

#[test]
fn what_is_saved_is_loaded_and_no_file_means_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let file = SettingsFile(folder.path().join("new/settings.toml"));
    let mut settings = Settings::default();
    assert_eq!(load(&file), (settings.clone(), vec![]));

    settings.game.name = ochre_core::PlayerName::new("Zoë \"Ж\"");
    settings.sound.music = Percent::new(75);
    let button = KeyOrMouse::Mouse(MouseButton::Back);
    settings.keys.set(Action::Jump, 0, Some(button));
    file.save(&settings).unwrap();
    assert_eq!(load(&file), (settings, vec![]));
}

#[test]
fn a_wrong_value_is_named_and_the_rest_are_kept() {
    let (_folder, file) = file_with(
        "version = 1\n[sound]\nmaster = 900\nmusic = 10\nloud = true\n[keys]\njump = ['Hop']\nuse = ['KeyF']",
    );
    let (settings, mut errors) = load(&file);
    errors.sort();
    assert_eq!(
        errors,
        [
            "`keys.jump` is ignored: no key is called `Hop`",
            "`sound.loud` is ignored: there is no such setting",
            "`sound.master` is ignored: it must be from 0 to 100",
        ]
    );
    assert_eq!(
        (settings.sound.master.get(), settings.sound.music.get()),
        (80, 10)
    );
    assert_eq!(
        settings.keys.of(Action::Use),
        [KeyOrMouse::Key(KeyCode::KeyF)]
    );
}

#[test]
fn a_damaged_newer_or_huge_file_is_reported_and_never_overwritten() {
    let huge = "#".repeat(70_000);
    for (contents, cause) in [
        ("[video]\nvsync = = 1", "line 2 is not TOML"),
        ("version = 2", "its version is 2"),
        (&huge, "larger than"),
    ] {
        let (_folder, file) = file_with(contents);
        let (settings, errors) = load(&file);
        assert!(errors.concat().contains(cause), "{errors:?}");
        assert_eq!(settings, Settings::default());
        assert!(file.save(&settings).is_err());
        assert_eq!(fs::read_to_string(&file.0).unwrap(), contents);
    }
}

#[test]
fn input_delay_adapts_unless_the_player_has_chosen_one() {
    for (online, adaptive) in [
        ("input_delay = 2", true),
        ("input_delay = 5", false),
        ("input_delay = 2\nadaptive_delay = false", false),
        ("input_delay = 5\nadaptive_delay = true", true),
    ] {
        let (_folder, file) = file_with(&format!("version = 1\n[online]\n{online}"));
        let (settings, errors) = load(&file);
        assert_eq!(
            (settings.online.adaptive_delay, errors),
            (adaptive, vec![]),
            "{online}"
        );
    }
}

//! The settings, through their screens. `ochre_settings` tests the file by itself.

use ochre_core::Buttons;

use super::*;

fn with_file(contents: &str) -> Front {
    let home = home();
    fs::write(home.path().join("settings.toml"), contents).unwrap();
    Front::at(home)
}

fn volumes(front: &Front) -> Volumes {
    *front.app.world().resource()
}

#[test]
fn changes_are_there_after_a_restart() {
    let mut front = Front::new();
    front.choose(&["Settings", "Sound", "Music"]);
    front.make(BACK);
    front.choose(&["Game", "Your name"]);
    front.write("Zoë \"Ж\"");
    front.make(ACCEPT);

    let mut front = Front::at(front.home);
    assert_eq!(volumes(&front).music, 0.75);
    assert!(
        !front.shows("settings.toml"),
        "the game's own file has faults"
    );
    front.start_corridor();
    assert_eq!(&*front.scene().players[0].name, "Zoë \"Ж\"");
}

#[test]
fn a_wrong_value_is_shown_and_the_rest_take_effect() {
    let mut front = with_file("[sound]\nmaster = 900\nmusic = 10\n[keys]\nuse = ['KeyF']");
    front.expect("`sound.master` is ignored");
    assert_eq!((volumes(&front).master, volumes(&front).music), (0.8, 0.1));
    front.start_corridor();
    front.expect("F opens");
}

#[test]
fn a_change_that_cannot_be_saved_says_so_and_still_takes_effect() {
    let mut front = with_file("version = 2");
    front.expect("its version is 2");
    front.choose(&["Settings", "Sound", "Music"]);
    front.expect("Settings are not saved");
    assert_eq!(volumes(&front).music, 0.75);
}

#[test]
fn a_rebound_key_plays_and_its_conflict_is_shown() {
    let mut front = Front::new();
    front.choose(&["Settings", "Keys and mouse", "Space"]);
    front.tap(KeyCode::KeyS);
    assert_eq!(front.highlighted(), "S !");
    front.expect("Conflict: also does Down");
    front.make(ACCEPT);
    front.tap(KeyCode::Enter);
    assert_eq!(front.highlighted(), "Enter");
    assert!(!front.shows("Conflict"));
    front.make(BACK);
    front.make(BACK);

    front.start_corridor();
    for (key, held) in [
        (KeyCode::Space, Buttons::empty()),
        (KeyCode::Enter, Buttons::JUMP),
    ] {
        front.flick(key);
        front.wait(1);
        assert_eq!(front.command(0).held(), held);
    }
}

#[test]
fn waiting_for_a_key_ends_by_itself() {
    let mut front = Front::with_pad();
    front.choose(&["Settings", "Keys and mouse", "Space"]);
    front.expect("Press");
    front.wait_for("Jump Space");
}

#[test]
fn half_speed_runs_half_the_ticks() {
    let mut front = with_file("[game]\nspeed = 50");
    front.start_corridor();
    let start = front.scene().tick;
    front.wait(60);
    assert_eq!((front.scene().tick - start).0, 30);
}

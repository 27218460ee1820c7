//! The settings, through their screens and their file.

use ochre_core::Buttons;

use super::*;

fn with_file(contents: &str) -> Front {
    let home = home();
    fs::write(home.path().join("settings.toml"), contents).unwrap();
    Front::at(home)
}

fn file(front: &Front) -> String {
    fs::read_to_string(front.home.path().join("settings.toml")).unwrap()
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
fn a_wrong_value_is_named_and_the_rest_are_kept() {
    let mut front = with_file(
        "version = 1\n[sound]\nmaster = 900\nmusic = 10\nloud = true\n[keys]\njump = ['Hop']\nuse = ['KeyF']",
    );
    front.expect("`sound.master` is ignored: it must be from 0 to 100");
    front.expect("`sound.loud` is ignored: there is no such setting");
    front.expect("`keys.jump` is ignored: no key is called `Hop`");
    assert_eq!((volumes(&front).master, volumes(&front).music), (0.8, 0.1));
    front.start_corridor();
    front.expect("F opens");
}

#[test]
fn a_damaged_newer_or_huge_file_is_reported_and_never_overwritten() {
    let huge = "#".repeat(70_000);
    let files = [
        ("[video]\nvsync = = 1", "line 2 is not TOML"),
        ("version = 2", "its version is 2"),
        (&huge, "larger than"),
    ];
    for (contents, cause) in files {
        let mut front = with_file(contents);
        front.expect(cause);
        front.choose(&["Settings", "Sound", "Music"]);
        front.expect("Settings are not saved");
        assert_eq!(
            (volumes(&front).music, file(&front).as_str()),
            (0.75, contents)
        );
    }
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

//! What must not leave the machine, or reach its terminal.

use ochre_testkit::{Sketch, assets};

use crate::program::{Program, Ran};

/// All that a replay's `F` blocks hold, unpacked.
fn packed_files(replay: &[u8]) -> String {
    let (mut rest, mut files) = (&replay[14..], Vec::new());
    while let Some((head, after)) = rest.split_first_chunk::<12>() {
        let (body, after) =
            after.split_at(u32::from_le_bytes(head[2..6].try_into().unwrap()) as usize);
        if head[0] == b'F' {
            files.extend(zstd::decode_all(body).unwrap());
        }
        rest = after;
    }
    String::from_utf8_lossy(&files).into()
}

#[test]
fn a_replay_holds_the_art_that_its_match_uses_and_no_other_file() {
    let program = Program::new();
    Sketch::new("... P.g ###").save(program.folder());
    let sheet = |name: &str| [b"// mine\n", &assets().read(name).unwrap()[..]].concat();
    let used = [
        "sprites/green_soldier.ron",
        "sprites/held/rifle.ron",
        "backdrops/dunes.ron",
    ];
    let unused = ["sprites/warden.ron", "backdrops/mine.ron"];
    for file in used.iter().chain(&unused) {
        program.write(&format!("mine/{file}"), sheet(file));
    }
    let private = [
        "sprites/.env",
        "sprites/todo.txt",
        "sprites/holiday.png",
        "backdrops/notes.ron",
    ];
    for file in private {
        program.write(&format!("mine/{file}"), "private");
    }
    program.run("sim level.tmx --assets mine --ticks 1 --record a.ochre");
    let packed = packed_files(&program.read("a.ochre"));
    let held: Vec<_> = used
        .iter()
        .chain(&unused)
        .chain(&private)
        .filter(|file| packed.contains(**file))
        .collect();
    assert_eq!(held, Vec::from_iter(&used));
}

#[test]
fn a_replay_names_no_folder_of_the_machine_and_still_verifies() {
    let program = Program::new();
    let level = Sketch::new("... PE. ###");
    level.save(program.folder());
    let absolute = program.folder().join("alice").display().to_string();
    let tileset = r#"{"tilewidth": 16, "tileheight": 16, "image": "../alice/tiles.png"}"#;
    let embedded = level
        .tmx()
        .split_once("<tileset")
        .unwrap()
        .1
        .split_once("</tileset>")
        .unwrap()
        .0
        .to_owned();
    let first = level
        .clone()
        .set("next", &format!("{absolute}/last.tmx"))
        .tmx()
        .replace(&embedded, r#" firstgid="1" source="../alice/set.tsj">"#)
        .replace(
            "<layer",
            &format!(
                r#"<editorsettings><export target="{absolute}/a.json"/></editorsettings><layer"#
            ),
        );
    program
        .write("levels/first.tmx", first)
        .write("alice/set.tsj", tileset);
    program.write(
        "alice/last.tmx",
        level
            .tmx()
            .replace("tiles.png", &format!("{absolute}/tiles.png")),
    );
    program.write("alice/tiles.png", program.read("tiles.png"));

    let played = program
        .run("sim levels/first.tmx --campaign --ticks 1100 --record a.ochre --json")
        .reports();
    assert_eq!(played[0]["level"], "last");
    assert_eq!(
        program.run("replay verify a.ochre --json").reports(),
        played
    );
    let replay = program.read("a.ochre");
    assert!(!(packed_files(&replay) + &String::from_utf8_lossy(&replay)).contains("alice"));
}

#[test]
#[cfg(unix)]
fn no_name_or_class_reaches_the_terminal_with_its_control_characters() {
    let program = Program::new();
    let level = Sketch::new("... Px. ###").with('x', "\u{1b}[2J\u{9b}\u{8}\u{202e}");
    level.save(program.folder());
    let (sound, missing) = ("\u{1b}]0;a\u{7}\u{9b}.tmx", "\u{1b}[31m.tmx");
    program
        .write("\u{1b}[1m.tmx", Sketch::new(". P #").tmx())
        .write(sound, level.tmx());
    for line in [
        "check",
        "check --json",
        "sim --ticks 1",
        "sim --ticks 1 --json",
        "replay info",
        "new-level",
    ] {
        for file in [sound, missing, "\u{1b}[1m.tmx"] {
            let Ran { out, err, .. } = Ran::of(program.command(line).arg(file));
            let said = out + &err;
            assert!(said.contains("u001b"), "{line}: {said:?}");
            assert!(
                !said.contains(|it: char| it.is_control() && it != '\n' || it == '\u{202e}'),
                "{line}: {said:?}"
            );
        }
    }
}

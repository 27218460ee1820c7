//! Making, packing, installing and playing mods from the command line.

use std::io::{Cursor, Write};

use ochre::Ochre;
use ochre_files::{GameAssets, Mod};
use ochre_level::{Content, inspect};
use ochre_records::record_key;
use ochre_replay::Replay;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::program::Program;

pub const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/mods/beetle-run");

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with_mods(program: &Program, names: &[&str]) -> Ochre {
    let mut game = Ochre::default();
    for name in names {
        game.assets
            .add_mod(Mod::open(&program.folder().join(name)).unwrap());
    }
    game
}

fn load(game: &Ochre, level: &str) -> Content {
    Content::load(
        &game.assets,
        &game.registry,
        &game.assets.find_level(level).unwrap(),
        &[],
    )
    .unwrap()
}

#[track_caller]
fn succeeds(program: &Program, line: &str) -> String {
    let ran = program.run(line);
    assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{}", ran.out);
    ran.out
}

#[test]
fn the_example_is_packed_installed_solved_and_carried_whole_by_a_replay() {
    let (author, player) = (Program::new(), Program::new());
    succeeds(&author, &format!("mod pack {EXAMPLE} -o run.zip"));
    player.write("run.zip", author.read("run.zip"));
    succeeds(&player, "mod install run.zip");
    assert!(succeeds(&player, "mod list").starts_with("on   Beetle Run 1.0"));
    succeeds(&player, "check beetle_hills beetle_works --solve");
    succeeds(
        &player,
        "sim beetle_hills --autopilot --campaign --synctest 2 --record run.ochre",
    );

    author.write("run.ochre", player.read("run.ochre"));
    succeeds(&author, "replay verify run.ochre");
    let carried = Replay::open(&author.folder().join("run.ochre"))
        .unwrap()
        .assets(&Ochre::default().assets);
    let example = Mod::open(EXAMPLE.as_ref()).unwrap();
    for path in example.files().unwrap() {
        if ["sprites/", "sounds/", "ui/"]
            .iter()
            .any(|folder| path.starts_with(folder))
            && !path.ends_with("effects.ron")
            && !path.ends_with("mix.ron")
        {
            assert!(
                carried.read(&path) == example.read(&path).unwrap(),
                "{path}"
            );
        }
    }
    succeeds(&player, "mod off beetle-run");
    assert!(
        player
            .run("check beetle_hills")
            .out
            .contains("no such level")
    );
}

#[test]
fn a_new_mod_passes_its_own_commands_and_its_zip_names_nothing_of_this_machine() {
    let program = Program::new();
    succeeds(&program, "mod new my_mod");
    let project: serde_json::Value =
        serde_json::from_slice(&program.read("my_mod/mod.tiled-project")).unwrap();
    for command in project["commands"].as_array().unwrap() {
        let line = command["arguments"]
            .as_str()
            .unwrap()
            .replace("%mapfile", "my-mod.tmx");
        let line = line
            .replace("play", "play --headless --ticks 60")
            .replace("check", "check --solve");
        let ran = crate::program::Ran::of(
            program
                .command(&line)
                .current_dir(program.folder().join("my_mod/levels")),
        );
        assert_eq!(
            (ran.status, &*ran.err),
            (Some(0), ""),
            "{line}: {}",
            ran.out
        );
    }
    program
        .run("mod new my_mod")
        .failed_with(&["exists already"]);

    let enemies = String::from_utf8(program.read("my_mod/tuning/enemies.ron")).unwrap();
    program.write(
        "my_mod/tuning/enemies.ron",
        enemies.replace("\"raider\"", "\"Looter\""),
    );
    program
        .run("mod templates my_mod")
        .failed_with(&["sprites/looter.ron"]);
    program
        .run("mod pack my_mod -o my_mod/mod.toml")
        .failed_with(&["left alone"]);
    program.write("my_mod/tuning/enemies.ron", enemies);
    succeeds(&program, "mod pack my_mod -o my.zip");
    let packed = Mod::open(&program.folder().join("my.zip")).unwrap();
    for path in packed.files().unwrap() {
        let bytes = packed.read(&path).unwrap().unwrap();
        assert!(
            !String::from_utf8_lossy(&bytes).contains(env!("CARGO_BIN_EXE_ochre")),
            "{path}"
        );
    }
}

#[test]
fn tuning_adds_new_names_and_changes_only_the_given_fields_of_known_ones() {
    let program = Program::new();
    let enemy = "size: (8, 8), health: 5, sight: 9, think: (1, 2), touch_damage: 0, phases: [(gait: Fixed, attacks: [])]";
    program
        .write("a/mod.toml", "name = 'A'")
        .write(
            "a/tuning/enemies.ron",
            format!(
                "\u{feff}{{\r\n\"Ant\": ({enemy}), // new\r\n\"ZOMBIE\": (health: 7 /* low */)}}"
            ),
        )
        .write(
            "a/tuning/weapons.ron",
            r#"{"rockets": (splash: (damage: 1)), "grenades": (splash: None)}"#,
        )
        .write("b/mod.toml", "name = 'B'")
        .write(
            "b/tuning/enemies.ron",
            r#"{"ant": (health: 6), "zombie": (sight: 1)}"#,
        )
        .write("b/tuning/movement.ron", "(jetpack: (fuel: 3))");
    let (plain, modded) = (
        load(&Ochre::default(), "dock"),
        load(&with_mods(&program, &["a", "b"]), "dock"),
    );
    let (plain, tuning) = (plain.tuning(), modded.tuning());
    let enemy = |name| &tuning.enemies[tuning.enemies.find(name).unwrap()];
    let splash = |name| tuning.weapons[tuning.weapons.find(name).unwrap()].splash;
    assert_eq!(
        tuning.enemies.names().count(),
        plain.enemies.names().count() + 1
    );
    assert_eq!(
        [
            enemy("ant").health,
            enemy("zombie").health,
            enemy("sniper").health
        ],
        [6, 7, 60]
    );
    assert_eq!(
        splash("rockets").map(|splash| (splash.damage, splash.radius.0.to_num())),
        Some((1, 52))
    );
    assert_eq!(
        (splash("grenades"), tuning.movement.jetpack.fuel.0),
        (None, 3)
    );
    assert_eq!(
        tuning.movement.jetpack.thrust,
        plain.movement.jetpack.thrust
    );

    for (text, cause) in [
        ("{\n\n\"ant\": (\nhelth: 6)}", "line 4"),
        ("{\n\"zombie\": (sight: lots)}", "line 2"),
        (
            "{\"zombie\": (phases: [\n\n(gait: Hop, attacks: [])])}",
            "line 3: the gait `Hop`",
        ),
        ("{\n\"bee\": (health: 1)}", "size"),
        ("{\n\"bee\": (health: 1", "line 2"),
    ] {
        program.write("b/tuning/enemies.ron", text);
        program
            .run("sim dock --ticks 1 --mod a --mod b")
            .failed_with(&["b/tuning/enemies.ron", cause]);
    }
}

#[test]
fn an_assets_folder_may_add_to_the_tuning_and_what_was_deleted_from_a_whole_copy_stays_deleted() {
    let program = Program::new();
    let shipped = |file: &str| {
        String::from_utf8(Ochre::default().assets.read(file).unwrap().to_vec()).unwrap()
    };
    program
        .write(
            "tuning/enemies.ron",
            shipped("tuning/enemies.ron").replace("shield: true,", ""),
        )
        .write(
            "tuning/weapons.ron",
            shipped("tuning/weapons.ron").replace("pierces: true,", ""),
        )
        .write("tuning/world.ron", "(health: 5)");
    let game = Ochre::new(GameAssets {
        folder: Some(program.folder().into()),
        ..Ochre::default().assets
    });
    let content = load(&game, "dock");
    let tuning = content.tuning();
    assert!(!tuning.enemies[tuning.enemies.find("shield_bearer").unwrap()].shield);
    assert!(!tuning.weapons[tuning.weapons.find("beam").unwrap()].pierces);
    assert_eq!((tuning.world.health, tuning.world.max_armour), (5, 100));
    program.write("tuning/weapons.ron", r#"{"beam": (damage: 1)}"#);
    let content = load(&game, "dock");
    let beam = &content.tuning().weapons[content.tuning().weapons.find("beam").unwrap()];
    assert_eq!((beam.damage, beam.pierces), (1, true));
}

#[test]
fn a_mods_levels_have_records_of_their_own_and_a_mod_that_only_adds_leaves_the_games_alone() {
    let game = with_mods(&Program::new(), &[EXAMPLE]);
    let key = |name| {
        let level = inspect(
            &game.assets,
            &game.registry,
            &game.assets.find_level(name).unwrap(),
        )
        .unwrap()
        .level;
        record_key(&level, &game.assets, &game.registry)
    };
    assert_eq!(
        ["beetle_hills", "dock", "warden"].map(key),
        ["beetle-run/beetle_hills", "dock", "warden"]
    );
    let content = load(&game, "beetle_hills");
    let guests = Content::from_bundle(content.bundle(), &game.registry).unwrap();
    assert_eq!(
        (guests.hash(), guests.bundle()),
        (content.hash(), content.bundle())
    );
    assert_eq!(guests.levels().count(), 2);
}

#[test]
fn a_zip_as_people_make_it_installs_and_a_clash_is_named() {
    let program = Program::new();
    let manifest = "\u{feff}name = \"Ünï / côde\"\r\nversion = 2\r\n".as_bytes();
    program.write(
        "a.zip",
        zip_of(&[
            ("My Mod/Mod.toml", manifest),
            (r"My Mod\Tuning\World.ron", b"(health: 5)"),
            ("__MACOSX/My Mod/._mod.toml", b""),
        ]),
    );
    program.write(
        "b.zip",
        zip_of(&[
            ("mod.toml", b"name = 'B'"),
            ("tuning/world.ron", b"(health: 6, max_armour: 1)"),
        ]),
    );
    succeeds(&program, "mod install a.zip");
    assert!(program.home().join("mods/ünï-côde.zip").is_file());
    let health =
        || program.run("sim dock --ticks 1 --json").reports()[0]["players"][0]["health"].clone();
    assert_eq!(health(), 5);
    assert_eq!(
        program.run("mod install b.zip").err,
        "warning: B overrides Ünï / côde: health in tuning/world.ron\n"
    );
    assert_eq!(health(), 6);
}

#[test]
fn a_bad_mod_is_refused_with_its_cause_and_nothing_is_written() {
    let program = Program::new();
    let manifest: (&str, &[u8]) = ("mod.toml", b"name = 'Bad'");
    let names = Vec::from_iter((0..10_001).map(|number| number.to_string()));
    let many = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])));
    let mut huge = zip_of(&[manifest, ("big", &[0; 1000])]);
    let last_entry = huge
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    let mut lying = huge.clone();
    huge[last_entry + 24..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    lying[last_entry + 24..][..4].copy_from_slice(&10_u32.to_le_bytes());
    let outside = br#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../../secret.tsx"/></map>"#;
    for (zip, cause) in [
        (
            zip_of(&[manifest, ("../escape", b"")]),
            "leads outside the mod",
        ),
        (
            zip_of(&[manifest, ("/tmp/escape", b"")]),
            "leads outside the mod",
        ),
        (
            zip_of(&[manifest, (r"a\..\..\escape", b"")]),
            "leads outside the mod",
        ),
        (
            zip_of(&[manifest, ("levels/a.tmx", outside)]),
            "outside its mod",
        ),
        (zip_of(&many), "more than 10000 files"),
        (huge, "more than 256 MiB"),
        (lying, "big"),
        (zip_of(&[("readme.txt", b"")]), "no mod.toml"),
        (zip_of(&[("mod.toml", b"title = 'Bad'")]), "name"),
        (
            zip_of(&[("mod.toml", b"name = '..'")]),
            "a letter or a digit",
        ),
        (
            zip_of(&[("mod.toml", b"format = 2\nname = 'Bad'")]),
            "newer Ochre",
        ),
        (
            zip_of(&[manifest, ("tuning/world.ron", b"(health: 0)")]),
            "world.ron",
        ),
        (zip_of(&[manifest])[..40].to_vec(), "not a zip"),
    ] {
        program
            .write("bad.zip", zip)
            .run("mod install bad.zip")
            .failed_with(&["bad.zip", cause]);
        assert!(!program.home().join("mods").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_mods_folder_is_not_followed() {
    let program = Program::new();
    program
        .write("a/mod.toml", "name = 'A'")
        .write("a/sounds/keep", "")
        .write("private", "secret");
    std::os::unix::fs::symlink(
        program.folder().join("private"),
        program.folder().join("a/sounds/jump.wav"),
    )
    .unwrap();
    program
        .run("mod pack a -o a.zip")
        .failed_with(&["jump.wav", "outside the mod"]);
    assert!(
        load(&with_mods(&program, &["a"]), "dock")
            .media()
            .is_empty()
    );
}

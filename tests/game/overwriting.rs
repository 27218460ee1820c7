//! Commands that write a file replace only what they should, and only with something whole.

use ochre_testkit::{Sketch, assets};

use crate::program::Program;

fn with_level() -> Program {
    let program = Program::new();
    Sketch::new("... P.E ###").save(program.folder());
    program
}

#[test]
fn a_picture_replaces_only_a_png_that_the_level_does_not_use() {
    for command in [
        "check level.tmx --assets mine --map",
        "screenshot level.tmx --assets mine --size 64x64 -o",
    ] {
        let program = with_level();
        program
            .write("other.tmx", program.read("level.tmx"))
            .write("old.png", program.read("tiles.png"));
        program.write(
            "mine/sprites/player.png",
            assets().read("sprites/player.png").unwrap(),
        );
        for (file, cause) in [
            ("other.tmx", "not a PNG"),
            ("level.tmx", "not a PNG"),
            ("./tiles.png", "the level uses it"),
            ("mine/sprites/player.png", "the level uses it"),
        ] {
            let before = program.read(file);
            program
                .run(&format!("{command} {file}"))
                .failed_with(&[file, cause]);
            assert_eq!(program.read(file), before);
        }
        assert_eq!(program.run(&format!("{command} old.png")).status, Some(0));
        assert_ne!(program.read("old.png"), program.read("tiles.png"));
    }
}

#[test]
fn a_replay_is_replaced_only_by_a_match_that_begins() {
    let program = with_level();
    program.run("sim level.tmx --ticks 9 --record old.ochre");
    let old = program.read("old.ochre");
    // Neither opens a socket: each is refused first.
    for line in [
        "host level.tmx --signal ws://127.0.0.1:9 --room a/b",
        "join 127.0.0.1:9/abc --spectate --players 5",
    ] {
        assert_eq!(
            program
                .run(&format!("{line} --headless --record old.ochre"))
                .status,
            Some(1)
        );
        assert_eq!(program.read("old.ochre"), old, "{line}");
    }
    program.run("sim level.tmx --ticks 20 --record old.ochre");
    assert_eq!(
        program.run("replay info old.ochre --json").reports()[0]["last_tick"],
        20
    );
    let mut files = std::fs::read_dir(program.folder()).unwrap();
    assert!(files.all(|file| !file.unwrap().file_name().to_string_lossy().starts_with('.')));
}

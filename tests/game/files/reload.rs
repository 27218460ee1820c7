use std::{fs, sync::Arc};

use bevy::prelude::*;
use ochre::Ochre;
use ochre_core::{Slot, V2};
use ochre_files::GameAssets;
use ochre_hot_reload::FileWatcher;
use ochre_runner::{AwaitedMatch, MatchPlan, ReloadPlugin, Script};
use ochre_scene::Scene;
use ochre_sim::Timeline;
use ochre_testkit::Sketch;

use crate::program::Program;

const ROOM: &str = "...... ...... P..... ######";

struct Editing {
    files: Program,
    app: App,
}

impl Editing {
    /// The player walks to the far wall and stays there.
    fn new(level: &str) -> Self {
        let files = Program::new();
        let path = Sketch::new(ROOM).save(files.folder());
        files.write("level.tmx", level);
        for name in ["movement", "world", "weapons", "enemies"] {
            let file = format!("tuning/{name}.ron");
            files.write(&file, ochre_testkit::assets().read(&file).unwrap());
        }
        let assets = GameAssets {
            folder: Some(files.folder().into()),
            ..default()
        };
        let plan = MatchPlan::solo(assets.find_level(path.to_str().unwrap()).unwrap());
        let mut app = Ochre::new(assets).headless();
        app.add_plugins(ReloadPlugin)
            .insert_resource(AwaitedMatch(plan))
            .insert_resource("0 0 right\n42 0".parse::<Script>().unwrap());
        let mut editing = Self { files, app };
        editing.wait_a_second();
        editing.wait_a_second();
        editing
    }

    fn wait_a_second(&mut self) {
        (0..60).for_each(|_| self.app.update());
    }

    fn save(&mut self, file: &str, text: &str) -> &mut Self {
        self.files.write(file, text);
        self.wait_a_second();
        self
    }

    fn scene(&self) -> Option<Arc<Scene>> {
        Some(
            self.app
                .world()
                .resource::<Timeline>()
                .present()?
                .scene
                .clone(),
        )
    }

    fn player(&self) -> V2 {
        self.scene().unwrap().thing(Slot::FIRST.into()).unwrap().at
    }

    fn errors(&self) -> Vec<String> {
        self.app
            .world()
            .resource::<FileWatcher>()
            .errors()
            .map(ToString::to_string)
            .collect()
    }
}

#[test]
fn a_saved_map_shows_within_a_second_and_players_move_only_out_of_walls() {
    let mut game = Editing::new(&Sketch::new(ROOM).tmx());
    game.save(
        "level.tmx",
        &Sketch::new("...... ...... Po.... ######")
            .with('o', "coin")
            .tmx(),
    );
    assert_eq!(
        (game.scene().unwrap().status.coins.total, game.player()),
        (1, V2::px(91, 48))
    );

    game.files
        .write("draft", Sketch::new("...... ...... P...## ######").tmx());
    fs::rename(
        game.files.folder().join("draft"),
        game.files.folder().join("level.tmx"),
    )
    .unwrap();
    game.wait_a_second();
    assert_eq!(
        (game.scene().unwrap().status.coins.total, game.player()),
        (0, V2::px(91, 32))
    );
}

#[test]
fn a_saved_picture_changes_only_pixels_and_a_saved_map_or_tuning_keeps_keys_and_weapons() {
    let level = Sketch::new("...... ...... Pkwo.. ######")
        .with('k', "key color=red")
        .with('w', "weapon kind=beam")
        .with('o', "coin");
    let mut game = Editing::new(&level.tmx());
    let before = game.scene().unwrap();
    image::RgbaImage::from_pixel(112, 16, [9; 4].into())
        .save(game.files.folder().join("tiles.png"))
        .unwrap();
    game.wait_a_second();
    let after = game.scene().unwrap();
    assert_ne!(
        after.map.scenery.art[0].picture.bytes,
        before.map.scenery.art[0].picture.bytes
    );
    assert_eq!((after.visit, after.status.coins.found), (before.visit, 1));

    let weapons = include_str!("../../../assets/tuning/weapons.ron").replacen(
        "\"rifle\"",
        "\"first\": (), \"rifle\"",
        1,
    );
    for (file, text) in [
        ("level.tmx", Sketch::new(ROOM).tmx()),
        ("tuning/weapons.ron", weapons),
    ] {
        let visit = game.scene().unwrap().visit;
        let scene = game.save(file, &text).scene().unwrap();
        assert_ne!(scene.visit, visit);
        assert_eq!(
            (&*scene.status.keys[0], &*scene.players[0].weapon),
            ("red", "beam")
        );
    }
}

#[test]
fn saved_tuning_shows_within_a_second() {
    let mut game = Editing::new(&Sketch::new(ROOM).tmx());
    game.save(
        "tuning/world.ron",
        &include_str!("../../../assets/tuning/world.ron").replacen("health: 100", "health: 7", 1),
    );
    assert_eq!(game.scene().unwrap().players[0].health, 7);
}

#[test]
fn a_half_written_file_keeps_the_last_good_version_running_until_the_next_good_save() {
    let tmx = Sketch::new(ROOM).tmx();
    let mut game = Editing::new(&tmx);
    let before = game.scene().unwrap();
    let error = game
        .save("level.tmx", &tmx[..tmx.len() / 2])
        .errors()
        .concat();
    assert!(error.contains("level.tmx: line"), "{error}");
    assert!(
        game.scene()
            .is_some_and(|scene| scene.visit == before.visit && scene.tick > before.tick)
    );
    assert_eq!(game.save("level.tmx", &tmx).errors(), [""; 0]);
}

#[test]
fn a_level_that_was_broken_from_the_start_begins_when_it_is_mended() {
    let mut game = Editing::new("<map");
    assert!(game.scene().is_none() && game.errors().len() == 1);
    game.save("level.tmx", &Sketch::new(ROOM).tmx());
    assert!(game.scene().is_some() && game.errors().is_empty());
}

//! An app that shows one number from a file, while the file is saved in every way.

use std::{fs, sync::Arc, time::Duration};

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{AddReloader, AssetFile, FileWatcher, HotCache, POLL_INTERVAL};
use tempfile::TempDir;

#[derive(Resource)]
struct NumberCache {
    cache: HotCache<&'static str, u32>,
    decodes: u32,
}

/// A file holds a number, or else the name of a file whose length is the number.
fn decode(file: &mut AssetFile, decodes: &mut u32) -> Result<u32, LoadError> {
    *decodes += 1;
    match file.ron::<String>() {
        Ok(other) => Ok(file.dependency(&other)?.len() as u32),
        Err(_) => file.ron(),
    }
}

fn reload(numbers: ResMut<NumberCache>, mut watcher: ResMut<FileWatcher>, assets: Res<GameAssets>) {
    let NumberCache { cache, decodes } = numbers.into_inner();
    cache.reload(&mut watcher, &assets, |file| decode(file, decodes));
}

fn look_up(
    In(name): In<&'static str>,
    numbers: ResMut<NumberCache>,
    mut watcher: ResMut<FileWatcher>,
    assets: Res<GameAssets>,
) -> Option<u32> {
    let NumberCache { cache, decodes } = numbers.into_inner();
    let number = cache.get(name, &mut watcher, &assets, |file| decode(file, decodes));
    number.copied()
}

struct NumberApp {
    app: App,
    folder: TempDir,
}

impl NumberApp {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .insert_resource(GameAssets {
                folder: Some(folder.path().into()),
                ..GameAssets::default()
            })
            .insert_resource(NumberCache {
                cache: HotCache::new(|name| Some(format!("{name}.ron"))),
                decodes: 0,
            })
            .add_reloader(reload)
            .update();
        Self { app, folder }
    }

    fn frame(&mut self, length: Duration) {
        let clock = TimeUpdateStrategy::ManualDuration(length);
        self.app.insert_resource(clock).update();
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    fn save(&mut self, file: &str, text: &str) -> &mut Self {
        self.write(file, text);
        self.frame(POLL_INTERVAL);
        self
    }

    fn number(&mut self, name: &'static str) -> Option<u32> {
        let world = self.app.world_mut();
        world.run_system_cached_with(look_up, name).unwrap()
    }

    fn broken(&self) -> Vec<String> {
        let errors = self.app.world().resource::<FileWatcher>().errors();
        errors.map(|error| error.file.clone()).collect()
    }
}

#[test]
fn a_file_is_seen_when_it_appears_is_saved_in_place_or_is_saved_by_rename() {
    let mut app = NumberApp::new();
    assert_eq!((app.number("a"), app.broken()), (None, vec![]));
    assert_eq!(app.save("a.ron", "1").number("a"), Some(1));
    assert_eq!(app.save("a.ron", "22").number("a"), Some(22));

    app.write("draft", "333");
    let folder = app.folder.path();
    fs::rename(folder.join("draft"), folder.join("a.ron")).unwrap();
    app.frame(POLL_INTERVAL / 2);
    assert_eq!(app.number("a"), Some(22), "it is not yet time to poll");
    app.frame(POLL_INTERVAL / 2);
    assert_eq!(app.number("a"), Some(333));
}

#[test]
fn a_broken_file_is_listed_and_keeps_its_last_good_version_until_it_is_mended_or_removed() {
    let mut app = NumberApp::new();
    assert_eq!(app.save("a.ron", "1").number("a"), Some(1));
    assert_eq!(app.save("a.ron", "((").broken(), ["a.ron"]);
    app.frame(POLL_INTERVAL);
    assert_eq!((app.number("a"), app.broken().len()), (Some(1), 1));
    app.save("a.ron", "333");
    assert_eq!((app.number("a"), app.broken()), (Some(333), vec![]));

    assert_eq!(app.save("a.ron", "((").broken(), ["a.ron"]);
    fs::remove_file(app.folder.path().join("a.ron")).unwrap();
    app.frame(POLL_INTERVAL);
    assert_eq!((app.number("a"), app.broken()), (Some(333), vec![]));
}

#[test]
fn a_file_that_is_there_but_cannot_be_read_is_listed() {
    let mut app = NumberApp::new();
    fs::create_dir(app.folder.path().join("a.ron")).unwrap();
    assert_eq!((app.number("a"), app.broken().len()), (None, 1));
}

#[test]
fn a_dependency_is_watched_even_while_it_is_missing() {
    let mut app = NumberApp::new();
    app.write("a.ron", r#""length""#);
    assert_eq!(app.number("a"), None);
    assert_eq!(app.broken(), ["length"]);
    assert_eq!(app.save("length", "..").number("a"), Some(2));
    assert_eq!(app.save("length", "....").number("a"), Some(4));
}

#[test]
fn one_save_decodes_one_file() {
    let mut app = NumberApp::new();
    app.save("a.ron", "1").save("b.ron", "2");
    assert_eq!([app.number("a"), app.number("b")], [Some(1), Some(2)]);
    app.save("a.ron", "33").frame(POLL_INTERVAL);
    assert_eq!(app.app.world().resource::<NumberCache>().decodes, 3);
}

#[test]
fn an_overlay_shows_on_the_next_frame_and_goes_with_it() {
    let mut app = NumberApp::new();
    assert_eq!(app.save("a.ron", "1").number("a"), Some(1));
    let overlay = Arc::new([("a.ron".into(), b"7".as_slice().into())].into());
    for (overlay, number) in [(overlay, 7), (Arc::default(), 1)] {
        app.app.world_mut().resource_mut::<GameAssets>().overlay = overlay;
        app.frame(Duration::ZERO);
        assert_eq!(app.number("a"), Some(number));
    }
}

#[test]
fn watching_a_file_again_does_not_hide_a_save_in_between() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut watcher) = (folder.path().join("level.tmx"), FileWatcher::default());
    watcher.watch("level", [&file]);
    watcher.poll();
    assert!(watcher.is_current("level"));
    fs::write(&file, "<map/>").unwrap();
    watcher.watch("level", [&file]);
    watcher.poll();
    assert!(!watcher.is_current("level"));
}

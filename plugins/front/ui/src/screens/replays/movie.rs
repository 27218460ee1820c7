//! Makes a movie of the marked part of the replay being watched.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use ochre_core::Ticks;
use ochre_files::GameAssets;
use ochre_movie::{Destination, Export, MovieError, MovieSettings, Progress};
use ochre_replay::{Playback, Replay, ReplayFolder};

use super::Viewer;
use crate::{
    HudPlugin, Notice,
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const WIDTH: f32 = 280.0;
/// The last makes a folder of pictures, and needs no ffmpeg.
const EXTENSIONS: [&str; 4] = ["mp4", "webm", "gif", ""];
const SIZES: [UVec2; 3] = [
    UVec2::new(1280, 720),
    UVec2::new(1920, 1080),
    UVec2::new(640, 360),
];

#[derive(Resource)]
struct MovieForm {
    extension: &'static str,
    size: UVec2,
    /// Of the movie being made, or last asked for.
    path: PathBuf,
    /// That file is in the way, and the player has been asked about it.
    is_in_the_way: bool,
}

pub(super) fn plugin(app: &mut App) {
    let cancel = |mut commands: Commands| commands.remove_resource::<Export>();
    app.insert_resource(MovieForm {
        extension: EXTENSIONS[0],
        size: SIZES[0],
        path: default(),
        is_in_the_way: false,
    })
    .add_screen(Screen::Movie, movie)
    .add_systems(OnExit(Screen::Movie), cancel);
}

fn movie(
    mut menu: Menu,
    mut commands: Commands,
    (playback, replays, viewer): (If<Res<Playback>>, If<Res<ReplayFolder>>, Res<Viewer>),
    (mut form, export): (ResMut<MovieForm>, Option<ResMut<Export>>),
    mut notices: MessageWriter<Notice>,
) {
    if let Some(mut export) = export {
        show_progress(&mut menu, export.progress());
        if let Some(outcome) = export.outcome() {
            notices.write(match outcome {
                Ok(()) => Notice::Lasting(
                    menu.words
                        .about("movie-done", form.path.display().to_string()),
                ),
                Err(cause) => Notice::Problem(cause.to_string()),
            });
            menu.screens.back();
        }
        return;
    }
    let replay = playback.replay();
    let (from, to) = (
        viewer.from.unwrap_or_default(),
        viewer.to.unwrap_or(replay.length()),
    );
    form.is_in_the_way &= menu.next_is_focused();
    if menu.button(if form.is_in_the_way {
        "movie-replace"
    } else {
        "movie-make"
    }) {
        let name = replay.path().file_stem().unwrap_or_default().display();
        let name = format!("{name} {}", from.as_clock()).replace([':', '.'], "-");
        form.path = replays
            .folder()
            .join("movies")
            .join(name)
            .with_extension(form.extension);
        let settings = MovieSettings {
            from,
            to: Some(to),
            size: form.size,
            ..default()
        };
        let source = replay.path().to_owned();
        commands.queue(move |world: &mut World| start(world, source, settings));
    }
    menu.choice(
        "movie-format",
        &mut form.extension,
        &EXTENSIONS,
        |words, extension| match *extension {
            "" => words.get("movie-pictures"),
            _ => extension.to_uppercase(),
        },
    );
    menu.choice("movie-size", &mut form.size, &SIZES, |_, size| {
        format!("{} × {}", size.x, size.y)
    });
    let range = menu.words.with(
        "movie-range",
        [
            ("from", stopwatch(from).into()),
            ("to", stopwatch(to).into()),
        ],
    );
    let body = stack([text(range).tint(theme::SOFT), menu.list(WIDTH)]).gap(4.0);
    menu.window("movie", body);
}

fn start(world: &mut World, source: PathBuf, settings: MovieSettings) {
    let assets = world.resource::<GameAssets>().clone();
    let mut form = world.resource_mut::<MovieForm>();
    let (path, replace) = (form.path.clone(), std::mem::take(&mut form.is_in_the_way));
    let made = fs::create_dir_all(path.parent().unwrap_or(&path));
    let started = made
        .map_err(|cause| MovieError::Write {
            path: path.clone(),
            cause,
        })
        .and_then(|()| {
            let overlay = |app: &mut App| _ = app.add_plugins(HudPlugin);
            Export::start(
                Replay::open(&source)?,
                assets,
                settings,
                Destination { path, replace },
                overlay,
            )
        });
    match started {
        Ok(export) => world.insert_resource(export),
        Err(MovieError::Exists(path)) if path.is_file() => form.is_in_the_way = true,
        Err(cause) => _ = world.write_message(Notice::Problem(cause.to_string())),
    }
}

fn show_progress(menu: &mut Menu, Progress { done, frames, left }: Progress) {
    let left = left.map_or(menu.words.get("movie-starting"), |left| {
        menu.words.about(
            "movie-left",
            Ticks::seconds(left.as_secs() as u32).as_clock(),
        )
    });
    if menu.button("movie-cancel") {
        menu.screens.back();
    }
    let gauge = bar(
        done as f32 / frames.max(1) as f32,
        theme::HEADING,
        WIDTH - 2.0,
        7.0,
    );
    let body = stack([gauge, text(left), menu.list(WIDTH)]).gap(4.0);
    menu.window("movie", body);
}

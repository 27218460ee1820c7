//! The Mods screen, and installing a mod that is dropped on the window.

use std::thread::{self, JoinHandle};

use bevy::{prelude::*, window::FileDragAndDrop};
use ochre_files::{GameAssets, LoadError, Mod};
use ochre_level::Registry;
use ochre_mods::{Clash, Installed, InstalledMods, clashes};

use super::catalogue;
use crate::{
    Notice,
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const WIDTH: f32 = 340.0;
const MAX_NOTES: usize = 2;
/// In characters.
const MAX_HELP: usize = 90;

/// What the screen shows, as it was last read.
#[derive(Resource, Default)]
struct ModList {
    /// By name, so that a row stays where it is when it is switched.
    mods: Vec<Installed>,
    problems: Vec<LoadError>,
    clashes: Vec<Clash>,
}

/// Checking and copying a mod may take longer than a frame.
#[derive(Resource, Default)]
struct Installing(
    Option<JoinHandle<Result<Mod, LoadError>>>,
    Vec<std::path::PathBuf>,
);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ModList>()
        .init_resource::<Installing>()
        .add_message::<FileDragAndDrop>()
        .add_systems(OnEnter(Screen::Mods), take_in_folder)
        .add_systems(Update, install_dropped.in_set(UiSet::Prepare))
        .add_screen(Screen::Mods, mods);
}

/// Reads the folder again, and makes the game's mods those that are on, under any that were given
/// on the command line.
fn take_in_folder(
    mut commands: Commands,
    installed: Res<InstalledMods>,
    mut assets: ResMut<GameAssets>,
    mut list: ResMut<ModList>,
) {
    let (mut mods, problems) = installed.list();
    let folder = installed.folder().canonicalize().ok();
    let is_given = |it: &Mod| {
        it.path().parent() != folder.as_deref()
            && mods.iter().all(|own| own.files.path() != it.path())
    };
    let given: Vec<_> = assets
        .mods
        .iter()
        .filter(|it| is_given(it))
        .cloned()
        .collect();
    assets.mods = mods
        .iter()
        .filter(|it| it.on)
        .map(|it| it.files.clone())
        .collect();
    given.into_iter().for_each(|it| assets.add_mod(it));
    mods.sort_by_cached_key(|it| it.files.manifest.id());
    *list = ModList {
        mods,
        problems,
        clashes: clashes(&assets.mods),
    };
    commands.run_system_cached(catalogue::forget);
}

fn install_dropped(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut installing: ResMut<Installing>,
    (installed, assets, registry): (Res<InstalledMods>, Res<GameAssets>, Res<Registry>),
    words: Res<Words>,
    mut notices: MessageWriter<Notice>,
) {
    let Installing(running, waiting) = &mut *installing;
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            waiting.insert(0, path_buf.clone());
        }
    }
    if let Some(Ok(outcome)) = running.take_if(|it| it.is_finished()).map(JoinHandle::join) {
        notices.write(match outcome {
            Ok(it) => Notice::Info(words.about("mod-installed", it.manifest.name.as_str())),
            Err(error) => Notice::Problem(error.to_string()),
        });
        commands.run_system_cached(take_in_folder);
    }
    if running.is_none()
        && let Some(path) = waiting.pop()
    {
        let (installed, assets, registry) = (installed.clone(), assets.clone(), registry.clone());
        *running = Some(thread::spawn(move || {
            installed.install(&path, &assets, &registry)
        }));
    }
}

fn about(it: &Mod) -> String {
    let manifest = &it.manifest;
    let parts = [
        manifest.description.clone(),
        manifest.author.clone(),
        manifest.version().unwrap_or_default(),
    ];
    let line = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ");
    format!("{:.MAX_HELP$}", ochre_core::printable(line))
}

fn mods(
    mut menu: Menu,
    mut commands: Commands,
    list: Res<ModList>,
    installed: Res<InstalledMods>,
    mut notices: MessageWriter<Notice>,
) {
    let mut focused = None;
    for Installed { files, on } in &list.mods {
        let name = &files.manifest.name;
        focused = focused.or(menu.next_is_focused().then_some(name));
        menu.explain(Some(about(files)));
        let clashes = list
            .clashes
            .iter()
            .any(|clash| [&clash.earlier, &clash.later].contains(&name));
        let state = match on {
            true => menu.label("on").tint(theme::GOOD),
            false => menu.label("off").tint(theme::SOFT),
        };
        let marks = row(clashes.then(|| menu.label("mod-clashes").tint(theme::WARNING)))
            .with([state])
            .gap(8.0);
        if menu.item(spread(
            text(ochre_core::printable(name)).clipped(WIDTH - 100.0),
            marks,
        )) {
            if let Err(error) = installed.switch(&files.manifest.id(), !on) {
                notices.write(Notice::Problem(error.to_string()));
            }
            commands.run_system_cached(take_in_folder);
        }
    }
    let clashes = list
        .clashes
        .iter()
        .filter(|clash| [Some(&clash.earlier), Some(&clash.later)].contains(&focused));
    let clashes = clashes.map(|clash| {
        let names = [
            ("later", &clash.later),
            ("earlier", &clash.earlier),
            ("what", &clash.summary()),
        ]
        .map(|(key, it)| (key, it.clone().into()));
        paragraph(menu.words.with("mod-clash", names), WIDTH).tint(theme::WARNING)
    });
    let problems = list
        .problems
        .iter()
        .map(|error| paragraph(error, WIDTH).tint(theme::DANGER));
    let mut notes: Vec<_> = clashes.chain(problems).take(MAX_NOTES).collect();
    if notes.is_empty() {
        let folder = installed.folder().display().to_string();
        notes.push(
            paragraph(menu.words.about("mods-how", folder), WIDTH)
                .centred()
                .tint(theme::SOFT),
        );
    }
    let body = stack([menu.list_above(WIDTH, 3)]).with(notes).gap(5.0);
    menu.window("mods", body);
}

//! The list of replays, and what can be done with one.

use std::{fs, path::Path};

use bevy::prelude::*;
use ochre_replay::{
    MAX_NAME_CHARACTERS, Replay, ReplayEntry, ReplayError, ReplayFolder, Summary, watch,
};

use crate::{
    Notice,
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const WIDTH: f32 = 380.0;

#[derive(Resource, Default)]
struct ReplayBrowser {
    entries: Vec<ReplayEntry>,
    chosen: usize,
    /// Delete has been pressed once.
    is_sure: bool,
    /// A replay was opened from here, so the title leads back to the list.
    returns: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ReplayBrowser>()
        .add_systems(OnEnter(Screen::Replays), read_folder)
        .add_systems(
            OnEnter(Screen::Play),
            |mut browser: ResMut<ReplayBrowser>| browser.returns = false,
        )
        .add_screen(Screen::Title, return_to_list)
        .add_screen(Screen::Replays, list)
        .add_screen(Screen::Replay, details);
}

fn read_folder(replays: Option<Res<ReplayFolder>>, mut browser: ResMut<ReplayBrowser>) {
    let entries = replays.map(|replays| replays.list()).unwrap_or_default();
    *browser = ReplayBrowser {
        entries,
        ..default()
    };
}

fn return_to_list(mut menu: Menu, mut browser: ResMut<ReplayBrowser>) {
    if std::mem::take(&mut browser.returns) {
        menu.screens.open(Screen::Replays);
    }
}

fn title(entry: &ReplayEntry) -> &str {
    match &entry.summary {
        Ok(summary) if !entry.kept => &summary.header.title,
        _ => &entry.name,
    }
}

fn standing(entry: &ReplayEntry) -> &'static str {
    match (entry.holds_record, entry.kept) {
        (true, _) => "replay-holds-record",
        (_, true) => "replay-is-kept",
        _ => "replay-is-automatic",
    }
}

fn line(entry: &ReplayEntry, words: &Words) -> Element {
    let cell = |words: String, width| row([text(words).clipped(width)]).width(width);
    let facts = match &entry.summary {
        Ok(Summary { header, length, .. }) => row([
            cell(words.name("mode", &header.mode), 66.0),
            cell(length.as_clock(), 32.0),
            cell(header.date().chars().take(16).collect(), 92.0),
        ]),
        Err(_) => text(words.get("replay-unreadable")).tint(theme::DANGER),
    };
    let badge = [(entry.holds_record, "crown"), (entry.kept, "star")]
        .into_iter()
        .find(|(earned, _)| *earned);
    let badge = row(badge.map(|(_, name)| icon(name))).width(12.0);
    spread(row([badge, text(title(entry)).clipped(145.0)]), facts)
}

fn list(mut menu: Menu, mut browser: ResMut<ReplayBrowser>) {
    let browser = &mut *browser;
    for (index, entry) in browser.entries.iter().enumerate() {
        menu.explain(Some(menu.words.get(standing(entry))));
        if menu.item(line(entry, &menu.words)) {
            browser.chosen = index;
            menu.screens.open(Screen::Replay);
        }
    }
    if browser.entries.is_empty() {
        let none = menu.label("replays-none").pad(0.0, 8.0);
        menu.window("replays", none);
    } else {
        menu.show("replays", WIDTH);
    }
}

fn problem(path: &Path, cause: impl Into<ReplayError>) -> Notice {
    let name = path.file_name().unwrap_or_default();
    Notice::Problem(format!("{}: {}", name.display(), cause.into()))
}

fn details(
    mut menu: Menu,
    mut commands: Commands,
    replays: If<Res<ReplayFolder>>,
    mut browser: ResMut<ReplayBrowser>,
    mut notices: MessageWriter<Notice>,
) {
    let ReplayBrowser {
        entries,
        chosen,
        is_sure,
        returns,
    } = &mut *browser;
    let Some(entry) = entries.get_mut(*chosen) else {
        return menu.screens.back();
    };
    if menu.button("replay-watch") {
        match Replay::open(&entry.path) {
            Ok(replay) => {
                *returns = true;
                commands.queue(|world: &mut World| watch(world, replay));
            }
            Err(cause) => _ = notices.write(problem(&entry.path, cause)),
        }
    }
    let mut name = entry.name.clone();
    let keeps = !entry.kept && menu.button("replay-keep");
    if menu.field("replay-name", &mut name, MAX_NAME_CHARACTERS) || keeps {
        match replays.keep(&entry.path, &name) {
            Ok(path) => (entry.path, entry.name, entry.kept) = (path, name, true),
            Err(cause) => _ = notices.write(problem(&entry.path, cause)),
        }
    }
    *is_sure &= menu.next_is_focused();
    if menu.button(if *is_sure {
        "replay-delete-sure"
    } else {
        "replay-delete"
    }) && std::mem::replace(is_sure, true)
    {
        match fs::remove_file(&entry.path) {
            Ok(()) => menu.screens.back(),
            Err(cause) => _ = notices.write(problem(&entry.path, cause)),
        }
    }

    let facts = match &entry.summary {
        Ok(Summary {
            header,
            length,
            bytes,
            ..
        }) => menu.words.with(
            "replay-facts",
            [
                ("date", header.date().into()),
                ("length", length.as_clock().into()),
                ("size", bytes.div_ceil(1000).into()),
            ],
        ),
        Err(cause) => cause.to_string(),
    };
    let about = [facts, menu.words.get(standing(entry))]
        .map(|line| paragraph(line, 280.0).tint(theme::SOFT));
    let body = stack([text(title(entry)).clipped(280.0)])
        .with(about)
        .with([menu.list(280.0)])
        .gap(4.0);
    menu.window("replay", body);
}

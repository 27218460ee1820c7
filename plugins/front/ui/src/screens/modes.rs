//! The menus that start a match on this machine.

use std::iter;

use bevy::prelude::*;
use ochre_core::{Flow, LevelId, Mode};
use ochre_files::LevelRef;
use ochre_level::Content;
use ochre_records::Records;
use ochre_runner::OVERWORLD;

use super::{
    catalogue::Levels,
    players::couch_strip,
    setup::{Setup, WIDTH},
};
use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Campaign, campaign)
        .add_screen(Screen::Arena, arena)
        .add_screen(Screen::Custom, custom);
}

fn campaign_start(levels: &Levels) -> LevelRef {
    LevelRef::shipped(levels.registry.mode(Mode::DEFAULT).first_level)
}

/// The first level along the campaign that has not been finished, or else its first.
fn next_unfinished(first: LevelRef, levels: &Levels) -> LevelRef {
    let Ok(content) = Content::load(&levels.assets, &levels.registry, &first, &[]) else {
        return first;
    };
    let chain = iter::successors(Some(LevelId::default()), |id| content.level(*id).next);
    let mut chain = chain
        .take(content.levels().count())
        .map(|id| content.level(id));
    let is_finished = |level| {
        levels
            .records
            .of(level, &levels.assets, &levels.registry)
            .is_some_and(|record| record.time.is_some())
    };
    chain
        .find(|level| !is_finished(level))
        .map_or(first, |level| LevelRef {
            path: level.map.path.clone(),
            folder: None,
        })
}

fn campaign(mut menu: Menu, mut commands: Commands, mut setup: ResMut<Setup>, levels: Levels) {
    // A mod's records are kept under its id and a slash.
    let mod_id = setup.campaign.as_ref().map(|campaign| campaign.id.as_str());
    let is_begun = levels.records.0.iter().any(|(key, record)| {
        record.time.is_some() && key.split_once('/').map(|(id, _)| id) == mod_id
    });
    let first = setup
        .campaign
        .as_ref()
        .map_or(campaign_start(&levels), |campaign| campaign.first.clone());
    let mut start = |level, records| {
        let mut setup = setup.clone();
        setup.level = level;
        if setup.campaign.is_some() {
            setup.flow = Flow::Story;
        }
        setup.start(&mut commands, records);
    };
    if is_begun && menu.button("continue") {
        let level = match setup.flow {
            Flow::Story if mod_id.is_none() => LevelRef::shipped(OVERWORLD),
            _ => next_unfinished(first.clone(), &levels),
        };
        start(level, levels.records.clone());
    }
    if menu.button("new-game") {
        start(first, Records::default());
    }
    setup.rule_rows(&mut menu, &levels.registry);
    menu.link("players", Screen::Players);
    let body = stack([menu.list(WIDTH), couch_strip(&menu)]).gap(5.0);
    let title = setup
        .campaign
        .as_ref()
        .map_or(menu.words.get("campaign"), |campaign| campaign.name.clone());
    if menu.frame(title, body) {
        menu.screens.back();
    }
}

fn arena(mut menu: Menu, mut commands: Commands, mut setup: ResMut<Setup>, mut levels: Levels) {
    if menu.button("start") {
        setup.start(&mut commands, levels.records.clone());
    }
    setup.level_row(&mut menu, &mut levels);
    setup.rule_rows(&mut menu, &levels.registry);
    menu.link("players", Screen::Players);
    let body = stack([
        setup.beside_preview(&mut menu, &mut levels),
        couch_strip(&menu),
    ])
    .gap(5.0);
    menu.window(&format!("mode-{}", setup.mode), body);
}

fn custom(mut menu: Menu, mut commands: Commands, mut setup: ResMut<Setup>, mut levels: Levels) {
    for level in levels.custom() {
        if menu.next_is_focused() {
            setup.level = level.clone();
        }
        if menu.item(row([text(levels.title(&level)).clipped(WIDTH - 12.0)])) {
            let mut setup = setup.clone();
            setup.flow = Flow::Classic;
            setup.mode = levels
                .card(&level)
                .map_or(Mode::DEFAULT, |card| card.modes[0]);
            setup.start(&mut commands, levels.records.clone());
        }
    }
    let sides = setup.beside_preview(&mut menu, &mut levels);
    menu.window("custom", sides);
}

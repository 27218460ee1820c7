//! The choices that make a match, the rows that change them, and starting it.

use bevy::prelude::*;
use ochre_core::{Flow, MAX_PLAYERS, Mode, PlayerName, Skill, Ticks};
use ochre_files::{GameAssets, LevelRef};
use ochre_input::Couch;
use ochre_net::Online;
use ochre_records::Records;
use ochre_runner::{MatchPlan, OVERWORLD, start_local};
use ochre_settings::Settings;
use ochre_sim::MatchSettings;
use strum::VariantArray;

use super::catalogue::{LevelCard, Levels, shipped};
use crate::{Notice, kit::*, menu::Menu};

pub(super) const WIDTH: f32 = 240.0;
const FRAG_LIMITS: [Option<u16>; 7] = [
    None,
    Some(5),
    Some(10),
    Some(15),
    Some(20),
    Some(30),
    Some(50),
];
const MINUTES: [Option<u32>; 7] = [
    None,
    Some(2),
    Some(3),
    Some(5),
    Some(10),
    Some(15),
    Some(30),
];

#[derive(Resource, Clone, PartialEq)]
pub(super) struct Setup {
    pub level: LevelRef,
    pub mode: Mode,
    pub flow: Flow,
    skill: Skill,
    friendly_fire: bool,
    frags: Option<u16>,
    minutes: Option<u32>,
    /// The bots of a deathmatch, and those of the other modes.
    rivals: usize,
    partners: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            level: shipped(OVERWORLD),
            mode: Mode::Coop,
            flow: Flow::Story,
            skill: default(),
            friendly_fire: false,
            frags: Some(10),
            minutes: Some(5),
            rivals: 3,
            partners: 0,
        }
    }
}

fn limit(words: &Words, limit: &Option<impl ToString>) -> String {
    limit
        .as_ref()
        .map_or(words.get("no-limit"), ToString::to_string)
}

impl Setup {
    /// Turns to `mode`, and to its first level unless this one suits it.
    pub fn choose(&mut self, mode: Mode, levels: &mut Levels) {
        let offered = levels.of(mode);
        self.mode = mode;
        if let Some(first) = offered.first().filter(|_| !offered.contains(&self.level)) {
            self.level = first.clone();
        }
    }

    /// Takes on a lobby's match, which the command line or an earlier host may have chosen.
    pub fn adopt(&mut self, online: &Online) {
        let Some(settings) = &online.settings else {
            return;
        };
        self.mode = settings.mode;
        self.flow = settings.flow;
        self.skill = settings.skill;
        self.friendly_fire = settings.friendly_fire;
        if let Some(level) = &online.level_here {
            self.level = level.clone();
        }
        if self.mode == Mode::Deathmatch {
            self.rivals = online.bots.into();
            self.frags = settings.frag_limit;
            self.minutes = settings
                .time_limit
                .map(|limit| limit.0 / Ticks::seconds(60).0);
        } else {
            self.partners = online.bots.into();
        }
    }

    pub fn level_row(&mut self, menu: &mut Menu, levels: &mut Levels) {
        let title = levels.title(&self.level);
        menu.choice("level", &mut self.level, &levels.of(self.mode), |_, _| {
            title.clone()
        });
    }

    /// A row for each choice that the mode has.
    pub fn rule_rows(&mut self, menu: &mut Menu) {
        if self.mode == Mode::Coop {
            menu.choice("flow", &mut self.flow, Flow::VARIANTS, |words, flow| {
                words.name("flow", flow)
            });
        }
        menu.choice("skill", &mut self.skill, Skill::VARIANTS, |words, skill| {
            words.name("skill", skill)
        });
        let counts: Vec<_> = (0..=MAX_PLAYERS - menu.couch.places().len()).collect();
        if self.mode == Mode::Deathmatch {
            menu.choice("rivals", &mut self.rivals, &counts, |_, count| {
                count.to_string()
            });
            menu.choice("frag-limit", &mut self.frags, &FRAG_LIMITS, limit);
            menu.choice("time-limit", &mut self.minutes, &MINUTES, limit);
        } else {
            menu.choice("partners", &mut self.partners, &counts[..4], |_, count| {
                count.to_string()
            });
            menu.toggle("friendly-fire", &mut self.friendly_fire);
        }
    }

    /// The level's map and record, or what is wrong with its file.
    fn preview(&self, words: &Words, levels: &mut Levels) -> Element {
        let LevelCard { map, record } = match levels.card(&self.level) {
            Ok(card) => card,
            Err(error) => return row([paragraph(error, 156.0)]).panel(Panel::Alert),
        };

        let view =
            text(words.get(if map.gravity { "side-view" } else { "top-down" })).tint(theme::SOFT);
        stack([levels.previews.of(&map), view])
            .with(record.time.map(|time| tally("clock", stopwatch(time))))
            .with((record.wave > 0).then(|| tally("star", words.about("best-wave", record.wave))))
    }

    /// The menu's rows, with the level beside them.
    pub fn beside_preview(&self, menu: &mut Menu, levels: &mut Levels) -> Element {
        row([menu.list(WIDTH), self.preview(&menu.words, levels)])
            .gap(8.0)
            .align(AlignItems::Start)
    }

    pub fn plan(&self, settings: &Settings, couch: &Couch) -> MatchPlan {
        let players = players(settings, couch);
        let is_deathmatch = self.mode == Mode::Deathmatch;
        MatchPlan {
            level: self.level.clone(),
            settings: MatchSettings {
                mode: self.mode,
                skill: self.skill,
                flow: self.flow,
                seed: getrandom::u64().unwrap_or_default(),
                frag_limit: self.frags.filter(|_| is_deathmatch),
                time_limit: self
                    .minutes
                    .filter(|_| is_deathmatch)
                    .map(|minutes| Ticks::seconds(60 * minutes)),
                friendly_fire: self.friendly_fire,
                ..default()
            },
            bots: (if is_deathmatch {
                self.rivals
            } else {
                self.partners
            })
            .min(MAX_PLAYERS - players.len()),
            players,
            autopilot: false,
        }
    }

    /// Starts the match on this machine, with the gates open that `records` open.
    pub fn start(&self, commands: &mut Commands, records: Records) {
        let setup = self.clone();
        commands.queue(move |world: &mut World| {
            let plan = setup.plan(world.resource(), world.resource());
            match plan.prepare(world.resource::<GameAssets>(), &records) {
                Ok(prepared) => start_local(world, prepared),
                Err(error) => _ = world.write_message(Notice::Problem(error.to_string())),
            }
        });
    }
}

/// The names of the people on the couch. Only the first can have chosen one.
pub(super) fn players(settings: &Settings, couch: &Couch) -> Vec<Option<PlayerName>> {
    let name = settings.game.chosen_name();
    (0..couch.places().len())
        .map(|place| name.filter(|_| place == 0))
        .collect()
}

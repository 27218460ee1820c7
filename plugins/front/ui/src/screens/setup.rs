//! The choices that make a match, the rows that change them, and starting it.

use bevy::prelude::*;
use ochre_core::{Flow, MAX_PLAYERS, Mode, PlayerName, Skill, Ticks};
use ochre_files::LevelRef;
use ochre_input::Couch;
use ochre_level::{Registry, Teams};
use ochre_net::Online;
use ochre_records::Records;
use ochre_runner::{MatchPlan, OVERWORLD, start_local};
use ochre_settings::Settings;
use ochre_sim::MatchSettings;
use strum::VariantArray;

use super::catalogue::{LevelCard, Levels, ModCampaign};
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
    /// The campaign that the campaign screen is for, unless it is the game's own.
    pub campaign: Option<ModCampaign>,
    skill: Skill,
    friendly_fire: bool,
    frags: Option<u16>,
    minutes: Option<u32>,
    /// The bots of a mode that is played for points, and those of the others.
    rivals: usize,
    partners: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            level: LevelRef::shipped(OVERWORLD),
            mode: Mode::DEFAULT,
            flow: Flow::Story,
            campaign: None,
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
        self.campaign = None;
        self.mode = mode;
        if let Some(first) = offered.first()
            && !offered.contains(&self.level)
        {
            self.level = first.clone();
        }
    }

    /// Takes on a lobby's match, which the command line or an earlier host may have chosen.
    pub fn adopt(&mut self, online: &Online, registry: &Registry) {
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
        if registry.mode(self.mode).results.unit().is_some() {
            self.rivals = online.bots.into();
            self.frags = settings.point_limit;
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
    pub fn rule_rows(&mut self, menu: &mut Menu, registry: &Registry) {
        let rules = registry.mode(self.mode);
        if rules.campaign && self.campaign.is_none() {
            menu.choice("flow", &mut self.flow, Flow::VARIANTS, |words, flow| {
                words.name("flow", flow)
            });
        }
        menu.choice("skill", &mut self.skill, Skill::VARIANTS, |words, skill| {
            words.name("skill", skill)
        });
        let counts: Vec<_> = (0..=MAX_PLAYERS - menu.couch.places().len()).collect();
        if let Some(unit) = rules.results.unit() {
            menu.choice("rivals", &mut self.rivals, &counts, |_, count| {
                count.to_string()
            });
            menu.choice(
                &format!("{unit}-limit"),
                &mut self.frags,
                &FRAG_LIMITS,
                limit,
            );
            menu.choice("time-limit", &mut self.minutes, &MINUTES, limit);
        } else {
            menu.choice("partners", &mut self.partners, &counts[..4], |_, count| {
                count.to_string()
            });
        }
        if rules.teams != Teams::Each {
            menu.toggle("friendly-fire", &mut self.friendly_fire);
        }
    }

    /// The level's map and record, or what is wrong with its file.
    fn preview(&self, words: &Words, levels: &mut Levels) -> Element {
        let LevelCard { map, record, .. } = match levels.card(&self.level) {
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

    pub fn plan(&self, settings: &Settings, couch: &Couch, registry: &Registry) -> MatchPlan {
        let players = players(settings, couch);
        let (frags, minutes, bots) = match registry.mode(self.mode).results.unit() {
            Some(_) => (self.frags, self.minutes, self.rivals),
            None => (None, None, self.partners),
        };
        MatchPlan {
            level: self.level.clone(),
            settings: MatchSettings {
                mode: self.mode,
                skill: self.skill,
                flow: self.flow,
                seed: getrandom::u64().unwrap_or_default(),
                point_limit: frags,
                time_limit: minutes.map(|minutes| Ticks::seconds(60 * minutes)),
                friendly_fire: self.friendly_fire,
                ..default()
            },
            bots: bots.min(MAX_PLAYERS - players.len()),
            players,
            autopilot: false,
        }
    }

    /// Starts the match on this machine, with the gates open that `records` open.
    pub fn start(&self, commands: &mut Commands, records: Records) {
        let setup = self.clone();
        commands.queue(move |world: &mut World| {
            let plan = setup.plan(world.resource(), world.resource(), world.resource());
            match plan.prepare(world.resource(), world.resource(), &records) {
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
        .map(|place| if place == 0 { name } else { None })
        .collect()
}

//! From what a player asks for to a match that can start.

use bevy::prelude::*;
use ochre_core::{Flow, MAX_PLAYERS, PlayerName, Slot};
use ochre_files::{AssetPath, GameAssets, LevelRef, LoadError};
use ochre_level::{Content, ModeRules, Registry, inspect};
use ochre_records::Records;
use ochre_sim::{MatchSettings, Roster, Seat, end_match, start_match};

use crate::{LocalCommands, LocalSeats, Pilot, ScheduledChanges};

/// The shipped level whose gates lead to the others.
pub const OVERWORLD: &str = "overworld";

/// The shipped level that a match begins on when none is named.
pub fn first_level(rules: &ModeRules, flow: Flow) -> &'static str {
    if rules.campaign && flow == Flow::Story {
        OVERWORLD
    } else {
        rules.first_level
    }
}

/// A match as it is asked for, before anything is loaded.
#[derive(Clone, Debug)]
pub struct MatchPlan {
    /// The level that it begins in.
    pub level: LevelRef,
    /// Its `records` are filled in from this machine's.
    pub settings: MatchSettings,
    /// The players at this machine. One without a name is called after their slot.
    pub players: Vec<Option<PlayerName>>,
    /// A bot plays for each of `players`.
    pub autopilot: bool,
    /// How many bots take the slots after `players`.
    pub bots: usize,
}

/// All that a match starts from.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// The levels and tuning, loaded.
    pub content: Content,
    /// The mode, skill and limits, with this machine's records.
    pub settings: MatchSettings,
    /// Who is in each slot at the start.
    pub roster: Roster,
    /// Which of those this machine gives commands for.
    pub seats: LocalSeats,
}

impl MatchPlan {
    /// One player, in co-op.
    pub fn solo(level: LevelRef) -> Self {
        Self {
            level,
            settings: default(),
            players: vec![None],
            autopilot: false,
            bots: 0,
        }
    }

    /// Loads the levels and seats the players.
    pub fn prepare(
        &self,
        assets: &GameAssets,
        registry: &Registry,
        records: &Records,
    ) -> Result<Prepared, LoadError> {
        Ok(self.prepare_with(self.load(assets, registry)?, assets, records))
    }

    /// The part of preparing that can fail.
    pub fn load(&self, assets: &GameAssets, registry: &Registry) -> Result<Content, LoadError> {
        if self.players.len().saturating_add(self.bots) > MAX_PLAYERS {
            return Err(LoadError::new(
                "the match",
                format!("it holds at most {MAX_PLAYERS} players and bots"),
            ));
        }
        let mode = self.settings.mode;
        let Some(rules) = registry.find_mode(mode) else {
            return Err(LoadError::new(
                "the match",
                format!("there is no mode `{mode}`"),
            ));
        };
        let others = self.other_levels(rules, assets, registry);
        let content = Content::load(assets, registry, &self.level, &others)?;
        // A story needs an overworld, and borrows the shipped one if it has none of its own.
        // A mod's campaign goes its own way.
        let is_story =
            rules.campaign && self.settings.flow == Flow::Story && !self.is_mods_own(assets);
        if is_story && !content.levels().any(|(_, level)| level.has_gates()) {
            return Content::load(
                assets,
                registry,
                &self.level,
                &[AssetPath::shipped_level(OVERWORLD)],
            );
        }
        Ok(content)
    }

    /// Seats the players and then the bots, from slot 0.
    pub fn prepare_with(
        &self,
        content: Content,
        assets: &GameAssets,
        records: &Records,
    ) -> Prepared {
        let records = records.for_match(&content, assets);
        let person = if self.autopilot {
            Pilot::Autopilot
        } else {
            Pilot::Person
        };
        let people = self.players.iter().map(|name| (*name, person));
        let everyone =
            Slot::all().zip(people.chain(std::iter::repeat_n((None, Pilot::Bot), self.bots)));
        let roster = everyone.clone().map(|(slot, (name, pilot))| {
            let seat = Seat::new(slot, pilot == Pilot::Bot);
            (
                slot,
                Seat {
                    name: name.unwrap_or(seat.name),
                    autopilot: pilot == Pilot::Autopilot,
                    ..seat
                },
            )
        });
        Prepared {
            content,
            settings: MatchSettings {
                records,
                ..self.settings.clone()
            },
            roster: roster.collect(),
            seats: LocalSeats(everyone.map(|(slot, (_, pilot))| (slot, pilot)).collect()),
        }
    }

    fn is_mods_own(&self, assets: &GameAssets) -> bool {
        matches!(&self.level.path, AssetPath::Game(path) if assets.mod_that_adds(path).is_some())
    }

    /// The levels that the host may pick or return to, beyond those that the first leads to.
    fn other_levels(
        &self,
        rules: &ModeRules,
        assets: &GameAssets,
        registry: &Registry,
    ) -> Vec<AssetPath> {
        if !matches!(self.level.path, AssetPath::Game(_))
            || rules.campaign && self.is_mods_own(assets)
        {
            return Vec::new();
        }
        let is_wanted = |level: &LevelRef| match rules.campaign {
            true => level.path.stem() == OVERWORLD,
            false => inspect(assets, registry, level).is_ok_and(|found| {
                found.level.is_playable() && found.level.modes.contains(&rules.mode)
            }),
        };
        let levels = assets
            .levels()
            .into_iter()
            .map(|name| LevelRef::shipped(&name));
        levels.filter(is_wanted).map(|level| level.path).collect()
    }
}

impl Prepared {
    /// Ends any match that is running and sets up tick 0. Something must then drive the ticks.
    pub fn start(self, world: &mut World) {
        end_match(world);
        self.content
            .warnings()
            .for_each(|warning| warn!("{warning}"));
        world.insert_resource(self.seats);
        world.insert_resource(ScheduledChanges::default());
        world.insert_resource(LocalCommands::default());
        start_match(world, self.content, self.settings, self.roster);
    }
}

//! From what a player asks for to a match that can start.

use bevy::prelude::*;
use ochre_core::{Flow, MAX_PLAYERS, Mode, PlayerName, Slot};
use ochre_files::{AssetPath, GameAssets, LevelRef, LoadError};
use ochre_level::Content;
use ochre_records::Records;
use ochre_sim::{MatchSettings, Roster, Seat, end_match, start_match};

use crate::{LocalCommands, LocalSeats, Pilot, ScheduledChanges};

/// The shipped level whose gates lead to the others.
pub const OVERWORLD: &str = "overworld";

/// The shipped level that a match begins on when none is named.
pub fn first_level(mode: Mode, flow: Flow) -> &'static str {
    match (mode, flow) {
        (Mode::Coop, Flow::Story) => OVERWORLD,
        (Mode::Coop, Flow::Classic) => "dock",
        (Mode::Deathmatch, _) => "arena_wreck",
        (Mode::Horde, _) => "horde_outpost",
    }
}

#[derive(Clone, Debug)]
pub struct MatchPlan {
    pub level: LevelRef,
    /// Its `records` are filled in from this machine's.
    pub settings: MatchSettings,
    /// The players at this machine. One without a name is called after their slot.
    pub players: Vec<Option<PlayerName>>,
    pub autopilot: bool,
    pub bots: usize,
}

/// All that a match starts from.
#[derive(Clone, Debug)]
pub struct Prepared {
    pub content: Content,
    pub settings: MatchSettings,
    pub roster: Roster,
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

    pub fn prepare(&self, assets: &GameAssets, records: &Records) -> Result<Prepared, LoadError> {
        Ok(self.prepare_with(self.load(assets)?, assets, records))
    }

    /// The part of preparing that can fail.
    pub fn load(&self, assets: &GameAssets) -> Result<Content, LoadError> {
        if self.players.len().saturating_add(self.bots) > MAX_PLAYERS {
            return Err(LoadError::new(
                "the match",
                format!("it holds at most {MAX_PLAYERS} players and bots"),
            ));
        }
        let content = Content::load(assets, &self.level, &self.other_levels(assets))?;
        // A story needs an overworld, and borrows the shipped one if it has none of its own.
        let is_story = (self.settings.mode, self.settings.flow) == (Mode::Coop, Flow::Story);
        if is_story && !content.levels().any(|(_, level)| level.has_gates()) {
            return Content::load(assets, &self.level, &[AssetPath::shipped_level(OVERWORLD)]);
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

    /// The levels that the host may pick or return to, beyond those that the first leads to.
    fn other_levels(&self, assets: &GameAssets) -> Vec<AssetPath> {
        let shipped = matches!(self.level.path, AssetPath::Game(_));
        let wanted = |name: &&String| match self.settings.mode {
            Mode::Coop => shipped && *name == OVERWORLD,
            Mode::Deathmatch => shipped && name.starts_with("arena_"),
            Mode::Horde => shipped && name.starts_with("horde_"),
        };
        assets
            .levels()
            .iter()
            .filter(wanted)
            .map(|name| AssetPath::shipped_level(name))
            .collect()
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

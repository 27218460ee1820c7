//! The groups of options that several commands share.

use std::{fs, path::PathBuf, str::FromStr};

use anyhow::{Context, Result};
use bevy::app::App;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use ochre_core::{Flow, MAX_PLAYERS, Mode, PlayerName, Skill, Ticks};
use ochre_files::text;
use ochre_level::inspect;
use ochre_runner::{MatchPlan, Script, first_level};
use ochre_sim::MatchSettings;

use crate::{Ochre, recording::RecordOptions};

#[derive(Args)]
#[command(next_help_heading = "Match")]
pub struct MatchOptions {
    /// [default: coop; or, to play or host a level, the mode that it is made for]
    #[arg(long, value_parser = |name: &str| name.parse().map(Mode), ignore_case = true)]
    mode: Option<Mode>,
    #[arg(long, default_value_t, value_parser = word::<Skill>(), ignore_case = true)]
    skill: Skill,
    /// Where exits lead: to the overworld, or to the next level [default: classic if a level is named]
    #[arg(long, value_parser = word::<Flow>(), ignore_case = true)]
    flow: Option<Flow>,
    /// The same seed and commands give the same match
    #[arg(long, default_value_t, value_name = "N")]
    seed: u64,
    /// End a round at this many frags, or other points
    #[arg(long, visible_alias = "points", value_name = "N")]
    frags: Option<u16>,
    /// End such a round after this long
    #[arg(long, value_name = "N")]
    minutes: Option<u16>,
    /// Let teammates hurt each other
    #[arg(long)]
    friendly_fire: bool,
    /// Bots, who take the slots after the players
    #[arg(long, default_value_t, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_PLAYERS as i64))]
    bots: u8,
    #[command(flatten)]
    pub seats: SeatOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Players")]
pub struct SeatOptions {
    /// Players at this machine
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_PLAYERS as i64))]
    players: u8,
    /// The first player's name; repeat it for the others
    #[arg(long)]
    name: Vec<String>,
    /// The players follow this script
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Bots play for the players
    #[arg(long, conflicts_with = "script")]
    pub autopilot: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reports")]
pub struct ReportOptions {
    /// Stop at this tick of the match
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Print the final report as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Also print one for each tick divisible by N
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub every: Option<u32>,
}

#[derive(Args, Default)]
pub struct RunOptions {
    /// No window or sound
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub record: RecordOptions,
    #[command(flatten)]
    pub reports: ReportOptions,
}

fn word<T: FromStr + strum::VariantNames + Clone + Send + Sync + 'static>()
-> impl TypedValueParser<Value = T>
where
    T::Err: std::error::Error + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|word| word.parse())
}

impl MatchOptions {
    /// Like [`plan`](Self::plan), but without `--mode` a level is played as it is meant to be.
    pub fn plan_for_people(&self, level: Option<&str>, game: &Ochre) -> Result<MatchPlan> {
        let mut plan = self.plan(level, game)?;
        // A level that cannot be read is reported when it is loaded.
        if self.mode.is_none()
            && let Ok(found) = inspect(&game.assets, &game.registry, &plan.level)
        {
            plan.settings.mode = found.level.modes[0];
        }
        Ok(plan)
    }

    pub fn plan(&self, level: Option<&str>, game: &Ochre) -> Result<MatchPlan> {
        let mode = self.mode.unwrap_or_default();
        let flow = self.flow.unwrap_or(if level.is_some() {
            Flow::Classic
        } else {
            Flow::Story
        });
        Ok(MatchPlan {
            level: game
                .assets
                .find_level(level.unwrap_or(first_level(game.registry.mode(mode), flow)))?,
            settings: MatchSettings {
                mode,
                skill: self.skill,
                flow,
                seed: self.seed,
                point_limit: self.frags.filter(|frags| *frags > 0),
                time_limit: self
                    .minutes
                    .filter(|minutes| *minutes > 0)
                    .map(|minutes| Ticks::seconds(60 * u32::from(minutes))),
                friendly_fire: self.friendly_fire,
                records: Default::default(),
            },
            players: self.seats.names(),
            autopilot: self.seats.autopilot,
            bots: self.bots.into(),
        })
    }
}

impl SeatOptions {
    /// One for each player at this machine.
    pub fn names(&self) -> Vec<Option<PlayerName>> {
        let name = |player| {
            self.name
                .get(player)
                .map(|name: &String| PlayerName::new(name))
                .filter(|name| !name.is_empty())
        };
        (0..usize::from(self.players)).map(name).collect()
    }

    /// Reads the script, if there is one, into a plugin that makes the players follow it.
    pub fn script(&self) -> Result<impl Fn(&mut App) + use<>> {
        let read = |file: &PathBuf| -> Result<Script> {
            Ok(text(&fs::read(file)?)
                .map_err(anyhow::Error::msg)?
                .parse()?)
        };
        let script = self
            .script
            .as_ref()
            .map(|file| read(file).with_context(|| file.display().to_string()))
            .transpose()?;
        Ok(move |app: &mut App| {
            if let Some(script) = &script {
                app.insert_resource(script.clone());
            }
        })
    }
}

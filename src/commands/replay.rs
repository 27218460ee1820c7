//! `ochre replay`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use ochre_replay::{Flaw, Note, Replay, Summary};
use ochre_sim::rules_hash;
use ochre_sprites::Placement;
use serde_json::json;

use super::run_to_end;
use crate::{Ochre, Report, app, cli::RunOptions, terminal};

/// Watch, describe, check or film a recorded match
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  ochre play dock --record run.ochre\n  ochre replay play run.ochre"
)]
pub enum ReplayCommand {
    /// Watch a replay
    #[command(after_help = "Example:\n  ochre replay play run.ochre")]
    Play {
        file: PathBuf,
    },
    /// Describe a replay
    #[command(after_help = "Example:\n  ochre replay info run.ochre")]
    Info(Question),
    /// Run a replay's commands again, and name the first tick and section that differ
    #[command(after_help = "Example:\n  ochre replay verify run.ochre --json")]
    Verify(Question),
    Export(super::export::ExportArgs),
}

#[derive(Args)]
pub struct Question {
    file: PathBuf,
    /// Answer in one line of JSON
    #[arg(long)]
    json: bool,
}

impl ReplayCommand {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let (question, answer): (_, fn(&mut Replay, &Ochre, bool) -> Result<Vec<String>>) =
            match self {
                ReplayCommand::Play { file } => return play(&file, game),
                ReplayCommand::Export(export) => return export.run(game),
                ReplayCommand::Info(question) => (question, describe),
                ReplayCommand::Verify(question) => (question, verify),
            };
        let name = || question.file.display().to_string();
        let mut replay = open(&question.file)?;
        answer(&mut replay, game, question.json)
            .with_context(name)?
            .iter()
            .try_for_each(terminal::out)?;
        match replay.flaw() {
            Some(flaw @ Flaw::Damaged { .. }) => Err(flaw).with_context(name),
            _ => Ok(ExitCode::SUCCESS),
        }
    }
}

/// Says where it ends, if it was cut short.
pub fn open(file: &Path) -> Result<Replay> {
    let replay = Replay::open(file).with_context(|| file.display().to_string())?;
    if let Some(flaw @ Flaw::Truncated(_)) = replay.flaw() {
        terminal::err(format!("warning: {}: {flaw}", file.display()));
    }
    Ok(replay)
}

fn play(file: &Path, game: &Ochre) -> Result<ExitCode> {
    let replay = open(file)?;
    let mut app = app::for_player(game, &RunOptions::default(), Placement::Centre)?;
    ochre_replay::watch(app.world_mut(), replay);
    run_to_end(app)
}

fn verify(replay: &mut Replay, game: &Ochre, json: bool) -> Result<Vec<String>> {
    let mut app = game.headless();
    let last = ochre_replay::verify(app.world_mut(), replay)?;
    let report = Report::new(&last, app.world().resource());
    Ok(vec![if json {
        serde_json::to_string(&report)?
    } else {
        format!("verified: {report}")
    }])
}

fn describe(replay: &mut Replay, game: &Ochre, json: bool) -> Result<Vec<String>> {
    let Summary {
        header,
        length,
        bytes,
        embedded_bytes,
        flaw,
    } = replay.summary().clone();
    let ticks = [
        replay.scene(Default::default())?.tick,
        replay.scene(length)?.tick,
    ];
    let (mut levels, mut players, mut chat) = (Vec::new(), Vec::new(), Vec::new());
    for (_, note) in replay.notes() {
        match note {
            Note::Level { name } if levels.last() != Some(name) => levels.push(name.clone()),
            Note::Join { name } if !players.contains(name) && players.len() < 1000 => {
                players.push(*name)
            }
            Note::Chat { name, text } => chat.push(json!({ "name": name, "text": text })),
            _ => {}
        }
    }
    let same_rules = header.rules == rules_hash(game.headless().world_mut());
    if json {
        let facts = json!({
            "recorded": header.date(), "game": header.game, "same_rules": same_rules,
            "mode": header.mode, "skill": header.skill, "seed": header.seed,
            "levels": levels, "players": players, "chat": chat,
            "first_tick": ticks[0], "last_tick": ticks[1], "ticks": length,
            "bytes": bytes, "embedded_bytes": embedded_bytes, "flaw": flaw.map(|flaw| flaw.to_string()),
        });
        return Ok(vec![facts.to_string()]);
    }
    let players: Vec<_> = players.iter().map(ToString::to_string).collect();
    let lines = [
        format!("recorded  {} UTC, by Ochre {}", header.date(), header.game),
        format!(
            "match     {}, {}, seed {}",
            header.mode, header.skill, header.seed
        ),
        format!("levels    {}", levels.join(", ")),
        format!("players   {}", players.join(", ")),
        format!(
            "length    {} (ticks {} to {})",
            length.as_clock(),
            ticks[0],
            ticks[1]
        ),
        format!(
            "size      {} kB, of which {} kB are levels, tuning and art",
            bytes.div_ceil(1000),
            embedded_bytes.div_ceil(1000)
        ),
        format!(
            "rules     {}",
            if same_rules {
                "the same as this game's"
            } else {
                "other than this game's, so it can only be watched"
            }
        ),
        format!(
            "file      {}",
            flaw.map_or("whole".into(), |flaw| flaw.to_string())
        ),
    ];
    Ok(lines.into())
}

//! `ochre check`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::Args;
use ochre_audio::check_sounds;
use ochre_bots::{Attempt, Technique};
use ochre_level::{Content, Inspection, inspect};
use ochre_records::Records;
use ochre_sprites::check_art;
use ochre_tiled::Counts;
use serde::Serialize;

use crate::{
    Ochre, level_picture,
    png_file::{PngFile, art_used},
    terminal,
};

/// List the problems of levels
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre check my_level.tmx --solve --map route.png\n  ochre check dock customs --json"
)]
pub struct CheckArgs {
    /// Shipped levels' names, or the paths of .tmx files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<String>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Have a bot play each level to its exit
    #[arg(long)]
    solve: bool,
    /// Draw the level, its problems and the bot's route
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct CheckResult<'a> {
    level: &'a str,
    ok: bool,
    problems: Vec<String>,
    #[serde(flatten)]
    counts: Option<Counts>,
    #[serde(flatten)]
    solution: Option<Solution>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Solution {
    solved: bool,
    ticks: u32,
}

impl CheckArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        ensure!(
            self.map.is_none() || self.levels.len() == 1,
            "--map draws one level, and {} were given",
            self.levels.len()
        );
        let mut failed = 0;
        for name in &self.levels {
            let mut verdict = self.judge(name, game)?;
            verdict.ok = verdict.problems.is_empty();
            failed += usize::from(!verdict.ok);
            match (self.json, verdict.ok, verdict.solution) {
                (true, ..) => terminal::out(serde_json::to_string(&verdict)?),
                (false, false, _) => verdict.problems.iter().try_for_each(terminal::out),
                (
                    false,
                    true,
                    Some(Solution {
                        solved: true,
                        ticks,
                    }),
                ) => terminal::out(format!("{name}: ok, solved in {ticks} ticks")),
                (false, true, _) => terminal::out(format!("{name}: ok")),
            }?;
        }
        ensure!(
            failed == 0,
            "{failed} of {} levels have problems",
            self.levels.len()
        );
        Ok(ExitCode::SUCCESS)
    }

    fn judge<'a>(&self, name: &'a str, game: &Ochre) -> Result<CheckResult<'a>> {
        let Ochre {
            assets, registry, ..
        } = game;
        let mut verdict = CheckResult {
            level: name,
            solution: self.solve.then(Solution::default),
            ..CheckResult::default()
        };
        let read = assets
            .find_level(name)
            .and_then(|found| Ok((inspect(assets, registry, &found)?, found)));
        let (Inspection { level, files, .. }, reference) = match read {
            Ok(read) => read,
            Err(error) => {
                return Ok(CheckResult {
                    problems: vec![error.to_string()],
                    ..verdict
                });
            }
        };
        verdict.counts = Some(level.map.counts);
        verdict.problems = level.problems.iter().map(ToString::to_string).collect();
        let unusable = check_art(&level, assets)
            .into_iter()
            .chain(check_sounds(&level.map, assets));
        verdict
            .problems
            .extend(unusable.map(|error| format!("{name}: it uses {error}")));

        let plan = Attempt::plan(reference, &level, registry);
        let mut content = None;
        if level.is_playable() {
            match plan.load(assets, registry) {
                Ok(loaded) => content = Some(loaded),
                Err(error) => verdict
                    .problems
                    .push(format!("{name}: it leads to {error}")),
            }
        }
        let others = content
            .iter()
            .flat_map(Content::on_disk)
            .map(Path::to_owned);
        let in_use = files
            .into_iter()
            .chain(others)
            .chain(art_used(&level, assets));
        let picture = self
            .map
            .as_deref()
            .map(|path| PngFile::new(path, in_use))
            .transpose()?;

        let mut attempt = None;
        if let Some(content) = content
            && (self.solve || picture.is_some())
        {
            let prepared = plan.prepare_with(content, assets, &Records::default());
            attempt = Some(Attempt::make(
                game.headless(),
                prepared,
                Technique::default(),
            ));
        }
        if self.solve
            && let Some(attempt) = &attempt
        {
            verdict.solution = Some(Solution {
                solved: attempt.solved,
                ticks: attempt.ticks.0,
            });
            verdict.problems.extend(
                attempt
                    .failure(level.map.origin)
                    .map(|failure| format!("{name}: {failure}")),
            );
        }
        if let Some(picture) = picture {
            picture.save(level_picture::draw(&level, attempt.as_ref()))?;
        }
        Ok(verdict)
    }
}

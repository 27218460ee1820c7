//! `ochre check`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::Args;
use ochre_bots::Technique;
use ochre_level::{Counts, Library, Severity, inspect};
use serde::Serialize;

use crate::{Attempt, level_picture};

/// List the problems of levels
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre check my_level.tmx --solve --map route.png\n  ochre check dock customs --json"
)]
pub struct Check {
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
struct Verdict<'a> {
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

impl Check {
    pub fn run(self, library: &Library) -> Result<ExitCode> {
        ensure!(
            self.map.is_none() || self.levels.len() == 1,
            "--map draws one level, and {} were given",
            self.levels.len()
        );
        let mut failed = 0;
        for name in &self.levels {
            let mut verdict = self.judge(name, library)?;
            verdict.ok = verdict.problems.is_empty();
            failed += usize::from(!verdict.ok);
            match (self.json, verdict.ok, verdict.solution) {
                (true, ..) => println!("{}", serde_json::to_string(&verdict)?),
                (false, false, _) => println!("{}", verdict.problems.join("\n")),
                (
                    false,
                    true,
                    Some(Solution {
                        solved: true,
                        ticks,
                    }),
                ) => println!("{name}: ok, solved in {ticks} ticks"),
                (false, true, _) => println!("{name}: ok"),
            }
        }
        ensure!(
            failed == 0,
            "{failed} of {} levels have problems",
            self.levels.len()
        );
        Ok(ExitCode::SUCCESS)
    }

    fn judge<'a>(&self, name: &'a str, library: &Library) -> Result<Verdict<'a>> {
        let mut verdict = Verdict {
            level: name,
            solution: self.solve.then(Solution::default),
            ..Verdict::default()
        };
        let (reference, level) = match library
            .find_level(name)
            .and_then(|found| Ok((found.clone(), inspect(library, &found)?)))
        {
            Ok(read) => read,
            Err(error) => {
                return Ok(Verdict {
                    problems: vec![error.to_string()],
                    ..verdict
                });
            }
        };
        verdict.problems = level.problems.iter().map(ToString::to_string).collect();
        verdict.counts = Some(level.map.counts);

        let playable = level
            .problems
            .iter()
            .all(|problem| problem.severity != Severity::Fatal);
        let plays = playable && (self.solve || self.map.is_some());
        let attempt = plays.then(|| Attempt::make(library, reference, Technique::default()));
        let attempt = attempt.and_then(|made| {
            made.map_err(|error| verdict.problems.push(format!("{error:#}")))
                .ok()
        });
        if let Some(attempt) = attempt.as_ref().filter(|_| self.solve) {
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
        if let Some(path) = &self.map {
            level_picture::save(&level, attempt.as_ref(), path)?;
        }
        Ok(verdict)
    }
}

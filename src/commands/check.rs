//! `ochre check`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use ochre_level::{Counts, Library, inspect};
use serde::Serialize;

/// List the problems of levels
#[derive(Args)]
#[command(after_help = "Examples:\n  ochre check my_level.tmx\n  ochre check dock customs --json")]
pub struct Check {
    /// Shipped levels' names, or the paths of .tmx files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<String>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict<'a> {
    level: &'a str,
    ok: bool,
    problems: Vec<String>,
    #[serde(flatten)]
    counts: Option<Counts>,
}

impl Check {
    pub fn run(self, library: &Library) -> Result<ExitCode> {
        let mut failed = 0;
        for name in &self.levels {
            let (problems, counts) = match library
                .find_level(name)
                .and_then(|level| inspect(library, &level))
            {
                Ok(level) => (
                    level.problems.iter().map(ToString::to_string).collect(),
                    Some(level.map.counts),
                ),
                Err(error) => (vec![error.to_string()], None),
            };
            let verdict = Verdict {
                level: name,
                ok: problems.is_empty(),
                problems,
                counts,
            };
            failed += usize::from(!verdict.ok);
            match (self.json, verdict.ok) {
                (true, _) => println!("{}", serde_json::to_string(&verdict)?),
                (false, true) => println!("{name}: ok"),
                (false, false) => println!("{}", verdict.problems.join("\n")),
            }
        }
        anyhow::ensure!(
            failed == 0,
            "{failed} of {} levels have problems",
            self.levels.len()
        );
        Ok(ExitCode::SUCCESS)
    }
}

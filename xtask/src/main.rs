//! Project chores: `cargo xtask --help` lists them.

mod art;
mod cargo;
mod dist;
mod packages;
mod showcase;
mod sound;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

use packages::Need;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build and open the game, passing it any further arguments
    Play {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Run every test, or those whose names contain a filter
    Test {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        filters: Vec<String>,
    },
    /// Check formatting, and run clippy with warnings denied
    Lint,
    /// Run a benchmark of `benches/`, such as `rollback`
    Bench {
        name: String,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Play a long online match on test hosts, while machines crash and links fail (Linux)
    Soak {
        #[arg(long, default_value_t = 30)]
        minutes: u32,
    },
    /// Make a zip of the game, its assets, the manual and the licences
    Dist,
    /// Redraw the pictures in `assets/`, replacing any edits
    Art { only: Option<art::ArtFamily> },
    /// Synthesise the sounds and music in `assets/`, replacing any edits
    Sound,
    /// Make the README's pictures and clip again
    Showcase,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Play { args } => {
            packages::install(&[Need::Build, Need::Window])?;
            cargo::run(&["run", "--locked", "--"], &args)
        }
        Task::Test { filters } => {
            packages::install(&[Need::Build, Need::Window, Need::Test])?;
            cargo::run(&["test", "--locked", "--workspace", "--"], &filters)
        }
        Task::Lint => {
            packages::install(&[Need::Build])?;
            cargo::lint()
        }
        Task::Bench { name, args } => bench(&name, &args),
        Task::Soak { minutes } => bench("soak", &[minutes.to_string()]),
        Task::Dist => {
            packages::install(&[Need::Build])?;
            dist::pack()
        }
        Task::Art { only } => art::draw(only, &root().join("assets")),
        Task::Showcase => {
            packages::install(&[Need::Build, Need::Window, Need::Test])?;
            showcase::make()
        }
        Task::Sound => sound::synthesise(&root().join("assets")),
    }
}

fn bench(name: &str, args: &[String]) -> Result<()> {
    packages::install(&[Need::Build, Need::Window, Need::Test])?;
    cargo::run(
        &["bench", "--locked", "--profile=dev", "--bench", name, "--"],
        args,
    )
}

/// The top of the checkout.
fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

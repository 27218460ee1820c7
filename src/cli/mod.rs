//! The command line.

mod options;

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use include_dir::Dir;
use ochre_level::Library;
pub use options::{MatchOptions, ReportOptions, RunOptions, SeatOptions};

use crate::{commands, terminal};

/// A run-and-gun on Mars, for one to 32 players. Without a command it opens the title screen.
#[derive(Parser)]
#[command(
    name = "ochre",
    version,
    after_help = "Examples:\n  ochre\n  ochre play dock"
)]
pub struct Cli {
    #[command(subcommand)]
    task: Option<Task>,
    /// Read and watch assets in this folder, in place of the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Task {
    Play(commands::play::Play),
    Host(commands::host::Host),
    Join(commands::join::Join),
    Signal(commands::signal::Signal),
    Sim(commands::sim::Sim),
    Screenshot(commands::screenshot::Screenshot),
    Check(commands::check::Check),
    NewLevel(commands::new_level::NewLevel),
    #[command(subcommand)]
    Replay(commands::replay::Task),
    /// Print a script that completes Ochre's commands in a shell
    #[command(after_help = "Example:\n  source <(ochre completions bash)")]
    Completions {
        shell: Shell,
    },
}

impl Cli {
    pub fn run(self, built_in: &'static Dir<'static>) -> Result<ExitCode> {
        terminal::start_logging();
        if let Some(folder) = &self.assets {
            ensure!(
                folder.is_dir(),
                "{}: no such folder of assets",
                folder.display()
            );
        }
        // Cargo sets this, so a game that is run from the checkout follows its files.
        let checkout = env::var_os("CARGO_MANIFEST_DIR")
            .filter(|_| env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "ochre"));
        let folder = self
            .assets
            .or(checkout.map(|checkout| PathBuf::from(checkout).join("assets")));
        let library = Library {
            built_in: Some(built_in),
            folder,
            ..Library::default()
        };
        match self.task {
            None => commands::play::title(library),
            Some(Task::Play(play)) => play.run(library),
            Some(Task::Host(host)) => host.run(library),
            Some(Task::Join(join)) => join.run(library),
            Some(Task::Signal(signal)) => signal.run(),
            Some(Task::Sim(sim)) => sim.run(library),
            Some(Task::Screenshot(screenshot)) => screenshot.run(library),
            Some(Task::Replay(task)) => task.run(library),
            Some(Task::Check(check)) => check.run(&library),
            Some(Task::NewLevel(new_level)) => new_level.run(&library),
            Some(Task::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "ochre", &mut script);
                io::stdout().write_all(&script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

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
use ochre_files::GameAssets;

use crate::{commands, terminal};

pub use options::{MatchOptions, ReportOptions, RunOptions, SeatOptions};

/// A run-and-gun on Mars, for one to 32 players. Without a command it opens the title screen.
#[derive(Parser)]
#[command(
    name = "ochre",
    version,
    after_help = "Examples:\n  ochre\n  ochre play dock"
)]
pub struct Cli {
    #[command(subcommand)]
    task: Option<CliCommand>,
    /// Read and watch assets in this folder, in place of the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(Subcommand)]
enum CliCommand {
    Play(commands::play::PlayArgs),
    Host(commands::host::HostArgs),
    Join(commands::join::JoinArgs),
    Signal(commands::signal::SignalArgs),
    Sim(commands::sim::SimArgs),
    Screenshot(commands::screenshot::ScreenshotArgs),
    Check(commands::check::CheckArgs),
    NewLevel(commands::new_level::NewLevelArgs),
    #[command(subcommand)]
    Replay(commands::replay::ReplayCommand),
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
        let assets = GameAssets {
            built_in: Some(built_in),
            folder,
            ..GameAssets::default()
        };
        match self.task {
            None => commands::play::title(assets),
            Some(CliCommand::Play(play)) => play.run(assets),
            Some(CliCommand::Host(host)) => host.run(assets),
            Some(CliCommand::Join(join)) => join.run(assets),
            Some(CliCommand::Signal(signal)) => signal.run(),
            Some(CliCommand::Sim(sim)) => sim.run(assets),
            Some(CliCommand::Screenshot(screenshot)) => screenshot.run(assets),
            Some(CliCommand::Replay(task)) => task.run(assets),
            Some(CliCommand::Check(check)) => check.run(&assets),
            Some(CliCommand::NewLevel(new_level)) => new_level.run(&assets),
            Some(CliCommand::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "ochre", &mut script);
                io::stdout().write_all(&script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

//! The command line.

mod options;

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{
    CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use clap_complete::Shell;
use ochre_core::Mode;

use crate::{Ochre, commands, terminal};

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
    /// Play with this mod, a folder or a zip. Repeat it for several; later ones win
    #[arg(long = "mod", global = true, value_name = "PATH")]
    mods: Vec<PathBuf>,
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
    Mod(commands::mods::ModCommand),
    #[command(subcommand)]
    Replay(commands::replay::ReplayCommand),
    /// Print a script that completes Ochre's commands in a shell
    #[command(after_help = "Example:\n  source <(ochre completions bash)")]
    Completions {
        shell: Shell,
    },
}

impl Cli {
    /// `--mode` takes the modes that the game's plugins have registered.
    fn command_for(game: &Ochre) -> clap::Command {
        let names: Vec<_> = game
            .registry
            .modes()
            .iter()
            .map(|rules| rules.mode.to_string())
            .collect();
        // Clap keeps names for as long as the program runs.
        let names = PossibleValuesParser::new(names.into_iter().map(|name| &*name.leak()));
        let modes = names.try_map(|name| name.parse().map(Mode));
        Self::command().mut_subcommands(|command| {
            command.mut_args(|arg| {
                if arg.get_id() == "mode" {
                    arg.value_parser(modes.clone())
                } else {
                    arg
                }
            })
        })
    }

    pub fn run(mut game: Ochre) -> Result<ExitCode> {
        let Self { task, assets, mods } =
            Self::from_arg_matches(&Self::command_for(&game).get_matches())?;
        terminal::start_logging();
        if let Some(folder) = &assets {
            ensure!(
                folder.is_dir(),
                "{}: no such folder of assets",
                folder.display()
            );
        }
        // Cargo sets these, so a game that is run from the checkout follows its files.
        let checkout = match (
            env::var_os("CARGO_MANIFEST_DIR"),
            env::var("CARGO_PKG_NAME").as_deref(),
        ) {
            (Some(checkout), Ok("ochre")) => Some(PathBuf::from(checkout).join("assets")),
            _ => None,
        };
        game.assets.folder = assets.or(checkout).or(game.assets.folder);
        if !matches!(
            task,
            Some(CliCommand::Signal(_) | CliCommand::Completions { .. })
        ) {
            let is_quiet = matches!(task, Some(CliCommand::Mod(_)));
            commands::mods::switch_on(&mut game.assets, &mods, is_quiet)?;
        }
        let game = &game;
        match task {
            None => commands::play::title(game),
            Some(CliCommand::Play(play)) => play.run(game),
            Some(CliCommand::Host(host)) => host.run(game),
            Some(CliCommand::Join(join)) => join.run(game),
            Some(CliCommand::Signal(signal)) => signal.run(),
            Some(CliCommand::Sim(sim)) => sim.run(game),
            Some(CliCommand::Screenshot(screenshot)) => screenshot.run(game),
            Some(CliCommand::Replay(task)) => task.run(game),
            Some(CliCommand::Check(check)) => check.run(game),
            Some(CliCommand::NewLevel(new_level)) => new_level.run(&game.assets),
            Some(CliCommand::Mod(task)) => task.run(game),
            Some(CliCommand::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command_for(game), "ochre", &mut script);
                io::stdout().write_all(&script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

//! `ochre play`, and `ochre` alone.

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use clap::Args;
use ochre_runner::{AwaitedMatch, start_local};
use ochre_sprites::Placement;

use super::run_to_end;
use crate::{
    Ochre, app,
    cli::{MatchOptions, RunOptions},
    home::Home,
    reporter::{Reporter, Until},
};

/// Play on this machine
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre play\n  ochre play my_level.tmx --players 2\n  ochre play --mode deathmatch --bots 3 --frags 10"
)]
pub struct PlayArgs {
    /// A shipped level's name, or the path of a .tmx file
    level: Option<String>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    options: MatchOptions,
}

impl PlayArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let mut plan = self.options.plan_for_people(self.level.as_deref(), game)?;
        Home::find()?.name_first(&mut plan.players);
        let script = self.options.seats.script()?;
        let content = plan.load(&game.assets, &game.registry);
        // A window can show what is wrong with a file, and wait for it to be mended.
        let is_missing = plan.level.folder.is_some()
            && !self.level.is_some_and(|file| Path::new(&file).is_file());
        if self.run.headless || is_missing {
            content.clone()?;
        }
        let app = app::for_player(game, &self.run, Placement::Centre);
        let mut app =
            app.map_err(|no_window| content.clone().err().map_or(no_window, Into::into))?;
        if self.run.headless && self.run.reports.ticks.is_some() {
            app::run_flat_out(&mut app);
        }
        let until = if self.run.headless {
            Until::MatchEnds
        } else {
            Until::Closed
        };
        app.add_plugins((script, Reporter::new(&self.run.reports, until)));
        match content {
            Ok(content) => {
                let prepared =
                    plan.prepare_with(content, app.world().resource(), app.world().resource());
                start_local(app.world_mut(), prepared);
            }
            Err(error) => {
                tracing::error!("{error}");
                app.insert_resource(AwaitedMatch(plan));
            }
        }
        run_to_end(app)
    }
}

pub fn title(game: &Ochre) -> Result<ExitCode> {
    run_to_end(app::for_player(
        game,
        &RunOptions::default(),
        Placement::Centre,
    )?)
}

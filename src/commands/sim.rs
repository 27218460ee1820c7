//! `ochre sim`.

use std::process::ExitCode;

use anyhow::Result;
use bevy::app::TerminalCtrlCHandlerPlugin;
use clap::{Args, value_parser};
use ochre_records::Records;
use ochre_runner::{MAX_SYNC_TEST_DEPTH, start_local, start_sync_test};

use super::run_to_end;
use crate::{
    Ochre,
    cli::{MatchOptions, ReportOptions},
    recording::RecordOptions,
    reporter::{Reporter, Until},
};

/// Run a level without a window, as fast as possible. It neither reads nor saves progress
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre sim dock --script run.txt --ticks 600 --json\n  ochre sim dock --autopilot --campaign --synctest 8"
)]
pub struct SimArgs {
    /// A shipped level's name, or the path of a .tmx file
    level: Option<String>,
    /// Roll back N ticks on every tick, and fail on any difference
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_SYNC_TEST_DEPTH)))]
    synctest: Option<u32>,
    /// Go on through levels
    #[arg(long)]
    campaign: bool,
    /// It always is
    #[arg(long, hide = true)]
    headless: bool,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    options: MatchOptions,
}

impl SimArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let prepared = self.options.plan(self.level.as_deref(), game)?.prepare(
            &game.assets,
            &game.registry,
            &Records::default(),
        )?;
        let mut app = game.headless();
        app.add_plugins(TerminalCtrlCHandlerPlugin);
        self.record.apply(&mut app, None, &self.reports)?;
        let until = if self.campaign {
            Until::MatchEnds
        } else {
            Until::LevelEnds
        };
        app.add_plugins((
            self.options.seats.script()?,
            Reporter::new(&self.reports, until),
        ));
        match self.synctest {
            Some(depth @ 1..) => start_sync_test(app.world_mut(), prepared, depth),
            _ => start_local(app.world_mut(), prepared),
        }
        run_to_end(app)
    }
}

//! Prints the reports that were asked for, and ends the run.

use bevy::prelude::*;
use ochre_core::{Tick, Ticks};
use ochre_level::Content;
use ochre_runner::SyncFailure;
use ochre_scene::Attention;
use ochre_sim::ConfirmedTick;

use crate::{Report, cli::ReportOptions, terminal};

/// What ends a run, besides `--ticks`.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    LevelEnds,
    MatchEnds,
    /// The player closes the window.
    Closed,
}

#[derive(Resource, Clone)]
pub struct Reporter {
    json: bool,
    every: Option<Ticks>,
    last: Option<Tick>,
    until: Until,
    /// The tick of the final report, once it has been printed.
    pub ended: Option<Tick>,
    /// Online, something else ends the app, when the others have that tick too.
    pub lingers: bool,
    /// The `net` part of each report.
    pub net: Option<serde_json::Value>,
}

impl Reporter {
    pub fn new(options: &ReportOptions, until: Until) -> Self {
        let ReportOptions { ticks, json, every } = *options;
        Self {
            json,
            every: every.map(Ticks),
            last: ticks.map(Tick),
            until,
            ended: None,
            lingers: false,
            net: None,
        }
    }
}

/// Add it before the match starts, so that tick 0 can be reported too.
impl Plugin for Reporter {
    fn build(&self, app: &mut App) {
        let mut attention = app.world_mut().resource_mut::<Attention>();
        (attention.every, attention.at) = (self.every, self.last);
        app.insert_resource(self.clone()).add_systems(
            PostUpdate,
            (report, fail_sync_test.run_if(resource_added::<SyncFailure>)),
        );
    }
}

fn report(
    content: If<Res<Content>>,
    mut ticks: MessageReader<ConfirmedTick>,
    mut reporter: ResMut<Reporter>,
    mut exit: MessageWriter<AppExit>,
) {
    for ConfirmedTick(record) in ticks.read() {
        let is_final = reporter.last.is_some_and(|last| record.tick() >= last)
            || match reporter.until {
                Until::LevelEnds => record.scene.ends_level(),
                Until::MatchEnds => record.scene.ends_match(),
                Until::Closed => false,
            };
        let is_due = reporter
            .every
            .is_some_and(|every| record.tick().0.is_multiple_of(every.0));
        if reporter.ended.is_some() || !(is_final || is_due) {
            continue;
        }
        let report = Report {
            net: reporter.net.clone(),
            ..Report::new(record, &content)
        };
        let line = if reporter.json {
            serde_json::to_string(&report).expect("a report is plain data")
        } else {
            report.to_string()
        };
        let unheard = terminal::out(line).is_err();
        reporter.ended = is_final.then_some(record.tick());
        if unheard || is_final && !reporter.lingers {
            exit.write(AppExit::Success);
        }
    }
}

fn fail_sync_test(failure: Res<SyncFailure>, mut exit: MessageWriter<AppExit>) {
    terminal::err(format!("error: the sync test failed: {}", *failure));
    exit.write(AppExit::error());
}

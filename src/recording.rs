//! Connects the recorder to the command line.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::prelude::*;
use clap::Args;
use ochre_core::Tick;
use ochre_net::NetNotice;
use ochre_replay::{Recorder, ReplayFolder};
use ochre_scene::Attention;

use crate::{cli::ReportOptions, terminal};

#[derive(Args, Default)]
pub struct RecordOptions {
    /// Write the match's replay here, where it is never removed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RecordOptions {
    /// Matches go onto `replays`, if there is one, unless a file is named.
    pub fn apply(
        &self,
        app: &mut App,
        replays: Option<ReplayFolder>,
        reports: &ReportOptions,
    ) -> Result<()> {
        let mut recorder = app.world_mut().resource_mut::<Recorder>();
        (recorder.automatic, recorder.until) = (replays.is_some(), reports.ticks.map(Tick));
        if let Some(path) = &self.record {
            recorder
                .name(path)
                .with_context(|| path.display().to_string())?;
            app.add_systems(Last, fail_if_unrecorded.run_if(on_message::<AppExit>));
        }
        app.world_mut().resource_mut::<Attention>().things =
            replays.is_some() || self.record.is_some();
        if let Some(replays) = replays {
            app.insert_resource(replays);
        }
        app.add_systems(
            PostUpdate,
            record_chat.run_if(resource_exists::<Messages<NetNotice>>),
        );
        Ok(())
    }
}

fn record_chat(mut notices: MessageReader<NetNotice>, mut recorder: ResMut<Recorder>) {
    for notice in notices.read() {
        if let NetNotice::Chat(line) = notice {
            recorder.chat(line.name, line.text.clone());
        }
    }
}

fn fail_if_unrecorded(mut recorder: ResMut<Recorder>, mut exit: MessageWriter<AppExit>) {
    recorder.finish();
    if let Some((path, cause)) = recorder.failure() {
        terminal::err(format!(
            "error: {}: the replay is incomplete: {cause}",
            path.display()
        ));
        exit.write(AppExit::error());
    }
}

//! The one poll, and the systems that follow it.

use std::time::Duration;

use bevy_app::{App, First, Plugin};
use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
    system::ScheduleSystem,
};
use bevy_time::{Real, Time, TimeSystems};
use ochre_files::GameAssets;

use crate::FileWatcher;

/// How often the watched files are looked at, in real time.
pub const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Polls the [`FileWatcher`] at the start of a frame: every [`POLL_INTERVAL`], and at once when the
/// [`GameAssets`] change, as they do for a replay that brings its own art.
pub struct HotReloadPlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Reloaders;

impl Plugin for HotReloadPlugin {
    fn build(&self, app: &mut App) {
        let mut reloaders = Schedule::new(Reloaders);
        // They all write to the one watcher, so threads would gain nothing.
        reloaders.set_executor(SingleThreadedExecutor::new());
        app.init_resource::<FileWatcher>()
            .add_schedule(reloaders)
            .add_systems(First, poll.after(TimeSystems));
    }
}

/// Lets a plugin load its files again.
pub trait AddReloader {
    /// Runs `systems` after each poll. It adds the [`HotReloadPlugin`] if nothing has yet.
    fn add_reloader<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddReloader for App {
    fn add_reloader<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        if !self.is_plugin_added::<HotReloadPlugin>() {
            self.add_plugins(HotReloadPlugin);
        }
        self.add_systems(Reloaders, systems)
    }
}

fn poll(
    mut commands: Commands,
    mut watcher: ResMut<FileWatcher>,
    assets: Res<GameAssets>,
    time: Res<Time<Real>>,
    mut waited: Local<Duration>,
) {
    *waited += time.delta();
    if assets.is_changed() && !assets.is_added() {
        watcher.forget_assets();
    } else if *waited < POLL_INTERVAL {
        return;
    }
    *waited = Duration::ZERO;
    watcher.poll();
    commands.run_schedule(Reloaders);
}

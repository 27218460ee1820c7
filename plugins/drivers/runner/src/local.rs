//! A match on this machine alone. Nothing is predicted, so each tick is final at once.

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use ochre_core::TICKS_PER_SECOND;
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_scene::Overstep;
use ochre_sim::{Now, confirm, run_tick};

use crate::{DriveSystems, Prepared, ScheduledChanges, collect_commands};

/// The real time that one tick takes at full speed.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Present while this machine's clock drives the match. `ochre_sim::end_match` ends it.
#[derive(Resource, Clone, Copy, Debug)]
pub struct LocalMatch {
    /// Stops the clock.
    pub paused: bool,
    /// 100 is full speed.
    pub speed_percent: u32,
    owed: Duration,
}

impl Default for LocalMatch {
    fn default() -> Self {
        Self {
            paused: false,
            speed_percent: 100,
            owed: Duration::ZERO,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        run_due_ticks
            .run_if(resource_exists::<LocalMatch>)
            .in_set(DriveSystems),
    );
}

/// An app with no window, in which each update is one tick however long it takes. `build` adds the
/// rules, the [`RunnerPlugin`](crate::RunnerPlugin) and whatever else it is to have.
pub fn headless(assets: GameAssets, build: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(assets)
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    build(&mut app);
    // A schedule that was first used later would get Bevy's usual executor.
    for label in app
        .world()
        .resource::<bevy::app::MainScheduleOrder>()
        .labels
        .clone()
    {
        app.init_schedule(label);
    }
    // Handing a few short systems to other threads costs more than running them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

/// Starts a match that this machine's clock drives.
pub fn start_local(world: &mut World, prepared: Prepared) {
    prepared.start(world);
    world.insert_resource(LocalMatch::default());
}

fn run_due_ticks(world: &mut World) {
    if !world.contains_resource::<Content>() {
        world.remove_resource::<LocalMatch>();
        return;
    }
    let elapsed = world.resource::<Time>().delta();
    let mut clock = world.resource_mut::<LocalMatch>();
    if clock.paused {
        return;
    }
    let owed = clock.owed + elapsed * clock.speed_percent / 100;
    let due = (owed.as_nanos() / TICK.as_nanos()) as u32;
    clock.owed = owed - TICK * due;
    let overstep = Overstep(clock.owed.div_duration_f32(TICK));
    *world.resource_mut() = overstep;

    for _ in 0..due {
        let local = collect_commands(world, world.resource::<Now>().0);
        let input =
            world
                .resource::<ScheduledChanges>()
                .input(local.tick, local.commands, local.control);
        run_tick(world, input);
        confirm(world, world.resource::<Now>().0);
    }
}

//! This machine's players, and the commands that they give.

use std::collections::BTreeMap;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use ochre_core::{Command, MAX_PLAYERS, Slot, Tick};
use ochre_sim::{Control, Roster, TickInput, Timeline};

/// Runs once for each new tick, and never for one that is run again.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CollectCommands;

/// A later source overrides an earlier one.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollectSet {
    /// What people press.
    Devices,
    /// What a [`Script`](crate::Script) holds in their place.
    Script,
    /// What bots and the autopilot decide.
    Bots,
}

/// Who gives the commands for a local seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Someone at this machine, or a script in their place.
    Person,
    /// A bot that plays for someone at this machine.
    Autopilot,
    /// A bot with a seat of its own, which the screen does not follow.
    Bot,
}

/// The slots that this machine gives commands for.
#[derive(Resource, Clone, Debug, Default)]
pub struct LocalSeats(pub Vec<(Slot, Pilot)>);

impl LocalSeats {
    /// The slots of this machine's first player, its second and so on. The screen follows them.
    pub fn players(&self) -> impl Iterator<Item = Slot> + Clone {
        self.0
            .iter()
            .filter(|(_, pilot)| *pilot != Pilot::Bot)
            .map(|(slot, _)| *slot)
    }
}

/// This machine's part of a tick's input, which [`CollectCommands`] fills in.
#[derive(Resource, Clone, Debug, Default)]
pub struct LocalCommands {
    /// The tick from which they will hold. With input delay it is ahead of the present.
    pub tick: Tick,
    /// By slot. They begin each collection neutral.
    pub commands: [Command; MAX_PLAYERS],
    /// Set it at any time. The next collection takes it.
    pub control: Option<Control>,
}

/// Changes that are due on the step from a given tick. They are outside the state, so a tick that
/// is run again finds them again. Online, every peer must hold the same ones.
#[derive(Resource, Clone, Debug, Default)]
pub struct ScheduledChanges(pub BTreeMap<Tick, ScheduledChange>);

/// What changes on one step, besides the commands.
#[derive(Clone, Debug, Default)]
pub struct ScheduledChange {
    /// Who plays from then on, if that changes.
    pub roster: Option<Roster>,
    /// Replace the `Content` resource at the same time. No earlier tick may be run after that.
    pub reloaded: bool,
}

impl ScheduledChanges {
    /// The input for the step from `tick`.
    pub fn input(
        &self,
        tick: Tick,
        commands: [Command; MAX_PLAYERS],
        control: Option<Control>,
    ) -> TickInput {
        let ScheduledChange { roster, reloaded } = self.0.get(&tick).cloned().unwrap_or_default();
        TickInput {
            commands,
            control,
            roster,
            reloaded,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    use CollectSet::*;
    app.init_resource::<LocalSeats>()
        .init_resource::<LocalCommands>()
        .init_resource::<ScheduledChanges>()
        .edit_schedule(CollectCommands, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .configure_sets(CollectCommands, (Devices, Script, Bots).chain())
        .add_systems(Last, forget_past_changes);
}

/// Asks every source for the commands that will hold from `tick`.
pub fn collect_commands(world: &mut World, tick: Tick) -> LocalCommands {
    let mut local = world.resource_mut::<LocalCommands>();
    (local.tick, local.commands) = (tick, default());
    world.run_schedule(CollectCommands);
    let mut local = world.resource_mut::<LocalCommands>();
    LocalCommands {
        control: local.control.take(),
        ..*local
    }
}

fn forget_past_changes(timeline: Res<Timeline>, mut changes: ResMut<ScheduledChanges>) {
    let confirmed = timeline.confirmed().map(|record| record.tick());
    changes.0.retain(|tick, _| Some(*tick) >= confirmed);
}

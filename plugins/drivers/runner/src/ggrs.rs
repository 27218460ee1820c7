//! Joins the inputs that GGRS delivers, one for each machine, into the input of a tick.

use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ConfirmedFrameCount, GgrsPlugin, LocalInputs, LocalPlayers,
    PlayerInputs, ReadInputs, RollbackFrameCount, RunGgrsSystems, Session,
};
use ochre_core::{Command, MAX_PLAYERS, Slots, Tick, Ticks};
use ochre_sim::{Control, Controls, Now, TickInput};
use serde::{Deserialize, Serialize};

use crate::{DriveSystems, ScheduledChanges, collect_commands};

/// A GGRS player is a whole machine, however many people play at it.
pub type GgrsConfig = bevy_ggrs::GgrsConfig<MachineInput, Machine>;

/// A machine's address in a GGRS session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Machine(pub u64);

/// What one machine sends for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineInput {
    /// By slot. GGRS fills the first ticks of a session with none, which keeps what was held, so
    /// that a new session does not release and press every button.
    pub commands: Option<[Command; MAX_PLAYERS]>,
    /// Counts only from the [director](Seating::director).
    pub control: Option<Control>,
    /// By handle, whose input came in time. Counts only from the [judge](Seating::judge).
    pub timeliness: Option<[Timeliness; MAX_PLAYERS]>,
}

/// Whether a machine's input for a tick counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timeliness {
    /// It does.
    #[default]
    InTime,
    /// Its players go on holding what they held.
    Late,
    /// Its players are away.
    Away,
}

/// Who may say what in the present GGRS session.
#[derive(Resource, Clone, Debug, Default)]
pub struct Seating {
    /// For each handle, the only slots that its commands are taken for.
    pub slots: Vec<Slots>,
    /// The only handle whose control actions count.
    pub director: usize,
    /// The handle that says whose input counts. GGRS predicts it like any other, and rolls back
    /// when it changes. So an input can be struck out after GGRS has taken it.
    pub judge: Option<usize>,
    /// How far ahead of the present the commands of a local handle take effect.
    pub input_delay: Ticks,
}

impl Seating {
    /// The commands and the control action of a tick, from the `input` of each handle.
    pub fn join(
        &self,
        input: impl Fn(usize) -> MachineInput,
        held: &Controls,
    ) -> ([Command; MAX_PLAYERS], Option<Control>) {
        let timeliness = self.judge.and_then(|judge| input(judge).timeliness);
        let (mut commands, mut control) = ([Command::NEUTRAL; MAX_PLAYERS], None);
        for (handle, (slots, timeliness)) in self
            .slots
            .iter()
            .zip(timeliness.unwrap_or_default())
            .enumerate()
        {
            let machine = match timeliness {
                Timeliness::InTime => input(handle),
                Timeliness::Late | Timeliness::Away => MachineInput::default(),
            };
            for slot in slots.iter() {
                commands[slot] = match (timeliness, &machine.commands) {
                    (Timeliness::Away, _) => Command::AWAY,
                    (_, Some(sent)) => sent[slot],
                    (_, None) => held.command(slot),
                };
            }
            if handle == self.director {
                control = machine.control;
            }
        }
        (commands, control)
    }
}

/// This machine's latest input, and the tick that it is for.
#[derive(Resource)]
struct Offered(Option<(Tick, MachineInput)>);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(GgrsPlugin::<GgrsConfig>::default())
        .init_resource::<Seating>()
        .configure_sets(PreUpdate, RunGgrsSystems.in_set(DriveSystems))
        .add_systems(ReadInputs, offer_local_input)
        .add_systems(AdvanceWorld, join_inputs.in_set(AdvanceWorldSystems::First));
}

/// Hands the match to GGRS, whose frame 0 is the present tick. Remove the `Session` resource to
/// take it back.
pub fn begin_ggrs_session(world: &mut World, session: Session<GgrsConfig>, seating: Seating) {
    world.insert_resource(RollbackFrameCount(0));
    world.insert_resource(ConfirmedFrameCount(-1));
    world.insert_resource(Offered(None));
    world.insert_resource(seating);
    world.insert_resource(session);
}

fn offer_local_input(world: &mut World) {
    if world.resource::<LocalPlayers>().0.is_empty() {
        return world.insert_resource(LocalInputs::<GgrsConfig>(default()));
    }
    let due = world.resource::<Now>().0 + world.resource::<Seating>().input_delay;
    // GGRS asks again while it waits for others, but keeps only its first answer for a tick.
    let input = match world.resource::<Offered>().0 {
        Some((tick, input)) if tick == due => input,
        _ => {
            let local = collect_commands(world, due);
            MachineInput {
                commands: Some(local.commands),
                control: local.control,
                timeliness: None,
            }
        }
    };
    world.insert_resource(Offered(Some((due, input))));
    let handles = &world.resource::<LocalPlayers>().0;
    world.insert_resource(LocalInputs::<GgrsConfig>(
        handles.iter().map(|handle| (*handle, input)).collect(),
    ));
}

fn join_inputs(
    machines: Res<PlayerInputs<GgrsConfig>>,
    seating: Res<Seating>,
    changes: Res<ScheduledChanges>,
    now: Res<Now>,
    held: Res<Controls>,
    mut input: ResMut<TickInput>,
) {
    let (commands, control) = seating.join(|handle| machines[handle].0, &held);
    *input = changes.input(now.0, commands, control);
}

//! Joins the inputs that GGRS delivers, one for each machine, into the input of a tick.

use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ConfirmedFrameCount, GgrsPlugin, LocalInputs, LocalPlayers,
    PlayerInputs, ReadInputs, RollbackFrameCount, RunGgrsSystems, Session,
};
use ochre_core::{Command, MAX_PLAYERS, Slot, Slots, Tick, Ticks};
use ochre_sim::{Control, Controls, Now, TickInput};
use serde::{Deserialize, Serialize};

use crate::{DriveSystems, ScheduledChanges, collect_commands};

/// A GGRS player is a whole machine, however many people play at it.
pub type GgrsConfig = bevy_ggrs::GgrsConfig<MachineInput, Machine>;

/// A machine's address in a GGRS session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Machine(pub u64);

/// What one handle says about one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineInput {
    /// By slot. Of the handles that say something about a slot, the last has its way.
    pub slots: [SlotInput; MAX_PLAYERS],
    /// Counts only from the [director](Seating::director).
    pub control: Option<Control>,
}

/// What a handle says about one slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub enum SlotInput {
    /// Nothing. If no handle says more, the player goes on as before. GGRS fills the first ticks
    /// of a session with this, so a new session does not release and press every button.
    #[default]
    Unsaid,
    /// The player goes on as before, whatever an earlier handle has said.
    AsBefore,
    /// The player's command.
    Given(Command),
}

impl From<SlotInput> for u32 {
    fn from(input: SlotInput) -> Self {
        match input {
            SlotInput::Unsaid => 0,
            SlotInput::AsBefore => 1,
            SlotInput::Given(command) => u32::from(command) + 2,
        }
    }
}

impl From<u32> for SlotInput {
    fn from(bits: u32) -> Self {
        match bits {
            0 => Self::Unsaid,
            1 => Self::AsBefore,
            _ => Self::Given((bits - 2).into()),
        }
    }
}

impl MachineInput {
    /// Each slot's command, given what was `held` on the tick before.
    pub fn commands(&self, held: &Controls) -> [Command; MAX_PLAYERS] {
        let mut commands = [Command::NEUTRAL; MAX_PLAYERS];
        for slot in Slot::all() {
            commands[slot] = match self.slots[slot] {
                SlotInput::Given(command) => command,
                SlotInput::Unsaid | SlotInput::AsBefore => held.command(slot),
            };
        }
        commands
    }
}

/// Who may say what in the present GGRS session.
#[derive(Resource, Clone, Debug, Default)]
pub struct Seating {
    /// For each handle, the only slots that it is listened to about.
    pub slots: Vec<Slots>,
    /// The only handle whose control actions count.
    pub director: usize,
    /// How far ahead of the present the commands of a local handle take effect.
    pub input_delay: Ticks,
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
                slots: local.commands.map(SlotInput::Given),
                control: local.control,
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
    let mut joined = MachineInput::default();
    for ((machine, _), slots) in machines.iter().zip(&seating.slots) {
        for slot in slots
            .iter()
            .filter(|&slot| machine.slots[slot] != SlotInput::Unsaid)
        {
            joined.slots[slot] = machine.slots[slot];
        }
    }
    let control = machines
        .get(seating.director)
        .and_then(|(machine, _)| machine.control);
    *input = changes.input(now.0, joined.commands(&held), control);
}

//! Keeps the screen going when GGRS has predicted as far as it may.
//!
//! A machine that hears no quorum cannot tell whether it has lost its link or its friends. So it
//! neither stops nor confirms anything: it runs ticks on guesses alone. When the log goes on, or
//! the epoch protocol begins a new run, those ticks are played again from the confirmed one.

use std::time::Duration;

use bevy::prelude::*;
use bevy_ggrs::Session;
use ochre_core::{Command, Tick, Ticks};
use ochre_epochs::Activity;
use ochre_runner::{GgrsConfig, MachineInput, ScheduledChanges, SlotInput};
use ochre_sim::{Controls, Now, TickInput, run_tick};

use super::{active::ActiveSession, socket::PREDICTION_WINDOW};
use crate::{
    frame::NetSet,
    peers::{EpochNode, Transport},
    sync::TickHistory,
    wire::decode_input,
};

/// The furthest that the screen gets from the confirmed tick. A new run begins sooner.
const MAX_COAST: Ticks = Ticks(360);
/// A machine whose newest input is older than this is taken to be away.
const STALE: u32 = 30;
/// Playing it all again is dear. So a log that is merely slow is waited for, and one that moves
/// again is given this long to catch up.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        coast
            .run_if(resource_exists::<ActiveSession>)
            .in_set(NetSet::Confirm),
    );
}

/// Whether a coasting machine should hand back to GGRS.
pub(super) fn should_end(world: &World) -> bool {
    let (active, transport) = (
        world.resource::<ActiveSession>(),
        world.resource::<Transport>(),
    );
    let (Some(since), Some(log)) = (active.coasting, &transport.lock().log) else {
        return false;
    };
    let committed = active.committed(log);
    committed > world.resource::<TickHistory>().tick()
        && (committed + Ticks(PREDICTION_WINDOW / 2) > active.due
            || log.epoch_after(&active.epoch).is_some()
            || transport.now > since + PATIENCE)
}

pub(super) fn coast(world: &mut World) {
    let (active, confirmed) = (
        world.resource::<ActiveSession>(),
        world.resource::<TickHistory>().tick(),
    );
    let (now, last) = (
        world.resource::<Now>().0,
        active.due.min(confirmed + MAX_COAST),
    );
    let is_playing = world.resource::<EpochNode>().activity() == Activity::Play(active.epoch.id);
    if !is_playing || now >= last || now < confirmed + Ticks(PREDICTION_WINDOW - 1) {
        return;
    }
    let transport = world.resource::<Transport>();
    let is_stuck = transport.lock().log.as_ref().is_some_and(|log| {
        active.committed(log) <= confirmed
            && (log.stalled_for() > PATIENCE || log.epoch_after(&active.epoch).is_some())
    });
    let Some(stuck_at) = is_stuck.then_some(transport.now).or(active.coasting) else {
        return;
    };
    world.resource_mut::<ActiveSession>().coasting = Some(stuck_at);
    world.remove_resource::<Session<GgrsConfig>>();
    for tick in now.0..last.0 {
        let input = guess(world, Tick(tick));
        run_tick(world, input);
    }
}

fn guess(world: &World, tick: Tick) -> TickInput {
    let (active, exchange) = (
        world.resource::<ActiveSession>(),
        world.resource::<Transport>().lock(),
    );
    let newest = |place| {
        let log = exchange.log.as_ref()?;
        (tick.0.saturating_sub(STALE)..=tick.0)
            .rev()
            .find_map(|tick| log.input(place, tick))
    };
    let mut input = MachineInput::default();
    for (place, slots) in &active.inputs.members {
        match newest(*place) {
            Some(bytes) => _ = decode_input(bytes, slots, &mut input),
            None => slots
                .iter()
                .for_each(|&slot| input.slots[slot] = SlotInput::Given(Command::AWAY)),
        }
    }
    world.resource::<ScheduledChanges>().input(
        tick,
        input.commands(world.resource::<Controls>()),
        None,
    )
}

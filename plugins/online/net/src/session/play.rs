//! Runs one GGRS session for each epoch.

use bevy::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, Session};
use ochre_core::{Slots, Tick, Ticks};
use ochre_epochs::{Activity, Epoch, EpochId, MachineId};
use ochre_runner::{
    GgrsConfig, LocalSeats, Pilot, ScheduledChange, ScheduledChanges, Seating, begin_ggrs_session,
};
use ochre_settings::MAX_INPUT_DELAY;
use ochre_sim::{Roster, confirm, rewind};

use super::socket::InputSocket;
use crate::{
    api::NetSettings,
    frame::NetSet,
    lobby::Participants,
    peers::EpochNode,
    sync::{ContentCache, TickHistory, switch_content},
    wire::EpochConfig,
};

pub(super) fn plugin(app: &mut App) {
    let active = || resource_exists::<ActiveSession>;
    app.add_systems(
        PreUpdate,
        (
            confirm_ticks.run_if(active()).in_set(NetSet::Confirm),
            apply_settings.run_if(active()).in_set(NetSet::Talk),
            stop_session.run_if(active()).in_set(NetSet::Stop),
            start_session.run_if(not(active())).in_set(NetSet::Start),
        ),
    );
}

/// Present while a GGRS session runs.
#[derive(Resource)]
pub(crate) struct ActiveSession {
    pub socket: InputSocket,
    /// The tick of GGRS's frame 0.
    pub start: Tick,
    epoch: EpochId,
    /// By handle, which is their order in the epoch. This machine's place is empty.
    others: Vec<Option<MachineId>>,
    settings: (u8, bool),
}

impl ActiveSession {
    pub fn handle_of(&self, machine: MachineId) -> Option<usize> {
        self.others.iter().position(|&it| it == Some(machine))
    }

    pub fn slowest(&self) -> Option<MachineId> {
        self.others[self.socket.slowest()?]
    }
}

fn confirm_ticks(world: &mut World) {
    // The input of frame 0 leads to the first tick after the start.
    let frames = (world.resource::<ConfirmedFrameCount>().0 + 1) as u32;
    confirm(
        world,
        world.resource::<ActiveSession>().start + Ticks(frames),
    );
}

/// A session's delay and window are fixed, so changing them takes a new epoch.
fn apply_settings(
    active: Res<ActiveSession>,
    settings: Res<NetSettings>,
    mut node: ResMut<EpochNode>,
) {
    if active.settings != (settings.input_delay, settings.lockstep) {
        node.renew();
    }
}

/// Goes back to the newest confirmed tick, which is what this machine has voted with.
pub(crate) fn stop_session(world: &mut World) {
    if world.resource::<EpochNode>().activity()
        == Activity::Play(world.resource::<ActiveSession>().epoch)
    {
        return;
    }
    world.remove_resource::<ActiveSession>();
    world.remove_resource::<Session<GgrsConfig>>();
    if let Some(confirmed) = world.resource::<TickHistory>().content {
        switch_content(world, confirmed);
    }
    assert!(rewind(world), "GGRS saves each tick that it runs on from");
}

fn start_session(world: &mut World) -> Result {
    let node = world.resource::<EpochNode>();
    let (Activity::Play(_), Some(epoch)) = (node.activity(), node.epoch()) else {
        return Ok(());
    };
    let (me, content) = (node.id(), epoch.config.host.content);
    let has_content = world.resource::<ContentCache>().get(content).is_some();
    let start = match epoch.start {
        Some(start) if has_content => Tick(start.tick),
        _ => return Ok(()),
    };

    let own_handle = epoch.machines().take_while(|&it| it != me).count();
    let person = world.resource::<Participants>().pilot;
    let seats = LocalSeats(epoch.config.pilots(me, own_handle == 0, person));
    let settings = world.resource::<NetSettings>();
    let seating = Seating {
        slots: slots_by_handle(epoch),
        director: 0,
        input_delay: Ticks(settings.input_delay.min(MAX_INPUT_DELAY).into()),
    };
    let (socket, session) =
        InputSocket::start(epoch.id.number, &seating.slots, own_handle, settings)?;
    let active = ActiveSession {
        socket,
        start,
        epoch: epoch.id,
        others: epoch
            .machines()
            .map(|it| (it != me).then_some(it))
            .collect(),
        settings: (settings.input_delay, settings.lockstep),
    };
    // Everyone is at the same state, so everyone finds the same changes due.
    let change = ScheduledChange {
        roster: Some(epoch.config.roster()).filter(|it| it != world.resource::<Roster>()),
        reloaded: world.resource::<TickHistory>().content != Some(content),
    };

    switch_content(world, content);
    world.insert_resource(ScheduledChanges([(start, change)].into()));
    world.insert_resource(seats);
    world.insert_resource(active);
    begin_ggrs_session(world, Session::P2P(session), seating);
    Ok(())
}

fn slots_by_handle(epoch: &Epoch<EpochConfig>) -> Vec<Slots> {
    let slots = |(handle, machine)| {
        let pilots = epoch.config.pilots(machine, handle == 0, Pilot::Person);
        pilots.into_iter().map(|(slot, _)| slot).collect()
    };
    epoch.machines().enumerate().map(slots).collect()
}

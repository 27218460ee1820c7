//! Runs one GGRS session for each epoch.
//!
//! A session ends by going back to the newest confirmed tick. The next runs up to the present in
//! the same frame, so on screen the change is one more rollback.

use bevy::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, ReadInputs, Session};
use ochre_core::Ticks;
use ochre_epochs::Activity;
use ochre_runner::{GgrsConfig, LocalSeats, ScheduledChange, ScheduledChanges, begin_ggrs_session};
use ochre_sim::{Now, Roster, confirm, rewind};

use super::{
    active::ActiveSession,
    budget::RollbackBudget,
    coast,
    feed::InputFeed,
    socket::{InputSocket, PREDICTION_WINDOW},
};
use crate::{
    api::NetSettings,
    frame::NetSet,
    lobby::Participants,
    peers::{EpochNode, Transport},
    sync::{ContentCache, TickHistory, switch_content},
};

pub(super) fn plugin(app: &mut App) {
    let active = || resource_exists::<ActiveSession>;
    let rolling_back = resource_exists::<Session<GgrsConfig>>;
    app.add_systems(ReadInputs, feed.run_if(active()))
        .add_systems(
            PreUpdate,
            (
                stop_session.run_if(active()).in_set(NetSet::Stop),
                start_session.run_if(not(active())).in_set(NetSet::Start),
                confirm_ticks
                    .run_if(rolling_back)
                    .before(coast::coast)
                    .in_set(NetSet::Confirm),
            ),
        );
}

fn feed(
    active: ResMut<ActiveSession>,
    transport: Res<Transport>,
    now: Res<Now>,
    mut budget: ResMut<RollbackBudget>,
) {
    if let Some(log) = &transport.lock().log {
        let (committed, active) = (active.committed(log), active.into_inner());
        active.inputs.feed(
            &active.socket,
            log,
            (now.0, committed),
            budget.take_correction(),
        );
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

pub(crate) fn stop_session(world: &mut World) {
    let (activity, active) = (
        world.resource::<EpochNode>().activity(),
        world.resource::<ActiveSession>(),
    );
    if activity == Activity::Play(active.epoch.id)
        && active.lockstep == world.resource::<NetSettings>().lockstep
        && !coast::should_end(world)
    {
        return;
    }
    world.remove_resource::<Session<GgrsConfig>>();
    // While the machines vote, the screen stays as it is.
    if activity != Activity::Hold {
        world.remove_resource::<ActiveSession>();
        if let Some(confirmed) = world.resource::<TickHistory>().content {
            switch_content(world, confirmed);
        }
        assert!(rewind(world), "GGRS saves each tick that it runs on from");
    }
}

fn start_session(world: &mut World) -> Result {
    let node = world.resource::<EpochNode>();
    let (Activity::Play(_), Some(epoch)) = (node.activity(), node.epoch()) else {
        return Ok(());
    };
    let content = epoch.config.host.content;
    if epoch.start.is_none() || world.resource::<ContentCache>().get(content).is_none() {
        return Ok(());
    }
    let person = world.resource::<Participants>().pilot;
    let is_worker = epoch
        .member(node.id())
        .is_some_and(|me| me.place == epoch.worker);
    let seats = LocalSeats(epoch.config.pilots(node.id(), is_worker, person));
    let (start, lockstep) = (
        world.resource::<Now>().0,
        world.resource::<NetSettings>().lockstep,
    );
    let window = if lockstep { 0 } else { PREDICTION_WINDOW };
    let inputs = InputFeed::new(epoch, node.id(), start);
    let seating = inputs.seating();
    let (socket, session) = InputSocket::start(seating.slots.len(), window)?;
    // Everyone passes through the epoch's first state, so everyone finds the same changes due.
    let change = ScheduledChange {
        roster: Some(epoch.config.roster()).filter(|it| it != world.resource::<Roster>()),
        reloaded: world.resource::<TickHistory>().content != Some(content),
    };
    let active = ActiveSession {
        start,
        due: start,
        epoch: epoch.clone(),
        inputs,
        socket,
        lockstep,
        coasting: None,
    };
    switch_content(world, content);
    world.insert_resource(ScheduledChanges([(start, change)].into()));
    world.insert_resource(seats);
    world.insert_resource(active);
    begin_ggrs_session(world, Session::P2P(session), seating);
    Ok(())
}

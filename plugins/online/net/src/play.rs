//! Runs one GGRS session for each epoch.

use bevy::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, Session};
use ochre_core::{Slots, Tick, Ticks};
use ochre_epochs::{Duty, Epoch, EpochId, MachineId};
use ochre_level::Content;
use ochre_runner::{
    GgrsConfig, LocalSeats, Pilot, ScheduledChange, ScheduledChanges, Seating, begin_ggrs_session,
};
use ochre_settings::MAX_INPUT_DELAY;
use ochre_sim::{Roster, confirm, end_match, rewind};

use crate::{
    Exchange, NetSet, NetSettings,
    content::{self, Contents},
    epochs::Epochs,
    figures::Meter,
    follow::Follower,
    guests::Guests,
    history::History,
    terms::Terms,
};

pub(crate) fn plugin(app: &mut App) {
    let playing = || resource_exists::<Playing>;
    app.add_systems(
        PreUpdate,
        (
            confirm_ticks.run_if(playing()).in_set(NetSet::Confirm),
            apply_settings.run_if(playing()).in_set(NetSet::Talk),
            (stop.run_if(playing()), return_to_lobby)
                .chain()
                .in_set(NetSet::Stop),
            start.run_if(not(playing())).in_set(NetSet::Start),
        ),
    );
}

/// Present while a GGRS session runs.
#[derive(Resource)]
pub(crate) struct Playing {
    pub exchange: Exchange,
    /// The tick of GGRS's frame 0.
    pub start: Tick,
    epoch: EpochId,
    /// By handle, which is their order in the epoch. This machine's place is empty.
    others: Vec<Option<MachineId>>,
    settings: (u8, bool),
}

impl Playing {
    pub fn handle_of(&self, machine: MachineId) -> Option<usize> {
        self.others.iter().position(|&it| it == Some(machine))
    }

    pub fn slowest(&self) -> Option<MachineId> {
        self.others[self.exchange.slowest()?]
    }
}

fn confirm_ticks(world: &mut World) {
    // The input of frame 0 leads to the first tick after the start.
    let frames = (world.resource::<ConfirmedFrameCount>().0 + 1) as u32;
    confirm(world, world.resource::<Playing>().start + Ticks(frames));
}

/// A session's delay and window are fixed, so changing them takes a new epoch.
fn apply_settings(playing: Res<Playing>, settings: Res<NetSettings>, mut node: ResMut<Epochs>) {
    if playing.settings != (settings.input_delay, settings.lockstep) {
        node.renew();
    }
}

/// Goes back to the newest confirmed tick, which is what this machine has reported.
fn stop(world: &mut World) {
    if world.resource::<Epochs>().duty() == Duty::Play(world.resource::<Playing>().epoch) {
        return;
    }
    world.remove_resource::<Playing>();
    world.remove_resource::<Session<GgrsConfig>>();
    if let Some(confirmed) = world.resource::<History>().content {
        content::switch(world, confirmed);
    }
    assert!(rewind(world), "GGRS saves each tick that it runs on from");
}

/// Clears away a match that the epochs have left behind.
fn return_to_lobby(world: &mut World, mut seen: Local<Option<EpochId>>) {
    let epoch = world.resource::<Epochs>().epoch();
    let is_new = std::mem::replace(&mut *seen, epoch.map(|epoch| epoch.id)) != *seen;
    if is_new
        && epoch.is_some_and(|epoch| epoch.start.is_none())
        && world.contains_resource::<Content>()
    {
        end_match(world);
        world.insert_resource(History::default());
        world.insert_resource(Follower::default());
        world.insert_resource(Meter::default());
        world.insert_resource(LocalSeats::default());
        world.resource_mut::<Contents>().in_use = None;
        world.resource_mut::<Guests>().own.ready = false;
    }
}

fn start(world: &mut World) -> Result {
    let node = world.resource::<Epochs>();
    let (Duty::Play(_), Some(epoch)) = (node.duty(), node.epoch()) else {
        return Ok(());
    };
    let (me, content) = (node.id(), epoch.terms.charter.content);
    let has_content = world.resource::<Contents>().get(content).is_some();
    let Some(start) = epoch.start.filter(|_| has_content).map(|it| Tick(it.tick)) else {
        return Ok(());
    };

    let own_handle = epoch.machines().take_while(|&it| it != me).count();
    let person = world.resource::<Guests>().pilot;
    let seats = LocalSeats(epoch.terms.pilots(me, own_handle == 0, person));
    let settings = world.resource::<NetSettings>();
    let seating = Seating {
        slots: slots_by_handle(epoch),
        director: 0,
        input_delay: Ticks(settings.input_delay.min(MAX_INPUT_DELAY).into()),
    };
    let (exchange, session) =
        Exchange::start(epoch.id.number, &seating.slots, own_handle, settings)?;
    let playing = Playing {
        exchange,
        start,
        epoch: epoch.id,
        others: epoch
            .machines()
            .map(|it| (it != me).then_some(it))
            .collect(),
        settings: (settings.input_delay, settings.lockstep),
    };
    // Everyone is at the same state, so everyone finds the same changes due.
    let amendment = ScheduledChange {
        roster: Some(epoch.terms.roster()).filter(|it| it != world.resource::<Roster>()),
        reloaded: world.resource::<History>().content != Some(content),
    };

    content::switch(world, content);
    world.insert_resource(ScheduledChanges([(start, amendment)].into()));
    world.insert_resource(seats);
    world.insert_resource(playing);
    begin_ggrs_session(world, Session::P2P(session), seating);
    Ok(())
}

fn slots_by_handle(epoch: &Epoch<Terms>) -> Vec<Slots> {
    let slots = |(handle, machine)| {
        let pilots = epoch.terms.pilots(machine, handle == 0, Pilot::Person);
        pilots.into_iter().map(|(slot, _)| slot).collect()
    };
    epoch.machines().enumerate().map(slots).collect()
}

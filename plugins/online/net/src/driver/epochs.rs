//! Gives the epoch protocol its turn, with the game on this machine as its input.

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::{Epoch, EpochGame, EpochId, HashLog, MachineId};
use ochre_level::Content;
use ochre_runner::LocalSeats;
use ochre_sim::end_match;

use super::{
    host::{self, HostState},
    stats::StatsMeter,
};
use crate::{
    frame::NetSet,
    lobby::Participants,
    peers::{EpochNode, Transport},
    session::stop_session,
    sync::{ContentCache, Follower, TickHistory},
    wire::{EpochConfig, NetMessage, Payload},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            settle_pending
                .after(host::start_when_due)
                .in_set(NetSet::Talk),
            (decide, steer_mesh).chain().in_set(NetSet::Decide),
            return_to_lobby.after(stop_session).in_set(NetSet::Stop),
        ),
    );
}

/// The game on this machine, as the protocol sees it.
#[derive(SystemParam)]
pub(crate) struct LocalGame<'w> {
    pub history: Res<'w, TickHistory>,
    follower: Res<'w, Follower>,
    participants: Res<'w, Participants>,
    host: Res<'w, HostState>,
    cache: Res<'w, ContentCache>,
}

impl EpochGame for LocalGame<'_> {
    type Config = EpochConfig;

    fn hash_log(&self) -> &HashLog {
        &self.history.hash_log
    }

    fn is_over(&self) -> bool {
        self.history.is_over || self.host.is_ending
    }

    fn checked_in(&self) -> Option<EpochId> {
        self.follower.run_of(self.history.hash_log.last()?)
    }

    fn can_play(&self, config: &EpochConfig) -> bool {
        self.cache.get(config.host.content).is_some()
    }

    fn next_config(&self, old: &EpochConfig, members: &[MachineId]) -> Option<EpochConfig> {
        let mut config = old.clone();
        let host_config = &mut config.host;
        host_config.clone_from(self.host.pending.as_ref().unwrap_or(&old.host));
        // A reload is called off if its host went before it had sent the files.
        if self.cache.get(host_config.content).is_none() {
            host_config.content = self.history.content.unwrap_or(host_config.content);
        }
        let started = self.history.content.is_some();
        config.seat(
            members,
            |machine| self.participants.player(machine),
            started,
        )
    }
}

/// Forgets the host's wishes once an epoch has met them, or another machine is the host.
fn settle_pending(node: Res<EpochNode>, mut host: ResMut<HostState>) {
    let hosted = node.hosted();
    host.is_ending &= hosted.is_some() && node.has_started();
    host.pending
        .take_if(|pending| hosted.is_none_or(|epoch| *pending == epoch.config.host));
}

fn decide(mut node: ResMut<EpochNode>, transport: Res<Transport>, game: LocalGame) {
    let before = node.epoch().map(|epoch| epoch.id);
    let exchange = &mut *transport.lock();
    let members = node.epoch().into_iter().flat_map(Epoch::machines);
    let mut pings: Vec<_> = members
        .filter_map(|id| Some(exchange.mesh.quality(id)?.ping))
        .collect();
    pings.sort_unstable();
    node.set_ping(pings.get(pings.len().saturating_sub(1) / 2).copied());
    for (to, message) in node.poll(&game, &mut exchange.log) {
        exchange
            .mesh
            .send_unreliably(to, &NetMessage(Payload::Epoch(message)).encode());
    }
    if let Some(epoch) = node.epoch().filter(|epoch| Some(epoch.id) != before) {
        debug!(
            "decided on epoch {} of run {} from tick {}",
            epoch.id.number,
            epoch.run.number,
            epoch.first_tick()
        );
    }
}

/// Tells the mesh whom the epoch makes a member or bans, and who is a source of large messages.
fn steer_mesh(node: Res<EpochNode>, transport: Res<Transport>) {
    let (epoch, exchange) = (node.epoch(), &mut *transport.lock());
    exchange.unlinked = node.unlinked_members();
    let mesh = &mut exchange.mesh;
    mesh.set_members(
        epoch.into_iter().flat_map(Epoch::machines),
        &exchange.unlinked,
    );
    let desyncs = epoch.into_iter().flat_map(|epoch| {
        let parties = epoch.desyncs.iter().map(|it| [it.machine, epoch.source]);
        parties.flatten()
    });
    mesh.expect_bulk(desyncs.chain(node.source()).chain(node.coordinator()));
    for &machine in node.config().iter().flat_map(|it| &it.host.banned) {
        mesh.ban(machine);
    }
}

/// Clears away a match that the epochs have left behind.
fn return_to_lobby(world: &mut World, mut seen: Local<Option<EpochId>>) {
    let epoch = world.resource::<EpochNode>().epoch();
    let is_new = std::mem::replace(&mut *seen, epoch.map(|epoch| epoch.id)) != *seen;
    if is_new
        && epoch.is_some_and(|epoch| epoch.start.is_none())
        && world.contains_resource::<Content>()
    {
        end_match(world);
        world.insert_resource(TickHistory::default());
        world.insert_resource(Follower::default());
        world.insert_resource(StatsMeter::default());
        world.insert_resource(LocalSeats::default());
        world.resource_mut::<ContentCache>().in_use = None;
        world.resource_mut::<Participants>().own.ready = false;
    }
}

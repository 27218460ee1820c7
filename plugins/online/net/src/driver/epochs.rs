//! Gives the epoch protocol its turn, with the game on this machine as its input.

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::{Activity, Epoch, EpochGame, EpochId, HashLog, MachineId};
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
    session::{ActiveSession, stop_session},
    sync::{ContentCache, Follower, TickHistory},
    wire::{EpochConfig, NetMessage, Payload},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            renew.after(host::start_when_due).in_set(NetSet::Talk),
            (decide, steer_mesh).chain().in_set(NetSet::Decide),
            return_to_lobby.after(stop_session).in_set(NetSet::Stop),
        ),
    );
}

/// The game on this machine, as the protocol sees it.
#[derive(SystemParam)]
pub(crate) struct LocalGame<'w> {
    pub history: Res<'w, TickHistory>,
    pub active: Option<Res<'w, ActiveSession>>,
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
        self.history.is_over
    }

    fn slowest(&self) -> Option<MachineId> {
        self.active.as_ref()?.slowest()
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

/// Asks for a new epoch when its config would differ. In play, a guest's new name can wait.
fn renew(mut node: ResMut<EpochNode>, mut game: ParamSet<(LocalGame, ResMut<HostState>)>) {
    let Some(epoch) = node.hosted() else {
        game.p1().pending = None;
        return;
    };
    game.p1()
        .pending
        .take_if(|host_config| *host_config == epoch.config.host);
    let matters = game.p1().pending.is_some() || epoch.start.is_none();
    let members: Vec<_> = epoch.machines().collect();
    if matters
        && node.activity() == Activity::Play(epoch.id)
        && game
            .p0()
            .next_config(&epoch.config, &members)
            .is_some_and(|config| config != epoch.config)
    {
        node.renew();
    }
}

fn decide(mut node: ResMut<EpochNode>, mut transport: ResMut<Transport>, game: LocalGame) {
    let before = node.epoch().map(|epoch| epoch.id);
    for (to, message) in node.poll(&game) {
        transport.send_unreliably(to, &NetMessage(Payload::Epoch(message)).encode());
    }
    if let Some(epoch) = node.epoch().filter(|epoch| Some(epoch.id) != before) {
        debug!(
            "decided on epoch {} from {:?}",
            epoch.id.number, epoch.start
        );
    }
}

/// Tells the mesh whom the epoch makes a member or bans, and who is a source of large messages.
fn steer_mesh(node: Res<EpochNode>, mut transport: ResMut<Transport>) {
    let epoch = node.epoch();
    transport.set_members(epoch.into_iter().flat_map(Epoch::machines));
    let desyncs = epoch.into_iter().flat_map(|epoch| {
        let parties = epoch.desyncs.iter().map(|it| [it.machine, epoch.source]);
        parties.flatten()
    });
    transport.expect_bulk(desyncs.chain(node.source()).chain(node.coordinator()));
    for &machine in node.config().iter().flat_map(|it| &it.host.banned) {
        transport.ban(machine);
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

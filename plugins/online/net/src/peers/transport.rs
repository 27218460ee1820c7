//! The mesh as a resource, with an account of the traffic with each peer.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{Epoch, MachineId};
use ochre_mesh::{Invite, Mesh, MeshError, Quality, RateLimit};

use super::exchange::SharedExchange;
use crate::{
    api::NetError,
    wire::{
        ChatMessage, ContentMessage, DesyncDump, EpochConfig, FeedMessage, LobbyMessage,
        NetMessage, Payload,
    },
};

/// A slower relay than this would be felt, so a direct link is given some time to open.
const SLOW_RELAY: Duration = Duration::from_millis(300);
const LINKING: Duration = Duration::from_secs(10);
/// A machine that is there at all answers through a relay within this time.
const SEARCH: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Received<LobbyMessage>>()
        .add_message::<Received<ChatMessage>>()
        .add_message::<Received<ContentMessage>>()
        .add_message::<Received<FeedMessage>>()
        .add_message::<Received<DesyncDump>>()
        .add_message::<RoomFailed>()
        .add_message::<ConnectionFailed>();
}

/// A message, and who it is from.
#[derive(Message)]
pub(crate) struct Received<T>(pub MachineId, pub T);

/// The mesh could not dial this room, or listen in it.
#[derive(Message)]
pub(crate) struct RoomFailed(pub Invite, pub MeshError);

/// Ends online play.
#[derive(Message)]
pub(crate) struct ConnectionFailed(pub NetError);

#[derive(Resource, Deref)]
pub(crate) struct Transport {
    #[deref]
    exchange: SharedExchange,
    me: MachineId,
    /// When this frame's packets were taken in. Every deadline is measured by it.
    pub now: Instant,
    pub opened: Instant,
    by_peer: BTreeMap<MachineId, PeerTraffic>,
}

/// The traffic with one peer.
pub(crate) struct PeerTraffic {
    pub since: Instant,
    /// The newest tick that it has said it confirmed, and when.
    pub confirmed: Option<(Tick, Instant)>,
    /// When part of a long message last came from it.
    pub streaming: Option<Instant>,
    /// How often it may be sent a snapshot or content.
    pub downloads: RateLimit,
    messages: RateLimit,

    pub beacon_due: Instant,
}

impl Transport {
    pub fn new(mesh: Mesh) -> Self {
        let now = Instant::now();
        let by_peer = BTreeMap::new();
        Self {
            me: mesh.id(),
            exchange: SharedExchange::start(mesh, now),
            now,
            opened: now,
            by_peer,
        }
    }

    pub fn id(&self) -> MachineId {
        self.me
    }

    pub fn peers(&self) -> Vec<MachineId> {
        self.lock().mesh.peers().collect()
    }

    pub fn is_direct(&self, machine: MachineId) -> bool {
        self.lock().mesh.is_direct(machine)
    }

    pub fn quality(&self, machine: MachineId) -> Option<Quality> {
        self.lock().mesh.quality(machine)
    }

    pub fn send(&self, to: MachineId, payload: Payload) {
        let bytes = NetMessage(payload).encode();
        self.lock().mesh.send(to, &bytes);
    }

    pub fn send_unreliably(&self, to: MachineId, payload: Payload) {
        let bytes = NetMessage(payload).encode();
        self.lock().mesh.send_unreliably(to, &bytes);
    }

    pub fn peer(&mut self, machine: MachineId) -> &mut PeerTraffic {
        let now = self.now;
        self.by_peer.entry(machine).or_insert(PeerTraffic {
            since: now,
            confirmed: None,
            streaming: None,
            downloads: RateLimit::new(6, Duration::from_secs(2)),
            messages: RateLimit::new(200, Duration::from_millis(20)),

            beacon_due: now,
        })
    }

    pub fn traffic_by_peer(&self) -> impl Iterator<Item = (MachineId, &PeerTraffic)> {
        self.by_peer.iter().map(|(&id, peer)| (id, peer))
    }

    /// Whether the route to `machine` is fit for play, or as good as it will get.
    pub fn has_route(&self, machine: MachineId) -> bool {
        let waited = |peer: &PeerTraffic| self.now - peer.since > LINKING;
        let usable = |quality: Quality| {
            !quality.relayed
                || quality.ping < SLOW_RELAY
                || self.by_peer.get(&machine).is_some_and(waited)
        };
        self.quality(machine).is_some_and(usable)
    }

    /// Whether `machine` has been looked for, and has not answered by any route.
    pub fn is_unreachable(&self, machine: MachineId) -> bool {
        let waited = |peer: &PeerTraffic| self.now - peer.since > SEARCH;
        self.quality(machine).is_none() && self.by_peer.get(&machine).is_some_and(waited)
    }

    /// The members that this machine keeps a link to, or a route.
    pub fn neighbours(&self, epoch: &Epoch<EpochConfig>) -> Vec<MachineId> {
        let unlinked = &self.lock().unlinked;
        epoch
            .machines()
            .filter(|id| *id != self.me && !unlinked.contains(id))
            .collect()
    }

    /// Whether a request to `machine` has gone for `patience` without a sign of its answer.
    pub fn is_overdue(&self, machine: MachineId, asked: Instant, patience: Duration) -> bool {
        let streaming = self.by_peer.get(&machine).and_then(|it| it.streaming);
        self.now - streaming.map_or(asked, |at| at.max(asked)) > patience
    }

    /// Drops the accounts of machines that the mesh no longer knows.
    pub fn prune(&mut self) {
        let peers = self.peers();
        self.by_peer.retain(|id, _| peers.contains(id));
    }

    /// Reads a message, unless it is malformed or over the sender's limit.
    pub fn decode(&mut self, from: MachineId, bytes: &[u8]) -> Option<Payload> {
        let now = self.now;
        let affordable = self.peer(from).messages.spend(1, now);
        let asked_for = self.lock().mesh.expects_bulk(from);
        let message = affordable.then(|| NetMessage::decode(bytes, asked_for));
        Some(message??.0)
    }
}

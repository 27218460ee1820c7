//! The links to all other machines.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    time::{Duration, Instant},
};

use ochre_epochs::MachineId;

use crate::{
    BuildInfo, IceServers, Identity, Invite, MeshError, Quality, RoomKey,
    bulk::Bulk,
    handshake::Handshake,
    ice::ChosenServers,
    link::{Link, LinkState},
    peer::Peer,
    rendezvous::{RoomConnection, RoomRole},
};

/// The most machines that are known at once, linked or relayed.
pub(crate) const MAX_PEERS: usize = 48;
/// A machine that has not answered for this long is forgotten.
const FORGET_AFTER: Duration = Duration::from_secs(20);
/// How long a dropped link stays open, to deliver what was sent on it.
const LINGER: Duration = Duration::from_secs(2);

/// Something that happened in the mesh.
#[derive(Debug)]
pub enum MeshEvent {
    /// A link to this machine has opened.
    Linked(MachineId),
    /// An unreliable, unordered datagram.
    Datagram(MachineId, Vec<u8>),
    /// A message. They arrive in order, and are lost only when a link or route changes.
    Message(MachineId, Vec<u8>),
    /// Part of a long message, or of a download.
    Progress(MachineId),
    /// All that [`Mesh::download`] was asked for.
    Downloaded(MachineId, Vec<u8>),
    /// Something is wrong that may not matter.
    Warning(MeshError),
    /// A machine flooded this one, or kept sending nonsense, and is banned here.
    Expelled(MachineId),
    /// Dialling a room, or listening in one, has failed.
    Failed(Invite, MeshError),
}

/// This machine's end of every link in a match.
pub struct Mesh {
    pub(crate) identity: Identity,
    pub(crate) me: MachineId,
    pub(crate) build: BuildInfo,
    pub(crate) ice: ChosenServers,
    has_warned: bool,
    /// The servers whose relays the match uses.
    pub(crate) relays: Vec<Invite>,
    /// The latest code, and its key.
    pub(crate) key: Option<(String, RoomKey)>,
    /// The machine that was last dialled, and the address that led to it.
    pub(crate) dialled: Option<(MachineId, Invite)>,
    pub(crate) bulk: Bulk,
    pub(crate) now: Instant,
    pub(crate) peers: BTreeMap<MachineId, Peer>,
    pub(crate) members: Vec<MachineId>,
    /// The members that a link is kept to.
    neighbours: Vec<MachineId>,
    pub(crate) banned: BTreeSet<MachineId>,
    pub(crate) bulk_from: Vec<MachineId>,
    pub(crate) rooms: BTreeMap<RoomRole, RoomConnection>,
    pub(crate) handshakes: Vec<Handshake>,
    pub(crate) events: Vec<MeshEvent>,
    pub(crate) sent_bytes: u64,
    pub(crate) received_bytes: u64,
    closing: Vec<(Link, Instant)>,
}

impl Mesh {
    /// A mesh without links. It links only to machines of the same `build`, and contacts no
    /// STUN or TURN server but those in `ice` and the match's own.
    pub fn new(identity: Identity, build: BuildInfo, ice: IceServers) -> Result<Self, MeshError> {
        Ok(Self {
            me: identity.id(),
            identity,
            build,
            ice: ChosenServers::new(ice)?,
            has_warned: false,
            relays: Vec::new(),
            key: None,
            dialled: None,
            bulk: Bulk::default(),
            now: Instant::now(),
            peers: BTreeMap::new(),
            members: Vec::new(),
            neighbours: Vec::new(),
            banned: BTreeSet::new(),
            bulk_from: Vec::new(),
            rooms: BTreeMap::new(),
            handshakes: Vec::new(),
            events: Vec::new(),
            sent_bytes: 0,
            received_bytes: 0,
            closing: Vec::new(),
        })
    }

    /// This machine's identity.
    pub fn id(&self) -> MachineId {
        self.me
    }

    /// Takes in whatever has arrived, and keeps the links up.
    pub fn poll(&mut self, now: Instant) -> Vec<MeshEvent> {
        self.now = now;
        self.poll_rooms();
        self.poll_handshakes();
        self.poll_bulk();
        if let Some(refusal) = self.ice.refusal.get()
            && !mem::replace(&mut self.has_warned, true)
        {
            self.events.push(MeshEvent::Warning(refusal.clone()));
        }
        for id in self.peers().collect::<Vec<_>>() {
            let link = self.peers.get_mut(&id).and_then(|peer| peer.link.as_mut());
            for (channel, bytes) in link.map(Link::receive).unwrap_or_default() {
                self.receive(id, channel, &bytes);
            }
        }
        self.peers.retain(|_, peer| {
            peer.link.take_if(|link| link.state() == LinkState::Closed);
            now - peer.answered < FORGET_AFTER
        });
        self.closing.retain_mut(|(link, since)| {
            link.receive();
            now - *since < LINGER
        });
        for id in self.neighbours.clone() {
            self.keep_linked(id);
        }
        mem::take(&mut self.events)
    }

    /// Names the machines that are trusted to relay. A link is kept to each that is not `unlinked`.
    pub fn set_members(
        &mut self,
        members: impl IntoIterator<Item = MachineId>,
        unlinked: &[MachineId],
    ) {
        self.members = members.into_iter().filter(|&id| id != self.me).collect();
        self.neighbours.clone_from(&self.members);
        self.neighbours.retain(|id| !unlinked.contains(id));
    }

    /// Has new links use the relay of `host`, or of its server: at the address that has already
    /// led to it, or else at those of `invite`.
    pub fn use_relay(&mut self, host: MachineId, invite: &Invite) {
        self.relays = match &self.dialled {
            Some((machine, route)) if *machine == host => vec![route.clone()],
            _ => invite.routes().collect(),
        };
        self.key_of(invite);
    }

    pub(crate) fn key_of(&mut self, invite: &Invite) -> RoomKey {
        self.key.take_if(|(code, _)| code != invite.code());
        let (_, key) = self
            .key
            .get_or_insert_with(|| (invite.code().into(), RoomKey::new(invite.code())));
        key.clone()
    }

    /// Names the machines that may send messages of up to [`crate::MAX_BULK`] bytes.
    pub fn expect_bulk(&mut self, from: impl IntoIterator<Item = MachineId>) {
        self.bulk_from = from.into_iter().collect();
    }

    /// Whether `machine` is one of those.
    pub fn expects_bulk(&self, machine: MachineId) -> bool {
        self.bulk_from.contains(&machine)
    }

    /// Every machine that is linked, relayed or being looked for.
    pub fn peers(&self) -> impl Iterator<Item = MachineId> {
        self.peers.keys().copied()
    }

    /// Whether the link to `machine` works both ways.
    pub fn is_direct(&self, machine: MachineId) -> bool {
        let peer = self.peers.get(&machine);
        peer.is_some_and(|peer| peer.is_direct(self.now))
    }

    /// How well `machine` is reached, once that is known.
    pub fn quality(&self, machine: MachineId) -> Option<Quality> {
        self.peers.get(&machine)?.quality(self.now)
    }

    /// The bytes sent and received so far, with the headers and acknowledgements of all layers
    /// down to IP. matchbox does not count those, so they are reckoned from the packets.
    pub fn traffic(&self) -> (u64, u64) {
        (self.sent_bytes, self.received_bytes)
    }

    /// Drops the link to `machine`, after what was sent on it has had time to arrive.
    pub fn disconnect(&mut self, machine: MachineId) {
        let link = self.peers.remove(&machine).and_then(|peer| peer.link);
        self.closing.extend(link.map(|link| (link, self.now)));
    }

    /// Disconnects `machine`, and never hears it again.
    pub fn ban(&mut self, machine: MachineId) {
        self.banned.insert(machine);
        self.disconnect(machine);
    }

    /// Notes that `machine` sent nonsense. A few times are forgiven.
    pub fn penalise(&mut self, machine: MachineId) {
        let peer = self.peers.get_mut(&machine);
        if peer.is_some_and(|peer| !peer.violations.spend(1, self.now)) {
            self.expel(machine);
        }
    }

    pub(crate) fn expel(&mut self, machine: MachineId) {
        // At once, so that no more of a flood piles up unread.
        self.peers.remove(&machine);
        self.ban(machine);
        self.events.push(MeshEvent::Expelled(machine));
    }

    /// The entry for `machine`, made if it is welcome and there is room.
    pub(crate) fn admit(&mut self, machine: MachineId) -> Option<&mut Peer> {
        let room = self.peers.len() < MAX_PEERS
            || self.peers.contains_key(&machine)
            || self.members.contains(&machine);
        (room && machine != self.me && !self.banned.contains(&machine)).then(|| {
            self.peers
                .entry(machine)
                .or_insert_with(|| Peer::new(self.now))
        })
    }
}

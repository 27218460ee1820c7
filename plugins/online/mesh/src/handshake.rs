//! Sets up links. A handshake is one attempt: an offer, an answer and their candidates.
//!
//! Each packet that is lost in a handshake costs it a second or more. So a slow one is raced by
//! another. The offering end keeps whichever opens first, and the answering end whichever is then
//! spoken on.

use std::{
    mem,
    time::{Duration, Instant},
};

use bevy_matchbox::matchbox_socket::{PeerId, PeerSignal};
use ochre_epochs::MachineId;

use crate::{
    BuildInfo, Mesh, MeshError, MeshEvent,
    link::{Channel, Link, LinkEnd, LinkState},
    packet::{HandshakeId, HandshakeSignal, LinkUse, PacketHeader},
    peer::Peer,
    rendezvous::RoomRole,
};

const DEADLINE: Duration = Duration::from_secs(12);
/// How long after the one before each rival starts. A player waits for a dial, so it is keener.
const DIAL_RIVALS: &[Duration] = &[Duration::from_millis(900), Duration::from_millis(2200)];
const MESH_RIVALS: &[Duration] = &[Duration::from_millis(3500)];
/// A link silent for this long is replaced. WebRTC's own retries back off to a minute.
const STALE: Duration = Duration::from_secs(3);
/// A key whose holder has answered or made an offer this lately is in use.
const IN_USE: Duration = Duration::from_millis(1500);
const MAX_HANDSHAKES: usize = 160;
const MAX_RIVALS: usize = 3;

/// The way that a handshake's signals take.
#[derive(Clone, PartialEq)]
pub(crate) enum SignalPath {
    Room(RoomRole, PeerId),
    Mesh(MachineId),
}

pub(crate) struct Handshake {
    id: HandshakeId,
    with: MachineId,
    purpose: LinkUse,
    path: SignalPath,
    link: Link,
    since: Instant,
    /// The waits before the rivals that have yet to start.
    rivals: &'static [Duration],
}

impl Handshake {
    fn is_main_with(&self, machine: MachineId) -> bool {
        self.with == machine && self.purpose == LinkUse::Main
    }
}

impl Mesh {
    /// Offers a member a link if its own is missing or stale, once a relay can carry the signals.
    pub(crate) fn keep_linked(&mut self, member: MachineId) {
        let now = self.now;
        let peer = self.admit(member);
        if peer.is_some_and(|peer| peer.working_relay(now).is_some()) {
            self.offer_if_needed(member, SignalPath::Mesh(member), MESH_RIVALS);
        }
    }

    pub(crate) fn has_handshake_through(&self, role: &RoomRole) -> bool {
        let mut paths = self.handshakes.iter().map(|it| &it.path);
        paths.any(|path| matches!(path, SignalPath::Room(it, _) if it == role))
    }

    /// How many lanes to `machine` are being opened.
    pub(crate) fn lanes_under_way(&self, machine: MachineId) -> usize {
        self.handshakes
            .iter()
            .filter(|it| it.with == machine && it.purpose == LinkUse::Lane)
            .count()
    }

    pub(crate) fn poll_handshakes(&mut self) {
        let (mut linked, mut failed) = (Vec::new(), Vec::new());
        for mut handshake in mem::take(&mut self.handshakes) {
            self.pass_on_signals(&mut handshake);
            let age = self.now - handshake.since;
            let is_offering = handshake.link.end == LinkEnd::Offering;
            match handshake.link.state() {
                _ if linked.iter().any(|&it| handshake.is_main_with(it)) => {}
                LinkState::Open if handshake.purpose == LinkUse::Lane => {
                    self.add_lane(handshake.with, handshake.link)
                }
                LinkState::Open if is_offering || handshake.link.is_spoken_on() => {
                    linked.push(handshake.with);
                    self.connect(handshake);
                }
                LinkState::Open | LinkState::Connecting if age < DEADLINE => {
                    if let [wait, later @ ..] = handshake.rivals
                        && age > *wait
                    {
                        handshake.rivals = &[];
                        self.offer(handshake.with, LinkUse::Main, handshake.path.clone(), later);
                    }
                    self.handshakes.push(handshake);
                }
                _ => failed.push(handshake.path),
            }
        }
        self.handshakes
            .retain(|handshake| !linked.iter().any(|&it| handshake.is_main_with(it)));
        for path in failed {
            if self.handshakes.iter().all(|it| it.path != path) {
                self.give_up(
                    &path,
                    self.ice
                        .refusal
                        .get()
                        .cloned()
                        .unwrap_or(MeshError::NoRoute),
                );
            }
        }
    }

    pub(crate) fn receive_signal(&mut self, path: SignalPath, signal: HandshakeSignal) {
        match signal {
            HandshakeSignal::Here {
                id,
                version,
                manifest,
            } => match self.build.check_host(&BuildInfo { version, manifest }) {
                Err(error) => self.give_up(&path, error),
                Ok(()) if id == self.me && !self.listens_anywhere() => {
                    self.give_up(&path, MeshError::KeyInUse)
                }
                Ok(()) => self.offer_if_needed(id, path, DIAL_RIVALS),
            },
            HandshakeSignal::Offer(id, purpose, offer) => {
                if let Some((offerer, sdp)) = offer.verify() {
                    self.answer(id, offerer, purpose, path, sdp);
                }
            }
            HandshakeSignal::Answer(id, answer) => {
                if let Some(handshake) = self.find(id, &path)
                    && let Some((_, sdp)) = answer.verify().filter(|(by, _)| *by == handshake.with)
                {
                    handshake.link.signal(PeerSignal::Answer(sdp));
                }
            }
            HandshakeSignal::Candidate(id, json) => {
                if let Some(handshake) = self.find(id, &path) {
                    handshake.link.signal(PeerSignal::IceCandidate(json));
                }
            }
            HandshakeSignal::Banned(id) => self.take_refusal(id, &path, MeshError::Banned),
            HandshakeSignal::Full(id) => self.take_refusal(id, &path, MeshError::Full),
            HandshakeSignal::KeyInUse(id) => self.take_refusal(id, &path, MeshError::KeyInUse),
            HandshakeSignal::Sealed(_) => {}
        }
    }

    pub(crate) fn offer(
        &mut self,
        with: MachineId,
        purpose: LinkUse,
        path: SignalPath,
        rivals: &'static [Duration],
    ) {
        if !self.banned.contains(&with) && self.handshakes.len() < MAX_HANDSHAKES {
            let (id, link) = (
                HandshakeId(crate::random()),
                self.new_link(LinkEnd::Offering, &path),
            );
            self.handshakes.push(Handshake {
                id,
                with,
                purpose,
                path,
                link,
                since: self.now,
                rivals,
            });
        }
    }

    fn offer_if_needed(&mut self, with: MachineId, path: SignalPath, rivals: &'static [Duration]) {
        let needless = with == self.me
            || self
                .peers
                .get(&with)
                .is_some_and(|peer| peer.is_heard_within(STALE, self.now))
            || self
                .handshakes
                .iter()
                .any(|handshake| handshake.is_main_with(with));
        if !needless {
            self.offer(with, LinkUse::Main, path, rivals);
        }
    }

    fn answer(
        &mut self,
        id: HandshakeId,
        offerer: MachineId,
        purpose: LinkUse,
        path: SignalPath,
        sdp: String,
    ) {
        if self.banned.contains(&offerer) {
            return self.send_signal(&path, HandshakeSignal::Banned(id));
        }
        if matches!(path, SignalPath::Room(..)) && self.is_in_use(offerer, &path) {
            return self.send_signal(&path, HandshakeSignal::KeyInUse(id));
        }
        let is_welcome = purpose == LinkUse::Main || self.may_open_lane(offerer);
        if !is_welcome || self.handshakes.len() >= MAX_HANDSHAKES || self.admit(offerer).is_none() {
            return self.send_signal(&path, HandshakeSignal::Full(id));
        }
        if purpose == LinkUse::Main {
            // When two machines make each other offers at once, both keep that of the lower identity.
            let crossed =
                |it: &Handshake| it.is_main_with(offerer) && it.link.end == LinkEnd::Offering;
            if self.me < offerer && self.handshakes.iter().any(crossed) {
                return;
            }
            self.handshakes
                .retain(|it| !crossed(it) && (!it.is_main_with(offerer) || it.path == path));
            let rivals = || {
                self.handshakes
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.is_main_with(offerer))
            };
            if let Some((oldest, _)) = rivals().next().take_if(|_| rivals().count() >= MAX_RIVALS) {
                self.handshakes.remove(oldest);
            }
        }
        let mut link = self.new_link(LinkEnd::Answering, &path);
        link.signal(PeerSignal::Offer(sdp));
        self.handshakes.push(Handshake {
            id,
            with: offerer,
            purpose,
            path,
            link,
            since: self.now,
            rivals: &[],
        });
    }

    /// A link that uses the relay of the server that it is dialled on, or else the match's.
    fn new_link(&self, end: LinkEnd, path: &SignalPath) -> Link {
        let servers = match path {
            SignalPath::Room(role @ RoomRole::Dial(invite), _) => self.ice.with_relays(
                std::slice::from_ref(invite),
                self.rooms.get(role).map(|it| &it.key),
            ),
            _ => self
                .ice
                .with_relays(&self.relays, self.key.as_ref().map(|(_, key)| key)),
        };
        Link::new(end, &servers)
    }

    fn connect(
        &mut self,
        Handshake {
            with,
            path,
            mut link,
            ..
        }: Handshake,
    ) {
        let now = self.now;
        if let SignalPath::Room(RoomRole::Dial(route), _) = path {
            self.dialled = Some((with, route));
        }
        link.send(Channel::Unreliable, PacketHeader::Opened.with(&[]));
        if let Some(peer) = self.admit(with) {
            peer.connect(link, now);
            self.events.push(MeshEvent::Linked(with));
        }
    }

    fn pass_on_signals(&mut self, handshake: &mut Handshake) {
        let (id, purpose) = (handshake.id, handshake.purpose);
        for signal in handshake.link.signals() {
            let signal = match signal {
                PeerSignal::Offer(sdp) => {
                    HandshakeSignal::Offer(id, purpose, self.identity.sign(sdp))
                }
                PeerSignal::Answer(sdp) => HandshakeSignal::Answer(id, self.identity.sign(sdp)),
                PeerSignal::IceCandidate(json) => HandshakeSignal::Candidate(id, json),
            };
            self.send_signal(&handshake.path, signal);
        }
    }

    /// Whether a machine other than the one at the end of `path` has this key.
    fn is_in_use(&self, key: MachineId, path: &SignalPath) -> bool {
        let is_answering = |peer: &Peer| {
            self.now - peer.answered < IN_USE
                && (peer.link.is_some() || peer.quality(self.now).is_some())
        };
        let is_offering = |it: &Handshake| {
            it.is_main_with(key)
                && it.link.end == LinkEnd::Answering
                && it.path != *path
                && self.now - it.since < IN_USE
        };
        self.peers.get(&key).is_some_and(is_answering) || self.handshakes.iter().any(is_offering)
    }

    fn find(&mut self, id: HandshakeId, path: &SignalPath) -> Option<&mut Handshake> {
        let mut handshakes = self.handshakes.iter_mut();
        handshakes.find(|handshake| handshake.id == id && handshake.path == *path)
    }

    /// Ends a handshake that the other end has turned down, and its dial if that has no other.
    fn take_refusal(&mut self, id: HandshakeId, path: &SignalPath, error: MeshError) {
        if matches!(path, SignalPath::Room(..)) && self.find(id, path).is_some() {
            self.handshakes.retain(|it| it.id != id);
            if self.handshakes.iter().all(|it| it.path != *path) {
                self.give_up(path, error);
            }
        }
    }

    /// Fails the dial that `path` belongs to. Other handshakes are simply tried again.
    fn give_up(&mut self, path: &SignalPath, error: MeshError) {
        if let SignalPath::Room(role @ RoomRole::Dial(_), _) = path {
            self.handshakes.retain(|handshake| handshake.path != *path);
            self.fail(role, error);
        }
    }

    fn send_signal(&mut self, path: &SignalPath, signal: HandshakeSignal) {
        match path {
            SignalPath::Mesh(to) => {
                self.send_reliably(*to, [PacketHeader::Handshake(signal).with(&[])])
            }
            SignalPath::Room(role, to) => {
                if let Some(connection) = self.rooms.get_mut(role) {
                    connection.send_sealed(*to, &signal);
                }
            }
        }
    }
}

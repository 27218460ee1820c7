//! Sets up links. A handshake is one attempt: an offer, an answer and their candidates.

use std::{
    mem,
    time::{Duration, Instant},
};

use bevy_matchbox::matchbox_socket::{PeerId, PeerSignal};
use ochre_epochs::MachineId;

use crate::{
    BuildInfo, Mesh, MeshError, MeshEvent,
    link::{Link, LinkEnd, LinkState},
    packet::{HandshakeId, HandshakeSignal, PacketHeader},
    peer::Peer,
    rendezvous::RoomRole,
};

/// How long a handshake may take. Each packet lost in one costs a second or more.
const DEADLINE: Duration = Duration::from_secs(15);
/// A link silent for this long is replaced. WebRTC's own retries back off to a minute.
const STALE: Duration = Duration::from_secs(3);
/// A key whose holder has answered or made an offer this lately is in use.
const IN_USE: Duration = Duration::from_millis(1500);
const MAX_HANDSHAKES: usize = 32;

/// The way that a handshake's signals take.
#[derive(Clone, PartialEq)]
pub(crate) enum SignalPath {
    Room(RoomRole, PeerId),
    Mesh(MachineId),
}

pub(crate) struct Handshake {
    id: HandshakeId,
    with: MachineId,
    path: SignalPath,
    link: Link,
    since: Instant,
}

impl Mesh {
    /// Offers a member a link if its own is missing or stale, once a relay can carry the signals.
    pub(crate) fn keep_linked(&mut self, member: MachineId) {
        let now = self.now;
        let peer = self.admit(member);
        if peer.is_some_and(|peer| peer.working_relay(now).is_some()) {
            self.offer(member, SignalPath::Mesh(member));
        }
    }

    pub(crate) fn has_handshake_through(&self, role: &RoomRole) -> bool {
        let mut paths = self.handshakes.iter().map(|it| &it.path);
        paths.any(|path| matches!(path, SignalPath::Room(it, _) if it == role))
    }

    pub(crate) fn poll_handshakes(&mut self) {
        let now = self.now;
        for mut handshake in mem::take(&mut self.handshakes) {
            for signal in handshake.link.signals() {
                let signal = match signal {
                    PeerSignal::Offer(sdp) => {
                        HandshakeSignal::Offer(handshake.id, self.identity.sign(sdp))
                    }
                    PeerSignal::Answer(sdp) => {
                        HandshakeSignal::Answer(handshake.id, self.identity.sign(sdp))
                    }
                    PeerSignal::IceCandidate(json) => {
                        HandshakeSignal::Candidate(handshake.id, json)
                    }
                };
                self.send_signal(&handshake.path, signal);
            }
            match handshake.link.state() {
                LinkState::Open => {
                    if let Some(peer) = self.admit(handshake.with) {
                        peer.connect(handshake.link, now);
                        self.events.push(MeshEvent::Linked(handshake.with));
                    }
                }
                LinkState::Connecting if now - handshake.since < DEADLINE => {
                    self.handshakes.push(handshake)
                }
                _ => self.give_up(&handshake.path, MeshError::NoRoute),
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
                Ok(()) => self.offer(id, path),
            },
            HandshakeSignal::Offer(id, offer) => {
                if let Some((offerer, sdp)) = offer.verify() {
                    self.answer(id, offerer, path, sdp);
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
            HandshakeSignal::Banned(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::Banned);
            }
            HandshakeSignal::Full(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::Full);
            }
            HandshakeSignal::KeyInUse(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::KeyInUse)
            }
            HandshakeSignal::Banned(_)
            | HandshakeSignal::Full(_)
            | HandshakeSignal::KeyInUse(_) => {}
        }
    }

    fn offer(&mut self, with: MachineId, path: SignalPath) {
        let peer = self.peers.get(&with);
        let needless = with == self.me
            || peer.is_some_and(|peer| peer.is_heard_within(STALE, self.now))
            || self
                .handshakes
                .iter()
                .any(|handshake| handshake.with == with);
        if !needless && !self.banned.contains(&with) && self.handshakes.len() < MAX_HANDSHAKES {
            self.handshakes.push(Handshake {
                id: HandshakeId(crate::random()),
                with,
                path,
                link: Link::new(LinkEnd::Offering, &self.ice),
                since: self.now,
            });
        }
    }

    fn answer(&mut self, id: HandshakeId, offerer: MachineId, path: SignalPath, sdp: String) {
        if self.banned.contains(&offerer) {
            return self.send_signal(&path, HandshakeSignal::Banned(id));
        }
        if matches!(path, SignalPath::Room(..)) && self.is_in_use(offerer) {
            return self.send_signal(&path, HandshakeSignal::KeyInUse(id));
        }
        if self.handshakes.len() >= MAX_HANDSHAKES || self.admit(offerer).is_none() {
            return self.send_signal(&path, HandshakeSignal::Full(id));
        }
        // When two machines make each other offers at once, both keep that of the lower identity.
        let crossed = |handshake: &Handshake| {
            handshake.with == offerer && handshake.link.end == LinkEnd::Offering
        };
        if self.me < offerer && self.handshakes.iter().any(crossed) {
            return;
        }
        self.handshakes
            .retain(|handshake| handshake.with != offerer);
        let mut link = Link::new(LinkEnd::Answering, &self.ice);
        link.signal(PeerSignal::Offer(sdp));
        self.handshakes.push(Handshake {
            id,
            with: offerer,
            path,
            link,
            since: self.now,
        });
    }

    fn is_in_use(&self, key: MachineId) -> bool {
        let is_answering = |peer: &Peer| {
            self.now - peer.answered < IN_USE
                && (peer.link.is_some() || peer.quality(self.now).is_some())
        };
        let is_offering = |handshake: &Handshake| {
            handshake.with == key
                && handshake.link.end == LinkEnd::Answering
                && self.now - handshake.since < IN_USE
        };
        self.peers.get(&key).is_some_and(is_answering) || self.handshakes.iter().any(is_offering)
    }

    fn find(&mut self, id: HandshakeId, path: &SignalPath) -> Option<&mut Handshake> {
        let mut handshakes = self.handshakes.iter_mut();
        handshakes.find(|handshake| handshake.id == id && handshake.path == *path)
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
                let connection = self.rooms.get_mut(role);
                if let Some(room) = connection.and_then(|connection| connection.room.as_mut()) {
                    room.send(*to, signal);
                }
            }
        }
    }
}

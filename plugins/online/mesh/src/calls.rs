//! Sets up links. A call is one attempt: an offer, an answer and their candidates.

use std::{
    mem,
    time::{Duration, Instant},
};

use bevy_matchbox::matchbox_socket::{PeerId, PeerSignal};
use ochre_epochs::MachineId;

use crate::{
    Event, Mesh, MeshError,
    link::{End, Link, LinkState},
    packet::{CallId, Header, Signal},
    peer::Peer,
    visits::Errand,
};

/// How long a call may take. Each packet lost in a WebRTC handshake costs a second or more.
const DEADLINE: Duration = Duration::from_secs(15);
/// A link silent for this long is replaced. WebRTC's own retries back off to a minute.
const STALE: Duration = Duration::from_secs(3);
/// A key whose holder has answered or called this lately is in use.
const IN_USE: Duration = Duration::from_millis(1500);
const MAX_CALLS: usize = 32;

/// The way that a call's signals take.
#[derive(Clone, PartialEq)]
pub(crate) enum Path {
    Room(Errand, PeerId),
    Mesh(MachineId),
}

pub(crate) struct Call {
    id: CallId,
    with: MachineId,
    path: Path,
    link: Link,
    since: Instant,
}

impl Mesh {
    /// Calls a member whose link is missing or stale, once a relay can take it the signals.
    pub(crate) fn want(&mut self, member: MachineId) {
        let now = self.now;
        let peer = self.admit(member);
        if peer.is_some_and(|peer| peer.working_relay(now).is_some()) {
            self.call(member, Path::Mesh(member));
        }
    }

    pub(crate) fn is_calling_through(&self, errand: &Errand) -> bool {
        let through = |call: &Call| matches!(&call.path, Path::Room(it, _) if it == errand);
        self.calls.iter().any(through)
    }

    pub(crate) fn poll_calls(&mut self) {
        let now = self.now;
        for mut call in mem::take(&mut self.calls) {
            for signal in call.link.signals() {
                let signal = match signal {
                    PeerSignal::Offer(sdp) => Signal::Offer(call.id, self.identity.sign(sdp)),
                    PeerSignal::Answer(sdp) => Signal::Answer(call.id, self.identity.sign(sdp)),
                    PeerSignal::IceCandidate(json) => Signal::Candidate(call.id, json),
                };
                self.send_signal(&call.path, signal);
            }
            match call.link.state() {
                LinkState::Open => {
                    if let Some(peer) = self.admit(call.with) {
                        peer.connect(call.link, now);
                        self.events.push(Event::Linked(call.with));
                    }
                }
                LinkState::Connecting if now - call.since < DEADLINE => self.calls.push(call),
                _ => self.give_up(&call.path, MeshError::NoRoute),
            }
        }
    }

    pub(crate) fn receive_signal(&mut self, path: Path, signal: Signal) {
        match signal {
            Signal::Here { version, .. } if version != self.version => {
                let theirs = version
                    .chars()
                    .filter(|c| !c.is_control())
                    .take(64)
                    .collect();
                let ours = self.version.clone();
                self.give_up(&path, MeshError::OtherVersion { theirs, ours });
            }
            Signal::Here { id, .. } if id == self.me && !self.keeps_a_room() => {
                self.give_up(&path, MeshError::KeyInUse)
            }
            Signal::Here { id, .. } => self.call(id, path),
            Signal::Offer(id, offer) => {
                if let Some((caller, sdp)) = offer.verify() {
                    self.answer(id, caller, path, sdp);
                }
            }
            Signal::Answer(id, answer) => {
                if let Some(call) = self.find(id, &path)
                    && let Some((_, sdp)) = answer.verify().filter(|(by, _)| *by == call.with)
                {
                    call.link.signal(PeerSignal::Answer(sdp));
                }
            }
            Signal::Candidate(id, json) => {
                if let Some(call) = self.find(id, &path) {
                    call.link.signal(PeerSignal::IceCandidate(json));
                }
            }
            Signal::Barred(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::Barred);
            }
            Signal::Crowded(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::Crowded);
            }
            Signal::KeyInUse(id) if self.find(id, &path).is_some() => {
                self.give_up(&path, MeshError::KeyInUse)
            }
            Signal::Barred(_) | Signal::Crowded(_) | Signal::KeyInUse(_) => {}
        }
    }

    fn call(&mut self, with: MachineId, path: Path) {
        let peer = self.peers.get(&with);
        let needless = with == self.me
            || peer.is_some_and(|peer| peer.is_heard_within(STALE, self.now))
            || self.calls.iter().any(|call| call.with == with);
        if !needless && !self.banned.contains(&with) && self.calls.len() < MAX_CALLS {
            self.calls.push(Call {
                id: CallId(crate::random()),
                with,
                path,
                link: Link::new(End::Offering, &self.ice),
                since: self.now,
            });
        }
    }

    fn answer(&mut self, id: CallId, caller: MachineId, path: Path, sdp: String) {
        if self.banned.contains(&caller) {
            return self.send_signal(&path, Signal::Barred(id));
        }
        if matches!(path, Path::Room(..)) && self.is_in_use(caller) {
            return self.send_signal(&path, Signal::KeyInUse(id));
        }
        if self.calls.len() >= MAX_CALLS || self.admit(caller).is_none() {
            return self.send_signal(&path, Signal::Crowded(id));
        }
        // When two machines call each other at once, both keep the call of the lower identity.
        let crossed = |call: &Call| call.with == caller && call.link.end == End::Offering;
        if self.me < caller && self.calls.iter().any(crossed) {
            return;
        }
        self.calls.retain(|call| call.with != caller);
        let mut link = Link::new(End::Answering, &self.ice);
        link.signal(PeerSignal::Offer(sdp));
        self.calls.push(Call {
            id,
            with: caller,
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
        let is_calling = |call: &Call| {
            call.with == key && call.link.end == End::Answering && self.now - call.since < IN_USE
        };
        self.peers.get(&key).is_some_and(is_answering) || self.calls.iter().any(is_calling)
    }

    fn find(&mut self, id: CallId, path: &Path) -> Option<&mut Call> {
        let mut calls = self.calls.iter_mut();
        calls.find(|call| call.id == id && call.path == *path)
    }

    /// Fails the knock that `path` belongs to. Other calls are simply made again.
    fn give_up(&mut self, path: &Path, error: MeshError) {
        if let Path::Room(errand @ Errand::Knock(_), _) = path {
            self.calls.retain(|call| call.path != *path);
            self.fail(errand, error);
        }
    }

    fn send_signal(&mut self, path: &Path, signal: Signal) {
        match path {
            Path::Mesh(to) => self.send_reliably(*to, [Header::Signal(signal).with(&[])]),
            Path::Room(errand, to) => {
                let visit = self.visits.get_mut(errand);
                if let Some(room) = visit.and_then(|visit| visit.room.as_mut()) {
                    room.send(*to, signal);
                }
            }
        }
    }
}

//! Meets machines in the rooms of signalling servers.

use std::time::{Duration, Instant};

use crate::{Event, Invite, Mesh, MeshError, Room, RoomEvent, calls::Path, packet::Signal};

/// How long a server has to let this machine in.
const ENTRY: Duration = Duration::from_secs(6);
/// How long a knock then waits for whoever keeps the room.
const GREETING: Duration = Duration::from_secs(4);
/// How long a kept room waits after a failure before it connects again.
const RETRY: Duration = Duration::from_secs(3);
const KEEP_ALIVE: Duration = Duration::from_secs(10);

/// Why this machine is in a room.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Errand {
    /// To stay, and greet each newcomer.
    Keep(Invite),
    /// To be greeted, call the greeter, and go.
    Knock(Invite),
}

pub(crate) struct Visit {
    /// Absent while a kept room waits to try again.
    pub room: Option<Room<Signal>>,
    entered: bool,
    greeted: bool,
    since: Instant,
}

impl Errand {
    fn invite(&self) -> &Invite {
        let (Self::Keep(invite) | Self::Knock(invite)) = self;
        invite
    }
}

impl Visit {
    fn new(room: Option<Room<Signal>>, now: Instant) -> Self {
        Self {
            room,
            entered: false,
            greeted: false,
            since: now,
        }
    }
}

impl Mesh {
    /// Asks whoever keeps the room of `invite` for a link. [`Event::Linked`] or [`Event::Failed`]
    /// follows, unless there is a link already.
    pub fn knock(&mut self, invite: &Invite) {
        self.visit(Errand::Knock(invite.clone()));
    }

    /// Keeps exactly these rooms, and links to whoever knocks at them.
    pub fn keep_rooms(&mut self, invites: &[Invite]) {
        self.visits
            .retain(|errand, _| !matches!(errand, Errand::Keep(it) if !invites.contains(it)));
        for invite in invites {
            self.visit(Errand::Keep(invite.clone()));
        }
    }

    /// Whether a knock at `invite` would find this machine.
    pub fn is_keeping(&self, invite: &Invite) -> bool {
        let visit = self.visits.get(&Errand::Keep(invite.clone()));
        visit.is_some_and(|visit| visit.entered)
    }

    pub(crate) fn keeps_a_room(&self) -> bool {
        self.visits
            .keys()
            .any(|errand| matches!(errand, Errand::Keep(_)))
    }

    pub(crate) fn poll_rooms(&mut self) {
        for errand in self.visits.keys().cloned().collect::<Vec<_>>() {
            match self.listen(&errand) {
                Ok(()) => self.check_deadlines(&errand),
                Err(error) => self.fail(&errand, error),
            }
        }
    }

    /// Ends a knock, or has a kept room try again later.
    pub(crate) fn fail(&mut self, errand: &Errand, error: MeshError) {
        match errand {
            Errand::Keep(_) => self
                .visits
                .insert(errand.clone(), Visit::new(None, self.now)),
            Errand::Knock(_) => self.visits.remove(errand),
        };
        self.events
            .push(Event::Failed(errand.invite().clone(), error));
    }

    fn visit(&mut self, errand: Errand) {
        let enter = |errand: &Errand| Visit::new(Some(Room::enter(errand.invite())), self.now);
        self.visits.entry(errand).or_insert_with_key(enter);
    }

    fn listen(&mut self, errand: &Errand) -> Result<(), MeshError> {
        let Some(visit) = self.visits.get_mut(errand) else {
            return Ok(());
        };
        let Some(room) = &mut visit.room else {
            return Ok(());
        };
        let mut signals = Vec::new();
        for event in room.poll()? {
            match (event, errand) {
                (RoomEvent::IdAssigned(_), _) => (visit.entered, visit.since) = (true, self.now),
                (RoomEvent::NewPeer(newcomer), Errand::Keep(_)) => {
                    let (id, version) = (self.me, self.version.clone());
                    room.send(newcomer, Signal::Here { id, version });
                }
                // A keeper answers calls. It makes none to another keeper who greets it.
                (
                    RoomEvent::Signal {
                        data: Signal::Here { .. },
                        ..
                    },
                    Errand::Keep(_),
                )
                | (RoomEvent::NewPeer(_), _) => {}
                (RoomEvent::Signal { sender, data }, _) => {
                    visit.greeted = true;
                    signals.push((Path::Room(errand.clone(), sender), data));
                }
            }
        }
        for (path, signal) in signals {
            self.receive_signal(path, signal);
        }
        Ok(())
    }

    fn check_deadlines(&mut self, errand: &Errand) {
        let calling = self.is_calling_through(errand);
        let Some(visit) = self.visits.get_mut(errand) else {
            return;
        };
        let waited = self.now - visit.since;
        match (&mut visit.room, errand) {
            (None, _) if waited > RETRY => {
                self.visits.remove(errand);
                self.visit(errand.clone());
            }
            (Some(_), _) if !visit.entered && waited > ENTRY => {
                let (server, cause) = (errand.invite().server().into(), "no answer".into());
                self.fail(errand, MeshError::Unreachable { server, cause });
            }
            (Some(room), Errand::Keep(_)) if waited > KEEP_ALIVE => {
                room.keep_alive();
                visit.since = self.now;
            }
            (Some(_), Errand::Knock(_)) if visit.entered && waited > GREETING && !calling => {
                if visit.greeted {
                    self.visits.remove(errand);
                } else {
                    self.fail(errand, MeshError::NobodyThere);
                }
            }
            _ => {}
        }
    }
}

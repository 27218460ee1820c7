//! Meets machines in the rooms of signalling servers.

use std::time::{Duration, Instant};

use ochre_epochs::MachineId;

use crate::{
    BuildInfo, Invite, Mesh, MeshError, MeshEvent, Room, RoomEvent, handshake::SignalPath,
    packet::HandshakeSignal, room::MAX_SIGNAL,
};

/// How long a server has to let this machine in.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a dial then waits for the room's listener.
const GREETING_TIMEOUT: Duration = Duration::from_secs(4);
/// How long a listener waits after a failure before it connects again.
const RETRY: Duration = Duration::from_secs(3);
const KEEP_ALIVE: Duration = Duration::from_secs(10);
/// The largest manifest that is sent, in bytes of JSON. The whole greeting must fit in a signal.
const MAX_MANIFEST: usize = MAX_SIGNAL / 2;

/// Why this machine is in a room.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RoomRole {
    /// To stay, and greet each newcomer.
    Listen(Invite),
    /// To be greeted, make the greeter an offer, and go.
    Dial(Invite),
}

pub(crate) struct RoomConnection {
    /// Absent while a listener waits to try again.
    pub room: Option<Room<HandshakeSignal>>,
    entered: bool,
    greeted: bool,
    since: Instant,
}

impl RoomRole {
    fn invite(&self) -> &Invite {
        let (Self::Listen(invite) | Self::Dial(invite)) = self;
        invite
    }
}

impl RoomConnection {
    fn new(room: Option<Room<HandshakeSignal>>, now: Instant) -> Self {
        Self {
            room,
            entered: false,
            greeted: false,
            since: now,
        }
    }
}

impl Mesh {
    /// Asks the listener in the room of `invite` for a link. [`MeshEvent::Linked`] or
    /// [`MeshEvent::Failed`] follows, unless there is a link already.
    pub fn dial(&mut self, invite: &Invite) {
        self.enter_room(RoomRole::Dial(invite.clone()));
    }

    /// Listens in exactly these rooms, and links to whoever dials them.
    pub fn listen_in(&mut self, invites: &[Invite]) {
        self.rooms
            .retain(|role, _| !matches!(role, RoomRole::Listen(it) if !invites.contains(it)));
        for invite in invites {
            self.enter_room(RoomRole::Listen(invite.clone()));
        }
    }

    /// Whether dialling `invite` would find this machine.
    pub fn is_listening(&self, invite: &Invite) -> bool {
        let connection = self.rooms.get(&RoomRole::Listen(invite.clone()));
        connection.is_some_and(|connection| connection.entered)
    }

    pub(crate) fn listens_anywhere(&self) -> bool {
        self.rooms
            .keys()
            .any(|role| matches!(role, RoomRole::Listen(_)))
    }

    pub(crate) fn poll_rooms(&mut self) {
        for role in self.rooms.keys().cloned().collect::<Vec<_>>() {
            match self.read_room(&role) {
                Ok(()) => self.check_deadlines(&role),
                Err(error) => self.fail(&role, error),
            }
        }
    }

    /// Ends a dial, or has a listener try again later.
    pub(crate) fn fail(&mut self, role: &RoomRole, error: MeshError) {
        match role {
            RoomRole::Listen(_) => self
                .rooms
                .insert(role.clone(), RoomConnection::new(None, self.now)),
            RoomRole::Dial(_) => self.rooms.remove(role),
        };
        self.events
            .push(MeshEvent::Failed(role.invite().clone(), error));
    }

    fn enter_room(&mut self, role: RoomRole) {
        let enter =
            |role: &RoomRole| RoomConnection::new(Some(Room::enter(role.invite())), self.now);
        self.rooms.entry(role).or_insert_with_key(enter);
    }

    fn read_room(&mut self, role: &RoomRole) -> Result<(), MeshError> {
        let Some(connection) = self.rooms.get_mut(role) else {
            return Ok(());
        };
        let Some(room) = &mut connection.room else {
            return Ok(());
        };
        let mut signals = Vec::new();
        for event in room.poll()? {
            match (event, role) {
                (RoomEvent::IdAssigned(_), _) => {
                    connection.entered = true;
                    connection.since = self.now;
                }
                (RoomEvent::NewPeer(newcomer), RoomRole::Listen(_)) => {
                    room.send(newcomer, greeting(self.me, &self.build));
                }
                // A listener answers offers. It makes none to another listener who greets it.
                (
                    RoomEvent::Signal {
                        data: HandshakeSignal::Here { .. },
                        ..
                    },
                    RoomRole::Listen(_),
                )
                | (RoomEvent::NewPeer(_), _) => {}
                (RoomEvent::Signal { sender, data }, _) => {
                    connection.greeted = true;
                    signals.push((SignalPath::Room(role.clone(), sender), data));
                }
            }
        }
        for (path, signal) in signals {
            self.receive_signal(path, signal);
        }
        Ok(())
    }

    fn check_deadlines(&mut self, role: &RoomRole) {
        let connecting = self.has_handshake_through(role);
        let Some(connection) = self.rooms.get_mut(role) else {
            return;
        };
        let waited = self.now - connection.since;
        match (&mut connection.room, role) {
            (None, _) if waited > RETRY => {
                self.rooms.remove(role);
                self.enter_room(role.clone());
            }
            (Some(_), _) if !connection.entered && waited > CONNECT_TIMEOUT => {
                let (server, cause) = (role.invite().server().into(), "no answer".into());
                self.fail(role, MeshError::Unreachable { server, cause });
            }
            (Some(room), RoomRole::Listen(_)) if waited > KEEP_ALIVE => {
                room.keep_alive();
                connection.since = self.now;
            }
            (Some(_), RoomRole::Dial(_))
                if connection.entered && waited > GREETING_TIMEOUT && !connecting =>
            {
                if connection.greeted {
                    self.rooms.remove(role);
                } else {
                    self.fail(role, MeshError::NobodyThere);
                }
            }
            _ => {}
        }
    }
}

fn greeting(id: MachineId, build: &BuildInfo) -> HandshakeSignal {
    let BuildInfo {
        version,
        mut manifest,
    } = build.clone();
    // Part of a manifest would name differences that are none. The version still refuses.
    if serde_json::to_vec(&manifest).is_ok_and(|json| json.len() > MAX_MANIFEST) {
        manifest.clear();
    }
    HandshakeSignal::Here {
        id,
        version,
        manifest,
    }
}

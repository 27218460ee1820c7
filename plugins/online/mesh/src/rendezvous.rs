//! Meets machines in the rooms of signalling servers.

use std::time::{Duration, Instant};

use bevy_matchbox::matchbox_socket::PeerId;
use ochre_epochs::MachineId;

use crate::{
    BuildInfo, Invite, Mesh, MeshError, MeshEvent, Room, RoomEvent, RoomKey, handshake::SignalPath,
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
    room: Option<Room<HandshakeSignal>>,
    pub key: RoomKey,
    /// The name that the server gave this machine, once it is in.
    entered: Option<PeerId>,
    greeted: bool,
    since: Instant,
}

impl RoomRole {
    pub fn invite(&self) -> &Invite {
        let (Self::Listen(invite) | Self::Dial(invite)) = self;
        invite
    }
}

impl RoomConnection {
    /// Sends a signal that only a holder of the code can read, or can have written.
    pub fn send_sealed(&mut self, to: PeerId, signal: &HandshakeSignal) {
        if let (Some(room), Some(me)) = (&mut self.room, self.entered) {
            let plain = postcard::to_vec(signal).expect("signals are plain data");
            room.send(
                to,
                HandshakeSignal::Sealed(self.key.seal(&format!("{me} {to}"), plain)),
            );
        }
    }

    fn open(&self, from: PeerId, sealed: &str) -> Option<HandshakeSignal> {
        let plain = self
            .key
            .open(&format!("{from} {}", self.entered?), sealed)?;
        postcard::from_bytes(&plain).ok()
    }
}

impl Mesh {
    /// Asks the listener of `invite` for a link, at all of its addresses at once.
    /// [`MeshEvent::Linked`] follows, unless there is a link already, or [`MeshEvent::Failed`] for
    /// each address.
    pub fn dial(&mut self, invite: &Invite) {
        invite
            .routes()
            .for_each(|route| self.enter_room(RoomRole::Dial(route)));
    }

    /// Whether a dial is under way.
    pub fn is_dialling(&self) -> bool {
        self.rooms
            .keys()
            .any(|role| matches!(role, RoomRole::Dial(_)))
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
        connection.is_some_and(|connection| connection.entered.is_some())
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
        if let (Some(failed), RoomRole::Listen(_)) = (self.rooms.remove(role), role) {
            let waiting = RoomConnection {
                room: None,
                entered: None,
                since: self.now,
                ..failed
            };
            self.rooms.insert(role.clone(), waiting);
        }
        self.events
            .push(MeshEvent::Failed(role.invite().clone(), error));
    }

    fn enter_room(&mut self, role: RoomRole) {
        if !self.rooms.contains_key(&role) {
            let key = self.key_of(role.invite());
            let room = Invite::new(role.invite().server(), &key.room())
                .expect("a room's name is a valid code");
            let connection = RoomConnection {
                room: Some(Room::enter(&room)),
                key,
                entered: None,
                greeted: false,
                since: self.now,
            };
            self.rooms.insert(role, connection);
        }
    }

    fn read_room(&mut self, role: &RoomRole) -> Result<(), MeshError> {
        let Some(connection) = self.rooms.get_mut(role) else {
            return Ok(());
        };
        let Some(room) = &mut connection.room else {
            return Ok(());
        };
        let (mut signals, mut mismatch) = (Vec::new(), Ok(()));
        for event in room.poll()? {
            match (event, role) {
                (RoomEvent::IdAssigned(me), _) => {
                    connection.entered = Some(me);
                    connection.since = self.now;
                }
                (RoomEvent::NewPeer(newcomer), RoomRole::Listen(_)) => {
                    let greeting = greeting(self.me, &self.build);
                    connection
                        .room
                        .iter_mut()
                        .for_each(|room| room.send(newcomer, greeting.clone()));
                    connection.send_sealed(newcomer, &greeting.without_manifest());
                }
                // Any release can read this one, but anyone could have written it.
                (
                    RoomEvent::Signal {
                        data:
                            HandshakeSignal::Here {
                                version, manifest, ..
                            },
                        ..
                    },
                    RoomRole::Dial(_),
                ) => {
                    mismatch =
                        mismatch.and(self.build.check_host(&BuildInfo { version, manifest }));
                }
                (
                    RoomEvent::Signal {
                        sender,
                        data: HandshakeSignal::Sealed(sealed),
                    },
                    _,
                ) => {
                    match (connection.open(sender, &sealed), role) {
                        // A listener answers offers. It makes none to another who greets it.
                        (None, _) | (Some(HandshakeSignal::Here { .. }), RoomRole::Listen(_)) => {}
                        (Some(signal), _) => {
                            connection.greeted = true;
                            signals.push((SignalPath::Room(role.clone(), sender), signal));
                        }
                    }
                }
                _ => {}
            }
        }
        mismatch?;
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
            (Some(_), _) if connection.entered.is_none() && waited > CONNECT_TIMEOUT => {
                let (server, cause) = (role.invite().server().into(), "no answer".into());
                self.fail(role, MeshError::Unreachable { server, cause });
            }
            (Some(room), RoomRole::Listen(_)) if waited > KEEP_ALIVE => {
                room.keep_alive();
                connection.since = self.now;
            }
            (Some(_), RoomRole::Dial(_))
                if connection.entered.is_some() && waited > GREETING_TIMEOUT && !connecting =>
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

impl HandshakeSignal {
    fn without_manifest(mut self) -> Self {
        if let Self::Here { manifest, .. } = &mut self {
            manifest.clear();
        }
        self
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

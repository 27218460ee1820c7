//! Who is here. Each machine introduces itself to the host, who tells everyone the list.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_core::PlayerName;
use ochre_epochs::{Epoch, EpochId, MachineId};
use ochre_runner::Pilot;

use crate::{
    api::{MAX_LOCAL_PLAYERS, MAX_SPECTATORS, NetError, NetRequest, Refusal},
    frame::NetSet,
    peers::{ConnectionFailed, EpochNode, Received, Signalling, Transport},
    wire::{EpochConfig, LobbyMessage, Participant, Payload, Profile},
};

const HELLO_EVERY: Duration = Duration::from_secs(2);
/// A machine without a link that has not introduced itself for this long is struck off.
const LISTED_FOR: Duration = Duration::from_secs(7);
/// How long a stranger may hold a link to the host without introducing itself.
const HELLO_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_LISTED: usize = 64;
const MAX_ADDRESSES: usize = 3;
/// How long a start waits for direct links. A route through the host would go with the host.
const LINKING: Duration = Duration::from_secs(8);

pub(super) fn plugin(app: &mut App) {
    let steps = (
        note_addresses,
        read_requests,
        read_messages,
        introduce,
        send_list,
    )
        .chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Talk));
}

#[derive(Resource)]
pub(crate) struct Participants {
    pub own: Profile,
    /// Who plays for this machine's people.
    pub pilot: Pilot,
    /// The members in order of seniority, and then the spectators.
    pub list: Vec<Participant>,
    me: MachineId,
    /// To which host and in which run this machine last introduced itself, and when.
    introduced: Option<((MachineId, Option<EpochId>), Instant)>,
    /// On the host: the other machines.
    known: BTreeMap<MachineId, Introduction>,
}

struct Introduction {
    profile: Profile,
    heard: Instant,
    has_list: bool,
}

impl Participants {
    pub fn new(me: MachineId, own: Profile) -> Self {
        let autopilot = own.people.iter().any(|person| person.autopilot);
        Self {
            own,
            pilot: if autopilot {
                Pilot::Autopilot
            } else {
                Pilot::Person
            },
            list: Vec::new(),
            me,
            introduced: None,
            known: BTreeMap::new(),
        }
    }

    /// The profile of a machine that wants a seat.
    pub fn player(&self, machine: MachineId) -> Option<&Profile> {
        self.profile(machine).filter(|profile| !profile.spectating)
    }

    fn profile(&self, machine: MachineId) -> Option<&Profile> {
        let own = (machine == self.me).then_some(&self.own);
        own.or(self.known.get(&machine).map(|other| &other.profile))
    }

    /// The list. A `young` epoch may have a new host, who has yet to hear from the spectators.
    fn make_list(&self, epoch: &Epoch<EpochConfig>, young: bool) -> Vec<Participant> {
        let participant = |id| {
            let profile = self.profile(id);
            let seat = epoch.config.seats_of(id).and_then(|it| it.people.first());
            let spectating = !epoch.includes(id);
            let given = profile.and_then(|it| it.people.first()?.name);
            let unnamed = PlayerName::new(if spectating { "Spectator" } else { "Machine" });
            let name = given.or(seat.map(|(_, seat)| seat.name)).unwrap_or(unnamed);
            let ready = profile.is_some_and(|it| it.ready);
            Participant {
                id,
                name,
                spectating,
                ready,
            }
        };
        let earlier = self.list.iter().filter(|it| young && it.spectating);
        let mut spectators: BTreeMap<_, _> = earlier.map(|it| (it.id, *it)).collect();
        let watching = self.known.iter().filter(|(_, it)| it.profile.spectating);
        spectators.extend(watching.map(|(&id, _)| (id, participant(id))));
        spectators.retain(|&id, _| !epoch.includes(id));
        epoch
            .machines()
            .map(participant)
            .chain(spectators.into_values())
            .collect()
    }

    /// Why a machine that is no member cannot be here, if it cannot.
    fn refusal(&self, node: &EpochNode, machine: MachineId, profile: &Profile) -> Option<Refusal> {
        let epoch = node.epoch().filter(|epoch| !epoch.includes(machine))?;
        if profile.spectating {
            let others = self
                .known
                .iter()
                .filter(|&(&id, it)| id != machine && it.profile.spectating);
            return (others.count() >= MAX_SPECTATORS).then_some(Refusal::FullOfSpectators);
        }
        let members: Vec<_> = epoch.machines().chain([machine]).collect();
        let seated = epoch.config.clone().seat(&members, |_| Some(profile), true);
        seated.is_none().then_some(Refusal::Full)
    }
}

fn note_addresses(signalling: Res<Signalling>, mut participants: ResMut<Participants>) {
    participants.own.signal_addresses = signalling.addresses();
}

fn read_requests(mut requests: MessageReader<NetRequest>, mut participants: ResMut<Participants>) {
    for request in requests.read() {
        match *request {
            NetRequest::SetReady(ready) => participants.own.ready = ready,
            NetRequest::SetColour { player, colour } if player < participants.own.people.len() => {
                participants.own.people[player].colour = Some(colour);
            }
            _ => continue,
        }
        participants.introduced = None;
    }
}

fn read_messages(
    mut messages: MessageReader<Received<LobbyMessage>>,
    mut participants: ResMut<Participants>,
    node: Res<EpochNode>,
    transport: Res<Transport>,
    mut fail: MessageWriter<ConnectionFailed>,
) {
    for &Received(from, ref message) in messages.read() {
        let from_host = node.host().or(node.coordinator()) == Some(from);
        match message {
            LobbyMessage::Hello(profile)
                if profile.people.len() > MAX_LOCAL_PLAYERS
                    || profile.signal_addresses.len() > MAX_ADDRESSES =>
            {
                transport.lock().mesh.penalise(from)
            }
            LobbyMessage::Hello(profile) if node.is_host() => {
                match participants.refusal(&node, from, profile) {
                    Some(refusal) => {
                        transport.send(from, Payload::Lobby(LobbyMessage::Refused(refusal)));
                        participants.known.remove(&from);
                    }
                    None => {
                        let (profile, heard) = (profile.clone(), transport.now);
                        // A machine that is no member yet may have missed the last list.
                        let seated = node.epoch().is_some_and(|epoch| epoch.includes(from));
                        let has_list =
                            seated && participants.known.get(&from).is_some_and(|it| it.has_list);
                        participants.known.insert(
                            from,
                            Introduction {
                                profile,
                                heard,
                                has_list,
                            },
                        );
                    }
                }
            }
            LobbyMessage::List(list)
                if node.coordinator() == Some(from) && list.len() <= MAX_LISTED =>
            {
                participants.list.clone_from(list);
            }
            LobbyMessage::Refused(refusal) if from_host => {
                _ = fail.write(ConnectionFailed(NetError::Refused(*refusal)))
            }
            _ => {}
        }
    }
}

fn introduce(
    mut participants: ResMut<Participants>,
    node: Res<EpochNode>,
    transport: Res<Transport>,
) {
    let host = if node.is_member() { node.host() } else { None };
    let Some(host) = host.or(node.coordinator()) else {
        return;
    };
    let occasion = (host, node.epoch().map(|epoch| epoch.run));
    let lobby = node.epoch().filter(|it| it.start.is_none());
    let settled = node.epoch_age() > LINKING;
    let is_linked = |id| transport.is_direct(id) || settled && transport.has_route(id);
    let connected = lobby
        .filter(|it| transport.neighbours(it).into_iter().all(is_linked))
        .map(|it| it.id);
    if std::mem::replace(&mut participants.own.connected, connected) != connected {
        participants.introduced = None;
    }
    let repeated = participants
        .introduced
        .filter(|(last, _)| *last == occasion);
    if host != participants.me && repeated.is_none_or(|(_, at)| transport.now - at >= HELLO_EVERY) {
        participants.introduced = Some((occasion, transport.now));
        let hello = Payload::Lobby(LobbyMessage::Hello(participants.own.clone()));
        // A reliable message that is lost in an outage keeps its link down for seconds after.
        match repeated {
            Some(_) => transport.send_unreliably(host, hello),
            None => transport.send(host, hello),
        }
    }
}

fn send_list(participants: ResMut<Participants>, node: Res<EpochNode>, transport: Res<Transport>) {
    let (participants, now) = (participants.into_inner(), transport.now);
    let Some(epoch) = node.hosted() else {
        participants.known.clear();
        return;
    };
    let peers = transport.peers();
    participants.known.retain(|&id, other| {
        // A machine whose game runs no frames says no hello, but keeps its link.
        let is_here = now - other.heard < LISTED_FOR || transport.is_direct(id);
        is_here && !node.has_left(id) && peers.contains(&id)
    });
    let expected = |id| {
        epoch.includes(id)
            || participants.known.contains_key(&id)
            || node.lost().any(|(it, _)| it == id)
    };
    let silent = transport
        .traffic_by_peer()
        .find(|&(id, it)| now - it.since > HELLO_TIMEOUT && !expected(id));
    // A new host gives those who were here before it time to introduce themselves.
    if let Some((id, _)) = silent
        && node.epoch_age() > LISTED_FOR
    {
        transport.lock().mesh.disconnect(id);
    }

    let list = participants.make_list(epoch, node.epoch_age() < HELLO_EVERY);
    let changed = list != participants.list;
    participants.list = list;
    for (&to, other) in &mut participants.known {
        if !std::mem::replace(&mut other.has_list, true) || changed {
            transport.send(
                to,
                Payload::Lobby(LobbyMessage::List(participants.list.clone())),
            );
        }
    }
}

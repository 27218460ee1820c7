//! Who is here. Each machine introduces itself to the host, who tells everyone the roll.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_core::PlayerName;
use ochre_epochs::{Epoch, EpochId, MachineId};
use ochre_runner::Pilot;
use serde::{Deserialize, Serialize};

use crate::{
    MAX_LOCAL_PLAYERS, MAX_SPECTATORS, NetError, NetRequest, NetSet, Refusal,
    connection::Fail,
    epochs::Epochs,
    post::{Post, Received},
    terms::Terms,
    wire::Topic,
};

const HELLO_EVERY: Duration = Duration::from_secs(2);
/// A machine that has not introduced itself for this long is struck off.
const ABSENCE: Duration = Duration::from_secs(7);
/// How long a stranger may hold a link to the host without introducing itself.
const LOITERING: Duration = Duration::from_secs(20);
const MAX_ROLL: usize = 64;
/// How long a start waits for direct links. A route through the host would go with the host.
const LINKING: Duration = Duration::from_secs(8);

pub(crate) fn plugin(app: &mut App) {
    let steps = (read_requests, read_letters, introduce, call_roll).chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Talk));
}

/// What a machine says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub people: Vec<Person>,
    pub spectating: bool,
    pub ready: bool,
    /// In a lobby, the epoch to all of whose members it has a link, or failing that a route.
    pub connected: Option<EpochId>,
    /// Where it would host.
    pub door: Option<SocketAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub name: Option<PlayerName>,
    pub colour: Option<u8>,
    pub autopilot: bool,
}

/// A machine's line in the roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub id: MachineId,
    pub name: PlayerName,
    pub spectating: bool,
    pub ready: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum GuestLetter {
    Hello(Profile),
    Roll(Vec<Presence>),
    Refused(Refusal),
}

#[derive(Resource)]
pub(crate) struct Guests {
    pub own: Profile,
    /// Who plays for this machine's people.
    pub pilot: Pilot,
    /// The members in order of seniority, and then the spectators.
    pub roll: Vec<Presence>,
    me: MachineId,
    introduced: Option<(Option<EpochId>, Instant)>,
    /// On the host: the other machines.
    known: BTreeMap<MachineId, Guest>,
}

struct Guest {
    profile: Profile,
    heard: Instant,
    has_roll: bool,
}

impl Guests {
    pub fn new(me: MachineId, own: Profile) -> Self {
        let autopilot = own.people.iter().any(|person| person.autopilot);
        Self {
            own,
            pilot: if autopilot {
                Pilot::Autopilot
            } else {
                Pilot::Person
            },
            roll: Vec::new(),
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
        own.or(self.known.get(&machine).map(|guest| &guest.profile))
    }

    /// The roll. A `young` epoch may have a new host, who has yet to hear from the spectators.
    fn list(&self, epoch: &Epoch<Terms>, young: bool) -> Vec<Presence> {
        let presence = |id| {
            let profile = self.profile(id);
            let seat = epoch.terms.station(id).and_then(|it| it.people.first());
            let spectating = !epoch.includes(id);
            let given = profile.and_then(|it| it.people.first()?.name);
            let unnamed = PlayerName::new(if spectating { "Spectator" } else { "Machine" });
            let name = given.or(seat.map(|(_, seat)| seat.name)).unwrap_or(unnamed);
            let ready = profile.is_some_and(|it| it.ready);
            Presence {
                id,
                name,
                spectating,
                ready,
            }
        };
        let earlier = self.roll.iter().filter(|it| young && it.spectating);
        let mut spectators: BTreeMap<_, _> = earlier.map(|it| (it.id, *it)).collect();
        let watching = self.known.iter().filter(|(_, it)| it.profile.spectating);
        spectators.extend(watching.map(|(&id, _)| (id, presence(id))));
        spectators.retain(|&id, _| !epoch.includes(id));
        epoch
            .machines()
            .map(presence)
            .chain(spectators.into_values())
            .collect()
    }

    /// Why a machine that is no member cannot be here, if it cannot.
    fn refusal(&self, node: &Epochs, machine: MachineId, profile: &Profile) -> Option<Refusal> {
        let epoch = node.epoch().filter(|epoch| !epoch.includes(machine))?;
        if profile.spectating {
            let others = self
                .known
                .iter()
                .filter(|&(&id, it)| id != machine && it.profile.spectating);
            return (others.count() >= MAX_SPECTATORS).then_some(Refusal::FullOfSpectators);
        }
        let members: Vec<_> = epoch.machines().chain([machine]).collect();
        let seated = epoch.terms.clone().seat(&members, |_| Some(profile), true);
        seated.is_none().then_some(Refusal::Full)
    }
}

fn read_requests(mut requests: MessageReader<NetRequest>, mut guests: ResMut<Guests>) {
    for request in requests.read() {
        match *request {
            NetRequest::SetReady(ready) => guests.own.ready = ready,
            NetRequest::SetColour { player, colour } if player < guests.own.people.len() => {
                guests.own.people[player].colour = Some(colour);
            }
            _ => continue,
        }
        guests.introduced = None;
    }
}

fn read_letters(
    mut letters: MessageReader<Received<GuestLetter>>,
    mut guests: ResMut<Guests>,
    node: Res<Epochs>,
    mut post: ResMut<Post>,
    mut fail: MessageWriter<Fail>,
) {
    for &Received(from, ref letter) in letters.read() {
        let from_host = node.host().or(node.coordinator()) == Some(from);
        match letter {
            GuestLetter::Hello(profile) if profile.people.len() > MAX_LOCAL_PLAYERS => {
                post.blame(from)
            }
            GuestLetter::Hello(profile) if node.is_host() => match guests
                .refusal(&node, from, profile)
            {
                Some(refusal) => {
                    post.send(from, Topic::Guest(GuestLetter::Refused(refusal)));
                    guests.known.remove(&from);
                }
                None => {
                    let (profile, heard) = (profile.clone(), post.now);
                    // A machine that is no member yet may have been too early to take the last roll.
                    let seated = node.epoch().is_some_and(|epoch| epoch.includes(from));
                    let has_roll = seated && guests.known.get(&from).is_some_and(|it| it.has_roll);
                    guests.known.insert(
                        from,
                        Guest {
                            profile,
                            heard,
                            has_roll,
                        },
                    );
                }
            },
            GuestLetter::Roll(roll)
                if node.coordinator() == Some(from) && roll.len() <= MAX_ROLL =>
            {
                guests.roll.clone_from(roll);
            }
            GuestLetter::Refused(refusal) if from_host => {
                _ = fail.write(Fail(NetError::Refused(*refusal)))
            }
            _ => {}
        }
    }
}

fn introduce(mut guests: ResMut<Guests>, node: Res<Epochs>, mut post: ResMut<Post>) {
    let Some(host) = node
        .host()
        .filter(|_| node.is_member())
        .or(node.coordinator())
    else {
        return;
    };
    let epoch = node.epoch().map(|epoch| epoch.id);
    let lobby = node.epoch().filter(|it| it.start.is_none());
    let settled = node.epoch_age() > LINKING;
    let is_linked = |id| id == guests.me || post.is_direct(id) || settled && post.has_route(id);
    let connected = epoch.filter(|_| lobby.is_some_and(|it| it.machines().all(is_linked)));
    if std::mem::replace(&mut guests.own.connected, connected) != connected {
        guests.introduced = None;
    }
    let fresh = |(during, at)| during == epoch && post.now - at < HELLO_EVERY;
    if host != guests.me && !guests.introduced.is_some_and(fresh) {
        guests.introduced = Some((epoch, post.now));
        post.send(host, Topic::Guest(GuestLetter::Hello(guests.own.clone())));
    }
}

fn call_roll(guests: ResMut<Guests>, node: Res<Epochs>, mut post: ResMut<Post>) {
    let (guests, now) = (guests.into_inner(), post.now);
    let Some(epoch) = node.epoch().filter(|_| node.is_host()) else {
        guests.known.clear();
        return;
    };
    guests.known.retain(|&id, guest| {
        now - guest.heard < ABSENCE && !node.has_left(id) && post.peers().any(|it| it == id)
    });
    let expected = |id| {
        epoch.includes(id) || guests.known.contains_key(&id) || node.lost().any(|(it, _)| it == id)
    };
    let loiterer = post
        .contacts()
        .find(|&(id, it)| now - it.since > LOITERING && !expected(id));
    // A new host gives those who were here before it time to introduce themselves.
    if let Some((id, _)) = loiterer.filter(|_| node.epoch_age() > ABSENCE) {
        post.disconnect(id);
    }

    let roll = guests.list(epoch, node.epoch_age() < HELLO_EVERY);
    let changed = roll != guests.roll;
    guests.roll = roll;
    for (&to, guest) in &mut guests.known {
        if !std::mem::replace(&mut guest.has_roll, true) || changed {
            post.send(to, Topic::Guest(GuestLetter::Roll(guests.roll.clone())));
        }
    }
}

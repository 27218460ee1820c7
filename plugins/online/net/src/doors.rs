//! Keeps the match open to newcomers, and looks for the other side of a partition.
//!
//! Every member runs a signalling server of its own from the start, and the terms say where. Only
//! the host sits in its room. So when a host goes, the next one already has an invite, and
//! machines that were cut off know where each other's host will be.

use std::{
    collections::BTreeMap,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_epochs::Duty;
use ochre_mesh::{Invite, MeshError, Reach, SignalServer, own_address, random_code};

use crate::{
    NetNotice, NetSet, Online,
    connection::Fail,
    epochs::Epochs,
    post::{Post, RoomFailed},
};

/// The port of built-in signalling, which is also `matchbox_server`'s.
const USUAL_PORT: u16 = 3536;
const KNOCK_EVERY: Duration = Duration::from_secs(3);
/// A machine that was cut off longer ago than this is sought only on one round in `SELDOM`.
const RECENTLY: Duration = Duration::from_secs(90);
const SELDOM: u32 = 5;
/// After a crash, the host takes less than this to notice that a key is free again.
const KEY_RELEASE: Duration = Duration::from_secs(3);
/// A joiner tries again for this long, in case it was started just before its host.
const HEAD_START: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(400);
/// It also makes a second call if the first does not connect.
const TWO_CALLS: Duration = Duration::from_secs(25);

pub(crate) fn plugin(app: &mut App) {
    let steps = (read_failures, keep_rooms, knock).chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Send));
}

#[derive(Resource)]
pub(crate) struct Doors {
    own: Option<SignalServer>,
    /// The invite that this machine joined by, or hosts at on a shared server.
    entrance: Option<Invite>,
    /// The entrance has failed since it last worked.
    entrance_failed: bool,
    has_hosted: bool,
    next_knock: Instant,
    rounds: u32,
    /// While no member can be heard: how often each room has been found deserted.
    deserted: BTreeMap<Invite, u32>,
}

impl Doors {
    /// For a host: on a shared `server`, or else on its own at `listen`.
    pub fn to_host(
        server: Option<&str>,
        listen: Option<SocketAddr>,
        code: &str,
    ) -> Result<Self, MeshError> {
        let bind = |address| SignalServer::bind(address, Some(code.into()));
        let anywhere = |port| bind((Ipv4Addr::UNSPECIFIED, port).into());
        let own = match (server, listen) {
            (Some(server), _) => return Ok(Self::new(None, Some(Invite::new(server, code)?))),
            (None, Some(address)) => bind(address)?,
            (None, None) => anywhere(USUAL_PORT).or_else(|_| anywhere(0))?,
        };
        Invite::at(own.address(), code)?;
        Ok(Self::new(Some(own), None))
    }

    /// For a joiner. One that only watches will never host.
    pub fn to_join(invite: Invite, spectating: bool) -> Self {
        let local = invite.reach() == Reach::ThisMachine;
        let ip = if local {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let own = (!spectating).then(|| SignalServer::bind((ip, 0).into(), Some(random_code())));
        Self::new(own.and_then(Result::ok), Some(invite))
    }

    /// Where other machines reach this one's server.
    pub fn address(&self) -> Option<SocketAddr> {
        self.own_at(|_| own_address())
    }

    fn new(own: Option<SignalServer>, entrance: Option<Invite>) -> Self {
        Self {
            own,
            entrance,
            entrance_failed: false,
            has_hosted: false,
            next_knock: Instant::now(),
            rounds: 0,
            deserted: BTreeMap::new(),
        }
    }

    /// The own server's address, with `any` in place of "every interface".
    fn own_at(&self, any: impl Fn(IpAddr) -> IpAddr) -> Option<SocketAddr> {
        let mut address = self.own.as_ref()?.address();
        if address.ip().is_unspecified() {
            address.set_ip(any(address.ip()));
        }
        Some(address)
    }

    /// Whether every player is known to have gone: by a goodbye, or by a machine that answers but
    /// no longer runs the game. Silence may be this machine's own link, and proves nothing.
    pub fn is_deserted(&self, node: &Epochs) -> bool {
        let Some(epoch) = node.epoch() else {
            return false;
        };
        // One knock may fall between two hosts.
        let is_empty =
            |room: Option<Invite>| room.and_then(|room| self.deserted.get(&room)) >= Some(&2);
        let own_room =
            |id| Invite::at(epoch.terms.station(id)?.door?, &epoch.terms.charter.code).ok();
        epoch
            .machines()
            .all(|id| node.has_left(id) || is_empty(own_room(id)))
            || is_empty(self.shared_room(node))
    }

    /// The match's room on the shared server, if it has one.
    fn shared_room(&self, node: &Epochs) -> Option<Invite> {
        let charter = &node.terms().filter(|it| it.charter.shared_server)?.charter;
        Invite::new(self.entrance.as_ref()?.server(), &charter.code).ok()
    }
}

/// Ends the attempt if the first way in fails. Later failures are tried again, quietly.
fn read_failures(
    mut failures: MessageReader<RoomFailed>,
    mut doors: ResMut<Doors>,
    (node, post): (Res<Epochs>, Res<Post>),
    mut fail: MessageWriter<Fail>,
) {
    for RoomFailed(invite, error) in failures.read() {
        debug!("{invite}: {error}");
        let is_shared = doors.shared_room(&node).as_ref() == Some(invite);
        if matches!(
            (error, is_shared),
            (MeshError::NotListening(_), false) | (MeshError::NobodyThere, true)
        ) {
            *doors.deserted.entry(invite.clone()).or_default() += 1;
        }
        let patience = match error {
            MeshError::Unreachable { .. } | MeshError::NotListening(_) | MeshError::NobodyThere => {
                HEAD_START
            }
            MeshError::KeyInUse => KEY_RELEASE,
            MeshError::NoRoute => TWO_CALLS,
            _ => Duration::ZERO,
        };
        let joining = node.epoch().is_none();
        let founding = doors.own.is_none() && node.is_member() && !doors.has_hosted;
        if founding || (joining && post.now - post.opened >= patience) {
            fail.write(Fail(error.clone().into()));
        } else if joining {
            doors.next_knock = post.now + RETRY;
        } else if is_shared {
            doors.entrance_failed = true;
        }
    }
}

fn keep_rooms(
    mut doors: ResMut<Doors>,
    node: Res<Epochs>,
    mut post: ResMut<Post>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<NetNotice>,
) {
    let Some(terms) = node.terms() else { return };
    let code = &terms.charter.code;
    doors.own.iter().for_each(|server| server.set_code(code));
    let loopback = |ip: IpAddr| match ip {
        IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    };
    let own = doors
        .own_at(loopback)
        .and_then(|it| Invite::at(it, code).ok());
    let shared = doors.shared_room(&node);
    let rooms = [&own, &shared]
        .into_iter()
        .flatten()
        .filter(|_| node.is_host());
    post.keep_rooms(&rooms.cloned().collect::<Vec<_>>());

    // The host shows an invite only once a knock at it would be answered.
    let works = |room: &Option<Invite>| {
        !node.is_host() || room.as_ref().is_some_and(|it| post.is_keeping(it))
    };
    let door = node
        .host()
        .and_then(|host| Invite::at(terms.station(host)?.door?, code).ok());
    let invite = match shared {
        Some(_) if works(&shared) => {
            doors.entrance_failed = false;
            shared
        }
        Some(_) if !doors.entrance_failed => None,
        _ => door.filter(|_| works(&own)),
    };
    if online.invite != invite {
        online.invite.clone_from(&invite);
        if let Some(invite) = invite.filter(|_| node.is_host()) {
            doors.has_hosted = true;
            notices.write(NetNotice::Invite(invite));
        }
    }
}

/// Knocks wherever a missing machine may be the host.
fn knock(mut doors: ResMut<Doors>, node: Res<Epochs>, mut post: ResMut<Post>) {
    let adrift = node.duty() == Duty::Search;
    if !adrift {
        doors.deserted.clear();
    }
    if post.now < doors.next_knock {
        return;
    }
    doors.rounds = doors.rounds.wrapping_add(1);
    doors.next_knock = post.now + KNOCK_EVERY;
    let members = node
        .epoch()
        .filter(|_| adrift)
        .into_iter()
        .flat_map(|it| it.machines());
    let lost = node
        .lost()
        .filter(|(_, ago)| *ago < RECENTLY || doors.rounds.is_multiple_of(SELDOM));
    let sought = lost
        .map(|(id, _)| id)
        .chain(members)
        .filter(|&id| !post.is_direct(id));
    let sought: Vec<_> = sought.collect();
    let mut invites: Vec<_> = doors.shared_room(&node).into_iter().collect();
    // Behind a forwarded port, a host's door is not at the address that it knows.
    invites.extend(doors.entrance.clone());
    if let Some(terms) = node.terms() {
        let addresses = sought.iter().filter_map(|&id| terms.station(id)?.door);
        invites.extend(addresses.filter_map(|it| Invite::at(it, &terms.charter.code).ok()));
    }
    if adrift || !sought.is_empty() {
        invites.iter().for_each(|invite| post.knock(invite));
    }
}

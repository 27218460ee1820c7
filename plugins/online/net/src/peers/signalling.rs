//! Keeps the match open to newcomers, and looks for the other side of a partition.
//!
//! Every member runs a signalling server of its own from the start, and the config says where. Only
//! the host sits in its room. So when a host goes, the next one already has an invite, and
//! machines that were cut off know where each other's host will be.

use std::{
    collections::BTreeMap,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_epochs::Activity;
use ochre_mesh::{
    Invite, MeshError, PortMapping, PortState, Reach, SignalServer, USUAL_PORT, own_address,
    random_code,
};

use super::{
    node::EpochNode,
    transport::{ConnectionFailed, RoomFailed, Transport},
};
use crate::{
    api::{NetNotice, Online},
    frame::{NetSet, upkeep_is_due},
    wire::HostConfig,
};

const DIAL_EVERY: Duration = Duration::from_secs(3);
/// A machine that was cut off longer ago than this is sought only on one round in `SELDOM`.
const RECENTLY: Duration = Duration::from_secs(90);
const SELDOM: u32 = 5;
/// After a crash, the host takes less than this to notice that a key is free again.
const KEY_RELEASE: Duration = Duration::from_secs(3);
/// A joiner tries again for this long, in case it was started just before its host.
const HEAD_START: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    let steps = (read_failures, open_port, listen_in, dial).chain();
    app.add_systems(PreUpdate, steps.run_if(upkeep_is_due).in_set(NetSet::Send));
}

#[derive(Resource)]
pub(crate) struct Signalling {
    own: Option<SignalServer>,
    /// This machine's address on its local network, as it was when it began.
    local: IpAddr,
    mapping: Option<PortMapping>,
    /// While joining: the failure that says most about why, among those of the invite's addresses.
    failure: Option<MeshError>,
    /// The invite that this machine joined by, or hosts at on a shared server.
    entry: Option<Invite>,
    /// That invite has failed since it last worked.
    entry_failed: bool,
    has_hosted: bool,
    next_dial: Instant,
    rounds: u32,
    /// While no member can be heard: how often each room has been found empty.
    empty_rooms: BTreeMap<Invite, u32>,
}

impl Signalling {
    /// For a host: on a shared `server`, or else on its own at `listen`.
    pub fn to_host(
        server: Option<&str>,
        listen: Option<SocketAddr>,
        HostConfig { code, internet, .. }: &HostConfig,
    ) -> Result<Self, MeshError> {
        let bind = |address| SignalServer::bind(address, Some(code));
        let anywhere = |port| {
            let both = internet.then(|| bind((Ipv6Addr::UNSPECIFIED, port).into()).ok());
            both.flatten()
                .map_or_else(|| bind((Ipv4Addr::UNSPECIFIED, port).into()), Ok)
        };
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
        let own = (!spectating).then(|| SignalServer::bind((ip, 0).into(), Some(&random_code())));
        Self::new(own.and_then(Result::ok), Some(invite))
    }

    /// Where other machines reach this one's server, from the furthest away to the nearest.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let outside = self.mapping.iter().filter_map(|it| match it.state() {
            PortState::Open(address) => Some(address),
            _ => None,
        });
        let mut addresses: Vec<_> = outside.chain(self.own_at(|_| self.local)).collect();
        addresses.extend(self.mapping.as_ref().and_then(PortMapping::ipv6));
        addresses.dedup();
        addresses
    }

    fn new(own: Option<SignalServer>, entry: Option<Invite>) -> Self {
        Self {
            own,
            local: own_address().into(),
            mapping: None,
            failure: None,
            entry,
            entry_failed: false,
            has_hosted: false,
            next_dial: Instant::now(),
            rounds: 0,
            empty_rooms: BTreeMap::new(),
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
    pub fn have_all_left(&self, node: &EpochNode) -> bool {
        let Some(epoch) = node.epoch() else {
            return false;
        };
        // One attempt may fall between two hosts.
        let is_empty = |room: Option<Invite>| {
            room.iter()
                .flat_map(Invite::routes)
                .any(|route| self.empty_rooms.get(&route) >= Some(&2))
        };
        epoch
            .machines()
            .all(|id| node.has_left(id) || is_empty(epoch.config.invite_of(id)))
            || is_empty(self.shared_room(node))
    }

    /// The match's room on the shared server, if it has one.
    fn shared_room(&self, node: &EpochNode) -> Option<Invite> {
        let host_config = &node.config().filter(|it| it.host.shared_server)?.host;
        Invite::new(self.entry.as_ref()?.server(), &host_config.code).ok()
    }
}

/// Ends the attempt if the first way in fails. Later failures are tried again, quietly.
fn read_failures(
    mut failures: MessageReader<RoomFailed>,
    mut signalling: ResMut<Signalling>,
    (node, transport): (Res<EpochNode>, Res<Transport>),
    mut fail: MessageWriter<ConnectionFailed>,
) {
    for RoomFailed(invite, error) in failures.read() {
        debug!("{invite}: {error}");
        let is_shared = signalling.shared_room(&node).as_ref() == Some(invite);
        if matches!(
            (error, is_shared),
            (MeshError::NotListening(_), false) | (MeshError::NobodyThere, true)
        ) {
            *signalling.empty_rooms.entry(invite.clone()).or_default() += 1;
        }
        let joining = node.epoch().is_none();
        let founding = signalling.own.is_none() && node.is_member() && !signalling.has_hosted;
        let is_final = transport.now - transport.opened >= patience(error);
        if founding || (joining && is_final && !may_be_elsewhere(error)) {
            fail.write(ConnectionFailed(error.clone().into()));
        } else if joining {
            let known = signalling.failure.take().into_iter().chain([error.clone()]);
            let telling =
                |it: &MeshError| (patience(it), matches!(it, MeshError::Unreachable { .. }));
            signalling.failure = known.filter(may_be_elsewhere).min_by_key(telling);
            signalling.next_dial = transport.now + if is_final { DIAL_EVERY } else { RETRY };
        } else if is_shared {
            signalling.entry_failed = true;
        }
    }
    if node.epoch().is_none()
        && transport.peers().is_empty()
        && !transport.lock().mesh.is_dialling()
        && let Some(error) = signalling.failure.take()
        && transport.now - transport.opened >= patience(&error)
    {
        fail.write(ConnectionFailed(error.into()));
    }
}

/// Whether the host may yet answer at another of the invite's addresses. One can lead nowhere, or
/// to a stranger's game.
fn may_be_elsewhere(error: &MeshError) -> bool {
    use MeshError::*;
    matches!(
        error,
        Unreachable { .. } | NotListening(_) | NobodyThere | WrongCode | TooManyTries
    )
}

/// How long after it began a join is still tried again. The less, the further it had got.
fn patience(error: &MeshError) -> Duration {
    match error {
        MeshError::Unreachable { .. } | MeshError::NotListening(_) | MeshError::NobodyThere => {
            HEAD_START
        }
        MeshError::KeyInUse => KEY_RELEASE,
        _ => Duration::ZERO,
    }
}

/// Has the router open the port while this machine hosts a match for the internet.
fn open_port(
    mut signalling: ResMut<Signalling>,
    node: Res<EpochNode>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<NetNotice>,
) {
    let host_config = node.hosted().map(|epoch| &epoch.config.host);
    let is_wanted = host_config.is_some_and(|it| it.internet && !it.shared_server);
    if is_wanted && signalling.mapping.is_none() {
        signalling.mapping = signalling
            .own
            .as_ref()
            .map(|it| PortMapping::open(it.address()));
    }
    let state = signalling
        .mapping
        .as_ref()
        .map(PortMapping::state)
        .take_if(|_| is_wanted);
    if online.port != state {
        online.port = state;
        notices.write_batch(state.map(NetNotice::Port));
    }
}

fn listen_in(
    mut signalling: ResMut<Signalling>,
    node: Res<EpochNode>,
    transport: Res<Transport>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<NetNotice>,
) {
    let Some(config) = node.config() else { return };
    let code = &config.host.code;
    signalling
        .own
        .iter()
        .for_each(|server| server.set_code(code));
    let loopback = |ip: IpAddr| match ip {
        IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    };
    let own = signalling
        .own_at(loopback)
        .and_then(|it| Invite::at(it, code).ok());
    let shared = signalling.shared_room(&node);
    let mut rooms = Vec::new();
    if node.is_host() {
        rooms.extend([&own, &shared].into_iter().flatten().cloned());
    }
    transport.lock().mesh.listen_in(&rooms);

    // The host shows an invite only once it would answer there.
    let works = |room: &Option<Invite>| {
        !node.is_host()
            || room
                .as_ref()
                .is_some_and(|it| transport.lock().mesh.is_listening(it))
    };
    let at_host = node.host().and_then(|host| config.invite_of(host));
    let relay = match signalling.own_at(|_| signalling.local) {
        _ if shared.is_some() => shared.clone(),
        Some(address) if node.is_host() => Invite::at(address, code).ok(),
        _ => at_host.clone(),
    };
    if let (Some(host), Some(relay)) = (node.host(), relay) {
        transport.lock().mesh.use_relay(host, &relay);
    }
    // An invite that is about to change would only be passed on too early.
    let is_settled = !node.is_host()
        || online.port != Some(PortState::Asking)
            && at_host == Invite::at_any(&signalling.addresses(), code);
    let invite = match shared {
        Some(_) if works(&shared) => {
            signalling.entry_failed = false;
            shared
        }
        Some(_) if !signalling.entry_failed => None,
        _ if is_settled && works(&own) => at_host,
        _ => None,
    };
    if online.invite != invite {
        online.invite.clone_from(&invite);
        if let Some(invite) = invite
            && node.is_host()
        {
            signalling.has_hosted = true;
            notices.write(NetNotice::Invite(invite));
        }
    }
}

/// Dials wherever a missing machine may be the host.
fn dial(mut signalling: ResMut<Signalling>, node: Res<EpochNode>, transport: Res<Transport>) {
    let searching = node.activity() == Activity::Search;
    if !searching {
        signalling.empty_rooms.clear();
    }
    if transport.now < signalling.next_dial {
        return;
    }
    signalling.rounds = signalling.rounds.wrapping_add(1);
    signalling.next_dial = transport.now + DIAL_EVERY;
    let epoch = if searching { node.epoch() } else { None };
    let members = epoch.into_iter().flat_map(|it| it.machines());
    let lost = node
        .lost()
        .filter(|(_, ago)| *ago < RECENTLY || signalling.rounds.is_multiple_of(SELDOM));
    let sought = lost
        .map(|(id, _)| id)
        .chain(members)
        .filter(|&id| !transport.is_direct(id));
    let sought: Vec<_> = sought.collect();
    let mut invites: Vec<_> = signalling.shared_room(&node).into_iter().collect();
    // Behind a forwarded port, a host's server is not at the address that it knows.
    invites.extend(signalling.entry.clone());
    if let Some(config) = node.config() {
        invites.extend(sought.iter().filter_map(|&id| config.invite_of(id)));
    }
    if searching || !sought.is_empty() {
        invites
            .iter()
            .for_each(|invite| transport.lock().mesh.dial(invite));
    }
}

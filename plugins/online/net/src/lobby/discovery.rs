//! Lists public matches on the LAN and on a signalling server.
//!
//! On a server, public hosts sit in one well-known room and greet each newcomer with their
//! listing. That takes nothing but matchbox's own protocol, so any matchbox server will do.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use ochre_mesh::{Invite, Room, RoomEvent, printable, random_code};

use crate::{
    api::{Listing, NetRequest, NetSettings, Online, PublicMatches},
    frame::NetSet,
    peers::EpochNode,
};

const SERVICE: &str = "_ochre._tcp.local.";
const ROOM: &str = "ochre-public";
/// How often a browser asks the server again, and a host checks its connection.
const REFRESH: Duration = Duration::from_secs(4);
const MAX_LISTED: usize = 64;

pub(super) fn plugin(app: &mut App) {
    let browse = browse.run_if(resource_exists::<MatchBrowser>);
    app.init_resource::<PublicMatches>()
        .add_systems(PreUpdate, announce.in_set(NetSet::Publish))
        .add_systems(PreUpdate, (read_requests, browse).chain());
}

/// Announces this machine's match until it is dropped.
#[derive(Resource)]
pub(crate) struct Announcement {
    listing: Option<Listing>,
    name: String,
    lan: Option<Lan>,
    room: Option<Room<Listing>>,
    refreshed: Option<Instant>,
}

impl Announcement {
    fn new() -> Self {
        Self {
            listing: None,
            name: random_code(),
            lan: Lan::start(),
            room: None,
            refreshed: None,
        }
    }

    /// Keeps `listing` on the LAN, and on the server of its invite if that is `shared`.
    fn poll(&mut self, listing: Listing, shared: bool, now: Instant) {
        if self.refreshed.is_none_or(|at| now - at > REFRESH) {
            self.refreshed = Some(now);
            match (&mut self.room, public_room(listing.invite.server())) {
                (Some(room), _) if shared => room.keep_alive(),
                (room, Ok(invite)) if shared => *room = Some(Room::enter(&invite)),
                (room, _) => *room = None,
            }
        }
        if let Some(room) = &mut self.room {
            match room.poll() {
                Ok(events) => events.into_iter().for_each(|event| {
                    if let RoomEvent::NewPeer(browser) = event {
                        room.send(browser, listing.clone());
                    }
                }),
                Err(_) => self.room = None,
            }
        }
        if self.listing.as_ref() != Some(&listing) {
            if let Err(error) = self.register(&listing) {
                warn!("cannot list the match on the LAN: {error}");
            }
            self.listing = Some(listing);
        }
    }

    fn register(&self, listing: &Listing) -> mdns_sd::Result<()> {
        let Some(Lan(daemon)) = &self.lan else {
            return Ok(());
        };
        let text = [
            ("version", "1".into()),
            ("host", listing.host.to_string()),
            ("level", listing.level.clone()),
            ("mode", listing.mode.to_string()),
            ("players", listing.players.to_string()),
            ("invite", listing.invite.to_string()),
        ];
        let host = format!("{}.local.", self.name);
        let port = address_of(&listing.invite).map_or(0, |address| address.port());
        let service = ServiceInfo::new(SERVICE, &self.name, &host, (), port, &text[..])?;
        daemon.register(service.enable_addr_auto())
    }
}

/// Present while the join screen wants [`PublicMatches`].
#[derive(Resource)]
struct MatchBrowser {
    lan: Option<(Lan, Receiver<ServiceEvent>)>,
    on_lan: BTreeMap<String, Listing>,
    room: Option<Room<Listing>>,
    on_server: BTreeMap<Invite, (Listing, Instant)>,
    refreshed: Option<Instant>,
}

impl MatchBrowser {
    fn new() -> Self {
        let browse = |lan: Lan| lan.0.browse(SERVICE).ok().map(|events| (lan, events));
        Self {
            lan: Lan::start().and_then(browse),
            on_lan: BTreeMap::new(),
            room: None,
            on_server: BTreeMap::new(),
            refreshed: None,
        }
    }

    fn poll_lan(&mut self) {
        for event in self.lan.iter().flat_map(|(_, events)| events.try_iter()) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.on_lan.len() < MAX_LISTED => {
                    let listing = read_service(&service);
                    self.on_lan.extend(listing.map(|it| (service.fullname, it)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.on_lan.remove(&name)),
                _ => {}
            }
        }
    }

    /// Returns whether the server has just answered.
    fn poll_server(&mut self, server: &str, now: Instant) -> Result<bool, ochre_mesh::MeshError> {
        self.on_server.retain(|_, (_, at)| now - *at < 2 * REFRESH);
        if self.refreshed.is_none_or(|at| now - at > REFRESH) {
            self.refreshed = Some(now);
            self.room = Some(Room::enter(&public_room(server)?));
        }
        let events = self.room.as_mut().map(Room::poll).transpose()?;
        let answered = events.as_ref().is_some_and(|events| !events.is_empty());
        for event in events.unwrap_or_default() {
            // A listing cannot send the player to a server that they did not choose.
            if let RoomEvent::Signal { data, .. } = event
                && self.on_server.len() < MAX_LISTED
            {
                let invite = Invite::new(server, data.invite.code())?;
                let listing = Listing { invite, ..data }.tidy();
                self.on_server
                    .insert(listing.invite.clone(), (listing, now));
            }
        }
        Ok(answered)
    }
}

fn announce(
    mut commands: Commands,
    announcement: Option<ResMut<Announcement>>,
    (node, online): (Res<EpochNode>, Res<Online>),
) {
    let config = node.config().filter(|it| it.host.public && node.is_host());
    match (config.zip(online.invite.clone()), announcement) {
        (Some((config, invite)), Some(mut announcement)) => {
            let listing = Listing {
                host: online
                    .machines
                    .first()
                    .map(|it| it.name)
                    .unwrap_or_default(),
                level: online.title.clone(),
                mode: config.host.settings.mode,
                players: config.roster().seats().len() as u8,
                invite,
            };
            announcement.poll(listing.tidy(), config.host.shared_server, Instant::now());
        }
        (Some(_), None) => commands.insert_resource(Announcement::new()),
        (None, Some(_)) => commands.remove_resource::<Announcement>(),
        (None, None) => {}
    }
}

fn read_requests(mut requests: MessageReader<NetRequest>, mut commands: Commands) {
    for request in requests.read() {
        match request {
            NetRequest::Browse(true) => commands.insert_resource(MatchBrowser::new()),
            NetRequest::Browse(false) => commands.remove_resource::<MatchBrowser>(),
            _ => continue,
        }
        commands.insert_resource(PublicMatches::default());
    }
}

fn browse(
    mut browser: ResMut<MatchBrowser>,
    settings: Res<NetSettings>,
    mut matches: ResMut<PublicMatches>,
) {
    browser.poll_lan();
    let server = settings.signal.as_ref();
    let server_error = match server.map(|it| browser.poll_server(it, Instant::now())) {
        Some(Ok(false)) => matches.server_error.clone(),
        Some(Err(error)) => Some(error.into()),
        Some(Ok(true)) | None => None,
    };
    matches.set_if_neq(PublicMatches {
        lan: browser.on_lan.values().cloned().collect(),
        server: browser.on_server.values().map(|it| it.0.clone()).collect(),
        server_error,
    });
}

/// The mDNS thread, which says goodbye and ends when this is dropped.
struct Lan(ServiceDaemon);

impl Lan {
    fn start() -> Option<Self> {
        let daemon = ServiceDaemon::new().inspect_err(|error| warn!("no LAN list: {error}"));
        daemon.ok().map(Self)
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

impl Listing {
    fn tidy(self) -> Self {
        let level = printable(&self.level, 40);
        Self { level, ..self }
    }
}

fn public_room(server: &str) -> Result<Invite, ochre_mesh::MeshError> {
    Invite::new(server, ROOM)
}

fn address_of(invite: &Invite) -> Option<SocketAddr> {
    invite.server().strip_prefix("ws://")?.parse().ok()
}

fn read_service(service: &ResolvedService) -> Option<Listing> {
    let text = |key| service.get_property_val_str(key);
    text("version").filter(|&version| version == "1")?;
    let listing = Listing {
        host: ochre_core::PlayerName::new(text("host")?),
        level: text("level")?.into(),
        mode: text("mode")?.parse().map(ochre_core::Mode).ok()?,
        players: text("players")?.parse().ok()?,
        invite: text("invite")?.parse().ok()?,
    };
    Some(listing.tidy())
}

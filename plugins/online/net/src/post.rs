//! Sends and receives: the one place where bytes become datagrams and letters.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::Tick;
use ochre_epochs::{MachineId, Node};
use ochre_mesh::{Budget, Event, Invite, Mesh, MeshError, Quality};

use crate::{
    NetSet,
    chat::ChatLetter,
    content::ContentLetter,
    desync::Evidence,
    epochs::{Epochs, LocalGame},
    feed::FeedLetter,
    guests::GuestLetter,
    play::Playing,
    wire::{Datagram, Letter, Topic},
};

/// The longest time between two datagrams to a peer.
const HEARTBEAT: Duration = Duration::from_millis(40);
const BEACON_EVERY: Duration = Duration::from_millis(200);
/// Play would stall on a slower relay than this, so a direct link is given some time to open.
const SLOW_RELAY: Duration = Duration::from_millis(300);
const LINKING: Duration = Duration::from_secs(10);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Received<GuestLetter>>()
        .add_message::<Received<ChatLetter>>()
        .add_message::<Received<ContentLetter>>()
        .add_message::<Received<FeedLetter>>()
        .add_message::<Received<Evidence>>()
        .add_message::<RoomFailed>()
        .add_systems(
            PreUpdate,
            (
                receive.in_set(NetSet::Receive),
                send_datagrams.in_set(NetSet::Send),
            ),
        );
}

/// A letter, and who it is from.
#[derive(Message)]
pub(crate) struct Received<T>(pub MachineId, pub T);

#[derive(Message)]
pub(crate) struct RoomFailed(pub Invite, pub MeshError);

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Post {
    #[deref]
    mesh: Mesh,
    /// When this frame's packets were taken in. Every deadline is measured by it.
    pub now: Instant,
    pub opened: Instant,
    contacts: BTreeMap<MachineId, Contact>,
}

/// The traffic with one peer.
pub(crate) struct Contact {
    pub since: Instant,
    /// The newest tick that it has said it confirmed, and when.
    pub confirmed: Option<(Tick, Instant)>,
    /// When part of a long letter last came from it.
    pub streaming: Option<Instant>,
    /// How often it may be sent a snapshot or content.
    pub downloads: Budget,
    letters: Budget,
    datagram_due: Instant,
    beacon_due: Instant,
}

impl Post {
    pub fn new(mesh: Mesh) -> Self {
        let now = Instant::now();
        let contacts = BTreeMap::new();
        Self {
            mesh,
            now,
            opened: now,
            contacts,
        }
    }

    pub fn send(&mut self, to: MachineId, topic: Topic) {
        self.mesh.send(to, &Letter(topic).encode());
    }

    pub fn contact(&mut self, machine: MachineId) -> &mut Contact {
        let now = self.now;
        self.contacts.entry(machine).or_insert(Contact {
            since: now,
            confirmed: None,
            streaming: None,
            downloads: Budget::new(6, Duration::from_secs(2)),
            letters: Budget::new(200, Duration::from_millis(20)),
            datagram_due: now,
            beacon_due: now,
        })
    }

    pub fn contacts(&self) -> impl Iterator<Item = (MachineId, &Contact)> {
        self.contacts.iter().map(|(&id, contact)| (id, contact))
    }

    /// Whether the route to `machine` is fit for play, or as good as it will get.
    pub fn has_route(&self, machine: MachineId) -> bool {
        let waited = |contact: &Contact| self.now - contact.since > LINKING;
        let usable = |quality: Quality| {
            !quality.relayed
                || quality.ping < SLOW_RELAY
                || self.contacts.get(&machine).is_some_and(waited)
        };
        machine == self.id() || self.quality(machine).is_some_and(usable)
    }

    /// Whether a request to `machine` has gone for `patience` without a sign of its answer.
    pub fn is_overdue(&self, machine: MachineId, asked: Instant, patience: Duration) -> bool {
        let streaming = self.contacts.get(&machine).and_then(|it| it.streaming);
        self.now - streaming.map_or(asked, |at| at.max(asked)) > patience
    }

    fn open(&mut self, from: MachineId, bytes: &[u8]) -> Option<Topic> {
        let now = self.now;
        let affordable = self.contact(from).letters.spend(1, now);
        let asked_for = self.expects_bulk(from);
        let letter = affordable.then(|| Letter::decode(bytes, asked_for));
        Some(letter??.0)
    }
}

#[derive(SystemParam)]
struct Mailboxes<'w> {
    guest: MessageWriter<'w, Received<GuestLetter>>,
    chat: MessageWriter<'w, Received<ChatLetter>>,
    content: MessageWriter<'w, Received<ContentLetter>>,
    feed: MessageWriter<'w, Received<FeedLetter>>,
    evidence: MessageWriter<'w, Received<Evidence>>,
    failures: MessageWriter<'w, RoomFailed>,
}

fn receive(
    mut post: ResMut<Post>,
    mut node: ResMut<Epochs>,
    playing: Option<Res<Playing>>,
    mut boxes: Mailboxes,
) {
    let now = Instant::now();
    post.now = now;
    node.set_time(now - post.opened);
    for event in post.poll(now) {
        match event {
            Event::Linked(guide) if node.epoch().is_none() => {
                **node = Node::join(post.id(), guide, now - post.opened);
            }
            Event::Linked(_) => {}
            Event::Datagram(from, bytes) => {
                let Some(Datagram { run, beacon }) = Datagram::decode(&bytes) else {
                    post.blame(from);
                    continue;
                };
                node.hear(from);
                if let Some((beacon, confirmed)) = beacon {
                    node.receive_beacon(from, beacon);
                    post.contact(from).confirmed = Some((confirmed, now));
                }
                if let (Some(run), Some(playing)) = (run, &playing)
                    && let Some(handle) = playing.handle_of(from)
                {
                    playing.exchange.receive(handle, &run);
                }
            }
            Event::Message(from, bytes) => match post.open(from, &bytes) {
                Some(Topic::Epoch(it)) => node.receive(from, it),
                Some(Topic::Guest(it)) => _ = boxes.guest.write(Received(from, it)),
                Some(Topic::Chat(it)) => _ = boxes.chat.write(Received(from, it)),
                Some(Topic::Content(it)) => _ = boxes.content.write(Received(from, it)),
                Some(Topic::Feed(it)) => _ = boxes.feed.write(Received(from, it)),
                Some(Topic::Evidence(it)) => _ = boxes.evidence.write(Received(from, it)),
                None => post.blame(from),
            },
            Event::Progress(from) => {
                node.hear(from);
                post.contact(from).streaming = Some(now);
            }
            Event::Expelled(machine) => {
                warn!("removed machine {machine}, which sent malformed or too many packets");
                node.shun(machine);
            }
            Event::Failed(invite, error) => _ = boxes.failures.write(RoomFailed(invite, error)),
        }
    }
    let peers: Vec<_> = post.peers().collect();
    post.contacts.retain(|id, _| peers.contains(id));
}

/// Sends a datagram when there is a new input, in the frame that read it, or else as a heartbeat.
fn send_datagrams(mut post: ResMut<Post>, mut node: ResMut<Epochs>, game: LocalGame) {
    let now = post.now;
    for to in post.peers().collect::<Vec<_>>() {
        let playing = game.playing.as_ref();
        let partner = playing.and_then(|it| Some((&it.exchange, it.handle_of(to)?)));
        let contact = post.contact(to);
        let news = partner.is_some_and(|(exchange, handle)| exchange.has_news_for(handle));
        if !news && now < contact.datagram_due {
            continue;
        }
        contact.datagram_due = now + HEARTBEAT;
        let beacon = (now >= contact.beacon_due).then(|| {
            contact.beacon_due = now + BEACON_EVERY;
            (node.beacon(to, &game), game.history.tick())
        });
        let run = partner.map(|(exchange, handle)| exchange.run_for(handle));
        post.send_datagram(to, &Datagram { run, beacon }.encode());
    }
}

/// Tells everyone that this machine is going. It takes a moment, since the links end right after.
pub(crate) fn say_goodbye(mut post: ResMut<Post>, mut node: ResMut<Epochs>, game: LocalGame) {
    node.leave();
    let peers: Vec<_> = post.peers().collect();
    for _ in 0..4 {
        for &to in &peers {
            let beacon = Some((node.beacon(to, &game), game.history.tick()));
            post.send_datagram(to, &Datagram { run: None, beacon }.encode());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

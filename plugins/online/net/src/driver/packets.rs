//! Hands what has arrived to the parts that it is for, and sends this frame's datagrams.

use std::time::{Duration, Instant};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::Node;
use ochre_mesh::MeshEvent;

use super::epochs::LocalGame;
use crate::{
    frame::NetSet,
    peers::{EpochNode, Received, RoomFailed, Transport},
    wire::{ChatMessage, ContentMessage, Datagram, DesyncDump, FeedMessage, LobbyMessage, Payload},
};

const BEACON_EVERY: Duration = Duration::from_millis(190);
/// A goodbye is a datagram, so it is repeated against loss.
const GOODBYES: usize = 4;
const GOODBYE_EVERY: Duration = Duration::from_millis(20);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            receive.in_set(NetSet::Receive),
            send_datagrams.in_set(NetSet::Send),
        ),
    );
}

#[derive(SystemParam)]
struct Inboxes<'w> {
    lobby: MessageWriter<'w, Received<LobbyMessage>>,
    chat: MessageWriter<'w, Received<ChatMessage>>,
    content: MessageWriter<'w, Received<ContentMessage>>,
    feed: MessageWriter<'w, Received<FeedMessage>>,
    dump: MessageWriter<'w, Received<DesyncDump>>,
    failures: MessageWriter<'w, RoomFailed>,
}

fn receive(mut transport: ResMut<Transport>, mut node: ResMut<EpochNode>, mut inboxes: Inboxes) {
    let mut exchange = transport.lock();
    let now = Instant::now();
    let inbox = exchange.begin_frame(now);
    drop(exchange);
    transport.now = now;
    node.set_time(now - transport.opened);
    for event in inbox.events {
        match event {
            MeshEvent::Linked(upstream) if node.epoch().is_none() => {
                **node = Node::join(transport.id(), upstream, now - transport.opened);
            }
            MeshEvent::Linked(_) | MeshEvent::Datagram(..) => {}
            MeshEvent::Message(from, bytes) => match transport.decode(from, &bytes) {
                Some(Payload::Epoch(it)) => node.receive(from, it),
                Some(Payload::Lobby(it)) => _ = inboxes.lobby.write(Received(from, it)),
                Some(Payload::Chat(it)) => _ = inboxes.chat.write(Received(from, it)),
                Some(Payload::Content(it)) => _ = inboxes.content.write(Received(from, it)),
                Some(Payload::Feed(it)) => _ = inboxes.feed.write(Received(from, it)),
                Some(Payload::Desync(it)) => _ = inboxes.dump.write(Received(from, it)),
                None => transport.lock().mesh.penalise(from),
            },
            MeshEvent::Progress(from) => {
                node.hear(from);
                transport.peer(from).streaming = Some(now);
            }
            MeshEvent::Expelled(machine) => {
                warn!("removed machine {machine}, which sent malformed or too many packets");
                node.exclude(machine);
            }
            MeshEvent::Failed(invite, error) => {
                _ = inboxes.failures.write(RoomFailed(invite, error))
            }
        }
    }
    for (from, beacon) in inbox.heard {
        node.hear(from);
        if let Some((beacon, confirmed)) = beacon {
            node.receive_beacon(from, beacon);
            transport.peer(from).confirmed = Some((confirmed, now));
        }
    }
    transport.prune();
}

/// Sends a new input in the frame that read it, before any tick is run.
fn send_datagrams(mut transport: ResMut<Transport>, mut node: ResMut<EpochNode>, game: LocalGame) {
    let (now, mut beacons) = (transport.now, Vec::new());
    for to in transport.peers() {
        let peer = transport.peer(to);
        if now >= peer.beacon_due {
            peer.beacon_due = now + BEACON_EVERY;
            beacons.push((to, (node.beacon(to, &game), game.history.tick())));
        }
    }
    let mut exchange = transport.lock();
    exchange.beacons.extend(beacons);
    exchange.send(now);
}

/// Tells everyone that this machine is going. It takes a moment, since the links end right after.
pub(super) fn say_goodbye(transport: Res<Transport>, mut node: ResMut<EpochNode>, game: LocalGame) {
    node.leave();
    for _ in 0..GOODBYES {
        for to in transport.peers() {
            let beacon = Some((node.beacon(to, &game), game.history.tick()));
            transport
                .lock()
                .mesh
                .send_datagram(to, &Datagram { log: None, beacon }.encode());
        }
        std::thread::sleep(GOODBYE_EVERY);
    }
}

//! Hands what has arrived to the parts that it is for, and sends this frame's datagrams.

use std::time::{Duration, Instant};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::{Activity, Node};
use ochre_mesh::MeshEvent;

use super::epochs::LocalGame;
use crate::{
    api::{NetNotice, NetRequest},
    frame::{NetSet, Upkeep, upkeep_is_due},
    peers::{EpochNode, Received, RoomFailed, Transport},
    wire::{ChatMessage, ContentMessage, Datagram, DesyncDump, FeedMessage, LobbyMessage, Payload},
};

const BEACON_EVERY: Duration = Duration::from_millis(170);
/// How often upkeep is due when nothing calls for it.
const UPKEEP_EVERY: Duration = Duration::from_millis(60);
/// A goodbye is a datagram, so it is repeated against loss.
const GOODBYES: usize = 4;
const GOODBYE_EVERY: Duration = Duration::from_millis(20);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            receive.in_set(NetSet::Receive),
            (make_beacons.run_if(upkeep_is_due), send_datagrams)
                .chain()
                .in_set(NetSet::Send),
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
    notices: MessageWriter<'w, NetNotice>,
}

fn receive(
    mut transport: ResMut<Transport>,
    mut node: ResMut<EpochNode>,
    mut inboxes: Inboxes,
    mut requests: MessageReader<NetRequest>,
    (mut upkeep, mut upkeep_at): (ResMut<Upkeep>, Local<Option<Instant>>),
) {
    let mut exchange = transport.lock();
    let now = Instant::now();
    let inbox = exchange.begin_frame(now);
    let is_steady = matches!(node.activity(), Activity::Play(_))
        && exchange
            .log
            .as_ref()
            .zip(node.epoch())
            .is_some_and(|(log, epoch)| log.epoch().id == epoch.id);
    drop(exchange);
    upkeep.0 = requests.read().count() > 0
        || !is_steady
        || !inbox.events.is_empty()
        || upkeep_at.is_none_or(|at| now >= at + UPKEEP_EVERY);
    if upkeep.0 {
        *upkeep_at = Some(now);
        transport.prune();
    }
    transport.now = now;
    node.set_time(now - transport.opened);
    for event in inbox.events {
        match event {
            MeshEvent::Linked(upstream) if node.epoch().is_none() => {
                **node = Node::join(transport.id(), upstream, now - transport.opened);
            }
            MeshEvent::Linked(_) | MeshEvent::Datagram(..) => {}
            MeshEvent::Warning(error) => {
                _ = inboxes.notices.write(NetNotice::Refused(error.into()))
            }
            MeshEvent::Message(from, bytes) | MeshEvent::Downloaded(from, bytes) => {
                match transport.decode(from, &bytes) {
                    Some(Payload::Epoch(it)) => node.receive(from, it),
                    Some(Payload::Lobby(it)) => _ = inboxes.lobby.write(Received(from, it)),
                    Some(Payload::Chat(it)) => _ = inboxes.chat.write(Received(from, it)),
                    Some(Payload::Content(it)) => _ = inboxes.content.write(Received(from, it)),
                    Some(Payload::Feed(it)) => _ = inboxes.feed.write(Received(from, it)),
                    Some(Payload::Desync(it)) => _ = inboxes.dump.write(Received(from, it)),
                    None => transport.lock().mesh.penalise(from),
                }
            }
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
}

fn make_beacons(mut transport: ResMut<Transport>, mut node: ResMut<EpochNode>, game: LocalGame) {
    let (now, mut beacons) = (transport.now, Vec::new());
    for to in transport.peers() {
        let peer = transport.peer(to);
        if now >= peer.beacon_due {
            peer.beacon_due = now + BEACON_EVERY;
            beacons.push((to, (node.beacon(to, &game), game.history.tick())));
        }
    }
    transport.lock().beacons.extend(beacons);
}

/// Sends a new input in the frame that read it, before any tick is run.
fn send_datagrams(transport: Res<Transport>) {
    transport.lock().send(transport.now);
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

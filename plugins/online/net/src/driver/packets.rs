//! Sends and receives: the one place where bytes become datagrams and messages.

use std::time::{Duration, Instant};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::Node;
use ochre_mesh::MeshEvent;

use super::epochs::LocalGame;
use crate::{
    frame::NetSet,
    peers::{EpochNode, Received, RoomFailed, Transport},
    session::ActiveSession,
    wire::{ChatMessage, ContentMessage, Datagram, DesyncDump, FeedMessage, LobbyMessage, Payload},
};

/// The longest time between two datagrams to a peer.
const HEARTBEAT: Duration = Duration::from_millis(40);
const BEACON_EVERY: Duration = Duration::from_millis(200);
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

fn receive(
    mut transport: ResMut<Transport>,
    mut node: ResMut<EpochNode>,
    active: Option<Res<ActiveSession>>,
    mut inboxes: Inboxes,
) {
    let now = Instant::now();
    transport.now = now;
    node.set_time(now - transport.opened);
    for event in transport.poll(now) {
        match event {
            MeshEvent::Linked(upstream) if node.epoch().is_none() => {
                **node = Node::join(transport.id(), upstream, now - transport.opened);
            }
            MeshEvent::Linked(_) => {}
            MeshEvent::Datagram(from, bytes) => {
                let Some(Datagram { run, beacon }) = Datagram::decode(&bytes) else {
                    transport.penalise(from);
                    continue;
                };
                node.hear(from);
                if let Some((beacon, confirmed)) = beacon {
                    node.receive_beacon(from, beacon);
                    transport.peer(from).confirmed = Some((confirmed, now));
                }
                if let (Some(run), Some(active)) = (run, &active)
                    && let Some(handle) = active.handle_of(from)
                {
                    active.socket.receive(handle, &run);
                }
            }
            MeshEvent::Message(from, bytes) => match transport.decode(from, &bytes) {
                Some(Payload::Epoch(it)) => node.receive(from, it),
                Some(Payload::Lobby(it)) => _ = inboxes.lobby.write(Received(from, it)),
                Some(Payload::Chat(it)) => _ = inboxes.chat.write(Received(from, it)),
                Some(Payload::Content(it)) => _ = inboxes.content.write(Received(from, it)),
                Some(Payload::Feed(it)) => _ = inboxes.feed.write(Received(from, it)),
                Some(Payload::Desync(it)) => _ = inboxes.dump.write(Received(from, it)),
                None => transport.penalise(from),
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
    transport.prune();
}

/// Sends a datagram when there is a new input, in the frame that read it, or else as a heartbeat.
fn send_datagrams(mut transport: ResMut<Transport>, mut node: ResMut<EpochNode>, game: LocalGame) {
    let now = transport.now;
    for to in transport.peers().collect::<Vec<_>>() {
        let active = game.active.as_ref();
        let partner = active.and_then(|it| Some((&it.socket, it.handle_of(to)?)));
        let peer = transport.peer(to);
        let news = partner.is_some_and(|(socket, handle)| socket.has_news_for(handle));
        if !news && now < peer.datagram_due {
            continue;
        }
        peer.datagram_due = now + HEARTBEAT;
        let beacon = (now >= peer.beacon_due).then(|| {
            peer.beacon_due = now + BEACON_EVERY;
            (node.beacon(to, &game), game.history.tick())
        });
        let run = partner.map(|(socket, handle)| socket.run_for(handle));
        transport.send_datagram(to, &Datagram { run, beacon }.encode());
    }
}

/// Tells everyone that this machine is going. It takes a moment, since the links end right after.
pub(super) fn say_goodbye(
    mut transport: ResMut<Transport>,
    mut node: ResMut<EpochNode>,
    game: LocalGame,
) {
    node.leave();
    let peers: Vec<_> = transport.peers().collect();
    for _ in 0..GOODBYES {
        for &to in &peers {
            let beacon = Some((node.beacon(to, &game), game.history.tick()));
            transport.send_datagram(to, &Datagram { run: None, beacon }.encode());
        }
        std::thread::sleep(GOODBYE_EVERY);
    }
}

//! matchbox's signalling protocol, over WebSockets.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::{
        ConnectInfo, State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::{HeaderMap, StatusCode, Uri},
    response::Response,
    serve::ListenerExt,
};
use tokio::{net::TcpListener, time};

use super::rooms::{Occupancy, SharedRooms};
use crate::{RateLimit, room::MAX_SIGNAL};

/// Clients say something every ten seconds, so one that is silent for this long has gone.
const SILENCE: Duration = Duration::from_secs(60);
/// The bytes that one client may send.
const BYTES: RateLimit = RateLimit::new(1 << 20, Duration::from_micros(10));

pub(super) async fn serve(listener: TcpListener, rooms: SharedRooms) -> io::Result<()> {
    let service = Router::new().fallback(connect).with_state(rooms);
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(
        listener,
        service.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .await
}

async fn connect(
    State(rooms): State<SharedRooms>,
    ConnectInfo(origin): ConnectInfo<SocketAddr>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, StatusCode> {
    let mut all = rooms.lock();
    let origin = origin.ip().to_canonical();
    let user = all
        .proxies
        .contains(&origin)
        .then(|| forwarded_for(&headers))
        .flatten();
    let room = all.admit(user.unwrap_or(origin), uri.path().trim_start_matches('/'))?;
    drop(all);
    let upgrade = upgrade
        .max_message_size(MAX_SIGNAL)
        .max_frame_size(MAX_SIGNAL);
    Ok(upgrade.on_upgrade(move |socket| async move {
        converse(socket, Occupancy::enter(rooms, room)).await;
    }))
}

/// The address that the proxy itself added, which is the last.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

async fn converse(mut socket: WebSocket, mut place: Occupancy) -> Option<()> {
    let (mut allowance, mut deadline) = (BYTES, time::Instant::now() + SILENCE);
    loop {
        tokio::select! {
            event = place.events.recv() => {
                time::timeout_at(deadline, socket.send(Message::text(event?))).await.ok()?.ok()?;
            }
            request = time::timeout_at(deadline, socket.recv()) => {
                let request = request.ok()??.ok()?;
                deadline = time::Instant::now() + SILENCE;
                let text = request.to_text().unwrap_or_default();
                allowance.spend(100 + text.len(), Instant::now()).then_some(())?;
                place.forward(text);
            }
        }
    }
}

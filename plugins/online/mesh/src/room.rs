//! A seat in one room of a matchbox signalling server.

use std::marker::PhantomData;

use async_tungstenite::{
    smol::connect_async_with_config,
    tungstenite::{self, Message, http::StatusCode, protocol::WebSocketConfig},
};
use bevy::tasks::Task;
use bevy_matchbox::matchbox_socket::PeerId;
use futures::{
    SinkExt, StreamExt,
    channel::mpsc::{self, Receiver, Sender},
    future,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Invite, MeshError};

/// The largest signal, in bytes of JSON.
pub(crate) const MAX_SIGNAL: usize = 32 * 1024;
/// How many signals may wait, each way.
const QUEUE: usize = 256;

/// Exchanges signals of type `T` with the others in a room. Dropping it leaves the room.
pub struct Room<T> {
    outgoing: Sender<String>,
    incoming: Receiver<Result<String, MeshError>>,
    _task: Task<()>,
    signals: PhantomData<fn(T)>,
}

/// What happens in a room. These are the matchbox protocol's events, under its names.
#[derive(Debug, Deserialize)]
pub enum RoomEvent<T> {
    /// The server has let this machine in.
    IdAssigned(PeerId),
    /// Someone came in after this machine.
    NewPeer(PeerId),
    /// Someone sent this machine a signal.
    Signal {
        /// Who.
        sender: PeerId,
        /// What.
        data: T,
    },
}

#[derive(Serialize)]
enum Request<T> {
    Signal { receiver: PeerId, data: T },
    KeepAlive,
}

impl<T: Serialize + DeserializeOwned> Room<T> {
    /// Starts to connect.
    pub fn enter(invite: &Invite) -> Self {
        let (outgoing, requests) = mpsc::channel(QUEUE);
        let (mut events, incoming) = mpsc::channel(QUEUE);
        let invite = invite.clone();
        let task = crate::pool().spawn(async move {
            let error = pump(&invite, requests, &mut events).await.err();
            let _ = events.send(Err(explain(&invite, error))).await;
        });
        Self {
            outgoing,
            incoming,
            _task: task,
            signals: PhantomData,
        }
    }

    /// What has happened since the last call. After an error the room is of no more use.
    pub fn poll(&mut self) -> Result<Vec<RoomEvent<T>>, MeshError> {
        let mut events = Vec::new();
        for text in std::iter::from_fn(|| self.incoming.try_recv().ok()).take(QUEUE) {
            events.extend(serde_json::from_str(&text?).ok());
        }
        Ok(events)
    }

    /// Sends a signal to one other in the room.
    pub fn send(&mut self, receiver: PeerId, data: T) {
        self.request(&Request::Signal { receiver, data });
    }

    /// Keeps proxies and routers from closing an idle connection.
    pub fn keep_alive(&mut self) {
        self.request(&Request::KeepAlive);
    }

    fn request(&mut self, request: &Request<T>) {
        // A signal that cannot be queued is lost, and its handshake runs into its deadline.
        if let Ok(text) = serde_json::to_string(request) {
            let _ = self.outgoing.try_send(text);
        }
    }
}

async fn pump(
    invite: &Invite,
    mut requests: Receiver<String>,
    events: &mut Sender<Result<String, MeshError>>,
) -> Result<(), tungstenite::Error> {
    let limits = WebSocketConfig::default()
        .max_message_size(Some(MAX_SIGNAL))
        .max_frame_size(Some(MAX_SIGNAL));
    let (mut socket, _) = connect_async_with_config(invite.url(), Some(limits)).await?;
    loop {
        match future::select(requests.next(), socket.next()).await {
            future::Either::Left((Some(text), _)) => socket.send(Message::text(text)).await?,
            future::Either::Right((Some(message), _)) => {
                if let Message::Text(text) = message? {
                    let _ = events.send(Ok(text.to_string())).await;
                }
            }
            _ => return Ok(()),
        }
    }
}

fn explain(invite: &Invite, error: Option<tungstenite::Error>) -> MeshError {
    let cause = match error {
        Some(tungstenite::Error::Http(response)) => match response.status() {
            StatusCode::FORBIDDEN => return MeshError::WrongCode,
            StatusCode::TOO_MANY_REQUESTS => return MeshError::TooManyTries,
            status => format!("it is no signalling server (HTTP {status})"),
        },
        Some(tungstenite::Error::Io(error))
            if error.kind() == std::io::ErrorKind::ConnectionRefused =>
        {
            return MeshError::NotListening(invite.server().into());
        }
        Some(tungstenite::Error::Io(error)) => error.to_string(),
        Some(other) => other.to_string(),
        None => "it closed the connection".into(),
    };
    let server = invite.server().into();
    MeshError::Unreachable { server, cause }
}

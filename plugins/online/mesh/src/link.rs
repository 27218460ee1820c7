//! One WebRTC connection: a matchbox socket with a single peer, whose signals pass through us.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use bevy_matchbox::matchbox_socket::{
    Packet, PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket, WebRtcSocketBuilder,
};
use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver, UnboundedSender},
};

use crate::{IceServers, message_loop::MessageLoop};

/// How many signals a link accepts in its life: an offer or answer, and candidates.
const MAX_SIGNALS: usize = 64;

/// The two kinds of data channel, in the order in which they are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Unreliable,
    Reliable,
}

/// Each end sends on a pair of channels of its own. On a shared one, webrtc-rs forgets that a
/// channel is unreliable if the other end's first packet arrives before it has opened here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkEnd {
    Offering = 0,
    Answering = 2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkState {
    Connecting,
    Open,
    Closed,
}

pub(crate) struct Link {
    socket: WebRtcSocket,
    work: MessageLoop,
    /// The loop has run since the channels were last emptied.
    may_have_packets: bool,
    pub end: LinkEnd,
    state: LinkState,
    signals_in: UnboundedSender<PeerEvent>,
    signals_out: UnboundedReceiver<PeerSignal>,
    signals_taken: usize,
    /// What came while the handshake was still looking at it.
    early: Vec<(Channel, Packet)>,
}

/// The socket has one peer, so any fixed name for it will do.
fn remote() -> PeerId {
    PeerId(Default::default())
}

impl Link {
    pub fn new(end: LinkEnd, ice: &IceServers) -> Self {
        let (signals_in, events) = mpsc::unbounded();
        let (requests, signals_out) = mpsc::unbounded();
        let pipe = Mutex::new(Some(Pipe { events, requests }));
        let (socket, work) = WebRtcSocketBuilder::new("")
            .signaller_builder(Arc::new(OnePipe(pipe)))
            .signaling_keep_alive_interval(None)
            .ice_server(ice.clone())
            .add_unreliable_channel()
            .add_reliable_channel()
            .add_unreliable_channel()
            .add_reliable_channel()
            .build();
        if end == LinkEnd::Offering {
            let _ = signals_in.unbounded_send(PeerEvent::NewPeer(remote()));
        }

        Self {
            socket,
            work: MessageLoop::new(work),
            may_have_packets: false,
            end,
            state: LinkState::Connecting,
            signals_in,
            signals_out,
            signals_taken: 0,
            early: Vec::new(),
        }
    }

    /// Takes a signal from the other end.
    pub fn signal(&mut self, data: PeerSignal) {
        self.signals_taken += 1;
        if self.signals_taken <= MAX_SIGNALS {
            let sender = remote();
            let _ = self
                .signals_in
                .unbounded_send(PeerEvent::Signal { sender, data });
        }
    }

    /// The signals to pass to the other end.
    pub fn signals(&mut self) -> Vec<PeerSignal> {
        self.run();
        std::iter::from_fn(|| self.signals_out.try_recv().ok()).collect()
    }

    pub fn state(&mut self) -> LinkState {
        match self.socket.try_update_peers().as_deref() {
            Ok([]) => {}
            Ok([.., (_, PeerState::Connected)]) => self.state = LinkState::Open,
            Ok(_) | Err(_) => self.state = LinkState::Closed,
        }
        self.state
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        // This fails only on a dead socket, which `state` reports.
        let channel = self
            .socket
            .channel_mut(self.end as usize + channel as usize);
        let _ = channel.try_send(bytes.into(), remote());
        self.run();
    }

    /// Lets matchbox get on. Nothing else does.
    fn run(&mut self) {
        self.may_have_packets |= self.work.run();
    }

    /// Whether the other end has sent anything.
    pub fn is_spoken_on(&mut self) -> bool {
        self.early = self.receive();
        !self.early.is_empty()
    }

    pub fn receive(&mut self) -> Vec<(Channel, Packet)> {
        self.run();
        let mut received = std::mem::take(&mut self.early);
        if !std::mem::take(&mut self.may_have_packets) {
            return received;
        }
        // This end's own pair is emptied too, or a peer could fill it without limit.
        for (index, kind) in [Channel::Unreliable, Channel::Reliable]
            .iter()
            .cycle()
            .take(4)
            .enumerate()
        {
            let packets = self.socket.channel_mut(index).receive();
            received.extend(packets.into_iter().map(|(_, packet)| (*kind, packet)));
        }
        received
    }
}

/// Stands in for the signalling server.
#[derive(Debug)]
struct Pipe {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerSignal>,
}

#[async_trait]
impl Signaller for Pipe {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        if let PeerRequest::Signal { data, .. } = request {
            let _ = self.requests.unbounded_send(data);
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.events
            .next()
            .await
            .ok_or(SignalingError::StreamExhausted)
    }
}

#[derive(Debug)]
struct OnePipe(Mutex<Option<Pipe>>);

#[async_trait]
impl SignallerBuilder for OnePipe {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let pipe = self.0.lock().ok().and_then(|mut pipe| pipe.take());
        Ok(Box::new(pipe.ok_or(SignalingError::StreamExhausted)?))
    }
}

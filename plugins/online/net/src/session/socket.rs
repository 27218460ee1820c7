//! The socket that GGRS is given.
//!
//! No byte from the network reaches GGRS. The socket plays the part of each handle's peer: it
//! answers GGRS's handshake on the spot, and writes fresh GGRS messages for the inputs that it is
//! handed. So a peer cannot reach GGRS's assertions or its disconnect path, and a new session
//! starts without a round trip.
//!
//! This machine's own handle is remote too. Its input comes from the log like any other, so its
//! delay can change at any time, and a session can be run again from an earlier tick.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use ggrs::{Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};
use ochre_runner::{GgrsConfig, Machine, MachineInput};

use super::ggrs_message::{GgrsBody, InputCodec};

/// How many ticks GGRS may run ahead of those that are confirmed. It outlasts a change of leader,
/// and fits in the snapshots that are kept.
pub(super) const PREDICTION_WINDOW: u32 = 64;

#[derive(Clone)]
pub(super) struct InputSocket(Arc<Mutex<SocketState>>);

struct SocketState {
    /// By handle: how many inputs GGRS has been handed, and their coding.
    streams: Vec<(u32, InputCodec)>,
    for_ggrs: Vec<(Machine, Message)>,
}

impl InputSocket {
    /// Starts a GGRS session that is ready to advance.
    pub fn start(
        handles: usize,
        prediction_window: u32,
    ) -> Result<(Self, P2PSession<GgrsConfig>), ggrs::GgrsError> {
        let socket = Self(Arc::new(Mutex::new(SocketState {
            streams: (0..handles).map(|_| Default::default()).collect(),
            for_ggrs: Vec::new(),
        })));
        // GGRS's own way of dropping a peer can crash the others. The log does it instead.
        let never = Duration::from_secs(u32::MAX.into());
        let mut builder = SessionBuilder::new()
            .with_num_players(handles)?
            .with_max_prediction_window(prediction_window as usize)
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never);
        for handle in 0..handles {
            builder = builder.add_player(PlayerType::Remote(Machine(handle as u64)), handle)?;
        }
        let mut session = builder.start_p2p_session(socket.clone())?;
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Ok((socket, session))
    }

    /// Hands GGRS a handle's inputs, frame after frame, for as long as `input` has one.
    pub fn feed(&self, handle: usize, mut input: impl FnMut(u32) -> Option<MachineInput>) {
        let SocketState { streams, for_ggrs } = &mut *self.state();
        let handles = streams.len();
        let (frame, codec) = &mut streams[handle];
        while let Some(input) = input(*frame) {
            let body = GgrsBody::Input {
                statuses: vec![(false, ggrs::NULL_FRAME); handles],
                disconnect: false,
                start: *frame as i32,
                ack: ggrs::NULL_FRAME,
                bytes: codec.write(&input),
            };
            for_ggrs.push((Machine(handle as u64), body.message()));
            *frame += 1;
        }
    }

    fn state(&self) -> MutexGuard<'_, SocketState> {
        self.0
            .lock()
            .expect("nothing panics while it holds the lock")
    }
}

impl NonBlockingSocket<Machine> for InputSocket {
    fn send_to(&mut self, message: &Message, to: &Machine) {
        if let GgrsBody::SyncRequest(token) = GgrsBody::of(message) {
            self.state()
                .for_ggrs
                .push((*to, GgrsBody::SyncReply(token).message()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(Machine, Message)> {
        mem::take(&mut self.state().for_ggrs)
    }
}

//! The socket that GGRS is given.
//!
//! No byte from the network reaches GGRS. The socket plays the part of each remote peer: it
//! answers GGRS's handshake and acknowledges its inputs on the spot, carries those inputs in
//! [`InputRun`]s of its own, and writes fresh GGRS messages for what arrives. So a peer cannot
//! reach GGRS's assertions or its disconnect path, a new session starts without a round trip, and
//! a tick costs one small datagram for each peer.

use std::{
    collections::VecDeque,
    mem,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use ggrs::{Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};
use ochre_core::Slots;
use ochre_runner::{GgrsConfig, Machine, MachineInput};
use ochre_settings::MAX_INPUT_DELAY;

use super::ggrs_message::{GgrsBody, InputCodec};
use crate::{
    api::NetSettings,
    wire::{InputRun, MAX_RUN},
};

/// How many ticks a machine may run ahead of the input that it has.
const PREDICTION_WINDOW: usize = 16;
/// No machine's input is further ahead of what it has from another.
const MAX_LEAD: u32 = PREDICTION_WINDOW as u32 + MAX_INPUT_DELAY as u32 + 2;

/// The inputs of one epoch, on their way between GGRS and the network. Machines go by handle.
#[derive(Clone)]
pub struct InputSocket(Arc<Mutex<SocketState>>);

struct SocketState {
    epoch: u8,
    own_handle: usize,
    /// This machine's inputs that some peer may still lack, and the frame after the last.
    own: VecDeque<MachineInput>,
    own_end: u32,
    /// By handle. This machine's own entry is there for its slots.
    peers: Vec<PeerInputs>,
    for_ggrs: Vec<(Machine, Message)>,
}

#[derive(Default)]
struct PeerInputs {
    slots: Slots,
    /// The frame of its first input, which is its input delay.
    delay: Option<u32>,
    /// The frame that is needed next from it, and the frame that it needs next.
    needed: u32,
    needs: u32,
    /// The end of the latest run that it was sent.
    sent: u32,
    from_ggrs: InputCodec,
    to_ggrs: InputCodec,
}

impl InputSocket {
    /// Starts a GGRS session, ready to advance, in which handle `i` commands `slots[i]`.
    pub fn start(
        epoch: u32,
        slots: &[Slots],
        own_handle: usize,
        settings: &NetSettings,
    ) -> Result<(Self, P2PSession<GgrsConfig>), ggrs::GgrsError> {
        let delay = settings.input_delay.min(MAX_INPUT_DELAY);
        let peer = |&slots| PeerInputs {
            slots,
            ..PeerInputs::default()
        };
        let socket = Self(Arc::new(Mutex::new(SocketState {
            epoch: epoch as u8,
            own_handle,
            own: VecDeque::new(),
            own_end: delay.into(),
            peers: slots.iter().map(peer).collect(),
            for_ggrs: Vec::new(),
        })));
        // GGRS's own way of dropping a peer can crash the others. A new epoch does it instead.
        let never = Duration::from_secs(u32::MAX.into());
        let mut builder = SessionBuilder::new()
            .with_num_players(slots.len())?
            .with_max_prediction_window(if settings.lockstep {
                0
            } else {
                PREDICTION_WINDOW
            })
            .with_input_delay(delay.into())
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never);
        for handle in 0..slots.len() {
            let remote = PlayerType::Remote(Machine(handle as u64));
            let player = if handle == own_handle {
                PlayerType::Local
            } else {
                remote
            };
            builder = builder.add_player(player, handle)?;
        }
        let mut session = builder.start_p2p_session(socket.clone())?;
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Ok((socket, session))
    }

    /// Whether there is an input that `handle` has not been sent yet.
    pub fn has_news_for(&self, handle: usize) -> bool {
        let state = self.state();
        state.peers[handle].sent < state.own_end
    }

    /// What to send to `handle`.
    pub fn run_for(&self, handle: usize) -> InputRun {
        let state = &mut *self.state();
        let peer = &mut state.peers[handle];
        let count = state
            .own_end
            .saturating_sub(peer.needs)
            .min(state.own.len() as u32);
        let header = (state.epoch, peer.needed, state.own_end - count);
        peer.sent = state.own_end;
        let inputs = state.own.range(state.own.len() - count as usize..);
        InputRun::pack(header, state.peers[state.own_handle].slots, inputs)
    }

    /// Takes a run from `handle`. One that is stale, or that makes no sense, is dropped.
    pub fn receive(&self, handle: usize, run: &InputRun) {
        self.state().receive(handle, run);
    }

    /// The other machine whose input is furthest behind.
    pub fn slowest(&self) -> Option<usize> {
        let state = self.state();
        let others = (0..state.peers.len()).filter(|&handle| handle != state.own_handle);
        others.min_by_key(|&handle| state.peers[handle].needed)
    }

    fn state(&self) -> MutexGuard<'_, SocketState> {
        self.0
            .lock()
            .expect("nothing panics while it holds the lock")
    }
}

impl SocketState {
    fn receive(&mut self, handle: usize, run: &InputRun) -> Option<()> {
        let statuses = vec![(false, ggrs::NULL_FRAME); self.peers.len()];
        let peer = &mut self.peers[handle];
        let first = run.ack.checked_add_signed(run.offset)?;
        let end = first.checked_add(run.count.into())?;
        let follows_on = first <= peer.delay.map_or(MAX_INPUT_DELAY.into(), |_| peer.needed);
        let possible = run.ack <= self.own_end && end <= self.own_end + MAX_LEAD;
        if run.epoch != self.epoch || !follows_on || !possible {
            return None;
        }
        let inputs = run.unpack(peer.slots)?;
        peer.needs = peer.needs.max(run.ack);
        let mut bodies = Vec::new();
        for (frame, input) in (first..)
            .zip(inputs)
            .skip(peer.needed.saturating_sub(first) as usize)
        {
            peer.delay.get_or_insert(frame);
            peer.needed = frame + 1;
            bodies.push(GgrsBody::Input {
                statuses: statuses.clone(),
                disconnect: false,
                start: frame as i32,
                ack: ggrs::NULL_FRAME,
                bytes: peer.to_ggrs.write(&input),
            });
        }
        if !bodies.is_empty() {
            // GGRS slows the machine that is ahead, once it knows how far behind the other is.
            let behind = i64::from(run.ack) - i64::from(end - peer.delay?);
            let advantage = behind.clamp(-(MAX_LEAD as i64), MAX_LEAD.into()) as i16 - SLACK;
            bodies.push(GgrsBody::QualityReport {
                advantage,
                ping: u128::MAX,
            });
        }
        let from = Machine(handle as u64);
        self.for_ggrs
            .extend(bodies.into_iter().map(|body| (from, body.message())));
        Some(())
    }
}

/// Hides this many ticks of a lead from GGRS. Jitter and loss look like one, and would otherwise
/// have every machine slow down for every other.
const SLACK: i16 = 1;

impl NonBlockingSocket<Machine> for InputSocket {
    fn send_to(&mut self, message: &Message, to: &Machine) {
        let state = &mut *self.state();
        let reply = match GgrsBody::of(message) {
            GgrsBody::SyncRequest(token) => GgrsBody::SyncReply(token),
            GgrsBody::Input { start, bytes, .. } => {
                let input = state.peers[to.0 as usize].from_ggrs.read(&bytes);
                // GGRS sends each input to each peer. The first copy is kept.
                if start as u32 == state.own_end {
                    state.own.push_back(input);
                    state.own_end += 1;
                    if state.own.len() > MAX_RUN as usize {
                        state.own.pop_front();
                    }
                }
                GgrsBody::InputAck(start)
            }
            _ => return,
        };
        state.for_ggrs.push((*to, reply.message()));
    }

    fn receive_all_messages(&mut self) -> Vec<(Machine, Message)> {
        mem::take(&mut self.state().for_ggrs)
    }
}

//! The socket between GGRS and the wire, with real GGRS sessions and a network in memory.

use ggrs::{GgrsRequest, InputStatus, P2PSession};
use ochre_core::{Command, Slot, Slots};
use ochre_net::{InputSocket, NetSettings, wire::Datagram};
use ochre_runner::{GgrsConfig, MachineInput};
use ochre_sim::Control;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::noise::noise;

fn slots() -> [Slots; 2] {
    [Slot::all().take(3).collect(), Slot::all().skip(3).collect()]
}

struct Endpoint {
    socket: InputSocket,
    session: P2PSession<GgrsConfig>,
    /// By frame: what it gave, and what GGRS last said that both gave.
    given: Vec<MachineInput>,
    played: Vec<Vec<(MachineInput, InputStatus)>>,
}

impl Endpoint {
    fn new(epoch: u32, handle: usize, input_delay: u8, lockstep: bool) -> Self {
        let settings = NetSettings {
            input_delay,
            lockstep,
            ..Default::default()
        };
        let (socket, session) = InputSocket::start(epoch, &slots(), handle, &settings).unwrap();
        let given = vec![MachineInput::default(); input_delay.into()];
        Self {
            socket,
            session,
            given,
            played: Vec::new(),
        }
    }

    /// Gives a command for every slot, its own or not, and returns its datagram for the other end.
    fn advance(&mut self, delay: u8, rng: &mut ChaCha8Rng) -> Vec<u8> {
        let handle = self.session.local_player_handles()[0];
        let frame = self.session.current_frame() as usize + usize::from(delay);
        if self.given.len() == frame {
            let commands =
                Some([(); 32].map(|()| Command::from(rng.random::<u32>() & rng.random::<u32>())));
            let control = rng.random_bool(0.1).then_some(Control::Skip);
            self.given.push(MachineInput { commands, control });
        }
        self.session
            .add_local_input(handle, self.given[frame])
            .unwrap();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => self.played.truncate(frame as usize),
                GgrsRequest::AdvanceFrame { inputs } => self.played.push(inputs),
            }
        }
        let run = Some(self.socket.run_for(1 - handle));
        Datagram { run, beacon: None }.encode()
    }

    fn receive(&self, bytes: &[u8]) {
        if let Some(Datagram { run: Some(run), .. }) = Datagram::decode(bytes) {
            self.socket
                .receive(1 - self.session.local_player_handles()[0], &run);
        }
    }
}

#[test]
fn inputs_arrive_intact_and_for_their_senders_slots_alone_however_bad_the_network() {
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let delays = [0, 1].map(|_| rng.random_range(0..=4) * 2);
        let mut ends = [0, 1].map(|it| Endpoint::new(7, it, delays[it], seed % 5 == it as u64));
        let mut flying = Vec::new();
        for step in 0..400 {
            for (from, end) in ends.iter_mut().enumerate() {
                let datagram = end.advance(delays[from], &mut rng);
                for _ in 0..rng.random_range(0..3) {
                    flying.push((step + rng.random_range(0..30), 1 - from, datagram.clone()));
                }
            }
            for (_, to, datagram) in flying.extract_if(.., |(due, ..)| *due == step) {
                ends[to].receive(&datagram);
            }
        }
        for (to, from) in [(0, 1), (1, 0)] {
            let confirmed = ends[to].session.confirmed_frame() as usize;
            assert!(confirmed > 20, "seed {seed}");
            for (played, given) in ends[to]
                .played
                .iter()
                .zip(&ends[from].given)
                .take(confirmed)
            {
                let mut expected = *given;
                for slot in slots()[to].iter() {
                    expected
                        .commands
                        .iter_mut()
                        .for_each(|it| it[slot] = Command::NEUTRAL);
                }
                assert_eq!(played[from].0, expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn inputs_from_another_epoch_are_ignored() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let (mut new, mut old) = (Endpoint::new(8, 0, 2, false), Endpoint::new(7, 1, 2, false));
    for _ in 0..30 {
        new.receive(&old.advance(2, &mut rng));
        new.advance(2, &mut rng);
    }
    assert_eq!(new.session.confirmed_frame(), ggrs::NULL_FRAME);
}

#[test]
fn no_datagram_makes_ggrs_panic_or_run_far_ahead() {
    let mut accepted = 0;
    for seed in 0..40 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut victim, mut liar) = (Endpoint::new(1, 1, 2, false), Endpoint::new(1, 0, 2, false));
        for _ in 0..200 {
            let mut datagram = liar.advance(2, &mut rng);
            let at = rng.random_range(0..datagram.len().min(8));
            datagram[at] =
                datagram[at].wrapping_add(rng.random_range(0..3) * rng.random_range(0..70));
            victim.receive(&datagram);
            victim.receive(&noise(&mut rng));
            liar.receive(&victim.advance(2, &mut rng));
        }
        assert!(victim.session.current_frame() <= victim.session.confirmed_frame() + 17);
        accepted += victim.session.confirmed_frame();
    }
    assert!(accepted > 1000, "the damaged datagrams got nowhere");
}

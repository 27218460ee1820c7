//! A stand-in for the game that confirms ticks as GGRS does, and can be fetched from.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use ochre_epochs::{Beacon, Duty, EpochId, Game, MachineId, Message, Node, Stamp, Trail};

/// How far a machine's input may run ahead of what it has confirmed.
const WINDOW: u32 = 18;
const TICKS_PER_STEP: u32 = 6;

#[derive(Clone)]
pub enum Packet {
    /// A beacon, and how far the sender's input goes in the epoch that it plays.
    Datagram(Beacon, Option<(EpochId, u32)>),
    Control(Message<()>),
    Want,
    /// The sender's whole history.
    Feed(Vec<u64>),
}

#[derive(Default)]
pub struct Model {
    /// The hash of every confirmed tick from 0.
    pub log: Vec<u64>,
    trail: Trail,
    /// The epoch being played, and how far each member's input has come.
    session: Option<(EpochId, BTreeMap<MachineId, u32>)>,
}

impl Game for Model {
    type Terms = ();

    fn trail(&self) -> &Trail {
        &self.trail
    }

    fn is_over(&self) -> bool {
        false
    }

    fn slowest(&self) -> Option<MachineId> {
        let (_, inputs) = self.session.as_ref()?;
        inputs.keys().copied().min_by_key(|id| inputs[id])
    }

    fn terms(&self, (): &(), _: &[MachineId]) -> Option<()> {
        Some(())
    }
}

impl Model {
    fn confirm(&mut self, hash: u64) {
        let tick = self.log.len() as u32;
        self.trail.push(Stamp { tick, hash });
        self.log.push(hash);
    }
}

pub struct Machine {
    pub id: MachineId,
    pub node: Node<()>,
    pub game: Model,
    pub spectator: bool,
    /// Its next tick will come out wrong.
    pub corrupt: bool,
    /// It has played since it was last outside, so what it has confirmed must stand.
    committed: bool,
    /// Every machine that it has played an epoch with, itself included.
    pub met: BTreeSet<MachineId>,
    /// How often a committed tick was taken back.
    pub rewrites: u32,
}

impl Machine {
    pub fn new(id: MachineId, guide: Option<MachineId>, now: Duration) -> Self {
        let mut game = Model::default();
        let node = match guide {
            Some(guide) => Node::join(id, guide, now),
            None => {
                game.confirm(0);
                let mut node = Node::found(id, (), now);
                node.renew();
                node
            }
        };
        Self {
            id,
            node,
            game,
            spectator: false,
            corrupt: false,
            committed: false,
            met: BTreeSet::new(),
            rewrites: 0,
        }
    }

    /// Takes a packet, and returns the answer to it.
    pub fn receive(&mut self, from: MachineId, packet: Packet) -> Option<Packet> {
        match packet {
            Packet::Datagram(beacon, input) => {
                self.node.receive_beacon(from, beacon);
                if let (Some((epoch, tick)), Some((mine, inputs))) = (input, &mut self.game.session)
                    && epoch == *mine
                {
                    inputs
                        .entry(from)
                        .and_modify(|have| *have = tick.max(*have));
                }
            }
            Packet::Control(message) => self.node.receive(from, message),
            Packet::Want => return Some(Packet::Feed(self.game.log.clone())),
            Packet::Feed(mut log) => match self.node.duty() {
                Duty::Fetch(_, start) if log.get(start.tick as usize) == Some(&start.hash) => {
                    log.truncate(start.tick as usize + 1);
                    self.load(&log);
                }
                Duty::Follow(guide) if guide == from => {
                    self.load(&log);
                    self.node.apply(!self.spectator);
                }
                _ => {}
            },
        }
        None
    }

    /// Runs one round, and returns what it sends to `peers`.
    pub fn step(&mut self, peers: &[MachineId]) -> Vec<(MachineId, Packet)> {
        let control = self.node.poll(&self.game).into_iter();
        let mut sent: Vec<_> = control.map(|(to, it)| (to, Packet::Control(it))).collect();
        self.committed &= self.node.is_member();
        let mut input = None;
        match self.node.duty() {
            Duty::Play(epoch) => input = self.play(epoch).map(|tick| (epoch, tick)),
            Duty::Fetch(source, _) | Duty::Follow(source) => sent.push((source, Packet::Want)),
            Duty::Hold | Duty::Search => {}
        }
        if input.is_none() {
            self.game.session = None;
        }
        for &to in peers.iter().filter(|&&to| to != self.id) {
            sent.push((
                to,
                Packet::Datagram(self.node.beacon(to, &self.game), input),
            ));
        }
        sent
    }

    fn load(&mut self, log: &[u64]) {
        if self.committed && !log.starts_with(&self.game.log) {
            self.rewrites += 1;
        }
        self.game = Model::default();
        log.iter().for_each(|&hash| self.game.confirm(hash));
    }

    /// Confirms each tick that has everyone's input, and returns how far its own input goes.
    fn play(&mut self, id: EpochId) -> Option<u32> {
        let epoch = self.node.epoch()?;
        let start = epoch.start?;
        if self.game.session.as_ref().is_none_or(|(it, _)| *it != id) {
            assert_eq!(self.game.trail.last(), Some(start), "began elsewhere");
            let inputs = epoch.machines().map(|it| (it, start.tick)).collect();
            self.game.session = Some((id, inputs));
            self.committed = true;
            self.met.extend(epoch.machines());
        }
        let confirmed = self.game.trail.last()?.tick;
        let (_, inputs) = self.game.session.as_mut()?;
        let own = (inputs[&self.id] + TICKS_PER_STEP).min(confirmed + WINDOW);
        inputs.insert(self.id, own);
        for _ in confirmed..*inputs.values().min()? {
            let mut hasher = DefaultHasher::new();
            let fault = std::mem::take(&mut self.corrupt).then_some(self.id);
            (self.game.log.last(), id.number, id.by, fault).hash(&mut hasher);
            self.game.confirm(hasher.finish());
        }
        Some(own)
    }
}

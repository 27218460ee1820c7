//! A stand-in for the game that confirms ticks as GGRS does, and can be fetched from.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use ochre_epochs::{
    Activity, Beacon, EpochGame, EpochId, EpochMessage, HashLog, MachineId, Node, StateId,
};

/// How far a machine's input may run ahead of what it has confirmed.
const WINDOW: u32 = 18;
const TICKS_PER_STEP: u32 = 6;

#[derive(Clone)]
pub enum ModelPacket {
    /// A beacon, and how far the sender's input goes in the epoch that it plays.
    Datagram(Beacon, Option<(EpochId, u32)>),
    Control(EpochMessage<()>),
    Want,
    /// The sender's whole history.
    Feed(Vec<u64>),
}

#[derive(Default)]
pub struct Model {
    /// The hash of every confirmed tick from 0.
    pub log: Vec<u64>,
    hash_log: HashLog,
    /// The epoch being played, and how far each member's input has come.
    session: Option<(EpochId, BTreeMap<MachineId, u32>)>,
}

impl EpochGame for Model {
    type Config = ();

    fn hash_log(&self) -> &HashLog {
        &self.hash_log
    }

    fn is_over(&self) -> bool {
        false
    }

    fn slowest(&self) -> Option<MachineId> {
        let (_, inputs) = self.session.as_ref()?;
        inputs.keys().copied().min_by_key(|id| inputs[id])
    }

    fn next_config(&self, (): &(), _: &[MachineId]) -> Option<()> {
        Some(())
    }
}

impl Model {
    fn confirm(&mut self, hash: u64) {
        let tick = self.log.len() as u32;
        self.hash_log.push(StateId { tick, hash });
        self.log.push(hash);
    }
}

pub struct ModelMachine {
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

impl ModelMachine {
    pub fn new(id: MachineId, upstream: Option<MachineId>, now: Duration) -> Self {
        let mut game = Model::default();
        let node = match upstream {
            Some(upstream) => Node::join(id, upstream, now),
            None => {
                game.confirm(0);
                let mut node = Node::host(id, (), now);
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
    pub fn receive(&mut self, from: MachineId, packet: ModelPacket) -> Option<ModelPacket> {
        match packet {
            ModelPacket::Datagram(beacon, input) => {
                self.node.receive_beacon(from, beacon);
                if let (Some((epoch, tick)), Some((mine, inputs))) = (input, &mut self.game.session)
                    && epoch == *mine
                {
                    inputs
                        .entry(from)
                        .and_modify(|have| *have = tick.max(*have));
                }
            }
            ModelPacket::Control(message) => self.node.receive(from, message),
            ModelPacket::Want => return Some(ModelPacket::Feed(self.game.log.clone())),
            ModelPacket::Feed(mut log) => match self.node.activity() {
                Activity::Fetch(_, start) if log.get(start.tick as usize) == Some(&start.hash) => {
                    log.truncate(start.tick as usize + 1);
                    self.load(&log);
                }
                Activity::Follow(upstream) if upstream == from => {
                    self.load(&log);
                    self.node.request_seat(!self.spectator);
                }
                _ => {}
            },
        }
        None
    }

    /// Runs one round, and returns what it sends to `peers`.
    pub fn step(&mut self, peers: &[MachineId]) -> Vec<(MachineId, ModelPacket)> {
        let control = self.node.poll(&self.game).into_iter();
        let mut sent: Vec<_> = control
            .map(|(to, it)| (to, ModelPacket::Control(it)))
            .collect();
        self.committed &= self.node.is_member();
        let mut input = None;
        match self.node.activity() {
            Activity::Play(epoch) => input = self.play(epoch).map(|tick| (epoch, tick)),
            Activity::Fetch(source, _) | Activity::Follow(source) => {
                sent.push((source, ModelPacket::Want))
            }
            Activity::Hold | Activity::Search => {}
        }
        if input.is_none() {
            self.game.session = None;
        }
        for &to in peers.iter().filter(|&&to| to != self.id) {
            sent.push((
                to,
                ModelPacket::Datagram(self.node.beacon(to, &self.game), input),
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
            assert_eq!(self.game.hash_log.last(), Some(start), "began elsewhere");
            let inputs = epoch.machines().map(|it| (it, start.tick)).collect();
            self.game.session = Some((id, inputs));
            self.committed = true;
            self.met.extend(epoch.machines());
        }
        let confirmed = self.game.hash_log.last()?.tick;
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

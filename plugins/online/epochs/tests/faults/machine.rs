//! A stand-in for the game that confirms ticks from its log, and can be fetched from.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use ochre_epochs::{
    Activity, Beacon, EpochGame, EpochId, EpochMessage, HashLog, InputLog, LogDatagram, MachineId,
    Node, StateId,
};

const BEACON_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub enum ModelPacket {
    Datagram(Option<Beacon>, Option<LogDatagram<()>>),
    Control(EpochMessage<()>),
    Want,
    /// The sender's whole history, and the run that it plays.
    Feed(Vec<u64>, Option<EpochId>),
}

#[derive(Default)]
pub struct Model {
    /// The hash of every confirmed tick from 0.
    pub log: Vec<u64>,
    hash_log: HashLog,
    checked_in: Option<EpochId>,
}

impl EpochGame for Model {
    type Config = ();

    fn hash_log(&self) -> &HashLog {
        &self.hash_log
    }

    fn is_over(&self) -> bool {
        false
    }

    fn checked_in(&self) -> Option<EpochId> {
        self.checked_in
    }

    fn can_play(&self, (): &()) -> bool {
        true
    }

    fn next_config(&self, (): &(), _: &[MachineId]) -> Option<()> {
        Some(())
    }
}

impl Model {
    fn confirm(&mut self, hash: u64) {
        let tick = self.log.len() as u32;
        self.checked_in = None;
        self.hash_log.push(StateId { tick, hash });
        self.log.push(hash);
    }
}

pub struct ModelMachine {
    pub id: MachineId,
    pub node: Node<()>,
    pub inputs: Option<InputLog<()>>,
    pub game: Model,
    pub spectator: bool,
    /// Its game runs no frames, and only its log goes on.
    pub stalled: bool,
    /// Its next tick will come out wrong.
    pub corrupt: bool,
    /// It has played since it was last outside, so what it has confirmed must stand.
    committed: bool,
    /// Every machine that it has played an epoch with, itself included.
    pub met: BTreeSet<MachineId>,
    /// How often a committed tick was taken back.
    pub rewrites: u32,
    /// On how many confirmed ticks it was away itself.
    pub ticks_away: u32,
    /// The most ticks that its clock has been ahead of what it had confirmed.
    pub longest_prediction: u32,
    /// What came for the game while it was stalled.
    inbox: Vec<(MachineId, ModelPacket)>,
    beacon_due: Duration,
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
            inputs: None,
            game,
            spectator: false,
            stalled: false,
            corrupt: false,
            committed: false,
            met: BTreeSet::new(),
            rewrites: 0,
            ticks_away: 0,
            longest_prediction: 0,
            inbox: Vec::new(),
            beacon_due: now,
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.inputs.iter_mut().for_each(|log| log.set_time(now));
    }

    pub fn receive(&mut self, from: MachineId, mut packet: ModelPacket, round_trip: Duration) {
        if let (ModelPacket::Datagram(_, datagram), Some(log)) = (&mut packet, &mut self.inputs)
            && let Some(datagram) = datagram.take()
        {
            log.set_round_trip(from, round_trip);
            log.receive(from, datagram);
        }
        self.inbox.push((from, packet));
    }

    /// Runs one round, and returns what it sends to `peers`.
    pub fn step(&mut self, peers: &[MachineId], now: Duration) -> Vec<(MachineId, ModelPacket)> {
        let mut sent = if self.stalled {
            Vec::new()
        } else {
            self.frame(now)
        };
        let is_due = now >= self.beacon_due;
        let has_beacon = is_due && !self.stalled;
        if is_due {
            self.beacon_due = now + BEACON_EVERY;
        }
        self.inputs.iter_mut().for_each(InputLog::poll);
        for &to in peers {
            let beacon = has_beacon.then(|| self.node.beacon(to, &self.game));
            let datagram = self
                .inputs
                .as_mut()
                .and_then(|log| log.datagram(to, is_due));
            if beacon.is_some() || datagram.is_some() {
                sent.push((to, ModelPacket::Datagram(beacon, datagram)));
            }
        }
        self.longest_prediction =
            self.longest_prediction
                .max(self.inputs.as_ref().map_or(0, |log| {
                    (log.clock() as u32).saturating_sub(log.committed())
                }));
        sent
    }

    fn frame(&mut self, now: Duration) -> Vec<(MachineId, ModelPacket)> {
        self.node.set_time(now);
        let mut sent = Vec::new();
        for (from, packet) in std::mem::take(&mut self.inbox) {
            sent.extend(self.read(from, packet).map(|answer| (from, answer)));
        }
        let control = self.node.poll(&self.game, &mut self.inputs).into_iter();
        sent.extend(control.map(|(to, it)| (to, ModelPacket::Control(it))));
        self.committed &= self.node.is_member();
        match self.node.activity() {
            Activity::Play(_) => _ = self.play(now),
            Activity::Fetch(source, _) | Activity::Follow(source) if now >= self.beacon_due => {
                sent.push((source, ModelPacket::Want));
            }
            _ => {}
        }
        sent
    }

    fn read(&mut self, from: MachineId, packet: ModelPacket) -> Option<ModelPacket> {
        self.node.hear(from);
        match (packet, self.node.activity()) {
            (ModelPacket::Datagram(Some(beacon), _), _) => self.node.receive_beacon(from, beacon),
            (ModelPacket::Control(message), _) => self.node.receive(from, message),
            (ModelPacket::Want, activity) => {
                let run = self.node.epoch().map(|epoch| epoch.run);
                let playing = if matches!(activity, Activity::Play(_)) {
                    run
                } else {
                    None
                };
                return Some(ModelPacket::Feed(self.game.log.clone(), playing));
            }
            (ModelPacket::Feed(log, run), Activity::Fetch(_, start))
                if run == self.node.epoch().map(|it| it.run) && log.len() > start.tick as usize =>
            {
                self.load(&log, run);
            }
            (ModelPacket::Feed(log, run), Activity::Follow(upstream)) if upstream == from => {
                self.load(&log, run);
                self.node.request_seat(!self.spectator);
            }
            _ => {}
        }
        None
    }

    fn load(&mut self, log: &[u64], run: Option<EpochId>) {
        if self.committed && !log.starts_with(&self.game.log) {
            self.rewrites += 1;
        }
        self.game = Model::default();
        log.iter().for_each(|&hash| self.game.confirm(hash));
        self.game.checked_in = run;
    }

    /// Gives inputs that no other machine could guess, and confirms each tick that is final.
    fn play(&mut self, now: Duration) -> Option<()> {
        let (epoch, log) = (self.node.epoch()?, self.inputs.as_mut()?);

        self.committed = true;
        self.met.extend(epoch.machines());
        log.note_frame();
        let due = (log.clock() + (log.distance() - 4.0).max(2.0)) as u32;
        for tick in log.given().max(due.saturating_sub(20))..=due {
            log.give(
                tick,
                &[self.id.0[0], (now.as_millis() / 50) as u8, tick as u8],
            );
        }
        let end = log
            .epoch_after(epoch)
            .map_or(u32::MAX, |next| next.first_tick());
        for tick in self.game.hash_log.last()?.tick..end {
            let attendance = log.attendance(tick)?;
            let mut hasher = DefaultHasher::new();
            let fault = std::mem::take(&mut self.corrupt).then_some(self.id);
            (self.game.log.last(), epoch.id.number, attendance, fault).hash(&mut hasher);
            for member in &epoch.members {
                let counts = !attendance.missing.contains(member.place);
                let input = counts.then(|| log.input(member.place, tick).expect("it is held"));
                (member.id, input).hash(&mut hasher);
                self.ticks_away +=
                    u32::from(member.id == self.id && attendance.away.contains(member.place));
            }
            self.game.confirm(hasher.finish());
        }
        Some(())
    }
}

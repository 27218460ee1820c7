//! Turns the log's inputs into GGRS's.
//!
//! GGRS takes each handle's input for a tick once, and for good. So the last handle carries the
//! log's *verdict*, which can overrule the others: it strikes out inputs that came too late, and
//! adds those that were not handed over in time. It mostly says nothing, as GGRS predicts.
//!
//! In a full mesh each machine has a handle. Behind hubs all the others share one, since their
//! inputs come together, and GGRS's work grows with its handles.

use std::collections::VecDeque;

use ochre_core::{Command, Slot, Slots, Tick, Ticks};
use ochre_epochs::{Epoch, InputLog, MachineId, Place, Places};
use ochre_runner::{MachineInput, Pilot, Seating, SlotInput, TICK};

use super::socket::{InputSocket, PREDICTION_WINDOW};
use crate::wire::{EpochConfig, decode_input};

/// A shared handle waits for a machine that is at most this many ticks behind the middle one,
/// and for longer while datagrams are sent less often.
const STRAGGLE: u32 = 6;

pub(super) struct InputFeed {
    /// The tick of GGRS's frame 0.
    start: Tick,
    /// The host first.
    pub members: Vec<(Place, Vec<Slot>)>,
    /// The members that each handle but the last speaks for, by their index.
    handles: Vec<Vec<usize>>,

    /// For each frame from the next verdict's on: whose input GGRS was not handed.
    left_out: VecDeque<Places>,
    verdicts: u32,
}

impl InputFeed {
    pub fn new(epoch: &Epoch<EpochConfig>, me: MachineId, start: Tick) -> Self {
        let members = epoch.members.iter().map(|member| {
            let pilots =
                epoch
                    .config
                    .pilots(member.id, member.place == epoch.worker, Pilot::Person);
            (
                member.place,
                pilots.into_iter().map(|(slot, _)| slot).collect(),
            )
        });
        let indices = 0..epoch.members.len();
        let handles: Vec<Vec<_>> = if epoch.hubs.len() == epoch.members.len() {
            indices.map(|index| vec![index]).collect()
        } else {
            <[_; 2]>::from(indices.partition::<Vec<_>, _>(|&index| epoch.members[index].id == me))
                .into()
        };

        Self {
            start,

            members: members.collect(),
            handles,
            left_out: VecDeque::new(),
            verdicts: 0,
        }
    }

    pub fn seating(&self) -> Seating {
        let slots = |members: &Vec<usize>| {
            members
                .iter()
                .flat_map(|&it| self.members[it].1.clone())
                .collect()
        };
        Seating {
            slots: self.handles.iter().map(slots).chain([Slots::ALL]).collect(),
            director: self.handles.len(),
            input_delay: Ticks::ZERO,
        }
    }

    /// Hands GGRS all that is known of the steps up to the one from `now`. Those from `committed`
    /// on have no verdict yet. Unless it `may_correct`, it gets nothing that it has already predicted.
    pub fn feed(
        &mut self,
        socket: &InputSocket,
        log: &InputLog<EpochConfig>,
        (now, committed): (Tick, Tick),
        may_correct: bool,
    ) {
        let Self {
            start,
            members,
            handles,
            left_out,
            verdicts,
        } = self;
        let straggle = STRAGGLE + 3 * log.backoff().div_duration_f32(TICK) as u32;
        let judged = *start + Ticks(*verdicts);
        let is_nearly_stalled =
            now > judged + Ticks(PREDICTION_WINDOW * 7 / 8) && committed > judged;
        let may_correct = may_correct || is_nearly_stalled;
        let tick_of = |frame| {
            Some(*start + Ticks(frame)).filter(|&tick| tick == now || tick < now && may_correct)
        };
        for (handle, group) in handles.iter().enumerate() {
            let group = || group.iter().map(|&index| &members[index]);
            let mut ends: Vec<_> = group().map(|(place, _)| log.end_of(*place)).collect();
            ends.sort_unstable();
            let abreast = ends
                .get(ends.len() / 2)
                .map_or(0, |middle| middle.saturating_sub(straggle));
            socket.feed(handle, |frame| {
                let (tick, mut input, mut lacking) =
                    (tick_of(frame)?, MachineInput::default(), Places::default());
                for (place, slots) in group() {
                    match log.input(*place, tick.0) {
                        Some(bytes) => _ = decode_input(bytes, slots, &mut input),
                        None if tick < committed || log.end_of(*place) < abreast => {
                            lacking |= *place
                        }
                        None if ends.len() > 1 && log.end_of(*place) > tick.0 => lacking |= *place,
                        None => return None,
                    }
                }
                let index = (frame - *verdicts) as usize;
                left_out.resize(left_out.len().max(index + 1), Places::default());
                left_out[index] |= lacking;
                Some(input)
            });
        }
        socket.feed(handles.len(), |frame| {
            let tick = tick_of(frame).filter(|&tick| tick < committed)?;
            let (attendance, lacking) = (log.attendance(tick.0)?, left_out.pop_front()?);
            *verdicts += 1;
            let mut verdict = MachineInput::default();
            for (index, (place, slots)) in members.iter().enumerate() {
                if attendance.missing.contains(*place) {
                    let is_away = attendance.away.contains(*place);
                    let instead = if is_away {
                        SlotInput::Given(Command::AWAY)
                    } else {
                        SlotInput::AsBefore
                    };
                    slots.iter().for_each(|&slot| verdict.slots[slot] = instead);
                } else if index == 0 || lacking.contains(*place) {
                    let slots = if lacking.contains(*place) {
                        &slots[..]
                    } else {
                        &[]
                    };
                    let control = decode_input(log.input(*place, tick.0)?, slots, &mut verdict);
                    verdict.control = if index == 0 { control } else { verdict.control };
                }
            }
            Some(verdict)
        });
    }
}

//! The game's part of an epoch: what is played, and who sits where.

use std::net::SocketAddr;

use ochre_core::{MAX_PLAYERS, PlayerName, Slot, stable_hash};
use ochre_epochs::MachineId;
use ochre_mesh::Invite;
use ochre_runner::Pilot;
use ochre_sim::{MatchSettings, Roster, Seat, SeatId};
use serde::{Deserialize, Serialize};

use super::{lobby::Profile, sync::ContentId};
use crate::api::MAX_MACHINES;

/// How many machines are remembered, present or not.
const MAX_REMEMBERED: usize = 3 * MAX_MACHINES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EpochConfig {
    pub host: HostConfig,
    /// Machines that have gone stay listed, and keep their slots until others need them.
    pub machines: Vec<MachineSeats>,
    /// The epoch's worker plays these.
    bots: Vec<Slot>,
}

/// What the host decides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HostConfig {
    pub settings: MatchSettings,
    pub content: ContentId,
    pub bots: u8,
    pub code: String,
    /// The match meets on a signalling server that is no member's own.
    pub shared_server: bool,
    pub public: bool,
    /// Whoever is the host asks their router to open a port.
    pub internet: bool,
    /// The rounds won, by seat. Only the latest winners are kept.
    pub wins: Vec<(SeatId, u16)>,
    pub banned: Vec<MachineId>,
}

/// A machine's place in the match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MachineSeats {
    pub machine: MachineId,
    pub present: bool,
    pub people: Vec<(Slot, Seat)>,
    /// Where it will host, if it comes to that.
    pub signal_addresses: Vec<SocketAddr>,
}

impl EpochConfig {
    /// A config with nobody seated.
    pub fn new(host: HostConfig) -> Self {
        let (machines, bots) = Default::default();
        Self {
            host,
            machines,
            bots,
        }
    }

    pub fn seats_of(&self, machine: MachineId) -> Option<&MachineSeats> {
        self.machines.iter().find(|it| it.machine == machine)
    }

    /// The invite of a machine's own server.
    pub fn invite_of(&self, machine: MachineId) -> Option<Invite> {
        Invite::at_any(&self.seats_of(machine)?.signal_addresses, &self.host.code)
    }

    /// The slots that a member commands, and who plays each.
    pub fn pilots(&self, machine: MachineId, is_worker: bool, person: Pilot) -> Vec<(Slot, Pilot)> {
        let people = self.seats_of(machine).into_iter().flat_map(|it| &it.people);
        let bots = if is_worker { &self.bots[..] } else { &[] };
        let people = people.map(|&(slot, _)| (slot, person));
        people
            .chain(bots.iter().map(|&slot| (slot, Pilot::Bot)))
            .collect()
    }

    pub fn roster(&self) -> Roster {
        let present = self.machines.iter().filter(|it| it.present);
        let bots = self.bots.iter().map(|&slot| (slot, Seat::new(slot, true)));
        present
            .flat_map(|it| it.people.clone())
            .chain(bots)
            .collect()
    }

    /// Seats exactly `members`, unless a new one has no profile or does not fit. Until the match
    /// has `started`, no slot is kept for a machine that has gone.
    pub fn seat<'a>(
        mut self,
        members: &[MachineId],
        profile: impl Fn(MachineId) -> Option<&'a Profile>,
        started: bool,
    ) -> Option<Self> {
        for seats in &mut self.machines {
            seats.present &= members.contains(&seats.machine);
            if !seats.present && !started {
                seats.people.clear();
            }
        }
        self.bots.truncate(self.host.bots.into());
        for &machine in members {
            let seated = self.seats_of(machine).is_some_and(|it| it.present);
            if !seated {
                self.admit(machine, profile(machine)?)?;
            }
            // Bots come after the first machine's people, as far as there are slots.
            while self.bots.len() < usize::from(self.host.bots)
                && let Some(slot) = self.free_slot()
            {
                self.bots.push(slot);
            }
        }
        for seats in self.machines.iter_mut().filter(|it| it.present) {
            if let Some(profile) = profile(seats.machine) {
                seats.signal_addresses.clone_from(&profile.signal_addresses);
            }
            let people = profile(seats.machine).into_iter().flat_map(|it| &it.people);
            for ((_, seat), person) in seats.people.iter_mut().zip(people) {
                seat.name = person.name.unwrap_or(seat.name);
                seat.colour = person.colour.unwrap_or(seat.colour);
                seat.autopilot = person.autopilot;
            }
        }
        Some(self)
    }

    /// Seats a newcomer, in its old slots if they are still kept for it.
    fn admit(&mut self, machine: MachineId, profile: &Profile) -> Option<()> {
        let present = self.machines.iter().filter(|it| it.present).count();
        if present >= MAX_MACHINES || self.host.banned.contains(&machine) {
            return None;
        }
        let old = self
            .machines
            .extract_if(.., |it| it.machine == machine)
            .last();
        let mut people = old.map_or(Vec::new(), |it| it.people);
        people.truncate(profile.people.len());
        if self.machines.len() >= MAX_REMEMBERED {
            self.machines
                .remove(self.machines.iter().position(|it| !it.present)?);
        }
        let kept = people.len();
        self.machines.push(MachineSeats {
            machine,
            present: true,
            people,
            signal_addresses: Vec::new(),
        });
        for index in kept..profile.people.len() {
            let slot = self.free_slot()?;
            let id = SeatId(stable_hash(&(machine, index)));
            let others = self
                .machines
                .iter()
                .flat_map(|it| &it.people)
                .map(|(_, seat)| seat.name);
            let seat = Seat {
                id,
                name: PlayerName::numbered(others),
                ..Seat::new(slot, false)
            };
            self.machines.last_mut()?.people.push((slot, seat));
        }
        Some(())
    }

    /// The lowest slot that nobody has, or else one taken from an absent machine.
    fn free_slot(&mut self) -> Option<Slot> {
        let mut taken = [false; MAX_PLAYERS];
        let people = self.machines.iter().flat_map(|it| &it.people);
        people
            .map(|(slot, _)| slot)
            .chain(&self.bots)
            .for_each(|&slot| taken[slot] = true);
        Slot::all().find(|&slot| !taken[slot]).or_else(|| {
            let mut absent = self.machines.iter_mut().filter(|it| !it.present);
            absent.find_map(|it| it.people.pop()).map(|(slot, _)| slot)
        })
    }
}

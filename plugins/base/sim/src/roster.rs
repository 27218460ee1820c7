//! Who is in the match, and how they are doing.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
    sync::Arc,
};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{MAX_PLAYERS, PlayerName, Slot, Team, Ticks};
use ochre_scene::{News, Score};
use serde::{Deserialize, Serialize};

use crate::{Cues, GgrsSchedule, RollbackApp, Section, TickInput, TickSet};

/// The seat in each slot that is taken. Cheap to clone.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Roster(Arc<BTreeMap<Slot, Seat>>);

/// A person or a bot in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seat {
    /// Stays the same when they leave and come back.
    pub id: SeatId,
    /// What they are called.
    pub name: PlayerName,
    /// Their choice among the front's colours.
    pub colour: u8,
    /// The seat is a bot's own, and no person's.
    pub bot: bool,
    /// A bot plays for the person who sits here.
    pub autopilot: bool,
    /// The team that they have chosen. [`MatchContext::team`](crate::MatchContext::team) gives the
    /// one that they are on.
    pub team: Option<Team>,
}

/// Tells one player who comes back to a slot, and keeps its score, from another who takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u64);

impl Seat {
    /// A seat named and coloured after its slot.
    pub fn new(slot: Slot, bot: bool) -> Self {
        let name = format!(
            "{} {}",
            if bot { "Bot" } else { "Player" },
            slot.index() + 1
        );
        Self {
            id: SeatId::default(),
            name: name.into(),
            colour: slot.into(),
            bot,
            autopilot: false,
            team: None,
        }
    }
}

impl Roster {
    /// In the order of their slots.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = (Slot, &Seat)> + Clone {
        self.0.iter().map(|(slot, seat)| (*slot, seat))
    }

    /// None for an empty slot.
    pub fn seat(&self, slot: Slot) -> Option<&Seat> {
        self.0.get(&slot)
    }

    /// Whether the play is people's own: there is someone, and no autopilot.
    pub fn is_played_by_people(&self) -> bool {
        self.0.values().any(|seat| !seat.bot) && !self.0.values().any(|seat| seat.autopilot)
    }
}

impl FromIterator<(Slot, Seat)> for Roster {
    fn from_iter<I: IntoIterator<Item = (Slot, Seat)>>(seats: I) -> Self {
        Self(Arc::new(seats.into_iter().collect()))
    }
}

/// The figures of the present level. They outlast deaths and departures.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Scores {
    /// The time played on this level. It runs only in the phase `Playing`.
    pub clock: Ticks,
    /// Bots played part of this run, or its files changed under it, so no record of it is saved.
    pub unofficial: bool,
    by_slot: [Score; MAX_PLAYERS],
    owners: [SeatId; MAX_PLAYERS],
}

impl Scores {
    pub(crate) fn clear(&mut self) {
        *self = Self {
            owners: self.owners,
            ..Self::default()
        };
    }

    pub(crate) fn assign(&mut self, roster: &Roster) {
        for (slot, seat) in roster.seats() {
            if std::mem::replace(&mut self.owners[slot], seat.id) != seat.id {
                self[slot] = Score::default();
            }
        }
    }

    /// Who has the most points, ties going to the lowest slot.
    pub fn leader(&self, roster: &Roster) -> Option<Slot> {
        roster
            .seats()
            .map(|(slot, _)| slot)
            .min_by_key(|slot| std::cmp::Reverse(self[*slot].points))
    }
}

impl Index<Slot> for Scores {
    type Output = Score;

    fn index(&self, slot: Slot) -> &Score {
        &self.by_slot[slot]
    }
}

impl IndexMut<Slot> for Scores {
    fn index_mut(&mut self, slot: Slot) -> &mut Score {
        &mut self.by_slot[slot]
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<Roster>(Section::Match)
        .rollback_resource::<Scores>(Section::Match)
        .add_systems(GgrsSchedule, change_seats.in_set(TickSet::Seats));
}

fn change_seats(
    input: Res<TickInput>,
    mut roster: ResMut<Roster>,
    mut scores: ResMut<Scores>,
    mut cues: ResMut<Cues>,
) {
    let Some(new) = &input.roster else { return };
    for slot in Slot::all() {
        let (was, is) = (roster.seat(slot), new.seat(slot));
        if was.map(|seat| seat.id) != is.map(|seat| seat.id) {
            cues.news.extend(was.map(|seat| News::Left(seat.name)));
            cues.news.extend(is.map(|_| News::Joined(slot)));
        }
    }
    scores.assign(new);
    *roster = new.clone();
}

//! The spatial index: which bodies are near a box or a line.

use bevy_ecs::entity::Entity;
use ochre_core::{Aabb, Cell, Contact, Fx, Segment, SimId, V2};

use crate::{Body, Presence, Surface};

const CELL: V2 = V2::px(32, 32);

/// A body as the index remembers it.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub id: SimId,
    pub entity: Entity,
    pub bounds: Aabb,
    pub velocity: V2,
    pub presence: Presence,
}

impl Occupant {
    #[inline]
    pub fn eye(&self) -> V2 {
        Body::filling(self.bounds).eye()
    }

    #[inline]
    pub fn is_solid(&self) -> bool {
        self.presence.surface == Surface::Solid
    }

    #[inline]
    pub fn new(id: SimId, entity: Entity, body: &Body, presence: Presence) -> Self {
        Self {
            id,
            entity,
            bounds: body.bounds(),
            velocity: body.velocity,
            presence,
        }
    }
}

/// A hashed grid, so its cost follows the number of bodies and not the size of the level.
///
/// Answers come in an order that depends only on positions and `SimId`s, and so is the same on
/// every peer.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    occupants: Vec<Occupant>,
    /// Each cell that each occupant is in, grouped by bucket.
    entries: Vec<(Cell, u32)>,
    /// Where each bucket's entries begin, and lastly where they all end.
    starts: Vec<u32>,
    unsorted: Vec<(Cell, u32)>,
}

impl Grid {
    /// Replaces the contents, reusing the buffers.
    pub fn rebuild(&mut self, occupants: impl Iterator<Item = Occupant>) {
        self.occupants.clear();
        occupants.for_each(|occupant| self.occupants.push(occupant));
        // They arrive in a few long sorted runs, which this sort merges cheaply.
        self.occupants.sort_by_key(|occupant| occupant.id);

        self.unsorted.clear();
        for (index, occupant) in (0..).zip(&self.occupants) {
            occupant
                .bounds
                .cells(CELL)
                .for_each(|cell| self.unsorted.push((cell, index)));
        }
        let buckets = self.unsorted.len().next_power_of_two();
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for (cell, _) in &self.unsorted {
            self.starts[bucket(*cell, buckets)] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.entries.resize(self.unsorted.len(), Default::default());
        for entry in self.unsorted.iter().rev() {
            let start = &mut self.starts[bucket(entry.0, buckets)];
            *start -= 1;
            self.entries[*start as usize] = *entry;
        }
    }

    /// Everyone, in `SimId` order.
    pub fn all(&self) -> &[Occupant] {
        &self.occupants
    }

    #[inline]
    fn within(&self, cell: Cell) -> impl Iterator<Item = &Occupant> {
        let bucket = bucket(cell, self.starts.len() - 1);
        self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            .iter()
            .filter(move |(listed, _)| *listed == cell)
            .map(|(_, index)| &self.occupants[*index as usize])
    }

    /// Each occupant that overlaps `area`, once.
    #[inline]
    pub fn overlapping(&self, area: Aabb) -> impl Iterator<Item = &Occupant> {
        let cells = (!self.entries.is_empty()).then(|| area.cells(CELL));
        cells.into_iter().flatten().flat_map(move |cell| {
            self.within(cell).filter(move |occupant| {
                // Only the cell where the overlap begins reports it.
                let min = occupant.bounds.min;
                let begins = V2::new(min.x.max(area.min.x), min.y.max(area.min.y));
                occupant.bounds.overlaps(area) && Cell::at(begins, CELL) == cell
            })
        })
    }

    /// Each `wanted` occupant that `segment` touches, roughly from its start and perhaps more than
    /// once.
    #[inline]
    pub fn crossing(
        &self,
        segment: Segment,
        wanted: impl Fn(&Occupant) -> bool,
    ) -> impl Iterator<Item = (Contact, &Occupant)> {
        let cells = (!self.entries.is_empty()).then(|| segment.cells(CELL));
        let near = cells
            .into_iter()
            .flatten()
            .flat_map(|cell| self.within(cell));
        near.filter(move |occupant| wanted(occupant))
            .filter_map(move |occupant| Some((segment.touches(occupant.bounds)?, occupant)))
    }

    /// Each occupant whose nearest edge is at most `reach` from `area`.
    pub fn near(&self, area: Aabb, reach: Fx) -> impl Iterator<Item = &Occupant> {
        self.overlapping(area.grown(reach + Fx::DELTA))
            .filter(move |occupant| area.gap_to(occupant.bounds).is_within(reach))
    }
}

#[inline]
fn bucket(cell: Cell, buckets: usize) -> usize {
    let row_start = (cell.y as u32).wrapping_mul(0x9e37_79b9) >> 8;
    row_start.wrapping_add(cell.x as u32) as usize & (buckets - 1)
}

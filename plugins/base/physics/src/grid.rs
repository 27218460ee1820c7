//! The spatial index: which bodies are near a box or a line.

use bevy_ecs::entity::Entity;
use ochre_core::{Aabb, Cell, Contact, Fx, Segment, SimId, V2, px};

use crate::{Body, Presence};

const CELL: V2 = V2::px(32, 32);
/// Beyond this, finding where the occupants are costs less than looking in every cell.
const LONG_REACH: Fx = px(256);

/// A body as the index remembers it.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    /// The same on every peer, so the thing to sort by.
    pub id: SimId,
    /// For looking up its components, in this world only.
    pub entity: Entity,
    /// Where it was when the index was built.
    pub bounds: Aabb,
    /// In pixels a tick.
    pub velocity: V2,
    /// Its surface and its side, and whether it blocks sight.
    pub presence: Presence,
}

impl Occupant {
    /// Its [`Body::eye`].
    #[inline]
    pub fn eye(&self) -> V2 {
        Body::filling(self.bounds).eye()
    }

    /// Whether it stops bodies from every side.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.presence.surface.is_solid()
    }

    /// A copy of a body as it is now, which does not follow it.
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

/// One occupant in one cell. It repeats the bounds, so that a search reads memory in order.
#[derive(Clone, Copy, Debug, Default)]
struct GridEntry {
    bounds: Aabb,
    cell: Cell,
    id: SimId,
    index: u32,
}

/// A hashed grid, so its cost follows the number of bodies and not the size of the level.
///
/// Answers come in an order that depends only on positions and `SimId`s, and so is the same on
/// every peer.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    occupants: Vec<Occupant>,
    /// Each cell that each occupant is in, grouped by bucket.
    entries: Vec<GridEntry>,
    /// Where each bucket's entries begin, and lastly where they all end.
    starts: Vec<u32>,
    unsorted: Vec<(Cell, u32)>,
}

impl Grid {
    /// How many entries a body of these bounds takes, which is what it costs to index.
    pub fn cells_covered(bounds: Aabb) -> u64 {
        let (first, last) = bounds.corner_cells(CELL);
        let span = |first: i32, last: i32| u64::try_from(last - first + 1).unwrap_or(0);
        span(first.x, last.x) * span(first.y, last.y)
    }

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
        for &(cell, index) in self.unsorted.iter().rev() {
            let start = &mut self.starts[bucket(cell, buckets)];
            *start -= 1;
            let Occupant { bounds, id, .. } = self.occupants[index as usize];
            self.entries[*start as usize] = GridEntry {
                bounds,
                cell,
                id,
                index,
            };
        }
    }

    /// Everyone, in `SimId` order.
    pub fn all(&self) -> &[Occupant] {
        &self.occupants
    }

    /// The occupant with this id.
    pub fn get(&self, id: SimId) -> Option<&Occupant> {
        let index = self
            .occupants
            .binary_search_by_key(&id, |occupant| occupant.id)
            .ok()?;
        Some(&self.occupants[index])
    }

    /// Those of a cell's occupants that overlap `area`.
    #[inline]
    fn within(&self, cell: Cell, area: Aabb) -> impl Iterator<Item = &Occupant> {
        self.bucket(cell)
            .iter()
            .filter(move |entry| entry.bounds.overlaps(area) && entry.cell == cell)
            .map(|entry| &self.occupants[entry.index as usize])
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> &[GridEntry] {
        let bucket = bucket(cell, self.starts.len() - 1);
        &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    /// Each occupant that overlaps `area`, once.
    #[inline]
    pub fn overlapping(&self, area: Aabb) -> impl Iterator<Item = &Occupant> {
        let cells = (!self.entries.is_empty()).then(|| area.cells(CELL));
        cells.into_iter().flatten().flat_map(move |cell| {
            self.within(cell, area).filter(move |occupant| {
                // Only the cell where the overlap begins reports it.
                let min = occupant.bounds.min;
                Cell::at(V2::new(min.x.max(area.min.x), min.y.max(area.min.y)), CELL) == cell
            })
        })
    }

    /// The first `N` that [`overlapping`](Self::overlapping) gives, besides `asker`. In a crowd it
    /// is far faster, as it never branches on whether one overlaps.
    #[inline]
    pub fn first_overlapping<const N: usize>(
        &self,
        area: Aabb,
        asker: SimId,
    ) -> impl Iterator<Item = &Occupant> {
        let (mut found, mut count) = ([0; N], 0);
        if !self.entries.is_empty() {
            area.cells(CELL).for_each(|cell| {
                let corner = cell.bounds(CELL).min;
                let (leftmost, topmost) = (area.min.x >= corner.x, area.min.y >= corner.y);
                for entry in self.bucket(cell) {
                    let Some(place) = found.get_mut(count) else {
                        break;
                    };
                    let min = entry.bounds.min;
                    let begins_here =
                        (leftmost | (min.x >= corner.x)) & (topmost | (min.y >= corner.y));
                    let is_here = (entry.cell.x == cell.x) & (entry.cell.y == cell.y);
                    *place = entry.index;
                    count += usize::from(
                        entry.bounds.overlaps(area) & begins_here & is_here & (entry.id != asker),
                    );
                }
            });
        }
        found
            .into_iter()
            .take(count)
            .map(|index| &self.occupants[index as usize])
    }

    /// Each `wanted` occupant that `segment` touches, roughly from its start and perhaps more than
    /// once.
    #[inline]
    pub fn crossing(
        &self,
        segment: Segment,
        wanted: impl Fn(&Occupant) -> bool,
    ) -> impl Iterator<Item = (Contact, &Occupant)> {
        let hull = segment.hull();
        let (first, last) = hull.corner_cells(CELL);
        // A shot's path for one tick is usually inside one cell, and needs no tracing.
        let only = (first == last && !self.entries.is_empty()).then_some(first);
        let traced = (first != last && !self.entries.is_empty()).then(|| segment.cells(CELL));
        let cells = only.into_iter().chain(traced.into_iter().flatten());
        let near = cells.flat_map(move |cell| self.within(cell, hull));
        near.filter(move |occupant| wanted(occupant))
            .filter_map(move |occupant| Some((segment.touches(occupant.bounds)?, occupant)))
    }

    /// Each occupant whose nearest edge is at most `reach` from `area`.
    pub fn near(&self, area: Aabb, reach: Fx) -> impl Iterator<Item = &Occupant> {
        let mut searched = area.grown(reach + Fx::DELTA);
        if reach > LONG_REACH {
            let hull = self
                .occupants
                .iter()
                .map(|occupant| occupant.bounds)
                .reduce(Aabb::union);
            searched = searched.clipped(hull.unwrap_or_default());
        }
        self.overlapping(searched)
            .filter(move |occupant| area.gap_to(occupant.bounds).is_within(reach))
    }
}

#[inline]
fn bucket(cell: Cell, buckets: usize) -> usize {
    let row_start = (cell.y as u32).wrapping_mul(0x9e37_79b9) >> 8;
    row_start.wrapping_add(cell.x as u32) as usize & (buckets - 1)
}

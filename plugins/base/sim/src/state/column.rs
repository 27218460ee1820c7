//! Saved entities and components, as dense columns in buffers that are reused.
//!
//! Saving appends in query order. Loading walks the same query beside the column. Most entities
//! have not moved since, so most lookups are one comparison, and only the rest search.

use bevy_ecs::{component::Mutable, prelude::*};
use ochre_core::{SimId, stable_hash};

use super::{Page, Store, Value};

/// Pairs the entities of the world with the rows of a saved column.
#[derive(Default)]
struct Matcher {
    expected: usize,
    matched: Vec<bool>,
    /// Rows in the order of their ids, sorted at the first surprise.
    sorted: Vec<(SimId, usize)>,
}

impl Matcher {
    fn begin(&mut self, ids: &[SimId]) {
        self.expected = 0;
        self.sorted.clear();
        self.matched.clear();
        self.matched.resize(ids.len(), false);
    }

    #[inline]
    fn row_of(&mut self, id: SimId, ids: &[SimId]) -> Option<usize> {
        let row = if ids.get(self.expected) == Some(&id) {
            self.expected
        } else {
            self.search(id, ids)?
        };
        self.matched[row] = true;
        self.expected = row + 1;
        Some(row)
    }

    fn search(&mut self, id: SimId, ids: &[SimId]) -> Option<usize> {
        if self.sorted.is_empty() {
            self.sorted.extend(ids.iter().copied().zip(0..));
            self.sorted.sort_by_key(|(id, _)| *id);
        }
        self.sorted
            .binary_search_by_key(&id, |(id, _)| *id)
            .ok()
            .map(|index| self.sorted[index].1)
    }

    fn unmatched(&self) -> impl Iterator<Item = usize> {
        self.matched
            .iter()
            .enumerate()
            .filter(|(_, matched)| !**matched)
            .map(|(row, _)| row)
    }
}

/// Which entities exist on each page.
pub(super) struct Entities {
    query: Option<QueryState<(Entity, &'static SimId)>>,
    pub pages: Vec<Vec<SimId>>,
    matcher: Matcher,
    /// After a load, every entity: those that were kept, then those that were spawned.
    live: Vec<(SimId, Entity)>,
    live_is_sorted: bool,
}

impl Default for Entities {
    fn default() -> Self {
        Self {
            query: None,
            pages: vec![Vec::new(); Page::COUNT],
            matcher: Matcher::default(),
            live: Vec::new(),
            live_is_sorted: false,
        }
    }
}

impl Entities {
    pub fn save(&mut self, world: &mut World, page: Page) {
        let ids = &mut self.pages[page.0];
        ids.clear();
        let tables = self
            .query
            .get_or_insert_with(|| world.query())
            .contiguous_iter(world);
        tables
            .expect("ids are in tables")
            .for_each(|(_, table)| ids.extend_from_slice(table));
    }

    /// Despawns the entities that the page lacks, and spawns empty ones for those that it adds.
    pub fn load(&mut self, world: &mut World, page: Page) {
        let ids = &self.pages[page.0];
        let mut extra = Vec::new();
        self.matcher.begin(ids);
        self.live.clear();
        self.live_is_sorted = false;
        self.query
            .get_or_insert_with(|| world.query())
            .iter(world)
            .for_each(|(entity, id)| match self.matcher.row_of(*id, ids) {
                Some(_) => self.live.push((*id, entity)),
                None => extra.push(entity),
            });
        for entity in extra {
            world.despawn(entity);
        }
        self.live.extend(
            self.matcher
                .unmatched()
                .map(|row| (ids[row], world.spawn(ids[row]).id())),
        );
    }

    fn find(&mut self, id: SimId) -> Option<Entity> {
        if !std::mem::replace(&mut self.live_is_sorted, true) {
            self.live.sort_by_key(|(id, _)| *id);
        }
        self.live
            .binary_search_by_key(&id, |(id, _)| *id)
            .ok()
            .map(|index| self.live[index].1)
    }
}

/// The values of one component on each page.
pub(super) struct Columns<C: Component<Mutability = Mutable>> {
    read: QueryState<(&'static SimId, &'static C)>,
    write: QueryState<(Entity, &'static SimId, &'static mut C)>,
    pages: Vec<(Vec<SimId>, Vec<C>)>,
    matcher: Matcher,
}

impl<C: Value + Component<Mutability = Mutable>> Columns<C> {
    pub fn new(world: &mut World) -> Self {
        Self {
            read: world.query(),
            write: world.query(),
            pages: vec![Default::default(); Page::COUNT],
            matcher: Matcher::default(),
        }
    }
}

impl<C: Value + Component<Mutability = Mutable>> Store for Columns<C> {
    fn save(&mut self, world: &World, page: Page) {
        let (ids, values) = &mut self.pages[page.0];
        ids.clear();
        values.clear();
        for (table_ids, table_values) in self
            .read
            .contiguous_iter(world)
            .expect("state is in tables")
        {
            ids.extend_from_slice(table_ids);
            values.extend_from_slice(table_values);
        }
    }

    fn load(&mut self, world: &mut World, page: Page, entities: &mut Entities) {
        let (ids, values) = &self.pages[page.0];
        let mut extra = Vec::new();
        self.matcher.begin(ids);
        self.write
            .iter_mut(world)
            .for_each(
                |(entity, id, mut value)| match self.matcher.row_of(*id, ids) {
                    // The rules never use change detection, which a rollback could not restore.
                    Some(row) => value.bypass_change_detection().clone_from(&values[row]),
                    None => extra.push(entity),
                },
            );
        for entity in extra {
            world.entity_mut(entity).remove::<C>();
        }
        for row in self.matcher.unmatched() {
            if let Some(entity) = entities.find(ids[row]) {
                world.entity_mut(entity).insert(values[row].clone());
            }
        }
    }

    fn hash(&mut self, world: &World) -> u64 {
        let rows = self
            .read
            .contiguous_iter(world)
            .expect("state is in tables");
        let rows = rows.flat_map(|(ids, values)| ids.iter().zip(values));
        rows.fold(0, |sum: u64, row| sum.wrapping_add(stable_hash(&row)))
    }

    fn encode(&self, page: Page, bytes: Vec<u8>) -> postcard::Result<Vec<u8>> {
        let (ids, values) = &self.pages[page.0];
        let mut rows: Vec<_> = ids.iter().zip(values).collect();
        rows.sort_by_key(|(id, _)| **id);
        postcard::to_extend(&rows, bytes)
    }

    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> postcard::Result<&'a [u8]> {
        let (rows, rest): (Vec<(SimId, C)>, _) = postcard::take_from_bytes(bytes)?;
        self.pages[page.0] = rows.into_iter().unzip();
        Ok(rest)
    }
}

//! Which entities exist on each page.

use bevy_ecs::prelude::*;

use crate::{
    matcher::RowMatcher,
    page::Page,
    value::{SnapshotKey, sum_of_hashes},
};

pub(crate) struct SavedEntities<I: SnapshotKey> {
    query: QueryState<(Entity, &'static I)>,
    pages: Vec<Vec<I>>,
    matcher: RowMatcher<I>,
    /// After a load, every entity: those that were kept, then those that were spawned.
    live: Vec<(I, Entity)>,
    live_is_sorted: bool,
}

impl<I: SnapshotKey> SavedEntities<I> {
    pub fn new(world: &mut World, page_count: usize) -> Self {
        Self {
            query: world.query(),
            pages: vec![Vec::new(); page_count],
            matcher: RowMatcher::new(),
            live: Vec::new(),
            live_is_sorted: false,
        }
    }

    pub fn save(&mut self, world: &World, page: Page) {
        let ids = &mut self.pages[page.0];
        ids.clear();
        if let Ok(tables) = self.query.contiguous_iter(world) {
            return tables.for_each(|(_, table)| ids.extend_from_slice(table));
        }
        ids.extend(self.query.iter(world).map(|(_, id)| *id));
    }

    /// Despawns the entities that the page lacks, and spawns empty ones for those that it adds.
    pub fn load(&mut self, world: &mut World, page: Page) {
        let ids = &self.pages[page.0];
        let mut extra = Vec::new();
        self.matcher.begin(ids);
        self.live.clear();
        self.live_is_sorted = false;
        self.query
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

    /// Among the entities of the page that was loaded last.
    pub fn find(&mut self, id: I) -> Option<Entity> {
        if !std::mem::replace(&mut self.live_is_sorted, true) {
            self.live.sort_by_key(|(id, _)| *id);
        }
        self.live
            .binary_search_by_key(&id, |(id, _)| *id)
            .ok()
            .map(|index| self.live[index].1)
    }

    pub fn hash(&mut self, world: &World) -> u64 {
        sum_of_hashes(self.query.iter(world).map(|(_, id)| id))
    }

    pub fn encode(&self, page: Page, bytes: &mut Vec<u8>) -> Option<()> {
        let mut ids = self.pages[page.0].clone();
        ids.sort();
        postcard::to_extend(&ids, bytes).ok()
    }

    /// Returns the bytes that are left. Ids out of order are refused, since one could be repeated.
    pub fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (ids, rest) = postcard::take_from_bytes::<Vec<I>>(bytes).ok()?;
        if !ids.is_sorted_by(|a, b| a < b) {
            return None;
        }
        self.pages[page.0] = ids;
        Some(rest)
    }
}

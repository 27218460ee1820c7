//! Saved components, as dense columns in buffers that are reused.
//!
//! A component in tables is read a table at a time. One in a sparse set is not contiguous, and is
//! read an entity at a time.

use bevy_ecs::{component::Mutable, prelude::*};

use crate::{
    data::SavedValues,
    entities::SavedEntities,
    matcher::RowMatcher,
    page::Page,
    value::{SnapshotKey, SnapshotValue, sum_of_hashes},
};

/// The values of one component on each page.
pub(crate) struct SavedComponent<I: SnapshotKey, C: Component<Mutability = Mutable>> {
    read: QueryState<(&'static I, &'static C)>,
    write: QueryState<(Entity, &'static I, &'static mut C)>,
    pages: Vec<(Vec<I>, Vec<C>)>,
    matcher: RowMatcher<I>,
}

impl<I: SnapshotKey, C: SnapshotValue + Component<Mutability = Mutable>> SavedComponent<I, C> {
    pub fn new(world: &mut World, page_count: usize) -> Self {
        Self {
            read: world.query(),
            write: world.query(),
            pages: vec![Default::default(); page_count],
            matcher: RowMatcher::new(),
        }
    }
}

impl<I, C> SavedValues<I> for SavedComponent<I, C>
where
    I: SnapshotKey,
    C: SnapshotValue + Component<Mutability = Mutable>,
{
    fn save(&mut self, world: &World, page: Page) {
        let (ids, values) = &mut self.pages[page.0];
        ids.clear();
        values.clear();
        if let Ok(tables) = self.read.contiguous_iter(world) {
            for (table_ids, table_values) in tables {
                ids.extend_from_slice(table_ids);
                values.extend_from_slice(table_values);
            }
            return;
        }
        for (id, value) in self.read.iter(world) {
            ids.push(*id);
            values.push(value.clone());
        }
    }

    fn load(&mut self, world: &mut World, page: Page, entities: &mut SavedEntities<I>) {
        let (ids, values) = &self.pages[page.0];
        let mut extra = Vec::new();
        self.matcher.begin(ids);
        self.write
            .iter_mut(world)
            .for_each(
                |(entity, id, mut value)| match self.matcher.row_of(*id, ids) {
                    // A rollback cannot restore change ticks, so a simulation must not read them.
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
        if let Ok(tables) = self.read.contiguous_iter(world) {
            return sum_of_hashes(tables.flat_map(|(ids, values)| ids.iter().zip(values)));
        }
        sum_of_hashes(self.read.iter(world))
    }

    fn encode(&self, page: Page, bytes: &mut Vec<u8>) -> Option<()> {
        let (ids, values) = &self.pages[page.0];
        let mut rows: Vec<_> = ids.iter().zip(values).collect();
        rows.sort_by_key(|(id, _)| **id);
        postcard::to_extend(&rows, bytes).ok()
    }

    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (rows, rest): (Vec<(I, C)>, _) = postcard::take_from_bytes(bytes).ok()?;
        self.pages[page.0] = rows.into_iter().unzip();
        Some(rest)
    }
}

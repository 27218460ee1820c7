//! Saved resources and Bevy states: one value on each page.

use bevy_ecs::prelude::*;
use stable_hasher::stable_hash;

use crate::{
    data::SavedValues,
    entities::SavedEntities,
    page::Page,
    value::{SnapshotKey, SnapshotValue},
};

pub(crate) struct SavedResource<V> {
    pub get: fn(&World) -> &V,
    pub set: fn(&mut World, &V),
    pub pages: Vec<V>,
}

impl<I: SnapshotKey, V: SnapshotValue> SavedValues<I> for SavedResource<V> {
    fn save(&mut self, world: &World, page: Page) {
        self.pages[page.0].clone_from((self.get)(world));
    }

    fn load(&mut self, world: &mut World, page: Page, _: &mut SavedEntities<I>) {
        (self.set)(world, &self.pages[page.0]);
    }

    fn hash(&mut self, world: &World) -> u64 {
        stable_hash((self.get)(world))
    }

    fn encode(&self, page: Page, bytes: &mut Vec<u8>) -> Option<()> {
        postcard::to_extend(&self.pages[page.0], bytes).ok()
    }

    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        self.pages[page.0] = value;
        Some(rest)
    }
}

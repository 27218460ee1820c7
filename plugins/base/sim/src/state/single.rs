//! Saved resources: one value on each page.

use bevy_ecs::prelude::*;
use ochre_core::stable_hash;

use super::{Entities, Page, Store, Value};

pub(super) struct Single<V> {
    get: fn(&World) -> &V,
    set: fn(&mut World, &V),
    pages: Vec<V>,
}

impl<V: Value + Default> Single<V> {
    pub fn new(get: fn(&World) -> &V, set: fn(&mut World, &V)) -> Self {
        Self {
            get,
            set,
            pages: vec![V::default(); Page::COUNT],
        }
    }
}

impl<V: Value> Store for Single<V> {
    fn save(&mut self, world: &World, page: Page) {
        self.pages[page.0].clone_from((self.get)(world));
    }

    fn load(&mut self, world: &mut World, page: Page, _: &mut Entities) {
        (self.set)(world, &self.pages[page.0]);
    }

    fn hash(&mut self, world: &World) -> u64 {
        stable_hash((self.get)(world))
    }

    fn encode(&self, page: Page, bytes: Vec<u8>) -> postcard::Result<Vec<u8>> {
        postcard::to_extend(&self.pages[page.0], bytes)
    }

    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> postcard::Result<&'a [u8]> {
        let (value, rest) = postcard::take_from_bytes(bytes)?;
        self.pages[page.0] = value;
        Ok(rest)
    }
}

//! One registration, three uses: rollback, a hash by section, and serialisation.
//!
//! Each registered type gets a [`Store`], which keeps its values in dense columns, one for each
//! page of a small ring. bevy_ggrs's `SaveWorld` and `LoadWorld` schedules copy between the world
//! and a page. Its own `Rollback` marker is not used: those snapshots cannot be serialised, and
//! they build a hash map for each type on every save.

mod column;
mod digest;
mod history;
mod single;
mod snapshot;

use std::hash::Hash;

use bevy_app::prelude::*;
use bevy_ecs::{
    component::{ComponentId, Mutable},
    prelude::*,
};
use bevy_state::{prelude::*, state::FreelyMutableState};
use column::{Columns, Entities};
pub use digest::{Digest, Section, digest};
pub(crate) use history::{forget_history, load_tick};
use ochre_core::{SimId, stable_hash};
use serde::{Serialize, de::DeserializeOwned};
use single::Single;
pub use snapshot::{Snapshot, SnapshotError};

use crate::RULES_VERSION;

/// What a type needs in order to be state.
pub trait Value: Clone + Hash + Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Clone + Hash + Serialize + DeserializeOwned + Send + Sync + 'static> Value for T {}

/// Registers state. Call it beside the type's definition.
pub trait RollbackApp {
    /// For entities that have a [`SimId`].
    fn rollback_component<C: Value + Component<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self;

    /// Also inserts the resource. It goes back to its default when a level begins or, in
    /// [`Section::Match`], when a match does.
    fn rollback_resource<R: Value + Default + Resource<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self;

    /// For a Bevy state whose transitions are applied before the tick ends.
    fn rollback_state<S: Value + Default + FreelyMutableState>(
        &mut self,
        section: Section,
    ) -> &mut Self;
}

impl RollbackApp for App {
    fn rollback_component<C: Value + Component<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        let component = self.world_mut().register_component::<C>();
        let store = Columns::<C>::new(self.world_mut());
        register::<C>(self, section, Some(component), store)
    }

    fn rollback_resource<R: Value + Default + Resource<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        let store = Single::<R>::new(
            |world| world.resource(),
            |world, value| world.resource_mut::<R>().clone_from(value),
        );
        register::<R>(self.init_resource::<R>(), section, None, store)
    }

    fn rollback_state<S: Value + Default + FreelyMutableState>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        let store = Single::<S>::new(
            |world| world.resource::<State<S>>().get(),
            |world, value| {
                *world.resource_mut() = State::new(value.clone());
                *world.resource_mut() = NextState::<S>::Unchanged;
            },
        );
        self.insert_resource(State::new(S::default()))
            .init_resource::<NextState<S>>();
        register::<S>(self, section, None, store)
    }
}

/// A place in each store for one snapshot.
#[derive(Clone, Copy)]
struct Page(usize);

impl Page {
    /// The ticks that can be gone back to: the prediction window, and a second to report desyncs.
    const RING: usize = 80;
    /// Where snapshots are encoded from and decoded to.
    const SCRATCH: Page = Page(Self::RING);
    /// Never written, so it holds no entities and every resource's default.
    const BLANK: Page = Page(Self::RING + 1);
    const COUNT: usize = Self::RING + 2;
}

/// All the saved values of one type.
trait Store: Send + Sync {
    fn save(&mut self, world: &World, page: Page);
    /// The entities of that page exist by now, and `entities` can find them.
    fn load(&mut self, world: &mut World, page: Page, entities: &mut Entities);
    /// Of the world as it is, whatever the order of its entities.
    fn hash(&mut self, world: &World) -> u64;
    fn encode(&self, page: Page, bytes: Vec<u8>) -> postcard::Result<Vec<u8>>;
    /// Returns the bytes that are left.
    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> postcard::Result<&'a [u8]>;
}

struct Registration {
    name: &'static str,
    section: Section,
    /// None for a resource.
    component: Option<ComponentId>,
    store: Box<dyn Store>,
}

/// Taken out of the world while it works on it.
#[derive(Default)]
struct Registry {
    entities: Entities,
    /// In the order of their names, so the order of plugins does not matter.
    types: Vec<Registration>,
}

#[derive(Resource, Default)]
struct Shelf(Option<Box<Registry>>);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Shelf(Some(Box::default())))
        .init_resource::<Digest>()
        .add_plugins(history::plugin);
}

fn with_registry<T>(world: &mut World, work: impl FnOnce(&mut World, &mut Registry) -> T) -> T {
    let mut registry = world
        .resource_mut::<Shelf>()
        .0
        .take()
        .expect("the registry is not in use");
    let result = work(world, &mut registry);
    world.resource_mut::<Shelf>().0 = Some(registry);
    result
}

fn register<T>(
    app: &mut App,
    section: Section,
    component: Option<ComponentId>,
    store: impl Store + 'static,
) -> &mut App {
    let name = std::any::type_name::<T>()
        .rsplit("::")
        .next()
        .unwrap_or_default();
    with_registry(app.world_mut(), |_, registry| {
        let Err(index) = registry
            .types
            .binary_search_by_key(&name, |known| known.name)
        else {
            panic!("two pieces of state are called {name}");
        };
        registry.types.insert(
            index,
            Registration {
                name,
                section,
                component,
                store: Box::new(store),
            },
        );
    });
    app
}

impl Registry {
    fn save(&mut self, world: &mut World, page: Page) {
        self.entities.save(world, page);
        self.types
            .iter_mut()
            .for_each(|known| known.store.save(world, page));
    }

    /// Loads every entity, and the resources of the `wanted` sections.
    fn load(&mut self, world: &mut World, page: Page, wanted: impl Fn(Section) -> bool) {
        self.entities.load(world, page);
        for known in &mut self.types {
            if known.component.is_some() || wanted(known.section) {
                known.store.load(world, page, &mut self.entities);
            }
        }
    }
}

/// Despawns every entity, and returns the resources of the `wanted` sections to their defaults.
pub(crate) fn reset(world: &mut World, wanted: impl Fn(Section) -> bool) {
    with_registry(world, |world, registry| {
        registry.load(world, Page::BLANK, wanted)
    });
}

/// The name of each registered type, and whether it is a component.
pub fn registered_types(world: &mut World) -> Vec<(&'static str, bool)> {
    with_registry(world, |_, registry| {
        registry
            .types
            .iter()
            .map(|known| (known.name, known.component.is_some()))
            .collect()
    })
}

/// Equal for two builds that can play together and verify each other's replays.
///
/// It goes through `std::hash::Hash` as the state's hash does, so builds from compilers that hash
/// differently refuse each other instead of reporting desyncs.
pub fn rules_hash(world: &mut World) -> u64 {
    stable_hash(&(RULES_VERSION, registered_types(world)))
}

/// The components that entities of the simulation carry, but that would not be rolled back.
pub fn unregistered_components(world: &mut World) -> Vec<String> {
    let id = world.register_component::<SimId>();
    with_registry(world, |world, registry| {
        let in_use = world
            .archetypes()
            .iter()
            .filter(|archetype| !archetype.is_empty() && archetype.contains(id));
        in_use
            .flat_map(|archetype| archetype.components())
            .filter(|&&component| {
                component != id
                    && registry
                        .types
                        .iter()
                        .all(|known| known.component != Some(component))
            })
            .filter_map(|component| {
                Some(
                    world
                        .components()
                        .get_name(*component)?
                        .shortname()
                        .to_string(),
                )
            })
            .collect()
    })
}

//! Answers GGRS's requests to save and load, from the ring of pages.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};
use bevy_ggrs::{
    ChecksumPart, LoadWorld, LoadWorldSystems, RollbackFrameCount, SaveWorld, SaveWorldSystems,
};
use ochre_core::Tick;

use super::{Digest, Page, with_registry};
use crate::Now;

#[derive(Resource)]
pub(super) struct History {
    /// The tick on each page of the ring.
    saved: [Option<Tick>; Page::RING],
    /// The match's tick at the present GGRS session's frame 0.
    first_tick: i64,
}

impl Default for History {
    fn default() -> Self {
        Self {
            saved: [None; Page::RING],
            first_tick: 0,
        }
    }
}

impl History {
    fn page_for(tick: Tick) -> Page {
        Page(tick.0 as usize % Page::RING)
    }

    pub fn find(&self, tick: Tick) -> Option<Page> {
        Some(Self::page_for(tick)).filter(|page| self.saved[page.0] == Some(tick))
    }
}

/// Marks the checksum that GGRS compares between peers.
#[derive(Component)]
struct StateChecksum;

pub(super) fn plugin(app: &mut App) {
    let one_thread = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    app.world_mut()
        .spawn((StateChecksum, ChecksumPart::default()));
    app.init_resource::<History>()
        .edit_schedule(SaveWorld, one_thread)
        .edit_schedule(LoadWorld, one_thread)
        .add_systems(
            SaveWorld,
            (
                offer_checksum.in_set(SaveWorldSystems::Checksum),
                save.in_set(SaveWorldSystems::Snapshot),
            ),
        )
        .add_systems(LoadWorld, load.in_set(LoadWorldSystems::Data));
}

fn offer_checksum(digest: Res<Digest>, mut part: Single<&mut ChecksumPart, With<StateChecksum>>) {
    part.0 = digest.whole().into();
}

fn save(world: &mut World) {
    let (tick, frame) = (
        world.resource::<Now>().0,
        world.resource::<RollbackFrameCount>().0,
    );
    let page = History::page_for(tick);
    let mut history = world.resource_mut::<History>();
    history.saved[page.0] = Some(tick);
    history.first_tick = i64::from(tick.0) - i64::from(frame);
    with_registry(world, |world, registry| registry.save(world, page));
}

fn load(world: &mut World) {
    let tick = world.resource::<History>().first_tick
        + i64::from(world.resource::<RollbackFrameCount>().0);
    let loaded = load_tick(world, Tick(tick as u32));
    assert!(loaded, "GGRS asked for tick {tick}, which it never saved");
}

/// Returns false if that tick is not in the ring.
pub(crate) fn load_tick(world: &mut World, tick: Tick) -> bool {
    let Some(page) = world.resource::<History>().find(tick) else {
        return false;
    };
    with_registry(world, |world, registry| {
        registry.load(world, page, |_| true)
    });
    true
}

pub(crate) fn forget_history(world: &mut World) {
    *world.resource_mut() = History::default();
}

//! Follows a level's logic backwards, from what is in the way to what could change it.

use std::collections::BTreeSet;

use ochre_core::SimId;
use ochre_enemies::{EnemyClass, SpawnerClass};
use ochre_level::Object;
use ochre_props::{DoorClass, GroundClass, LiftClass, TeleporterClass};

use crate::rules::Rules;

/// Every source, however far back, of a door, lift or teleporter that is off, and of what may be of
/// use either way. If the exit waits for kills, the same for the enemies that have yet to come.
pub fn useful_sources(rules: &Rules, must_kill: bool) -> BTreeSet<SimId> {
    let is_wanted = |object: &Object| {
        let is_in_the_way =
            object.is::<DoorClass>() || object.is::<LiftClass>() || object.is::<TeleporterClass>();
        let must_come = must_kill && (object.is::<EnemyClass>() || object.is::<SpawnerClass>());
        (is_in_the_way || must_come) && !rules.is_powered(object) || object.is::<GroundClass>()
    };
    let targets = rules.context.objects().map(|(_, object)| object);
    let mut waiting: Vec<_> = targets
        .filter(|object| !object.switched_by.is_empty() && is_wanted(object))
        .collect();
    let mut sources = BTreeSet::new();
    while let Some(object) = waiting.pop() {
        let new = object
            .switched_by
            .iter()
            .map(|id| SimId::from(*id))
            .filter(|id| sources.insert(*id));
        waiting.extend(new.filter_map(|id| rules.context.object(id)));
    }
    sources
}

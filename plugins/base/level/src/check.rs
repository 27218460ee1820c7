//! Finds the mistakes that show only when a level's objects are taken together.

use std::collections::BTreeSet;

use ochre_core::{Skill, px};
use ochre_physics::Grid;
use ochre_tiled::Map;
use strum::VariantArray;

use crate::{Needs, Object, Severity, Traits};

/// The most cells of the spatial index that large objects cover in all: the solid ones, which are
/// indexed again on every tick, and the others.
const MAX_SOLID_CELLS: u64 = 1 << 14;
const MAX_ZONE_CELLS: u64 = 1 << 18;
/// An object of no more cells than this counts only towards the number of objects.
const SMALL: u64 = 16;

/// Each complaint, with the index of the object that it is about.
pub(crate) fn objects(
    map: &Map,
    objects: &[Option<Object>],
) -> Vec<(Option<usize>, (Severity, String))> {
    let present = || {
        objects
            .iter()
            .enumerate()
            .filter_map(|(index, object)| Some((index, object.as_ref()?)))
    };
    let mut complaints = Vec::new();

    let starts = present().filter(|(_, object)| object.traits.start);
    let served: BTreeSet<_> = starts.flat_map(|(_, start)| &start.skills).collect();
    if let Some(skill) = Skill::VARIANTS.iter().find(|skill| !served.contains(skill)) {
        let when = if served.is_empty() {
            String::new()
        } else {
            format!(" at skill {skill}")
        };
        complaints.push((None, (Severity::Fatal, format!("it has no `start`{when}"))));
    }

    for (solid, most, kinds) in [
        (true, MAX_SOLID_CELLS, "doors, blocks and lifts"),
        (false, MAX_ZONE_CELLS, "hazards, pits, pads and triggers"),
    ] {
        let is_solid = |object: &Object| object.traits.solid || object.blocks_sight == Some(true);
        let sizes = present().filter(|(_, object)| is_solid(object) == solid);
        let sizes = sizes
            .map(|(index, object)| (Grid::cells_covered(object.bounds), index))
            .filter(|(cells, _)| *cells > SMALL);
        if sizes.clone().map(|(cells, _)| cells).sum::<u64>() > most {
            let message =
                format!("it is too large: {kinds} may cover {most} squares of 32 px in all");
            complaints.push((
                sizes.max().map(|(_, index)| index),
                (Severity::Fatal, message),
            ));
        }
    }

    let mut keys = BTreeSet::new();
    for (_, object) in present() {
        if let Some(colour) = object.traits.gives_key {
            keys.extend(object.skills.iter().map(|skill| (colour, *skill)));
        }
    }
    for (index, object) in present() {
        let message = match object.traits {
            // A pixel's slack, since objects are placed by eye and the game nudges them free.
            Traits {
                needs_room: true, ..
            } if map.terrain.overlaps_wall(object.bounds.grown(px(-1))) => "it is in a wall".into(),
            Traits {
                needs_key: Some(key),
                ..
            } if object
                .skills
                .iter()
                .any(|skill| !keys.contains(&(key, *skill))) =>
            {
                format!("the level has no `{key}` key for it")
            }
            _ if object.targets.iter().any(|target| !can_be_switched(&objects[target.0 as usize])) => {
    "its target is not a door, lift, light, hazard, enemy or anything else that can be turned on".into()
}
_ if let Needs::Count(count) = object.needs && usize::from(count.get()) > object.switched_by.len().max(1) => {
    format!("it needs {count} sources, and is the target of {}", object.switched_by.len())
}
            _ => continue,
        };
        complaints.push((Some(index), (Severity::Warning, message)));
    }
    complaints
}

fn can_be_switched(object: &Option<Object>) -> bool {
    object
        .as_ref()
        .is_some_and(|object| object.traits.switchable)
}

//! What each class of object is to the atlas.

use ochre_core::{Aabb, Fx, px};
use ochre_exits::ExitClass;
use ochre_level::Object;
use ochre_physics::Surface;
use ochre_props::{
    BarrelClass, BlockClass, CheckpointClass, CrumbleClass, DialogueClass, DoorClass, GroundClass,
    Item, SoilClass, SpringClass, SwitchClass, Switches, TeleporterClass, TriggerClass,
};

/// A landmark is a little inside its object, so that a body which is not quite on its mark still
/// touches the object.
const LANDMARK_INSET: Fx = px(2);
/// An outline is taken as strips at least this wide, and at most this many.
const STRIP_WIDTH: Fx = px(4);
const MAX_STRIPS: i32 = 64;

/// The boxes that an object fills.
pub fn boxes(object: &Object) -> Vec<Aabb> {
    let (Some(outline), Aabb { min, max }) = (&object.outline, object.bounds) else {
        return vec![object.bounds];
    };
    let count = ((max.x - min.x) / STRIP_WIDTH)
        .to_num::<i32>()
        .clamp(1, MAX_STRIPS);
    let edge = |strip: i32| min.x + (max.x - min.x) / count * strip;
    (0..count)
        .flat_map(|strip| outline.strip(edge(strip), edge(strip + 1)))
        .collect()
}

pub fn spring(object: &Object) -> Option<Surface> {
    Some(Surface::Spring(object.get::<SpringClass>()?.tiles))
}

/// What a bot cannot clear out of its way. A crumbling floor is taken to be there when it is needed.
pub fn fixture(object: &Object, switches: &Switches) -> Option<Surface> {
    match object.get::<GroundClass>() {
        Some(ground) => Some(ground.surface_while(switches.enables(object)))
            .filter(|surface| *surface != Surface::Passable),
        None if object.is::<CrumbleClass>() => Some(Surface::OneWay),
        None => spring(object),
    }
}

/// What it may open, break or dig.
pub fn barrier(object: &Object) -> Option<Surface> {
    let breaks =
        object.is::<BlockClass>() || object.is::<BarrelClass>() || object.is::<SoilClass>();
    (breaks || object.is::<DoorClass>()).then_some(Surface::Solid)
}

/// Where a bot must be to have touched an object that may be worth going to. `held` is the class
/// that the mode has bots stand in.
pub fn landmark(object: &Object, held: Option<&str>) -> Option<Aabb> {
    if object.is::<SwitchClass>() {
        return Some(object.bounds.grown(Switches::REACH / 2));
    }
    let is_walked_into = object.is::<TriggerClass>()
        || object.is::<DialogueClass>() && object.switched_by.is_empty();
    let is_landmark = object.get().is_some_and(|item: &Item| *item != Item::Coin)
        || is_walked_into && !object.targets.is_empty()
        || object.traits.start
        || object.traits.gate
        || object.is::<ExitClass>()
        || object.is::<CheckpointClass>()
        || object.is::<TeleporterClass>()
        || held == Some(&object.class);
    let bounds = is_landmark
        .then(|| boxes(object))?
        .into_iter()
        .max_by_key(|part| part.size().y)?;
    Some(bounds.grown(-LANDMARK_INSET.min(bounds.size().x.min(bounds.size().y) / 4)))
}

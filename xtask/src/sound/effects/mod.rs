//! The recipe of each effect. A name is a cue's kind, or `kind-subject` for a variant.

mod bodies;
mod parts;
mod signals;
mod weapons;
mod world;

use super::signal::MonoSamples;

type NamedSounds = Vec<(&'static str, MonoSamples)>;

pub fn all() -> impl Iterator<Item = (&'static str, MonoSamples)> {
    [
        weapons::shots(),
        weapons::results(),
        weapons::handling(),
        bodies::moves(),
        bodies::warnings(),
        bodies::injuries(),
        world::machines(),
        signals::rewards(),
        signals::progress(),
        signals::menus(),
    ]
    .into_iter()
    .flatten()
}

//! What is done with a [`Mod`](ochre_files::Mod) besides reading it: installing, switching, packing
//! and checking it, and finding its campaign and its clashes with others.

mod clash;
mod installed;
mod levels;
mod pack;

pub use clash::{Clash, clashes};
pub use installed::{Installed, InstalledMods};
pub use levels::{campaign, check, levels};
pub use pack::pack;

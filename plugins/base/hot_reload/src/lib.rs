//! Reads files again when they are saved, and lists those that are broken.
//!
//! Levels, tuning, art, sound and text all go through the one [`FileWatcher`], which remembers the
//! files that each load read. A poll forgets the loads whose files have changed, and then runs the
//! systems added with [`AddReloader`], which load again whatever is no longer current.
//!
//! Bevy's `AssetServer` does not serve here, because it delivers an asset some frames after it is
//! asked for. The rules need all their content before tick 0, without a renderer, and from a host's
//! or a replay's bundle as well as from disk. A screenshot or a movie needs each picture on the
//! very frame that first shows it.

mod cache;
mod file;
mod plugin;
mod watcher;

pub use cache::HotCache;
pub use file::AssetFile;
pub use plugin::{AddReloader, HotReloadPlugin, POLL_INTERVAL};
pub use watcher::FileWatcher;

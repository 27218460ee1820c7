//! Records every match, and plays, verifies and resumes the recordings.
//!
//! A [`Replay`] holds a stream of scenes, which any later game can show, and beside it what the
//! same rules need to run the match again. [`ReplayPlugin`] feeds confirmed ticks to the
//! [`Recorder`], and drives the front from a [`Playback`] as a match would.

mod error;
mod file;
mod folder;
mod ghost;
mod playback;
mod recorder;
mod recording;
mod rerun;

use bevy::prelude::*;
pub use error::{Flaw, ReplayError};
pub use file::{FORMAT_VERSION, Header, Note, Replay, Summary};
pub use folder::{AUTOMATIC_BUDGET, MAX_NAME_CHARACTERS, ReplayEntry, ReplayFolder};
pub use ghost::RaceGhost;
pub use playback::{Playback, stop_watching, watch};
pub use recorder::Recorder;
pub use rerun::{take_over, verify};

/// Records nothing until the [`Recorder`] is given a folder or a file.
pub struct ReplayPlugin;

impl Plugin for ReplayPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((recorder::plugin, playback::plugin, ghost::plugin));
    }
}

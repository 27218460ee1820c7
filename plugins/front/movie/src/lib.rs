//! Makes movies of replays, with the game's own renderer and mixer.
//!
//! A [`Film`] draws frames offscreen on a fixed clock, so none is dropped however slow the machine
//! is. An [`Encoder`] streams them to ffmpeg. An [`Export`] runs the two side by side in the
//! background.

mod encoder;
mod export;
mod ffmpeg;
mod film;
mod format;

use std::{io, path::PathBuf};

use bevy::math::UVec2;
pub use encoder::Encoder;
pub use export::{Export, Progress};
pub use film::{Film, Frame};
pub use format::Format;
use ochre_core::Ticks;

/// The part of a replay to film, and how.
#[derive(Clone, Copy, Debug)]
pub struct Shoot {
    pub from: Ticks,
    /// The replay's end, if none or later than that.
    pub to: Option<Ticks>,
    pub fps: u32,
    pub size: UVec2,
}

impl Default for Shoot {
    fn default() -> Self {
        Self {
            from: Ticks::ZERO,
            to: None,
            fps: 30,
            size: UVec2::new(1280, 720),
        }
    }
}

/// Where a movie goes. Its extension gives its [`Format`].
#[derive(Clone, Debug)]
pub struct Destination {
    pub path: PathBuf,
    /// Whether the player has agreed to replace a file that is there.
    pub replace: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum MovieError {
    #[error("{}: it already exists", .0.display())]
    Exists(PathBuf),
    #[error("{}: a movie's name ends in .mp4, .webm or .gif; a name with no extension makes a folder of PNG frames and a WAV", .0.display())]
    UnknownFormat(PathBuf),
    #[error(
        "ffmpeg is not installed. Get it with `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, \
         or give a name with no extension for a folder of PNG frames and a WAV"
    )]
    NoFfmpeg,
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    #[error("this format takes 1 to {0} frames a second")]
    Rate(u32),
    #[error("a video's width and height must be even")]
    OddSize,
    #[error("no frame is in that range; the replay lasts {0:.1} s")]
    Empty(f32),
    #[error("{}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Replay(#[from] ochre_replay::ReplayError),
    #[error(transparent)]
    Output(#[from] ochre_sprites::OutputError),
    #[error("the export was cancelled")]
    Cancelled,
}

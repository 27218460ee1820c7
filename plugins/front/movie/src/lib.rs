//! Makes movies of replays, with the game's own renderer and mixer.
//!
//! A [`MovieRenderer`] draws frames offscreen on a fixed clock, so none is dropped however slow the
//! machine is. An [`Encoder`] streams them to ffmpeg. An [`Export`] runs the two side by side in
//! the background.

mod encoder;
mod export;
mod ffmpeg;
mod format;
mod renderer;

use std::{io, path::PathBuf};

use bevy::math::UVec2;
pub use encoder::Encoder;
pub use export::{Export, Progress};
pub use format::Format;
use ochre_core::Ticks;
pub use renderer::{Frame, MovieRenderer};

/// The part of a replay to film, and how.
#[derive(Clone, Copy, Debug)]
pub struct MovieSettings {
    /// How far into the replay the movie begins.
    pub from: Ticks,
    /// The replay's end, if none or later than that.
    pub to: Option<Ticks>,
    /// Frames a second.
    pub fps: u32,
    /// In pixels.
    pub size: UVec2,
}

impl Default for MovieSettings {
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
    /// The file, or the folder of frames, to make.
    pub path: PathBuf,
    /// Whether the player has agreed to replace a file that is there.
    pub replace: bool,
}

/// Why no movie was made.
#[derive(Debug, thiserror::Error)]
pub enum MovieError {
    /// This is in the way, and may not be replaced.
    #[error("{}: it already exists", .0.display())]
    Exists(PathBuf),
    /// This name's extension is that of no [`Format`].
    #[error("{}: a movie's name ends in .mp4, .webm or .gif; a name with no extension makes a folder of PNG frames and a WAV", .0.display())]
    UnknownFormat(PathBuf),
    /// The format needs ffmpeg, and there is none to run.
    #[error(
        "ffmpeg is not installed. Get it with `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, \
         or give a name with no extension for a folder of PNG frames and a WAV"
    )]
    NoFfmpeg,
    /// ffmpeg stopped, and said this.
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    /// The frame rate is zero, or above this limit of the format's.
    #[error("this format takes 1 to {0} frames a second")]
    Rate(u32),
    /// Video codecs need an even width and height.
    #[error("a video's width and height must be even")]
    OddSize,
    /// The range holds no frame of the replay, which lasts this many seconds.
    #[error("no frame is in that range; the replay lasts {0:.1} s")]
    Empty(f32),
    /// The movie, or a working file beside it, cannot be written.
    #[error("{}: {cause}", path.display())]
    Write {
        /// The destination.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The replay cannot be read.
    #[error(transparent)]
    Replay(#[from] ochre_replay::ReplayError),
    /// The renderer cannot draw.
    #[error(transparent)]
    Output(#[from] ochre_sprites::OutputError),
    /// The [`Export`] was dropped before it was done.
    #[error("the export was cancelled")]
    Cancelled,
}

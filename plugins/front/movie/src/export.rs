//! Draws on one thread and encodes on another, while the caller shows how far they are.

use std::{
    panic::resume_unwind,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_replay::Replay;

use crate::{Destination, Encoder, Frame, MovieError, MovieRenderer, MovieSettings};

/// Frames that may wait for the encoder. Drawing then waits too, which keeps memory flat.
const QUEUE: usize = 3;

/// How far an [`Export`] has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The frames that have been encoded.
    pub done: u32,
    /// Zero until the renderer has started.
    pub frames: u32,
    /// An estimate of the time still needed, once a frame is done.
    pub left: Option<Duration>,
}

#[derive(Default)]
struct ExportState {
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

/// A movie being made. Dropping it cancels it, and leaves no file.
#[derive(Resource)]
pub struct Export {
    shared: Arc<ExportState>,
    worker: Option<JoinHandle<Result<(), MovieError>>>,
}

impl Export {
    /// Fails at once if the destination or ffmpeg is the trouble. `overlay` is as for [`MovieRenderer`].
    pub fn start(
        replay: Replay,
        assets: GameAssets,
        settings: MovieSettings,
        destination: Destination,
        overlay: fn(&mut App),
    ) -> Result<Self, MovieError> {
        let encoder = Encoder::new(destination, &settings)?;
        let shared = Arc::new(ExportState::default());
        let theirs = shared.clone();
        let worker = thread::spawn(move || {
            run(
                MovieRenderer::new(replay, &assets, settings, overlay)?,
                encoder,
                &theirs,
            )
        });
        Ok(Self {
            shared,
            worker: Some(worker),
        })
    }

    /// How far it has come by now.
    pub fn progress(&self) -> Progress {
        *self
            .shared
            .progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// How it ended, given once.
    pub fn outcome(&mut self) -> Option<Result<(), MovieError>> {
        let worker = self.worker.take_if(|worker| worker.is_finished())?;
        Some(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
        drop(self.worker.take().map(JoinHandle::join));
    }
}

fn run(
    renderer: MovieRenderer,
    mut encoder: Encoder,
    shared: &ExportState,
) -> Result<(), MovieError> {
    let (frames, started) = (renderer.frames(), Instant::now());
    let (queue, waiting) = mpsc::sync_channel::<Result<Frame, MovieError>>(QUEUE);
    thread::scope(|scope| {
        let encoding = scope.spawn(move || {
            for (done, frame) in (1..).zip(waiting) {
                if shared.cancelled.load(Ordering::Relaxed) {
                    return Err(MovieError::Cancelled);
                }
                encoder.write(&frame?)?;
                let left = Some(started.elapsed() * (frames - done) / done);
                *shared
                    .progress
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner) = Progress { done, frames, left };
            }
            Ok(encoder)
        });
        // Sending fails only when the encoder has stopped, and it then has the reason.
        drop(
            renderer
                .into_iter()
                .try_for_each(move |frame| queue.send(frame)),
        );
        encoding
            .join()
            .unwrap_or_else(|panic| resume_unwind(panic))?
            .finish(&shared.cancelled)
    })
}

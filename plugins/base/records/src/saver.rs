//! Saves on a thread of its own. A save waits for a lock and for the disk, and a frame that waited
//! as long would drop this machine from its match.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use bevy_ecs::prelude::*;
use bevy_platform::cell::SyncCell;

use crate::{
    Records,
    store::{ProgressError, ProgressStore},
};

/// Dropping it waits for the last save.
#[derive(Resource)]
pub(crate) struct Saver {
    running: Option<(Sender<Records>, JoinHandle<()>)>,
    outcomes: SyncCell<Receiver<Result<Records, ProgressError>>>,
}

impl Saver {
    pub fn start(store: ProgressStore) -> Self {
        let (requests, waiting) = mpsc::channel::<Records>();
        let (done, outcomes) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(records) = waiting.recv() {
                // Each request holds all of those before it.
                let mut records = waiting.try_iter().last().unwrap_or(records);
                let saved = store
                    .save(&mut records)
                    .inspect_err(|error| tracing::warn!("{error}"));
                _ = done.send(saved.map(|()| records));
            }
        });
        Self {
            running: Some((requests, thread)),
            outcomes: SyncCell::new(outcomes),
        }
    }

    pub fn save(&self, records: Records) {
        if let Some((requests, _)) = &self.running {
            _ = requests.send(records);
        }
    }

    /// For each save that has ended: all that is now on disk, or why it failed.
    pub fn outcomes(&mut self) -> impl Iterator<Item = Result<Records, ProgressError>> {
        self.outcomes.get().try_iter()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.running.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}

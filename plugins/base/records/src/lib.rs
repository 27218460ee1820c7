//! The player's records: what one is, what it is saved under, and the files that keep them.
//!
//! The rules announce a [`Record`], and a driver sends it on as a [`NewRecord`] once its tick is
//! confirmed. [`RecordsPlugin`] merges it into the [`Records`] and the progress file. A [`BestRun`]
//! says which replay holds a level's best time.

mod best_run;
mod record;
mod records;
mod saver;
mod store;

use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use saver::Saver;
use store::ProgressStore;

pub use best_run::BestRun;
pub use record::Record;
pub use records::{Records, record_key};
pub use store::ProgressError;

/// Loads this machine's records, and saves each new one.
pub struct RecordsPlugin {
    /// Where the progress file is. The first save creates it.
    pub folder: PathBuf,
}

/// A result for the player to keep.
#[derive(Message, Debug)]
pub struct NewRecord {
    /// The level's [`record_key`].
    pub key: String,
    /// What the run achieved.
    pub record: Record,
}

/// Something for the player to be told. Play goes on.
#[derive(Message, Debug)]
pub struct ProgressProblem(pub ProgressError);

impl Plugin for RecordsPlugin {
    fn build(&self, app: &mut App) {
        let store = ProgressStore::new(self.folder.clone());
        let (records, problems) = store.load();
        problems
            .iter()
            .for_each(|problem| tracing::warn!("{problem}"));
        app.insert_resource(Saver::start(store))
            .insert_resource(records)
            .add_message::<NewRecord>()
            .add_message::<ProgressProblem>()
            .add_systems(Update, (save, hear_back));
        app.world_mut()
            .write_message_batch(problems.into_iter().map(ProgressProblem));
    }
}

fn save(saver: Res<Saver>, mut new: MessageReader<NewRecord>, mut records: ResMut<Records>) {
    for NewRecord { key, record } in new.read() {
        records.merge(key.clone(), *record);
        saver.save(records.clone());
    }
}

fn hear_back(
    mut saver: ResMut<Saver>,
    mut records: ResMut<Records>,
    mut problems: MessageWriter<ProgressProblem>,
) {
    for outcome in saver.outcomes() {
        match outcome {
            Ok(Records(saved)) => saved
                .into_iter()
                .for_each(|(key, record)| records.merge(key, record)),
            Err(error) => _ = problems.write(ProgressProblem(error)),
        }
    }
}

//! Loads this machine's records, and saves each new one once its tick is confirmed.

mod store;

use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_scene::News;
use ochre_session::{LocalSeats, Pilot, Records, record_key};
use ochre_sim::ConfirmedTick;

pub use store::ProgressError;
use store::Store;

pub struct ProgressPlugin {
    pub folder: PathBuf,
}

/// Something for the player to be told. Play goes on.
#[derive(Message, Debug)]
pub struct ProgressProblem(pub ProgressError);

impl Plugin for ProgressPlugin {
    fn build(&self, app: &mut App) {
        let store = Store::new(self.folder.clone());
        let (records, problems) = store.load();
        app.insert_resource(store)
            .insert_resource(records)
            .add_message::<ProgressProblem>()
            .add_systems(Update, save);
        app.world_mut()
            .write_message_batch(problems.into_iter().map(logged));
    }
}

fn save(
    store: Res<Store>,
    seats: Res<LocalSeats>,
    mut ticks: MessageReader<ConfirmedTick>,
    mut records: ResMut<Records>,
    mut problems: MessageWriter<ProgressProblem>,
) {
    // Spectators and demos earn nothing.
    let plays = seats.0.iter().any(|(_, pilot)| *pilot != Pilot::Bot);
    for scene in ticks.read().map(|tick| &tick.0.scene).filter(|_| plays) {
        for news in &scene.news {
            if let News::Achieved(record) = news {
                records.merge(record_key(&scene.map), *record);
                problems.write_batch(store.save(&mut records).err().map(logged));
            }
        }
    }
}

fn logged(error: ProgressError) -> ProgressProblem {
    tracing::warn!("{error}");
    ProgressProblem(error)
}

//! Loads this machine's records, and saves each new one once its tick is confirmed.

mod saver;
mod store;

use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_level::{Content, Library};
use ochre_scene::News;
use ochre_session::{LocalSeats, Records, record_key};
use ochre_sim::ConfirmedTick;
use saver::Saver;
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
        problems
            .iter()
            .for_each(|problem| tracing::warn!("{problem}"));
        app.insert_resource(Saver::start(store))
            .insert_resource(records)
            .add_message::<ProgressProblem>()
            .add_systems(Update, (save, hear_back));
        app.world_mut()
            .write_message_batch(problems.into_iter().map(ProgressProblem));
    }
}

fn save(
    saver: Res<Saver>,
    seats: Res<LocalSeats>,
    (content, library): (If<Res<Content>>, Res<Library>),
    mut ticks: MessageReader<ConfirmedTick>,
    mut records: ResMut<Records>,
) {
    // Spectators earn nothing.
    if seats.players().next().is_none() {
        return ticks.clear();
    }
    for ConfirmedTick(tick) in ticks.read() {
        for news in &tick.scene.news {
            if let News::Achieved(record) = news
                && let Some(level) = content.find(&tick.scene.map.path)
            {
                records.merge(record_key(content.level(level), &library), *record);
                saver.save(records.clone());
            }
        }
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

//! Passes on what this machine's players achieve, once its tick is confirmed.

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_records::{NewRecord, Records, record_key};
use ochre_scene::News;
use ochre_sim::ConfirmedTick;

use crate::{DriveSystems, LocalSeats};

pub(crate) fn plugin(app: &mut App) {
    let is_kept = resource_exists::<Messages<NewRecord>>;
    app.init_resource::<Records>()
        .add_systems(PreUpdate, claim.run_if(is_kept).after(DriveSystems));
}

fn claim(
    seats: Res<LocalSeats>,
    (content, assets): (If<Res<Content>>, Res<GameAssets>),
    mut ticks: MessageReader<ConfirmedTick>,
    mut records: MessageWriter<NewRecord>,
) {
    // Spectators earn nothing.
    if seats.players().next().is_none() {
        return ticks.clear();
    }
    for ConfirmedTick(tick) in ticks.read() {
        for news in &tick.scene.news {
            if let News::Achieved(record) = *news
                && let Some(level) = content.find(&tick.scene.map.path)
            {
                let key = record_key(content.level(level), &assets, content.registry());
                records.write(NewRecord { key, record });
            }
        }
    }
}

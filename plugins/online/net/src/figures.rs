//! Measures how play is going.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_ggrs::{LoadWorld, LoadWorldSystems, RollbackFrameCount};
use ochre_core::Tick;
use ochre_runner::TICK;
use ochre_scene::Overstep;
use ochre_sim::Now;

use crate::{
    NetFigures, NetSet, epochs::Epochs, guests::Guests, history::History, play::Playing, post::Post,
};

const SECOND: Duration = Duration::from_secs(1);

pub(crate) fn plugin(app: &mut App) {
    let count = count_rollback.run_if(resource_exists::<Playing>);
    app.init_resource::<NetFigures>()
        .add_systems(LoadWorld, count.before(LoadWorldSystems::Data))
        .add_systems(
            PreUpdate,
            (time_ticks, measure_traffic).in_set(NetSet::Publish),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Meter {
    present: Tick,
    /// The time since the present tick was due. bevy_ggrs keeps its own count of this to itself.
    owed: Duration,
    stalled: Duration,
    confirmed: Tick,
    /// When a tick was last confirmed, from the first that this machine played or watched.
    confirmed_at: Option<Instant>,
    traffic: Option<(Instant, (u64, u64))>,
}

fn count_rollback(
    (playing, frame, now): (Res<Playing>, Res<RollbackFrameCount>, Res<Now>),
    mut figures: ResMut<NetFigures>,
) {
    figures.rollbacks += 1;
    figures.rollback_depth = now.0.0 - playing.start.0 - frame.0 as u32;
}

fn time_ticks(
    mut meter: ResMut<Meter>,
    (time, now, post): (Res<Time>, Res<Now>, Res<Post>),
    (history, guests, playing): (Res<History>, Res<Guests>, Option<Res<Playing>>),
    mut figures: ResMut<NetFigures>,
    mut overstep: ResMut<Overstep>,
) {
    let advanced = now.0.0.saturating_sub(meter.present.0);
    let owed = (meter.owed + time.delta()).saturating_sub(TICK * advanced);
    (meter.present, meter.owed) = (now.0, owed.min(TICK));
    overstep.0 = meter.owed.div_duration_f32(TICK);

    if let Some(at) = meter.confirmed_at {
        meter.stalled += owed.saturating_sub(TICK);
        figures.stalled_ticks = meter.stalled.div_duration_f64(TICK) as u64;
        figures.longest_pause_ms = figures
            .longest_pause_ms
            .max((post.now - at).as_millis() as u64);
    }
    let live = guests.own.spectating || playing.is_some_and(|it| history.tick() > it.start);
    if std::mem::replace(&mut meter.confirmed, history.tick()) != history.tick()
        && (live || meter.confirmed_at.is_some())
    {
        meter.confirmed_at = Some(post.now);
    }
}

fn measure_traffic(
    mut meter: ResMut<Meter>,
    (node, post, history): (Res<Epochs>, Res<Post>, Res<History>),
    mut figures: ResMut<NetFigures>,
) {
    let members = node.epoch().into_iter().flat_map(|epoch| epoch.machines());
    figures.peers = members.filter(|&id| id != node.id()).count();
    let told = post.contacts().filter(|&(id, _)| !node.has_left(id));
    let told = told.filter_map(|(_, it)| it.confirmed.filter(|&(_, at)| post.now - at < SECOND));
    figures.confirmed_by_all = told.map(|(tick, _)| tick).fold(history.tick(), Tick::min);

    let (sent, received) = post.traffic();
    let &mut (since, before) = meter.traffic.get_or_insert((post.now, (sent, received)));
    let elapsed = post.now - since;
    if elapsed >= SECOND {
        let rate = |bytes: u64| (bytes as f64 / elapsed.as_secs_f64()) as u64;
        figures.sent_per_second = rate(sent - before.0);
        figures.received_per_second = rate(received - before.1);
        meter.traffic = Some((post.now, (sent, received)));
    }
}

//! Measures how play is going.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_ggrs::{LoadWorld, LoadWorldSystems, RollbackFrameCount};
use ochre_core::Tick;
use ochre_epochs::Epoch;
use ochre_runner::TICK;
use ochre_scene::Overstep;
use ochre_sim::Now;

use crate::{
    api::NetStats,
    frame::{NetSet, upkeep_is_due},
    lobby::Participants,
    peers::{EpochNode, Transport},
    session::{ActiveSession, InputDelay},
    sync::TickHistory,
};

const SECOND: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let count = count_rollback.run_if(resource_exists::<ActiveSession>);
    app.init_resource::<NetStats>()
        .add_systems(LoadWorld, count.before(LoadWorldSystems::Data))
        .add_systems(
            PreUpdate,
            (
                time_ticks,
                (describe_role, measure_traffic).run_if(upkeep_is_due),
            )
                .in_set(NetSet::Publish),
        );
}

#[derive(Resource, Default)]
pub(crate) struct StatsMeter {
    present: Tick,
    /// When the tick on screen last advanced.
    advanced_at: Option<Instant>,
    /// The time since the present tick was due.
    owed: Duration,
    stalled: Duration,
    confirmed: Tick,
    /// When a tick was last confirmed, from the first that this machine played or watched.
    confirmed_at: Option<Instant>,
    traffic: Option<(Instant, (u64, u64))>,
}

fn count_rollback(
    (active, frame, now): (Res<ActiveSession>, Res<RollbackFrameCount>, Res<Now>),
    mut stats: ResMut<NetStats>,
) {
    stats.rollbacks += 1;
    stats.rollback_depth = now.0.0 - active.start.0 - frame.0 as u32;
}

fn time_ticks(
    mut meter: ResMut<StatsMeter>,
    (time, now, transport): (Res<Time>, Res<Now>, Res<Transport>),
    (history, participants, active): (
        Res<TickHistory>,
        Res<Participants>,
        Option<Res<ActiveSession>>,
    ),
    mut stats: ResMut<NetStats>,
    mut overstep: ResMut<Overstep>,
) {
    let advanced = now.0.0.saturating_sub(meter.present.0);
    let owed = (meter.owed + time.delta()).saturating_sub(TICK * advanced);
    meter.present = now.0;
    meter.owed = owed.min(TICK);
    if active.is_none() {
        overstep.0 = meter.owed.div_duration_f32(TICK);
    }
    let frame_end = Instant::now();
    if let Some(at) = meter.advanced_at {
        stats.longest_freeze_ms = stats
            .longest_freeze_ms
            .max((frame_end - at).as_millis() as u64);
    }
    if advanced > 0 && meter.confirmed_at.is_some() {
        meter.advanced_at = Some(frame_end);
    }

    if let Some(at) = meter.confirmed_at {
        meter.stalled += owed.saturating_sub(TICK);
        stats.stalled_ticks = meter.stalled.div_duration_f64(TICK) as u64;
        stats.longest_pause_ms = stats
            .longest_pause_ms
            .max((transport.now - at).as_millis() as u64);
    }
    let live = participants.own.spectating || active.is_some_and(|it| history.tick() > it.start);
    if std::mem::replace(&mut meter.confirmed, history.tick()) != history.tick()
        && (live || meter.confirmed_at.is_some())
    {
        meter.confirmed_at = Some(transport.now);
    }
}

fn describe_role(node: Res<EpochNode>, delay: Res<InputDelay>, mut stats: ResMut<NetStats>) {
    let is_hub = |epoch: &Epoch<_>| {
        epoch
            .member(node.id())
            .is_some_and(|me| epoch.hubs.contains(&me.place))
    };
    stats.is_hub = node.epoch().is_some_and(is_hub);
    stats.input_delay = delay.delay;
}

fn measure_traffic(
    mut meter: ResMut<StatsMeter>,
    (node, transport, history): (Res<EpochNode>, Res<Transport>, Res<TickHistory>),
    mut stats: ResMut<NetStats>,
) {
    let members = node.epoch().into_iter().flat_map(|epoch| epoch.machines());
    stats.peers = members.filter(|&id| id != node.id()).count();
    let told = transport
        .traffic_by_peer()
        .filter(|&(id, _)| !node.has_left(id));
    let told =
        told.filter_map(|(_, it)| it.confirmed.filter(|&(_, at)| transport.now - at < SECOND));
    stats.confirmed_by_all = told.map(|(tick, _)| tick).fold(history.tick(), Tick::min);

    let (sent, received) = transport.lock().mesh.traffic();
    let &mut (since, before) = meter
        .traffic
        .get_or_insert((transport.now, (sent, received)));
    let elapsed = transport.now - since;
    if elapsed >= SECOND {
        let rate = |bytes: u64| (bytes as f64 / elapsed.as_secs_f64()) as u64;
        stats.sent_per_second = rate(sent - before.0);
        stats.received_per_second = rate(received - before.1);
        meter.traffic = Some((transport.now, (sent, received)));
    }
}

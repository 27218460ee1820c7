//! Keeps this machine's input and its screen to the match's clock.
//!
//! Input is given far enough ahead of the clock to reach the leader in time, so a far machine takes
//! the distance on itself. By default that lead is its input delay. With a shorter delay set, its
//! screen runs ahead of the clock too, and its own rollbacks grow instead.

use std::time::Duration;

use bevy::prelude::*;
use bevy_ggrs::Session;
use ochre_core::{TICKS_PER_SECOND, Tick, Ticks};
use ochre_runner::{GgrsConfig, LocalSeats, TICK, collect_commands};
use ochre_scene::Overstep;
use ochre_settings::MAX_INPUT_DELAY;
use ochre_sim::Now;

use super::{active::ActiveSession, socket::PREDICTION_WINDOW};
use crate::{api::NetSettings, frame::NetSet, peers::Transport, wire::encode_input};

const _: () = assert!(TICKS_PER_SECOND == ochre_epochs::TICKS_PER_SECOND);

/// How many ticks of a machine's distance the others make up for by rolling back.
const ROLLED_BACK: f64 = 4.0;
/// A near machine hides up to this many ticks of its distance behind input delay.
const USUAL_DELAY: f64 = 2.0;
const MAX_LEAD: f64 = 45.0;
/// The lead changes when it is off by this many ticks, so that it does not flap.
const LEAD_TOLERANCE: f64 = 0.9;
/// While packets queue, the screen falls back by this many ticks a second, up to the most. It makes
/// them up at the third rate.
const FALL_BACK: (f64, f64, f64) = (20.0, 40.0, 1.0);
const QUEUEING: Duration = Duration::from_millis(20);
/// The most ticks that one reading of the controls stands for. A longer frame leaves a gap.
const MAX_BACKFILL: u32 = 20;
/// A machine whose screen is further behind than this gives no input, and so is away.
const MAX_BEHIND: u32 = 90;
/// The most ticks in one frame.
const MAX_CATCH_UP: u32 = 400;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputDelay>().add_systems(
        PreUpdate,
        (
            give_input
                .run_if(resource_exists::<ActiveSession>)
                .in_set(NetSet::Input),
            set_ggrs_time
                .run_if(resource_exists::<Session<GgrsConfig>>)
                .in_set(NetSet::Pace),
            restore_time.in_set(NetSet::Confirm),
        ),
    );
}

#[derive(Resource, Default)]
pub(crate) struct InputDelay {
    /// How far ahead of the match's clock this machine gives its input.
    lead: Ticks,
    /// How far its screen has fallen back, to spare a processor that is short of time.
    fallen_back: f64,
    /// How far ahead of its own screen it gives its input.
    pub delay: Ticks,
}

impl InputDelay {
    fn adapt(&mut self, distance: f64, set: Option<u8>) {
        let set = set.map(|ticks| ticks.min(MAX_INPUT_DELAY));
        let least = set.map_or(distance.clamp(1.0, USUAL_DELAY), f64::from);
        let wanted = (distance - ROLLED_BACK).clamp(least, MAX_LEAD);
        let lead = f64::from(self.lead.0);
        if (wanted - lead).abs() > LEAD_TOLERANCE || lead < least.round() {
            self.lead = Ticks(wanted.round() as u32);
        }
        self.delay = set.map_or(Ticks(self.lead.0 + self.fallen_back as u32), |ticks| {
            Ticks(ticks.into())
        });
    }

    /// Trades rollbacks for delay in a crowded match whose packets queue, since rollbacks are most
    /// of the work and grow with the queues.
    fn spare(&mut self, backoff: Duration, elapsed: Duration) {
        let (falling, most, rising) = FALL_BACK;
        let rate = if backoff > QUEUEING { falling } else { -rising };
        self.fallen_back = (self.fallen_back + rate * elapsed.as_secs_f64()).clamp(0.0, most);
    }
}

fn give_input(world: &mut World) {
    let read = world
        .resource::<Transport>()
        .lock()
        .log
        .as_ref()
        .map(|log| (log.clock(), log.distance(), log.given(), log.backoff()));
    let Some((clock, distance, given, backoff)) = read else {
        return;
    };
    let elapsed = world.resource::<Time>().delta();
    let set = world.resource::<NetSettings>().input_delay;
    let mut delay = world.resource_mut::<InputDelay>();
    delay.spare(backoff, elapsed);
    delay.adapt(distance, set);
    let end = clock as u32 + 1 + delay.lead.0;
    let (due, first) = (
        Tick(end.saturating_sub(delay.delay.0)),
        (clock as u32).saturating_sub(MAX_BACKFILL),
    );
    world.resource_mut::<ActiveSession>().due = due;
    world.insert_resource(Overstep(clock.fract() as f32));
    if due > world.resource::<Now>().0 + Ticks(MAX_BEHIND) {
        return;
    }
    let slots: Vec<_> = world
        .resource::<LocalSeats>()
        .0
        .iter()
        .map(|&(slot, _)| slot)
        .collect();
    for tick in given.max(first)..end {
        let input = encode_input(&collect_commands(world, Tick(tick)), &slots);
        if let Some(log) = &mut world.resource::<Transport>().lock().log {
            log.give(tick, &input);
        }
    }
}

/// bevy_ggrs runs a tick for each sixtieth of a second in `Time`'s delta, and has no other throttle.
fn set_ggrs_time(
    active: Res<ActiveSession>,
    transport: Res<Transport>,
    now: Res<Now>,
    mut time: ResMut<Time>,
) {
    let committed = transport
        .lock()
        .log
        .as_ref()
        .map_or(now.0, |log| active.committed(log));
    let predicted = if active.lockstep {
        0
    } else {
        PREDICTION_WINDOW - 1
    };
    let last = active
        .due
        .min(committed.max(active.start) + Ticks(predicted));
    *time = Time::default();
    time.advance_by(TICK * last.0.saturating_sub(now.0.0).min(MAX_CATCH_UP));
}

fn restore_time(mut time: ResMut<Time>, virtual_time: Res<Time<Virtual>>) {
    *time = virtual_time.as_generic();
}

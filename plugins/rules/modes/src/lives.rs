//! Players joining, leaving, dying and coming back.

use std::collections::BTreeMap;

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Aabb, CueKind, Name, SimId, Slot, Slots, Ticks};
use ochre_health::{Health, Wards, Wounds};
use ochre_level::Respawn;
use ochre_physics::{Body, Motor, Presence, Side};
use ochre_scene::Cue;
use ochre_shooting::Arsenal;
use ochre_sim::{
    Controls, Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Roster, Scores,
    SeatId, Section, SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::starts::Starts;

/// Marks a player's body, living or dead, and says whose it is.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Player {
    seat: SeatId,
    pub(crate) life: Life,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Life {
    Alive,
    /// Dead for this many ticks.
    Dead(Ticks),
    /// To be replaced by a new body on the next tick.
    Due,
}

/// How each player was when they left this level, so that leaving neither revives nor heals.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Absent(BTreeMap<Slot, Departure>);

#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
struct Departure {
    player: Player,
    health: u16,
    /// The level's clock at the time.
    clock: Ticks,
}

impl Absent {
    /// The life and health that the player of `seat` comes back with, if they have been here.
    fn take(&mut self, slot: Slot, seat: SeatId, clock: Ticks) -> Option<(Life, u16)> {
        let departure = self
            .0
            .remove(&slot)
            .filter(|departure| departure.player.seat == seat)?;
        let away = clock.0.saturating_sub(departure.clock.0);
        match departure.player.life {
            Life::Alive => Some((Life::Alive, departure.health.max(1))),
            Life::Dead(time) => Some((Life::Dead(Ticks(time.0.saturating_add(away))), 0)),
            Life::Due => None,
        }
    }
}

/// The players, for a mode whose dead return with [`Respawn::WhenRevived`].
#[derive(SystemParam)]
pub struct Lives<'w, 's> {
    players: Query<'w, 's, &'static mut Player>,
    absent: ResMut<'w, Absent>,
}

impl Lives<'_, '_> {
    /// Brings the dead back on the next tick. Those who have left will return alive.
    pub fn revive_all(&mut self) {
        for mut player in &mut self.players {
            if player.life != Life::Alive {
                player.life = Life::Due;
            }
        }
        self.absent
            .0
            .retain(|_, departure| departure.player.life == Life::Alive);
    }

    /// Whether there are players, and all of them are dead.
    pub fn all_dead(&self) -> bool {
        !self.players.is_empty()
            && self
                .players
                .iter()
                .all(|player| matches!(player.life, Life::Dead(_)))
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Player>(Section::Players)
        .rollback_resource::<Absent>(Section::Players)
        .add_systems(SpawnLevel, seat_players.in_set(SpawnSet::Players))
        .add_systems(Describe, describe.in_set(DescribeSet::Status));
}

/// Makes the bodies in the world match the roster. Every new life has full health and the level's
/// loadout.
pub(crate) fn seat_players(
    mut commands: Commands,
    context: MatchContext,
    (roster, scores): (Res<Roster>, Res<Scores>),
    starts: Starts,
    mut absent: ResMut<Absent>,
    mut cues: ResMut<Cues>,
    players: Query<(Entity, &SimId, &Player, &Body, &Health)>,
) {
    let (mut embodied, mut returning) = (Slots::default(), Slots::default());
    let mut occupied: Vec<Aabb> = Vec::new();
    for (entity, id, player, body, health) in &players {
        let seated = id.slot().filter(|slot| {
            roster
                .seat(*slot)
                .is_some_and(|seat| seat.id == player.seat)
        });
        match (seated, player.life) {
            (Some(slot), Life::Alive | Life::Dead(_)) => embodied.insert(slot),
            (Some(slot), Life::Due) => returning.insert(slot),
            (None, _) => {
                let departure = Departure {
                    player: *player,
                    health: health.points,
                    clock: scores.clock,
                };
                absent.0.extend(id.slot().map(|slot| (slot, departure)));
            }
        }
        if seated.is_none() || player.life == Life::Due {
            commands.entity(entity).despawn();
        } else if player.life == Life::Alive {
            occupied.push(body.bounds());
        }
    }

    let tuning = context.tuning();
    let loadout = &context.level().loadout;
    for (slot, seat) in roster.seats().filter(|(slot, _)| !embodied.contains(*slot)) {
        let (body, facing) = starts.choose(slot, &occupied);
        let mut motor = Motor::new(facing);
        motor.grounded = true;
        motor.jetpack = loadout.jetpack.then_some(tuning.movement.jetpack.fuel);
        let protected = returning.contains(slot) && context.rules().respawn != Respawn::Checkpoint;
        let protection = if protected {
            tuning.world.spawn_protection
        } else {
            Ticks::ZERO
        };
        let mut health = Health::new(tuning.world.health);
        let (life, points) = absent
            .take(slot, seat.id, scores.clock)
            .unwrap_or((Life::Alive, health.max));
        health.points = points;
        commands.spawn((
            SimId::from(slot),
            Player {
                seat: seat.id,
                life,
            },
            body,
            motor,
            Presence {
                side: health.is_alive().then_some(Side::Players),
                ..Presence::default()
            },
            health,
            Wards {
                protection,
                ..Wards::default()
            },
            Arsenal::new(&loadout.weapons, tuning),
        ));
        if health.is_alive() {
            occupied.push(body.bounds());
            cues.push(Cue::new(CueKind::RESPAWN, slot.into(), body.at));
        }
    }
}

pub(crate) fn keep_time(roster: Res<Roster>, mut scores: ResMut<Scores>) {
    scores.clock.count_up();
    scores.unofficial |= roster.seats().len() > 0 && !roster.is_played_by_people();
    roster
        .seats()
        .for_each(|(slot, _)| scores[slot].time.count_up());
}

/// How long the dead wait; none if they wait for the mode to revive them.
pub(crate) fn time_dead(context: &MatchContext, roster: &Roster) -> Option<Ticks> {
    let tuning = &context.tuning().world;
    match context.rules().respawn {
        Respawn::WhenRevived => None,
        Respawn::Checkpoint if roster.seats().len() == 1 => Some(tuning.solo_restart_delay),
        Respawn::Checkpoint | Respawn::Timed => Some(tuning.respawn_delay),
    }
}

pub(crate) fn mourn(
    context: MatchContext,
    roster: Res<Roster>,
    (wounds, controls): (Res<Wounds>, Res<Controls>),
    mut cues: ResMut<Cues>,
    mut players: Query<(&mut Player, &Body, &SimId)>,
) {
    for hit in wounds
        .0
        .iter()
        .filter(|wound| wound.fatal)
        .map(|wound| wound.hit)
    {
        if let Ok((mut player, body, _)) = players.get_mut(hit.entity) {
            player.life = Life::Dead(Ticks::ZERO);
            cues.push(
                Cue::new(CueKind::DIED, hit.target, body.at)
                    .about(Name::known("player"))
                    .heading(hit.heading)
                    .verdict(),
            );
        }
    }
    for (mut player, _, id) in &mut players {
        if let Life::Dead(time) = &mut player.life {
            time.count_up();
            let has_waited = time_dead(&context, &roster).is_some_and(|wait| *time >= wait);
            // Someone who is away would only be killed again.
            if has_waited && !controls.is_away(*id) {
                player.life = Life::Due;
            }
        }
    }
}

fn describe(
    context: MatchContext,
    roster: Res<Roster>,
    players: Query<(&SimId, &Player)>,
    mut draft: ResMut<Draft>,
) {
    for (id, player) in &players {
        if let (Life::Dead(time), Some(view)) = (player.life, draft.player_mut(*id)) {
            view.returns_in =
                time_dead(&context, &roster).map(|wait| Ticks(wait.0.saturating_sub(time.0)));
        }
    }
}

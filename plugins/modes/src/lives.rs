//! Players joining, leaving, dying and coming back.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Mode, Name, SimId, Slots, Ticks};
use ochre_health::{Health, Wards, Wounds};
use ochre_physics::{Body, Motor, Presence, Side};
use ochre_scene::{Cue, CueKind};
use ochre_shooting::Arsenal;
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, RollbackApp, Roster, Scores, SeatId, Section, Site,
    SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::starts::Starts;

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

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Player>(Section::Players)
        .add_systems(SpawnLevel, seat_players.in_set(SpawnSet::Players))
        .add_systems(Describe, describe.in_set(DescribeSet::Status));
}

/// Makes the bodies in the world match the roster. Every new life has full health and the level's
/// loadout.
pub(crate) fn seat_players(
    mut commands: Commands,
    site: Site,
    roster: Res<Roster>,
    starts: Starts,
    mut cues: ResMut<Cues>,
    players: Query<(Entity, &SimId, &Player, &Body)>,
) {
    let (mut embodied, mut returning) = (Slots::default(), Slots::default());
    let mut occupied: Vec<Aabb> = Vec::new();
    for (entity, id, player, body) in &players {
        let seated = id.slot().filter(|slot| {
            roster
                .seat(*slot)
                .is_some_and(|seat| seat.id == player.seat)
        });
        match (seated, player.life) {
            (Some(slot), Life::Alive | Life::Dead(_)) => embodied.insert(slot),
            (Some(slot), Life::Due) => returning.insert(slot),
            (None, _) => {}
        }
        if seated.is_none() || player.life == Life::Due {
            commands.entity(entity).despawn();
        } else if player.life == Life::Alive {
            occupied.push(body.bounds());
        }
    }

    let (tuning, loadout) = (site.tuning(), &site.level().loadout);
    for (slot, seat) in roster.seats().filter(|(slot, _)| !embodied.contains(*slot)) {
        let (body, facing) = starts.choose(slot, &occupied);
        let mut motor = Motor::new(facing);
        motor.grounded = true;
        motor.jetpack = loadout.jetpack.then_some(tuning.movement.jetpack.fuel);
        let protected = returning.contains(slot) && site.settings.mode != Mode::Coop;
        let protection = if protected {
            tuning.world.spawn_protection
        } else {
            Ticks::ZERO
        };
        commands.spawn((
            SimId::from(slot),
            Player {
                seat: seat.id,
                life: Life::Alive,
            },
            body,
            motor,
            Presence {
                side: Some(Side::Players),
                ..Presence::default()
            },
            Health::new(tuning.world.health),
            Wards {
                protection,
                ..Wards::default()
            },
            Arsenal::new(&loadout.weapons, tuning),
        ));
        occupied.push(body.bounds());
        cues.push(Cue::new(CueKind::Respawn, slot.into(), body.at));
    }
}

pub(crate) fn keep_time(roster: Res<Roster>, mut scores: ResMut<Scores>) {
    scores.clock.count_up();
    roster
        .seats()
        .for_each(|(slot, _)| scores[slot].time.count_up());
}

/// How long the dead wait; none in a horde, where they wait for the break.
pub(crate) fn time_dead(site: &Site, roster: &Roster) -> Option<Ticks> {
    let tuning = &site.tuning().world;
    match site.settings.mode {
        Mode::Horde => None,
        Mode::Coop if roster.seats().len() == 1 => Some(tuning.solo_restart_delay),
        Mode::Coop | Mode::Deathmatch => Some(tuning.respawn_delay),
    }
}

pub(crate) fn mourn(
    site: Site,
    roster: Res<Roster>,
    wounds: Res<Wounds>,
    mut cues: ResMut<Cues>,
    mut players: Query<(&mut Player, &Body)>,
) {
    for hit in wounds
        .0
        .iter()
        .filter(|wound| wound.fatal)
        .map(|wound| wound.hit)
    {
        if let Ok((mut player, body)) = players.get_mut(hit.entity) {
            player.life = Life::Dead(Ticks::ZERO);
            cues.push(
                Cue::new(CueKind::Died, hit.target, body.at)
                    .about(Name::known("player"))
                    .heading(hit.heading),
            );
        }
    }
    for (mut player, _) in &mut players {
        if let Life::Dead(time) = &mut player.life {
            time.count_up();
            if time_dead(&site, &roster).is_some_and(|wait| *time >= wait) {
                player.life = Life::Due;
            }
        }
    }
}

fn describe(
    site: Site,
    roster: Res<Roster>,
    players: Query<(&SimId, &Player)>,
    mut draft: ResMut<Draft>,
) {
    for (id, player) in &players {
        if let (Life::Dead(time), Some(view)) = (player.life, draft.player_mut(*id)) {
            view.returns_in =
                time_dead(&site, &roster).map(|wait| Ticks(wait.0.saturating_sub(time.0)));
        }
    }
}

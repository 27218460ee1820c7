//! One step for every player.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Command, CueKind, Name, SimId};
use ochre_health::{Cause, Health, Hit, HitKind, Hits};
use ochre_physics::{Body, Motor, step};
use ochre_scene::Cue;
use ochre_sim::{Controls, Cues, GgrsSchedule, MatchContext, RollbackApp, Section, Space, TickSet};

use crate::cue;

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Motor>(Section::Players)
        .add_systems(GgrsSchedule, move_players.in_set(TickSet::MovePlayers));
}

fn move_players(
    context: MatchContext,
    space: Res<Space>,
    controls: Res<Controls>,
    mut hits: ResMut<Hits>,
    mut cues: ResMut<Cues>,
    mut players: Query<(Entity, &SimId, &mut Body, &mut Motor, &Health)>,
) {
    // Where the living block each other, the order in which they move matters.
    let bodies_block = context.rules().bodies_block;
    let blocks = |health: &Health| bodies_block && health.is_alive();
    let blockers = players.iter().filter(|(.., health)| blocks(health));
    let mut rivals: Vec<Aabb> = blockers.map(|(_, _, body, ..)| body.bounds()).collect();

    for (entity, &id, mut body, mut motor, health) in players.iter_mut().sort::<&SimId>() {
        let command = match id.slot() {
            Some(slot) if health.is_alive() => controls.command(slot),
            _ => Command::NEUTRAL,
        };
        let own = rivals
            .iter()
            .position(|bounds| blocks(health) && *bounds == body.bounds());
        let own = own.map(|index| rivals.swap_remove(index));
        let around = context.surroundings(&space, if own.is_some() { &rivals } else { &[] });
        let moved = step(
            &mut body,
            &mut motor,
            command,
            &context.tuning().movement,
            &around,
        );
        rivals.extend(own.map(|_| body.bounds()));

        let happened = [
            (moved.jumped, CueKind::JUMP),
            (moved.landed, CueKind::LAND),
            (moved.sprang, CueKind::SPRING),
            (moved.crash > 0, cue::CRASH),
            (moved.splashed, cue::SPLASH),
        ];
        for (_, kind) in happened.into_iter().filter(|(happened, _)| *happened) {
            cues.push(Cue::new(kind, id, body.at));
        }
        let hit = |by, kind| {
            Hit::new(
                (id, entity),
                Cause::world(Name::known(by)),
                kind,
                moved.crash,
            )
        };
        hits.0
            .extend(moved.crushed.then(|| hit("lift", HitKind::Fatal)));
        hits.0
            .extend((moved.crash > 0).then(|| hit("lander", HitKind::Blow)));
    }
}

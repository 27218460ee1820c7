//! Exits, and the orb that starts the ending. Either may be locked until enough enemies are dead.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{DrawLayer, LevelPhase, Mode, Name, SimId};
use ochre_enemies::Census;
use ochre_level::{Class, Object};
use ochre_level_done::{Finisher, Rocket};
use ochre_physics::{Body, Presence};
use ochre_props::{Loot, label, spawner};
use ochre_records::Record;
use ochre_scene::{Cue, CueKind, LabelKind, Pose, Thing};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Scores, Section, Space,
    SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::{Campaign, level_after};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Exit {
    /// How many more enemies must die.
    pub remaining: u32,
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Exit>(Section::Props)
        .add_systems(
            SpawnLevel,
            (spawner(make), unlock).chain().in_set(SpawnSet::Exits),
        )
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

fn make(object: &Object, context: &MatchContext) -> Option<(Presence, Exit)> {
    let is_exit = matches!(object.class, Class::Exit { .. } | Class::Orb { .. })
        && context.settings.mode == Mode::Coop;
    is_exit.then_some((
        Presence {
            layer: DrawLayer::Background,
            ..Presence::default()
        },
        Exit { remaining: 0 },
    ))
}

pub(crate) fn unlock(
    context: MatchContext,
    census: Census,
    mut cues: ResMut<Cues>,
    mut exits: Query<(&SimId, &Body, &mut Exit)>,
) {
    for (&id, body, mut exit) in &mut exits {
        let Some(Class::Exit { enemies_allowed } | Class::Orb { enemies_allowed }) =
            context.class(id)
        else {
            continue;
        };
        let remaining =
            enemies_allowed.map_or(0, |allowed| census.living().saturating_sub(allowed.into()));
        if std::mem::replace(&mut exit.remaining, remaining) > 0 && remaining == 0 {
            cues.push(Cue::new(CueKind::ExitOpen, id, body.centre()));
        }
    }
}

/// What a finished level is judged by.
#[derive(SystemParam)]
pub(crate) struct LevelRun<'w> {
    scores: Res<'w, Scores>,
    loot: Res<'w, Loot>,
    campaign: ResMut<'w, Campaign>,
}

pub(crate) fn touch(
    context: MatchContext,
    space: Res<Space>,
    mut finisher: Finisher,
    mut run: LevelRun,
    mut cues: ResMut<Cues>,
    exits: Query<(&SimId, &Body, &Exit)>,
    rockets: Query<&Body, With<Rocket>>,
) {
    let open = exits.iter().filter(|(.., exit)| exit.remaining == 0);
    let touches = open.filter_map(|(&id, body, _)| {
        Some((space.players_in(body.bounds()).next()?.0, id, body.at))
    });
    let Some((slot, id, at)) = touches.min() else {
        return;
    };
    let (phase, goal) = match context.class(id) {
        Some(Class::Orb { .. }) => (
            LevelPhase::Boarding,
            rockets.iter().map(|rocket| rocket.at).min().unwrap_or(at),
        ),
        _ => (LevelPhase::SeekExit, at),
    };
    if finisher.finish(phase, Some(slot), goal, level_after(&context)) {
        let (time, coins) = (run.scores.clock, run.loot.coins);
        let perfect =
            coins.found == coins.total && context.level().par.is_none_or(|par| time < par);
        run.campaign.achieve(
            Record {
                time: Some(time),
                coins: coins.found,
                perfect,
                wave: 0,
            },
            &context,
            &run.scores,
            &mut cues,
        );
        cues.push(Cue::new(CueKind::ExitTouched, id, at));
    }
}

fn describe(
    context: MatchContext,
    exits: Query<(&SimId, &Body, &Presence, &Exit)>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, exit) in &exits {
        let look = if matches!(context.class(id), Some(Class::Orb { .. })) {
            "orb"
        } else {
            "exit"
        };
        let pose = if exit.remaining == 0 {
            Pose::Open
        } else {
            Pose::Locked
        };
        draft.things.push(Thing {
            pose,
            ..Thing::new(id, Name::known(look), body, presence)
        });
        if exit.remaining > 0 {
            draft.labels.push(label(
                id,
                body.bounds(),
                LabelKind::Remaining(exit.remaining),
            ));
        }
    }
}

//! Exits, and the orb that starts the ending. Either may be locked until enough enemies are dead.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{LevelPhase, Name, SimId, V2};
use ochre_enemies::Census;
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_level_done::{Finisher, Rocket};
use ochre_physics::{Body, Presence};
use ochre_props::{BEHIND, Loot, label, spawner};
use ochre_records::Record;
use ochre_scene::{Cue, LabelKind, Pose, Thing};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, MatchContext, RegisterApp, RollbackApp, Scores, Section,
    Space, SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::{Campaign, cue, level_after};

/// An exit or an orb, which is open once nothing remains.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Exit {
    /// How many more enemies must die.
    pub remaining: u32,
}

/// An `exit` or an `orb`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct ExitClass {
    enemies_allowed: Option<u16>,
    /// Whether it is an `orb`, which ends the campaign.
    pub is_orb: bool,
}

impl Class for ExitClass {
    const NAMES: &[&str] = &["exit", "orb"];

    fn read(object: &mut ObjectReader) -> Self {
        let is_orb = &*object.class == "orb";
        object.traits.extent = Extent::Fixed(if is_orb {
            Extent::USUAL
        } else {
            V2::px(24, 32)
        });
        object.traits.symbol = Some(MapSymbol::Goal);
        Self {
            enemies_allowed: object.count("enemies_allowed", 0..=u16::MAX),
            is_orb,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let spawn = spawner(|_: &ExitClass, _| (BEHIND, Exit { remaining: 0 }));
    app.add_class::<ExitClass>()
        .rollback_component::<Exit>(Section::Props)
        .add_systems(
            SpawnLevel,
            (spawn, unlock)
                .chain()
                .run_if(crate::campaign::is_campaign)
                .in_set(SpawnSet::Exits),
        )
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

pub(crate) fn unlock(
    context: MatchContext,
    census: Census,
    mut cues: ResMut<Cues>,
    mut exits: Query<(&SimId, &Body, &mut Exit)>,
) {
    for (&id, body, mut exit) in &mut exits {
        let Some(ExitClass {
            enemies_allowed, ..
        }) = context.class(id)
        else {
            continue;
        };
        let remaining =
            enemies_allowed.map_or(0, |allowed| census.living().saturating_sub(allowed.into()));
        if std::mem::replace(&mut exit.remaining, remaining) > 0 && remaining == 0 {
            cues.push(Cue::new(cue::EXIT_OPEN, id, body.centre()).verdict());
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
        Some(ExitClass { is_orb: true, .. }) => (
            LevelPhase::Boarding,
            rockets.iter().map(|rocket| rocket.at).min().unwrap_or(at),
        ),
        _ => (LevelPhase::SeekExit, at),
    };
    if finisher.finish(phase, Some(slot), goal, level_after(&context)) {
        let time = run.scores.clock;
        let coins = run.loot.coins;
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
        cues.push(Cue::new(cue::EXIT_TOUCHED, id, at).verdict());
    }
}

fn describe(
    context: MatchContext,
    exits: Query<(&SimId, &Body, &Presence, &Exit)>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, exit) in &exits {
        let look = if matches!(context.class(id), Some(ExitClass { is_orb: true, .. })) {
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

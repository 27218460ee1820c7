//! Checkpoints, which the whole team shares.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId, V2};
use ochre_level::Class;
use ochre_physics::Body;
use ochre_scene::{Cue, CueKind, Thing};
use ochre_sim::{Cues, Draft, MatchContext, RollbackApp, Section, Space};
use serde::{Deserialize, Serialize};

use crate::prop::{BEHIND, Props, add_prop, on_or_off};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    reached: bool,
}

/// The newest checkpoint that anyone has reached. Going back past an older one does not change it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastCheckpoint(pub Option<SimId>);

impl LastCheckpoint {
    pub fn place(self, context: &MatchContext) -> Option<V2> {
        context
            .object(self.0?)
            .map(|checkpoint| checkpoint.bounds.foot())
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Checkpoint, _, _>(
        app,
        |object, _| {
            (object.class == Class::Checkpoint).then_some((BEHIND, Checkpoint { reached: false }))
        },
        describe,
    );
    app.rollback_resource::<LastCheckpoint>(Section::Props);
}

pub(crate) fn reach(
    space: Res<Space>,
    mut last: ResMut<LastCheckpoint>,
    mut cues: ResMut<Cues>,
    mut checkpoints: Query<(&SimId, &Body, &mut Checkpoint)>,
) {
    let mut newest = None;
    for (&id, body, mut checkpoint) in &mut checkpoints {
        if !checkpoint.reached && space.players_in(body.bounds()).next().is_some() {
            checkpoint.reached = true;
            newest = newest.max(Some(id));
            cues.push(Cue::new(CueKind::Checkpoint, id, body.centre()));
        }
    }
    last.0 = newest.or(last.0);
}

fn describe(last: Res<LastCheckpoint>, checkpoints: Props<Checkpoint>, mut draft: ResMut<Draft>) {
    draft
        .things
        .extend(checkpoints.iter().map(|(&id, body, presence, _)| Thing {
            pose: on_or_off(last.0 == Some(id)),
            ..Thing::new(id, Name::known("checkpoint"), body, presence)
        }));
}

//! Checkpoints, which the whole team shares.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId, V2};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_physics::Body;
use ochre_scene::{Cue, Thing};
use ochre_sim::{Cues, Draft, MatchContext, RollbackApp, Section, Space};
use serde::{Deserialize, Serialize};

use crate::{
    cue,
    prop::{BEHIND, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    reached: bool,
}

/// The newest checkpoint that anyone has reached. Going back past an older one does not change it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastCheckpoint(pub Option<SimId>);

impl LastCheckpoint {
    /// Its bottom centre; none until one has been reached.
    pub fn place(self, context: &MatchContext) -> Option<V2> {
        context
            .object(self.0?)
            .map(|checkpoint| checkpoint.bounds.foot())
    }
}

/// A `checkpoint`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct CheckpointClass;

impl Class for CheckpointClass {
    const NAMES: &[&str] = &["checkpoint"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(16, 32));
        object.traits.symbol = Some(MapSymbol::Start);
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Checkpoint, _>(app, describe);
    add_prop_class(app, |_: &CheckpointClass, _| {
        (BEHIND, Checkpoint { reached: false })
    });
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
            cues.push(Cue::new(cue::CHECKPOINT, id, body.centre()));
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

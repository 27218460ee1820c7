//! Line of sight: an exact segment from eye to eye.
//!
//! Walls stop it, and so does any body marked as blocking sight, other than the two at its ends.
//! Touching an edge or a corner is enough, so it cannot leak between tiles that meet at a corner.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Fx, Segment, SimId, Slot, V2};
use ochre_physics::{Occupant, Side, Terrain};
use ochre_scene::Sight;
use ochre_sim::{Describe, DescribeSet, Draft, MatchContext, Space};

/// Adds each enemy's lines of sight to the scenes that ask for them.
#[derive(Default)]
pub struct LosPlugin;

impl Plugin for LosPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Describe, describe.in_set(DescribeSet::Sight));
    }
}

/// One end of a line of sight.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    /// The body that it belongs to, which never blocks its own line.
    pub owner: SimId,
    /// In the map's pixels.
    pub at: V2,
}

impl From<&Occupant> for Eye {
    fn from(occupant: &Occupant) -> Self {
        Self {
            owner: occupant.id,
            at: occupant.eye(),
        }
    }
}

/// Whether nothing blocks sight between two eyes, however far apart.
pub fn line_is_clear(terrain: &Terrain, space: &Space, from: Eye, to: Eye) -> bool {
    let line = Segment::new(from.at, to.at);
    let blocks = |body: &Occupant| {
        body.presence.blocks_sight && body.id != from.owner && body.id != to.owner
    };
    terrain.first_wall(line).is_none()
        && space.props.crossing(line, blocks).next().is_none()
        && space.actors.crossing(line, blocks).next().is_none()
}

/// Lines of sight in the level being played, from `TickSet::IndexActors` on.
#[derive(SystemParam)]
pub struct Vision<'w> {
    context: MatchContext<'w>,
    space: Res<'w, Space>,
}

impl Vision<'_> {
    /// Whether the line to `other`'s eye is clear, at any distance and in any direction.
    pub fn sees(&self, eye: Eye, other: &Occupant) -> bool {
        line_is_clear(
            &self.context.level().map.terrain,
            &self.space,
            eye,
            other.into(),
        )
    }

    /// The nearest living player in sight and within `range`, ties going to the lowest slot.
    pub fn nearest_player(&self, eye: Eye, range: Fx) -> Option<Slot> {
        let offsets = self
            .space
            .players()
            .map(|(slot, player)| (player.eye() - eye.at, slot, player));
        let mut near: Vec<_> = offsets
            .filter(|(offset, ..)| offset.is_within(range))
            .collect();
        near.sort_by_key(|(offset, ..)| offset.length_squared());
        near.into_iter()
            .find(|(.., player)| self.sees(eye, player))
            .map(|(_, slot, _)| slot)
    }
}

fn describe(vision: Vision, mut draft: ResMut<Draft>) {
    let actors = vision.space.actors.all().iter();
    let enemies = actors.filter(|actor| actor.presence.side == Some(Side::Enemies));
    draft.sight.extend(enemies.map(Eye::from).map(|eye| {
        let seen = vision
            .space
            .players()
            .filter(|(_, player)| vision.sees(eye, player));
        Sight {
            enemy: eye.owner,
            eye: eye.at,
            sees: seen.map(|(slot, _)| slot).collect(),
        }
    }));
}

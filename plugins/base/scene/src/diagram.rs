//! What this machine's bots are thinking, as lines to draw over the world.

use bevy_ecs::prelude::*;
use ochre_core::Segment;

/// The bots fill it on every tick while it is shown.
#[derive(Resource, Clone, Debug, Default)]
pub struct BotDiagram {
    pub shown: bool,
    pub lines: Vec<(Stroke, Segment)>,
}

/// What a line of the diagram stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    OpenTile,
    TileBesideWall,
    Candidate,
    ChosenMove,
    Path,
    CurrentSegment,
    /// To where the bot would be in a second.
    Velocity,
    /// An arc from the way it is moving to the way it should.
    HeadingError,
}

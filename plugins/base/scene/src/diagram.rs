//! What this machine's bots are thinking, as lines to draw over the world.

use bevy_ecs::prelude::*;
use ochre_core::Segment;

/// The bots fill it on every tick while it is shown.
#[derive(Resource, Clone, Debug, Default)]
pub struct BotDiagram {
    /// Whether anyone wants it drawn.
    pub shown: bool,
    /// In the map's pixels.
    pub lines: Vec<(Stroke, Segment)>,
}

/// What a line of the diagram stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    /// Marks a tile that is clear of walls.
    OpenTile,
    /// Marks a tile beside a wall, which paths avoid.
    TileBesideWall,
    /// A move that the bot weighed and passed over.
    Candidate,
    /// The move that it picked.
    ChosenMove,
    /// The route that it has planned.
    Path,
    /// From the bot to the next point of that route.
    CurrentSegment,
    /// To where the bot would be in a second.
    Velocity,
    /// An arc from the way it is moving to the way it should.
    HeadingError,
}

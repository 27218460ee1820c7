//! The order of a frame online.

use bevy::prelude::*;

/// Whether this frame sees to all that is not inputs and ticks. In steady play most frames do not.
#[derive(Resource, Default)]
pub(crate) struct Upkeep(pub bool);

pub(crate) fn upkeep_is_due(upkeep: Res<Upkeep>) -> bool {
    upkeep.0
}

/// The steps of a frame online, in order. GGRS runs its ticks between `Pace` and `Confirm`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NetSet {
    /// Packets become inputs in the log, and messages for the steps below.
    Receive,
    /// The lobby: introductions, chat and the host's wishes.
    Talk,
    /// The epoch protocol takes its turn.
    Decide,
    /// A session whose epoch is over is ended, before it can confirm another tick.
    Stop,
    /// Content and ticks are fetched and served.
    Transfer,
    /// The next session begins.
    Start,
    /// This machine's players give their commands.
    Input,
    /// Each neighbour gets this frame's one datagram.
    Send,
    /// GGRS is told how many ticks the match's clock has made due.
    Pace,
    /// Ticks that the log has committed become final, and the screen goes on if GGRS cannot.
    Confirm,
    /// The resources that the rest of the game reads are brought up to date.
    Publish,
}

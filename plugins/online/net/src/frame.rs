//! The order of a frame online.

use bevy::prelude::*;

/// The steps of a frame online, in order. GGRS runs its ticks between the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NetSet {
    /// Packets become inputs for GGRS, and messages for the steps below.
    Receive,
    /// Ticks that have everyone's input become final.
    Confirm,
    /// The lobby: introductions, chat and the host's wishes.
    Talk,
    /// The epoch protocol takes its turn.
    Decide,
    /// A session that the protocol has stopped is ended, before it can confirm another tick.
    Stop,
    /// Content and ticks are fetched and served.
    Transfer,
    /// The next session begins.
    Start,
    /// Each peer gets this frame's one datagram.
    Send,
    /// The resources that the rest of the game reads are brought up to date.
    Publish,
}

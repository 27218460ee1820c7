//! The sizes of a match.

/// The most machines with a seat in one match.
pub const MAX_MACHINES: usize = ochre_epochs::MAX_MEMBERS;
/// The most people at one machine.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// The most machines that only watch.
pub const MAX_SPECTATORS: usize = 8;
/// The longest line of chat, in characters. Longer ones are cut.
pub const MAX_CHAT: usize = 200;

//! Keeps a match going while machines come, go and lag.
//!
//! A GGRS session has a fixed roster, so a match is a series of [`Epoch`]s with one session each.
//! In play, the members keep an [`InputLog`], which settles whose input counts on each tick. A
//! late member is left out of it, and a join, a leave or a new config is an entry in it, so nobody
//! stops for any of them.
//!
//! Play stops only where the log cannot help: in the lobby, for a desync, and when no quorum is
//! left. A new *run* of epochs then begins:
//!
//! 1. The coordinator, the most senior member alive, sends [`EpochMessage::Propose`].
//! 2. Each member stops playing and answers with the [`HashLog`] of ticks that it has confirmed.
//! 3. The coordinator takes the newest tick that the majority agrees with, and sends the epoch.
//! 4. Each member fetches what it lacks of that state, and plays on.
//!
//! Each machine runs one [`Node`], which has no I/O and no clock. Its driver hands it messages
//! and the time, sends what it has to say, and carries out its [`Activity`]. Messages may be lost,
//! repeated or reordered.
#![warn(missing_docs)]

mod amend;
mod change;
mod epoch;
mod hash_log;
mod hubs;
mod liveness;
mod log;
mod message;
mod node;
mod outside;
mod peers;
mod place;
mod vote;

pub use epoch::{Desync, Epoch, EpochId, MachineId, Member, Start};
pub use hash_log::{HashLog, StateId};

pub use log::{Absence, Attendance, Input, InputLog, LogDatagram};
pub use message::{Beacon, EpochMessage};
pub use node::{Activity, EpochGame, Node};
pub use place::{MAX_MEMBERS, Place, Places};

/// The rate at which a match's clock runs.
pub const TICKS_PER_SECOND: u32 = 60;

//! Keeps a match going while machines come and go.
//!
//! A GGRS session has a fixed roster, so a match is a run of [`Epoch`]s with one session each.
//! Joining, leaving, losing the host, repairing a desync and changing the config are one procedure:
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

mod change;
mod epoch;
mod hash_log;
mod message;
mod node;
mod outside;
mod peers;
mod vote;

pub use epoch::{Desync, Epoch, EpochId, MachineId, Member};
pub use hash_log::{HashLog, StateId};
pub use message::{Beacon, EpochMessage};
pub use node::{Activity, EpochGame, Node};

//! Keeps a match going while machines come and go.
//!
//! A GGRS session has a fixed roster, so a match is a run of [`Epoch`]s with one session each.
//! Joining, leaving, losing the host, repairing a desync and changing the terms are one procedure:
//!
//! 1. The coordinator, who is the most senior member alive, sends [`Message::Propose`].
//! 2. Each member stops playing and answers with the [`Trail`] of ticks that it has confirmed.
//! 3. The coordinator takes the newest tick that the majority agrees with, and sends the epoch.
//! 4. Each member fetches what it lacks of that state, and plays on.
//!
//! Each machine runs one [`Node`], which has no I/O and no clock. Its driver hands it messages
//! and the time, sends what it has to say, and does its [`Duty`]. Messages may be lost, repeated
//! or reordered.

mod change;
mod epoch;
mod message;
mod node;
mod outside;
mod peers;
mod trail;
mod vote;

pub use epoch::{Dispute, Epoch, EpochId, MachineId, Member};
pub use message::{Beacon, Message};
pub use node::{Duty, Game, Node};
pub use trail::{Stamp, Trail};

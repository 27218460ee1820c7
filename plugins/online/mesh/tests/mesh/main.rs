//! What the mesh decides without a network.

mod builds;
mod invites;

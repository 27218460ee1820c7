//! Replays, as a user makes and reads them.

mod commands;
mod online;

/// A small level with one of most things, whose exit is reached by holding right.
const YARD: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/plugins/drivers/replay/tests/replay/yard.tmx"
);

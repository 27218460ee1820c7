//! What is sent, and what becomes of it, with no network and no game.

mod decoders;
mod input;
mod noise;

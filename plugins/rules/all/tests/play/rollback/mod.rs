//! That the state can be rolled back, hashed and serialised, whatever is going on.

mod committed;
mod forged;
mod misprediction;
mod random_play;
mod registration;

//! The rules, played as a player would and under the sync test. One binary links them once.

mod extending;
mod rollback;
mod rules;
mod shipped_levels;

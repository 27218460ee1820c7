//! Readers for `#[serde(deserialize_with)]` that refuse numbers which play cannot lead to.
//!
//! State arrives from peers and files. Within these bounds no sum that the rules make overflows.

use serde::{Deserialize, Deserializer, de::Error};

use crate::{Fx, V2, px};

/// A place in or near the largest map, or a way across it.
const FAR: Fx = px(160_000);
/// Twice the greatest speed that a tuning file can hold.
const FAST: Fx = px(2200);

/// A position, at most 160,000 pixels from the origin on each axis.
pub fn place<'de, D: Deserializer<'de>>(from: D) -> Result<V2, D::Error> {
    vector(from, -FAR, FAR)
}

/// A width and a height, each from 0 to 160,000 pixels.
pub fn size<'de, D: Deserializer<'de>>(from: D) -> Result<V2, D::Error> {
    vector(from, Fx::ZERO, FAR)
}

/// At most 2,200 pixels a tick on each axis.
pub fn velocity<'de, D: Deserializer<'de>>(from: D) -> Result<V2, D::Error> {
    vector(from, -FAST, FAST)
}

/// From 0 to 160,000 pixels.
pub fn length<'de, D: Deserializer<'de>>(from: D) -> Result<Fx, D::Error> {
    within(Fx::deserialize(from)?, Fx::ZERO, FAR)
}

fn vector<'de, D: Deserializer<'de>>(from: D, least: Fx, most: Fx) -> Result<V2, D::Error> {
    let V2 { x, y } = V2::deserialize(from)?;
    Ok(V2::new(within(x, least, most)?, within(y, least, most)?))
}

fn within<E: Error>(value: Fx, least: Fx, most: Fx) -> Result<Fx, E> {
    let is_within = (least..=most).contains(&value);
    is_within
        .then_some(value)
        .ok_or_else(|| E::custom("a number is out of range"))
}

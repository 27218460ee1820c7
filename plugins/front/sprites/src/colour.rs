//! The colours of players and keys, and colours as files spell them.

use bevy::prelude::*;
use ochre_core::stable_hash;
use ochre_scene::Tint;
use serde::Deserialize;

pub(crate) const INK: Srgba = Srgba::rgb(0.078, 0.059, 0.122);

/// Neighbours differ in lightness as well as hue, and the first four stay apart without red or
/// without green.
const PLAYERS: [[u8; 3]; 8] = [
    [0xff, 0x8a, 0x2b],
    [0x6c, 0xc9, 0xe3],
    [0xff, 0xf8, 0xe8],
    [0xb0, 0x6c, 0xe8],
    [0xff, 0xdc, 0x4a],
    [0xe2, 0x3d, 0x3d],
    [0x5c, 0xd6, 0x9a],
    [0xff, 0x9e, 0xc8],
];

/// How many colours players can choose from.
pub const PLAYER_COLOURS: u8 = PLAYERS.len() as u8;

/// The colour of that number. Past the last, they begin again.
pub fn player_colour(index: u8) -> Color {
    Srgba::from_u8_array_no_alpha(PLAYERS[usize::from(index % PLAYER_COLOURS)]).into()
}

/// Any name has a colour, and the same one everywhere.
pub fn named_colour(name: &str) -> Color {
    let hex = match name {
        "red" => "e23d3d",
        "blue" => "3a8fce",
        "green" => "5cad53",
        "yellow" | "gold" => "ffdc4a",
        "orange" => "ff8a2b",
        "purple" => "b06ce8",
        "white" | "silver" => "fff8e8",
        other => other,
    };
    let by_chance = || Color::hsl((stable_hash(&name) % 360) as f32, 0.8, 0.62);
    Srgba::hex(hex).map_or_else(|_| by_chance(), Color::from)
}

pub(crate) fn tint_colour(tint: Tint) -> LinearRgba {
    match tint {
        Tint::Named(name) => named_colour(&name).into(),
        Tint::Rgb(rgb) => Srgba::from_u8_array_no_alpha(rgb).into(),
        Tint::Player(index) => player_colour(index).into(),
    }
}

/// Written `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, Default, Deref, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Hex(LinearRgba);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let colour =
            Srgba::hex(&text).map_err(|_| format!("`{text}` is not a colour like #ffcc88"))?;
        Ok(Self(colour.into()))
    }
}

/// With that share of its opacity.
pub(crate) fn faded(colour: LinearRgba, share: f32) -> LinearRgba {
    colour.with_alpha(colour.alpha * share)
}

//! The one palette. Each ramp runs from a cool shadow to a warm highlight.

/// Red, green, blue and alpha.
pub type Colour = [u8; 4];

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, 255]
}

pub const CLEAR: Colour = [0; 4];
/// Outlines and the deepest shadow.
pub const INK: Colour = rgb(0x140f1f);
pub const WHITE: Colour = rgb(0xfff8e8);
/// Night sky to sunset.
pub const DUSK: [Colour; 5] = [
    rgb(0x241a36),
    rgb(0x3b2a4f),
    rgb(0x5c3a66),
    rgb(0x8a4f78),
    rgb(0xc06f82),
];
/// Martian rock and sand.
pub const OCHRE: [Colour; 6] = [
    rgb(0x47222f),
    rgb(0x73342f),
    rgb(0xa64f32),
    rgb(0xd17a3e),
    rgb(0xeba95c),
    rgb(0xfad79a),
];
pub const STEEL: [Colour; 6] = [
    rgb(0x22243a),
    rgb(0x353b55),
    rgb(0x505a74),
    rgb(0x76839a),
    rgb(0xa5afb9),
    rgb(0xd8dad3),
];
pub const ICE: [Colour; 5] = [
    rgb(0x1d3461),
    rgb(0x27579a),
    rgb(0x3a8fce),
    rgb(0x6cc9e3),
    rgb(0xbff2ee),
];
pub const MOSS: [Colour; 4] = [rgb(0x1b4345), rgb(0x2b7350), rgb(0x5cad53), rgb(0xb9de6b)];
/// Danger, fire and gold.
pub const FIRE: [Colour; 4] = [rgb(0x961f42), rgb(0xe23d3d), rgb(0xff8a2b), rgb(0xffdc4a)];

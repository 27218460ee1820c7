//! The interface's colours, from the palette of the art.

use bevy::color::Color;

pub const INK: Color = Color::srgb_u8(0x14, 0x0f, 0x1f);
pub const TEXT: Color = Color::srgb_u8(0xff, 0xf8, 0xe8);
pub const SOFT: Color = Color::srgb_u8(0xa5, 0xaf, 0xb9);
pub const FAINT: Color = Color::srgb_u8(0x76, 0x83, 0x9a);
pub const TRACK: Color = Color::srgb_u8(0x35, 0x3b, 0x55);
pub const HEADING: Color = Color::srgb_u8(0xeb, 0xa9, 0x5c);
pub const GOLD: Color = Color::srgb_u8(0xff, 0xdc, 0x4a);
pub const GOOD: Color = Color::srgb_u8(0xb9, 0xde, 0x6b);
pub const DANGER: Color = Color::srgb_u8(0xe2, 0x3d, 0x3d);
pub const WARNING: Color = Color::srgb_u8(0xff, 0x8a, 0x2b);
pub const ARMOUR: Color = Color::srgb_u8(0x6c, 0xc9, 0xe3);
pub const SKY: Color = Color::srgb_u8(0x24, 0x1a, 0x36);
pub const ROCK: Color = Color::srgb_u8(0x73, 0x34, 0x2f);

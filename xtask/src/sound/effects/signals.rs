//! Short tunes that tell the player something. Good news rises and bad news falls.

use super::{
    NamedSounds,
    parts::{Timbre::*, charge, clang, click, thump, tune, whoosh},
};
use crate::sound::signal::{Waveform, glide, tone};

pub fn rewards() -> NamedSounds {
    let rack = click(560.0) + click(840.0).after(0.08);
    vec![
        ("pickup", tune(Chip, 0.05, 0.2, &[74, 81])),
        ("pickup-coin", tune(Bell, 0.04, 0.3, &[86, 90, 93])),
        (
            "pickup-health",
            tune(Soft, 0.06, 0.35, &[69, 74, 78, 81]).echo(0.09, 0.25),
        ),
        (
            "pickup-armour",
            clang(0.25, 587.0) * 0.7 + tune(Brass, 0.08, 0.35, &[62, 69]),
        ),
        (
            "pickup-ammo",
            rack.clone() + tune(Soft, 0.05, 0.14, &[81]).after(0.08) * 0.5,
        ),
        (
            "pickup-weapon",
            rack + tune(Brass, 0.07, 0.45, &[62, 69, 74]).after(0.12) * 0.7,
        ),
        (
            "pickup-jetpack",
            whoosh(0.5, 400.0, 3600.0) + tune(Chip, 0.06, 0.35, &[62, 67, 72, 77, 81]) * 0.7,
        ),
        (
            "pickup-key",
            tune(Bell, 0.075, 0.6, &[81, 88, 86, 93]).echo(0.11, 0.3),
        ),
        (
            "secret",
            tune(Bell, 0.09, 0.9, &[74, 80, 81, 85, 88, 92]).echo(0.18, 0.4),
        ),
    ]
}

pub fn progress() -> NamedSounds {
    let fanfare = |notes| tune(Brass, 0.12, 1.4, notes);
    let victory = fanfare(&[62, 69, 67, 69, 74])
        + fanfare(&[57, 62, 64, 66, 69]) * 0.6
        + tune(Bell, 0.05, 0.9, &[86, 90, 93, 98]).after(0.48) * 0.35
        + thump(0.4, 150.0, 55.0).after(0.48);
    let siren = tone(Waveform::Saw, 0.45, glide(196.0, 311.0, 0.12))
        .low(|_| 1700.0)
        .fade(0.03, 0.12);
    vec![
        (
            "checkpoint",
            (tune(Bell, 0.1, 0.6, &[69, 76, 81]) + tune(Soft, 0.1, 0.6, &[57, 64, 69]))
                .echo(0.15, 0.3),
        ),
        (
            "exit_open",
            charge(Waveform::Triangle, 0.3, 147.0, 587.0) * 0.6
                + tune(Bell, 0.08, 0.8, &[74, 78, 81, 86])
                    .after(0.25)
                    .echo(0.16, 0.3),
        ),
        ("exit_touched", victory.echo(0.18, 0.25)),
        ("ready", tune(Chip, 0.06, 0.2, &[79, 86])),
        (
            "wave",
            (siren.clone() + siren.after(0.5) + thump(0.5, 130.0, 42.0)).echo(0.17, 0.3),
        ),
        (
            "wave_cleared",
            (tune(Brass, 0.1, 0.9, &[62, 66, 69, 74])
                + tune(Bell, 0.1, 0.9, &[74, 78, 81, 86]) * 0.4)
                .echo(0.15, 0.25),
        ),
    ]
}

pub fn menus() -> NamedSounds {
    vec![
        ("menu_move", tune(Soft, 0.03, 0.08, &[81])),
        (
            "menu_accept",
            tune(Chip, 0.05, 0.18, &[74, 81]) * 0.5 + tune(Soft, 0.05, 0.2, &[62, 69]),
        ),
        ("menu_back", tune(Soft, 0.055, 0.16, &[74, 67])),
        ("menu_refuse", tune(Chip, 0.09, 0.2, &[52, 51])),
        ("menu_notice", tune(Bell, 0.08, 0.35, &[81, 86])),
    ]
}

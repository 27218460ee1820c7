//! Doors, switches and vehicles.

use super::{
    NamedSounds,
    parts::{Timbre, burst, clang, click, explosion, servo, thump, tune, whoosh},
};
use crate::sound::signal::{MonoSamples, Waveform::*, glide, noise, tone, wobble};

fn latch() -> MonoSamples {
    thump(0.15, 200.0, 70.0) + clang(0.18, 260.0) * 0.5 + burst(0.05, 3500.0, 700.0)
}

/// Lasts as long as the rocket's climb.
fn launch() -> MonoSamples {
    let rumble = noise(6.0).low(glide(110.0, 420.0, 2.0)).tremolo(11.0, 0.3) * 7.0;
    let crackle = noise(5.9).crush(30).band(0.8, glide(500.0, 1900.0, 2.5)) * 0.7;
    let turbine = tone(Saw, 6.0, glide(45.0, 330.0, 3.0)).low(|_| 900.0) * 0.2;
    (rumble + crackle + turbine).drive(1.3).fade(0.9, 3.2) + explosion(1.6) * 0.7
}

pub fn machines() -> NamedSounds {
    let coil = |t| glide(140.0, 520.0, 0.12)(t) * (1.0 + 0.22 * wobble(22.0, t));
    let buzz = (tone(Pulse(0.4), 0.11, |_| 147.0) + tone(Saw, 0.11, |_| 156.0))
        .low(|_| 1800.0)
        .fade(0.004, 0.02);
    vec![
        (
            "door_open",
            click(430.0) + whoosh(0.3, 5200.0, 1800.0) * 0.35 + servo(0.42, 95.0, 190.0) * 0.6,
        ),
        (
            "door_close",
            servo(0.3, 190.0, 95.0) * 0.5 + latch().after(0.26),
        ),
        ("door_locked", buzz.clone() + buzz.after(0.15)),
        (
            "switch",
            click(520.0)
                + latch().after(0.04) * 0.6
                + tune(Timbre::Soft, 0.07, 0.2, &[76, 83]).after(0.08) * 0.6,
        ),
        (
            "spring",
            tone(Triangle, 0.45, coil).decay() + clang(0.1, 350.0) * 0.4,
        ),
        (
            "board",
            latch() + servo(0.55, 70.0, 300.0).after(0.08) * 0.6,
        ),
        (
            "alight",
            latch() * 0.7 + whoosh(0.4, 6000.0, 1500.0) * 0.5 + servo(0.45, 280.0, 70.0) * 0.5,
        ),
        (
            "crash",
            (explosion(0.45) + clang(0.55, 170.0) + clang(0.3, 437.0).after(0.07) * 0.6).drive(1.3),
        ),
        ("launch", launch()),
        (
            "teleport",
            whoosh(0.45, 600.0, 6000.0) * 0.7
                + tune(Timbre::Bell, 0.045, 0.25, &[72, 79, 84, 91]) * 0.5,
        ),
        (
            "crack",
            click(210.0)
                + burst(0.09, 2600.0, 700.0).after(0.05) * 0.7
                + click(160.0).after(0.12) * 0.6,
        ),
        (
            "died-crumble",
            burst(0.4, 1900.0, 240.0).tremolo(31.0, 0.6) + thump(0.16, 150.0, 60.0) * 0.6,
        ),
        ("died-soil", burst(0.5, 1100.0, 140.0).tremolo(23.0, 0.5)),
        (
            "splash",
            burst(0.35, 5200.0, 900.0) * 0.8
                + tone(Sine, 0.14, glide(260.0, 760.0, 0.06))
                    .decay()
                    .after(0.04)
                    * 0.6,
        ),
        (
            "speech",
            burst(0.05, 3000.0, 1800.0) * 0.4
                + tune(Timbre::Soft, 0.05, 0.1, &[81, 86]).after(0.04),
        ),
    ]
}

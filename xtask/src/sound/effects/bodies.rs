//! Players and enemies: moving, threatening, being hurt and dying.

use super::{
    NamedSounds,
    parts::{Timbre, burst, charge, clang, click, cry, explosion, servo, thump, tune, whoosh, zap},
};
use crate::sound::signal::{MonoSamples, Waveform::*, glide, noise, tone};

const AH: [f32; 2] = [720.0, 1150.0];
const OH: [f32; 2] = [450.0, 820.0];
const EE: [f32; 2] = [900.0, 2500.0];

pub fn moves() -> NamedSounds {
    let leap = tone(Triangle, 0.16, glide(190.0, 620.0, 0.08)).fade(0.004, 0.12);
    // Fades of half its length add up to a steady roar when the game overlaps it with itself.
    let roar = noise(0.2).low(|_| 520.0) * 3.0 + noise(0.2).band(1.0, |_| 2100.0) * 0.3;
    vec![
        (
            "step",
            (burst(0.07, 2100.0, 450.0) + thump(0.06, 190.0, 95.0) * 0.5).drive(3.0),
        ),
        (
            "climb",
            clang(0.11, 410.0) + burst(0.03, 2500.0, 900.0) * 0.7,
        ),
        ("thrust", roar.fade(0.1, 0.1)),
        ("jump", leap + whoosh(0.11, 700.0, 2200.0) * 0.35),
        (
            "jump-jumper",
            zap(Pulse(0.3), 0.22, 150.0, 950.0).tremolo(38.0, 0.6),
        ),
        (
            "land",
            (thump(0.12, 190.0, 65.0) + burst(0.13, 2300.0, 300.0)).drive(2.0),
        ),
        (
            "land-warden",
            explosion(0.5).low(|_| 900.0) + clang(0.4, 130.0) * 0.5,
        ),
        (
            "respawn",
            charge(Triangle, 0.3, 200.0, 1200.0) * 0.5
                + tune(Timbre::Bell, 0.05, 0.45, &[74, 81, 86]).after(0.24),
        ),
    ]
}

pub fn warnings() -> NamedSounds {
    let horn = |pitch: f32| tone(Saw, 1.3, glide(pitch * 1.5, pitch, 0.25));
    let roar = (horn(55.0) + horn(58.0) + horn(82.0) + noise(1.3))
        .tremolo(23.0, 0.5)
        .drive(2.0);
    vec![
        (
            "windup",
            click(700.0) * 0.8 + charge(Triangle, 0.24, 520.0, 1040.0) * 0.6,
        ),
        ("windup-sniper", charge(Sine, 0.75, 900.0, 2700.0)),
        (
            "windup-turret",
            servo(0.25, 140.0, 380.0) + tune(Timbre::Chip, 0.08, 0.09, &[88, 88]).after(0.18) * 0.6,
        ),
        (
            "windup-zombie",
            cry(0.36, 78.0, 125.0, OH).tremolo(31.0, 0.6),
        ),
        (
            "windup-jumper",
            cry(0.25, 420.0, 800.0, EE).tremolo(24.0, 0.9),
        ),
        ("windup-gunship", charge(Saw, 0.45, 170.0, 560.0)),
        (
            "windup-warden",
            charge(Saw, 0.65, 58.0, 230.0) + servo(0.65, 90.0, 330.0) * 0.5,
        ),
        (
            "boss_phase",
            roar.low(glide(3200.0, 500.0, 0.7)).fade(0.06, 0.8) + clang(1.2, 110.0),
        ),
    ]
}

fn punch() -> MonoSamples {
    (thump(0.11, 480.0, 120.0) + noise(0.07).band(1.2, glide(2600.0, 900.0, 0.03)).decay() * 1.5)
        .drive(2.5)
}

fn dent(pitch: f32) -> MonoSamples {
    clang(0.16, pitch) + punch() * 0.5
}

fn wreck(seconds: f32) -> MonoSamples {
    explosion(seconds)
        + zap(Saw, seconds, 900.0, 50.0).crush(8) * 0.5
        + clang(0.25, 620.0).after(seconds / 3.0) * 0.2
}

fn splat() -> MonoSamples {
    noise(0.26)
        .band(4.0, glide(1900.0, 260.0, 0.08))
        .tremolo(36.0, 0.8)
        .decay()
        * 2.0
        + thump(0.14, 210.0, 60.0)
}

pub fn injuries() -> NamedSounds {
    let collapse = (thump(0.16, 170.0, 55.0) + burst(0.15, 1800.0, 250.0)).after(0.24);
    let chain = [0.0, 0.28, 0.5, 0.85]
        .into_iter()
        .fold(explosion(2.2).after(1.1), |all, start| {
            all + wreck(0.6 + start / 3.0).after(start) * 0.55
        });
    let rubble = noise(0.4)
        .crush(40)
        .band(1.0, glide(2200.0, 500.0, 0.15))
        .tremolo(19.0, 0.8)
        .decay();
    vec![
        ("hit", punch()),
        (
            "hit-player",
            punch()
                + zap(Pulse(0.5), 0.2, 520.0, 130.0).crush(10) * 0.6
                + cry(0.17, 230.0, 150.0, OH) * 0.6,
        ),
        ("hit-turret", dent(760.0)),
        ("hit-gunship", dent(580.0)),
        ("hit-warden", dent(310.0)),
        ("hit-barrel", dent(230.0)),
        ("hit-lander", dent(420.0)),
        (
            "died",
            punch() * 0.7 + cry(0.34, 210.0, 85.0, AH).crush(7) + collapse * 0.8,
        ),
        (
            "died-player",
            punch()
                + cry(0.4, 290.0, 110.0, AH) * 0.6
                + tune(Timbre::Chip, 0.11, 0.5, &[69, 65, 62, 56, 50]).after(0.08) * 0.8,
        ),
        ("died-zombie", splat() + cry(0.42, 115.0, 48.0, OH) * 0.7),
        ("died-jumper", splat() + cry(0.24, 900.0, 300.0, EE) * 0.6),
        ("died-turret", wreck(0.6)),
        ("died-gunship", wreck(0.95)),
        ("died-warden", chain),
        (
            "died-block",
            (rubble * 2.0 + thump(0.16, 200.0, 60.0) + burst(0.1, 6000.0, 900.0)).drive(1.6),
        ),
    ]
}

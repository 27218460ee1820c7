//! Guns, and what their shots do. The players' are bright and the enemies' dull, to tell them apart.

use super::{
    NamedSounds,
    parts::{burst, clang, click, explosion, gunshot, servo, thump, whoosh, zap},
};
use crate::sound::signal::{MonoSamples, Waveform::*, fm, glide, noise, tone, wobble};

fn rocket(seconds: f32, pitch: f32) -> MonoSamples {
    let exhaust = whoosh(seconds, pitch * 5.0, pitch * 24.0).tremolo(48.0, 0.35);
    (gunshot(0.18, 3000.0, pitch * 0.6) * 0.8 + exhaust * 1.6).drive(1.4)
}

/// The hollow note of a tube.
fn launcher(seconds: f32, pitch: f32) -> MonoSamples {
    let tube = noise(seconds)
        .band(9.0, glide(pitch * 1.5, pitch * 4.0, 0.06))
        .decay();
    (thump(seconds, pitch * 2.4, pitch * 0.7) + tube * 0.9 + burst(0.04, 5000.0, 900.0)).drive(1.8)
}

fn beam() -> MonoSamples {
    let sizzle = fm(0.4, 330.0, 5.04, glide(7.0, 0.5, 0.15)).decay();
    (zap(Saw, 0.32, 3400.0, 260.0) + sizzle * 0.6 + thump(0.15, 260.0, 70.0)).echo(0.07, 0.3)
}

fn vortex() -> MonoSamples {
    let swirl = |t| glide(420.0, 95.0, 0.25)(t) * (1.0 + 0.2 * wobble(13.0, t));
    let body = tone(Saw, 0.7, swirl).band(3.0, |t| swirl(t) * 4.0) + tone(Sine, 0.7, swirl);
    body.fade(0.01, 0.55) + thump(0.2, 240.0, 60.0)
}

pub fn shots() -> NamedSounds {
    let pump = click(620.0).after(0.3) + click(880.0).after(0.39);
    vec![
        ("shot", gunshot(0.15, 6000.0, 110.0)),
        (
            "shot-rifle",
            gunshot(0.16, 9000.0, 105.0) + zap(Saw, 0.07, 1900.0, 380.0) * 0.45,
        ),
        (
            "shot-shotgun",
            gunshot(0.42, 7500.0, 58.0).drive(1.5) + pump * 0.4,
        ),
        ("shot-grenades", launcher(0.24, 150.0)),
        ("shot-rockets", rocket(0.6, 110.0)),
        ("shot-beam", beam()),
        ("shot-vortex", vortex()),
        (
            "shot-lander_gun",
            zap(Pulse(0.25), 0.14, 1500.0, 240.0) + gunshot(0.09, 5000.0, 130.0) * 0.6,
        ),
        (
            "shot-enemy_rifle",
            gunshot(0.15, 3400.0, 135.0) + zap(Pulse(0.5), 0.08, 700.0, 210.0) * 0.4,
        ),
        (
            "shot-enemy_blaster",
            zap(Pulse(0.4), 0.22, 1250.0, 170.0) + burst(0.05, 4000.0, 800.0) * 0.5,
        ),
        (
            "shot-turret_gun",
            gunshot(0.11, 4200.0, 160.0) + clang(0.12, 470.0) * 0.45,
        ),
        (
            "shot-sniper_rifle",
            (gunshot(0.3, 12000.0, 80.0) + zap(Sine, 0.2, 5200.0, 900.0) * 0.5).echo(0.13, 0.3),
        ),
        (
            "shot-claw",
            whoosh(0.16, 3800.0, 700.0) + burst(0.07, 2400.0, 500.0).after(0.06) * 0.7,
        ),
        (
            "shot-gunship_gun",
            zap(Saw, 0.15, 820.0, 120.0).crush(6) + gunshot(0.12, 2800.0, 90.0) * 0.7,
        ),
        (
            "shot-warden_cannon",
            (gunshot(0.34, 4200.0, 52.0) + zap(Saw, 0.3, 620.0, 65.0) * 0.7).drive(1.4),
        ),
        (
            "shot-warden_mortar",
            launcher(0.42, 88.0)
                + tone(Sine, 0.5, glide(900.0, 1700.0, 0.3)).fade(0.15, 0.3) * 0.08,
        ),
        ("shot-warden_rockets", rocket(0.5, 75.0)),
    ]
}

pub fn results() -> NamedSounds {
    let whine = tone(Sine, 0.22, glide(3600.0, 1500.0, 0.14))
        .tremolo(70.0, 0.5)
        .decay();
    let suck = |t| glide(70.0, 260.0, 0.15)(t) * (1.0 + 0.1 * wobble(21.0, t));
    vec![
        (
            "beam",
            noise(0.25)
                .crush(9)
                .band(2.0, glide(4500.0, 1800.0, 0.1))
                .tremolo(60.0, 0.7)
                .decay(),
        ),
        (
            "impact",
            (burst(0.09, 5200.0, 700.0) + thump(0.06, 420.0, 170.0) * 0.6).drive(2.0),
        ),
        (
            "deflect",
            clang(0.2, 1320.0) + whine * 0.7 + burst(0.02, 9000.0, 4000.0),
        ),
        ("bounce", clang(0.13, 540.0) + thump(0.07, 300.0, 160.0)),
        ("blast", explosion(1.0)),
        ("blast-barrel", explosion(1.25) + clang(0.6, 190.0) * 0.3),
        (
            "blast-vortex",
            zap(Saw, 0.5, 90.0, 1300.0) * 0.5 + explosion(0.6).low(|_| 1500.0),
        ),
        (
            "pulse",
            (tone(Triangle, 0.26, suck) + whoosh(0.26, 300.0, 1400.0) * 0.5).fade(0.08, 0.12),
        ),
    ]
}

pub fn handling() -> NamedSounds {
    let slide = whoosh(0.12, 1200.0, 2600.0) * 0.35;
    vec![
        (
            "reload",
            click(760.0)
                + slide.after(0.05)
                + (click(520.0) + thump(0.07, 260.0, 130.0)).after(0.24)
                + click(1040.0).after(0.33),
        ),
        (
            "empty",
            (click(1250.0) + click(900.0).after(0.045) * 0.6).drive(2.0),
        ),
        (
            "switch_weapon",
            click(640.0) + servo(0.1, 260.0, 520.0) * 0.3 + click(980.0).after(0.09),
        ),
    ]
}

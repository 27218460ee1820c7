//! The files, as the game's own decoder reads them.

use std::fs;

use ebur128::{EbuR128, Mode};
use ochre_audio::decode;
use ochre_testkit::{assets, registry};

use super::{assets_in, peak};

struct Measured {
    name: String,
    /// Left and right in turn.
    samples: Vec<f32>,
    true_peak_db: f64,
    loudest_moment: f64,
    whole_loudness: f64,
}

fn measure(folder: &str) -> Vec<Measured> {
    let assets = assets();
    let sounds = assets
        .list(folder)
        .into_iter()
        .filter(|name| name.ends_with(".ogg"));
    let measure = |name: String| {
        let sound = decode(&assets, &format!("{folder}/{name}")).unwrap();
        let samples: Vec<_> = sound
            .frames
            .iter()
            .flat_map(|frame| [frame.left, frame.right])
            .collect();
        let mut meter = EbuR128::new(2, sound.sample_rate, Mode::I | Mode::TRUE_PEAK).unwrap();
        let mut loudest_moment = f64::MIN;
        for block in samples.chunks(if folder == "music" { 1 << 20 } else { 1024 }) {
            meter.add_frames_f32(block).unwrap();
            loudest_moment = loudest_moment.max(meter.loudness_momentary().unwrap());
        }
        let true_peak = meter.true_peak(0).unwrap().max(meter.true_peak(1).unwrap());
        let whole_loudness = meter.loudness_global().unwrap();
        Measured {
            name,
            samples,
            true_peak_db: 20.0 * true_peak.log10(),
            loudest_moment,
            whole_loudness,
        }
    };
    sounds.map(measure).collect()
}

#[test]
fn no_effect_clips_or_clicks_and_all_are_equally_loud() {
    let effects = measure("sounds");
    assert!(effects.len() > registry().cues().len());
    for Measured {
        name,
        samples,
        true_peak_db,
        loudest_moment,
        ..
    } in effects
    {
        println!("{name}: {true_peak_db:.1} dBTP, {loudest_moment:.1} LUFS");
        assert!(true_peak_db < -1.0, "{name} peaks at {true_peak_db} dB");
        assert!(
            (loudest_moment + 19.0).abs() < 1.0,
            "{name} is {loudest_moment} LUFS"
        );
        assert!(
            peak(&samples[samples.len() - 2..]) < 0.01,
            "{name} is cut off"
        );
    }
}

/// The sharpest bend in the wave where a loop wraps, over the sharpest in the 10 ms on each side.
/// A click is a bend that stands out from its surroundings.
fn seam(samples: &[f32]) -> f32 {
    const SIDE: usize = 2 * 441;
    let joined = [&samples[samples.len() - SIDE..], &samples[..SIDE]].concat();
    let bends: Vec<_> = joined
        .windows(5)
        .map(|run| run[0] - 2.0 * run[2] + run[4])
        .collect();
    peak(&bends[SIDE - 4..SIDE]) / peak(&bends[..SIDE - 4]).max(peak(&bends[SIDE..]))
}

#[test]
fn music_is_equally_loud_and_loops_without_a_click() {
    let pieces = measure("music");
    assert_eq!(pieces.len(), 5);
    for Measured {
        name,
        samples,
        true_peak_db,
        whole_loudness,
        ..
    } in pieces
    {
        let step = seam(&samples);
        println!("{name}: {true_peak_db:.1} dBTP, {whole_loudness:.1} LUFS, seam {step:.2}");
        assert!(true_peak_db < -1.0, "{name} peaks at {true_peak_db} dB");
        assert!(
            (whole_loudness + 18.0).abs() < 0.5,
            "{name} is {whole_loudness} LUFS"
        );
        assert!(step < 1.0, "{name} clicks: {step}");

        let loud = samples
            .chunks(2)
            .rposition(|frame| frame[0] < -0.3)
            .unwrap();
        assert!(
            seam(&samples[..2 * loud + 2]) > 1.0,
            "a bad cut of {name} went unnoticed"
        );
    }
}

#[test]
fn every_cue_has_a_sound_and_every_level_has_music() {
    let assets = assets();
    for kind in registry().cues() {
        assert!(
            assets.list("sounds").contains(&format!("{kind}.ogg")),
            "{kind}"
        );
    }
    for name in assets.levels() {
        let level =
            ochre_level::inspect(&assets, registry(), &assets.find_level(&name).unwrap()).unwrap();
        assert!(
            assets
                .list("music")
                .contains(&format!("{}.ogg", level.level.map.music)),
            "{name}"
        );
    }
}

/// A mono 16-bit file that holds one value.
pub fn wav(rate: u32, frames: usize, value: i16) -> Vec<u8> {
    let length = 2 * frames as u32;
    let words = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    [
        &b"RIFF"[..],
        &words(&[36 + length]),
        b"WAVEfmt ",
        &words(&[16, 1 << 16 | 1, rate, 2 * rate, 16 << 16 | 2]),
        b"data",
        &words(&[length]),
        &value.to_le_bytes().repeat(frames),
    ]
    .concat()
}

#[test]
fn wav_and_mp3_load_too_and_bad_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let assets = assets_in(folder.path());
    let load = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        decode(&assets, name).map_err(|error| error.to_string())
    };
    assert_eq!(
        load("a.wav", &wav(8000, 800, 1 << 14)).unwrap().frames[799].right,
        0.5
    );
    let mp3 = load("a.mp3", include_bytes!("tone.mp3")).unwrap();
    assert!((240..300).contains(&mp3.duration().as_millis()));

    // Mono at 8 kbit/s and 24 kHz: 576 samples in each 24 bytes. Its first frame claims ten in all.
    let mut claim = [
        &[0xff, 0xf3, 0x44, 0xc0][..],
        &[0; 9],
        b"Xing\0\0\0\x01\0\0\0\x0a",
    ]
    .concat();
    claim.resize(96, 0);
    let silence = [&[0xff, 0xf3, 0x14, 0xc0][..], &[0; 20]].concat();
    let endless = [claim, silence.repeat(110_000)].concat();
    assert!(
        load("long.mp3", &endless)
            .unwrap_err()
            .contains("20 minutes")
    );
    assert!(
        load("a.ogg", b"not a sound")
            .unwrap_err()
            .starts_with("a.ogg: it is no WAV")
    );
    assert_eq!(
        load("b.wav", &wav(8000, 0, 0)).unwrap_err(),
        "b.wav: it is empty"
    );
    assert!(
        load("c.wav", &wav(1, 800, 0))
            .unwrap_err()
            .contains("sample rate")
    );
}

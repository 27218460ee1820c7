//! Brings each sound to the one loudness of its kind, under a ceiling, and encodes it with ffmpeg.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use ebur128::{EbuR128, Mode};

use super::signal::{MonoSamples, RATE, samples};

/// LUFS of an effect's loudest 400 ms, on two speakers. `assets/sounds/mix.ron` balances them.
const EFFECT_LOUDNESS: f64 = -19.0;
/// LUFS of a whole piece.
const MUSIC_LOUDNESS: f64 = -18.0;
/// Far enough under full scale that the encoder's overshoot does not reach it.
const CEILING: f32 = 0.75;
/// Samples below this are left as they are.
const KNEE: f32 = 0.45;

pub fn effect(effect: MonoSamples, path: &Path) -> Result<()> {
    let mut effect = effect.high(35.0);
    let floor = effect.peak() * 0.002;
    let audible = effect.0.iter().rposition(|sample| sample.abs() > floor);
    effect.0.truncate(audible.context("a silent effect")?);
    let effect = level(
        [effect.fade(0.0007, 0.006)],
        EFFECT_LOUDNESS,
        loudest_moment,
    )?;
    encode(&effect, "4", path)
}

pub fn music(sides: [MonoSamples; 2], path: &Path) -> Result<()> {
    encode(&level(sides, MUSIC_LOUDNESS, whole_loudness)?, "2", path)
}

/// Rounding off peaks takes a little loudness away, so the gain is found in a few steps.
fn level<const N: usize>(
    channels: [MonoSamples; N],
    target: f64,
    measure: fn(&[MonoSamples; N]) -> Result<f64>,
) -> Result<[MonoSamples; N]> {
    let mut gain = 1.0;
    let mut levelled = channels.clone();
    for _ in 0..5 {
        gain *= 10_f32.powf((target - measure(&levelled)?) as f32 / 20.0);
        levelled = channels.clone().map(|side| round_peaks(side * gain));
    }
    Ok(levelled)
}

fn round_peaks(mut signal: MonoSamples) -> MonoSamples {
    let room = CEILING - KNEE;
    for sample in &mut signal.0 {
        let clean = sample.clamp(-KNEE, KNEE);
        *sample = clean + room * ((*sample - clean) / room).tanh();
    }
    signal
}

fn loudest_moment([effect]: &[MonoSamples; 1]) -> Result<f64> {
    let mut meter = EbuR128::new(2, RATE as u32, Mode::M)?;
    let mut loudest = f64::MIN;
    for block in effect.0.chunks(samples(0.02)) {
        meter.add_frames_planar_f32(&[block, block])?;
        loudest = loudest.max(meter.loudness_momentary()?);
    }
    Ok(loudest)
}

fn whole_loudness([left, right]: &[MonoSamples; 2]) -> Result<f64> {
    let mut meter = EbuR128::new(2, RATE as u32, Mode::I)?;
    meter.add_frames_planar_f32(&[&left.0, &right.0])?;
    Ok(meter.loudness_global()?)
}

fn encode(channels: &[MonoSamples], quality: &str, path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().context("no folder")?)?;
    let interleaved: Vec<u8> = (0..channels[0].0.len())
        .flat_map(|index| {
            channels
                .iter()
                .flat_map(move |side| side.0[index].to_le_bytes())
        })
        .collect();
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-v", "error", "-y", "-f", "f32le", "-ar", &RATE.to_string()])
        .args(["-ac", &channels.len().to_string(), "-i", "-"])
        // Without `bitexact`, each run would change every file by a random stream number.
        .args(["-c:a", "libvorbis", "-q:a", quality, "-bitexact"])
        .arg(path)
        .stdin(Stdio::piped())
        .spawn()
        .context("cannot start ffmpeg, which encodes the sounds")?;
    ffmpeg
        .stdin
        .take()
        .context("no pipe")?
        .write_all(&interleaved)?;
    ensure!(ffmpeg.wait()?.success(), "cannot write {}", path.display());
    Ok(())
}

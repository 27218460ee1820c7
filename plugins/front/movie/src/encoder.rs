//! Writes frames in a hidden work folder, and moves the movie into place only when it is whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::Path,
    sync::atomic::AtomicBool,
};

use hound::{SampleFormat, WavSpec, WavWriter};
use ochre_audio::OfflineMixer;
use tempfile::{TempDir, TempPath};

use crate::{Destination, Format, Frame, MovieError, MovieSettings, ffmpeg::Ffmpeg};

const SOUND: WavSpec = WavSpec {
    channels: 2,
    sample_rate: OfflineMixer::RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// Dropping it unfinished leaves nothing behind.
pub struct Encoder {
    /// With the arguments of its second run. It must stop before its folder is removed.
    ffmpeg: Option<(Ffmpeg, &'static str)>,
    sound: WavWriter<BufWriter<File>>,
    work: TempDir,
    destination: Destination,
    frames: u32,
}

impl Encoder {
    /// Checks the destination and the settings, and starts ffmpeg if the format needs it.
    pub fn new(destination: Destination, settings: &MovieSettings) -> Result<Self, MovieError> {
        let path = &destination.path;
        let format = Format::of(path)?;
        format.check(settings)?;
        // A folder is never replaced: it may hold anything.
        if path.exists() && (!destination.replace || path.is_dir() || format == Format::Frames) {
            return Err(MovieError::Exists(path.clone()));
        }
        let beside = path.parent().unwrap_or(Path::new(""));
        let work = TempDir::with_prefix_in(".ochre-export-", beside);
        let work = work.map_err(|cause| failure(path, io::Error::from(cause.kind())))?;
        let sound = WavWriter::create(work.path().join("sound.wav"), SOUND)
            .map_err(|cause| failure(path, cause))?;
        let MovieSettings { size, fps, .. } = settings;
        let input = format!(
            "-f rawvideo -pix_fmt rgba -s {}x{} -r {fps} -i pipe:0",
            size.x, size.y
        );
        let ffmpeg = match format.passes() {
            Some(passes) => Some((
                Ffmpeg::start(work.path(), &format!("{input} {}", passes.stream))?,
                passes.finish,
            )),
            None => None,
        };
        Ok(Self {
            ffmpeg,
            sound,
            work,
            destination,
            frames: 0,
        })
    }

    /// Adds the next frame, with its sound.
    pub fn write(&mut self, frame: &Frame) -> Result<(), MovieError> {
        let path = &self.destination.path;
        self.frames += 1;
        match &mut self.ffmpeg {
            Some((ffmpeg, _)) => ffmpeg.feed(&frame.picture)?,
            None => {
                let file = self.work.path().join(format!("{:06}.png", self.frames));
                frame
                    .picture
                    .save(file)
                    .map_err(|cause| failure(path, cause))?;
            }
        }
        let mut samples = self.sound.get_i16_writer(frame.samples.len() as u32);
        frame
            .samples
            .iter()
            .for_each(|sample| samples.write_sample((sample * f32::from(i16::MAX)).round() as i16));
        samples.flush().map_err(|cause| failure(path, cause))
    }

    /// Completes the movie and moves it to its destination, unless `cancelled` is set meanwhile.
    pub fn finish(self, cancelled: &AtomicBool) -> Result<(), MovieError> {
        let Self {
            work,
            ffmpeg,
            sound,
            destination: Destination { path, replace },
            ..
        } = self;
        sound.finalize().map_err(|cause| failure(&path, cause))?;
        let Some((ffmpeg, second_run)) = ffmpeg else {
            return fs::rename(work.path(), &path).map_err(|cause| failure(&path, cause));
        };
        ffmpeg.finish(cancelled)?;
        Ffmpeg::start(work.path(), second_run)?.finish(cancelled)?;
        let movie = TempPath::try_from_path(work.path().join("movie"))
            .map_err(|cause| failure(&path, cause))?;
        let moved = if replace {
            movie.persist(&path)
        } else {
            movie.persist_noclobber(&path)
        };
        moved.map_err(|cause| failure(&path, cause.error))
    }
}

fn failure(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> MovieError {
    MovieError::Write {
        path: path.into(),
        cause: io::Error::other(cause),
    }
}

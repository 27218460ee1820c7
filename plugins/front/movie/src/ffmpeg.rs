//! One run of ffmpeg, which never outlives its owner.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crate::MovieError;

const POLL: Duration = Duration::from_millis(10);

pub(crate) struct Ffmpeg {
    child: Child,
    log: PathBuf,
}

impl Ffmpeg {
    /// `arguments` name only files in `folder`, so no path of the user's is ever read as an option
    /// or a URL.
    pub fn start(folder: &Path, arguments: &str) -> Result<Self, MovieError> {
        let log = folder.join("ffmpeg.log");
        let errors = File::create(&log).map_err(|cause| MovieError::Write {
            path: log.clone(),
            cause,
        })?;
        let child = Command::new("ffmpeg")
            .args(["-nostdin", "-loglevel", "error"])
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(errors)
            .spawn()
            .map_err(|cause| match cause.kind() {
                io::ErrorKind::NotFound => MovieError::NoFfmpeg,
                _ => MovieError::Ffmpeg(cause.to_string()),
            })?;
        Ok(Self { child, log })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), MovieError> {
        match self
            .child
            .stdin
            .as_mut()
            .map(|input| input.write_all(bytes))
        {
            Some(Ok(())) => Ok(()),
            _ => Err(self.failure()),
        }
    }

    pub fn finish(mut self, cancelled: &AtomicBool) -> Result<(), MovieError> {
        drop(self.child.stdin.take());
        while !cancelled.load(Ordering::Relaxed) {
            match self.child.try_wait() {
                Ok(None) => std::thread::sleep(POLL),
                Ok(Some(status)) if status.success() => return Ok(()),
                _ => return Err(self.failure()),
            }
        }
        Err(MovieError::Cancelled)
    }

    /// Its own first words, which name the cause.
    fn failure(&mut self) -> MovieError {
        let status = self
            .child
            .wait()
            .map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        MovieError::Ffmpeg(log.lines().next().map_or(status, str::to_owned))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! Appends a match to a file as it goes.

use std::{fs::File, io::Write};

use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_scene::Scene;
use ochre_scene_codec::SceneWriter;

use super::{
    Header, Note,
    archive::{Archive, pack},
    block::{self, Kind, MAX_BLOCK_BYTES, MAX_FILE_BYTES},
};
use crate::ReplayError;

/// The most that a crash loses.
const FLUSH: u8 = TICKS_PER_SECOND as u8;
/// A seek decodes from the start of a run of scenes, so a run ends at whichever comes first.
const RUN: Ticks = Ticks::seconds(10);
const RUN_BYTES: usize = 48 << 10;

/// Dropping it ends the file.
pub struct Writer {
    file: File,
    size: u64,
    archive: Archive,
    encoder: SceneWriter,
    /// Scenes so far: in the file, in this run, and not yet flushed.
    count: Ticks,
    run: Ticks,
    pending: u8,
    run_bytes: usize,
    hash: u64,
    closed: bool,
}

impl Writer {
    pub fn new(mut file: File, header: &Header) -> Result<Self, ReplayError> {
        let preamble = block::preamble();
        file.write_all(&preamble)?;
        let mut writer = Self {
            file,
            size: preamble.len() as u64,
            archive: Archive::default(),
            encoder: SceneWriter::default(),
            count: Ticks::ZERO,
            run: Ticks::ZERO,
            pending: 0,
            run_bytes: 0,
            hash: 0,
            closed: false,
        };
        writer.json(Kind::HEADER, header)?;
        Ok(writer)
    }

    /// Where the next scene will be.
    pub fn position(&self) -> Ticks {
        self.count
    }

    pub fn files(&mut self, bundle: &ochre_files::Bundle) -> Result<(), ReplayError> {
        let archive = Archive {
            bundle: bundle.clone(),
        };
        self.aside(Kind::FILES, &archive.changes_from(&self.archive)?)?;
        self.archive = archive;
        Ok(())
    }

    /// The state after the next tick, which that tick's commands lead to unless it is an `origin`.
    pub fn state(&mut self, origin: bool, bytes: &[u8]) -> Result<(), ReplayError> {
        self.aside(
            if origin { Kind::ORIGIN } else { Kind::KEYFRAME },
            &pack(bytes)?,
        )
    }

    pub fn input(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        self.aside(Kind::INPUT, bytes)
    }

    pub fn note(&mut self, note: &Note) -> Result<(), ReplayError> {
        self.json(Kind::NOTE, note)
    }

    /// Adds a tick, with the hash of its whole state and a byte of each section's.
    pub fn scene(
        &mut self,
        scene: &Scene,
        hash: u64,
        checks: impl Iterator<Item = u8>,
    ) -> Result<(), ReplayError> {
        // A scene that is refused leaves the stream half written.
        self.encoder
            .push(scene, checks)
            .inspect_err(|_| self.closed = true)?;
        self.hash = hash;
        self.count.count_up();
        self.run.count_up();
        self.pending += 1;
        if self.pending == FLUSH || self.run == RUN {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn close(&mut self) -> Result<(), ReplayError> {
        if !self.closed {
            self.aside(Kind::END, &[])?;
            self.closed = true;
        }
        Ok(())
    }

    fn json(&mut self, kind: Kind, value: &impl serde::Serialize) -> Result<(), ReplayError> {
        self.aside(
            kind,
            &serde_json::to_vec(value).map_err(std::io::Error::from)?,
        )
    }

    /// Writes a block that is about the next scene, so the earlier ones go first.
    fn aside(&mut self, kind: Kind, body: &[u8]) -> Result<(), ReplayError> {
        self.flush()?;
        self.write(kind, 0, body)
    }

    /// Writes the scenes that are pending.
    pub fn flush(&mut self) -> Result<(), ReplayError> {
        let ticks = std::mem::take(&mut self.pending);
        if ticks == 0 {
            return Ok(());
        }
        let kind = if self.run.0 == u32::from(ticks) {
            Kind::SCENES
        } else {
            Kind::MORE_SCENES
        };
        let body = [&self.hash.to_le_bytes()[..], &self.encoder.flush()].concat();
        self.run_bytes += body.len();
        if self.run == RUN || self.run_bytes >= RUN_BYTES {
            (self.encoder, self.run, self.run_bytes) = Default::default();
        }
        self.write(kind, ticks, &body)
    }

    /// Unbuffered, so that what is written outlives the process. Nothing follows a failure.
    fn write(&mut self, kind: Kind, ticks: u8, body: &[u8]) -> Result<(), ReplayError> {
        let bytes = block::encode(kind, ticks, body);
        self.size += bytes.len() as u64;
        let written = if body.len() > MAX_BLOCK_BYTES || self.size > MAX_FILE_BYTES {
            Err(ReplayError::TooLarge)
        } else {
            self.file.write_all(&bytes).map_err(ReplayError::from)
        };
        written.inspect_err(|_| self.closed = true)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Err(error) = self.close() {
            bevy::log::warn!("cannot finish the replay: {error}");
        }
    }
}

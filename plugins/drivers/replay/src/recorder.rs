//! Decides where each match is recorded, and carries on if it cannot be.

use std::{
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;
use ochre_core::{PlayerName, Tick};
use ochre_files::Replacement;
use ochre_runner::LocalSeats;
use ochre_scene::Scene;
use ochre_scene_codec::Layout;
use ochre_sim::{AfterConfirm, AfterMatch, MatchSettings, Timeline, rules_hash};

use crate::{
    Header, Note, ReplayError, ReplayFolder,
    file::{Writer, is_replay},
    recording::Recording,
};

/// Scenes must have their things, which `ochre_scene::Attention` decides.
#[derive(Resource, Default)]
pub struct Recorder {
    /// Whether matches go onto the [`ReplayFolder`] unasked.
    pub automatic: bool,
    /// Later ticks are left out, so that peers that stop at different moments record the same.
    pub until: Option<Tick>,
    /// The file for the next match.
    named: Option<PathBuf>,
    /// This match's file, until it holds enough to take the place of the named one.
    draft: Option<Replacement>,
    recording: Option<Recording>,
    /// The file that this match could not be written to, and why. Play goes on without it.
    failure: Option<(PathBuf, ReplayError)>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Recorder>()
        .add_systems(AfterConfirm, record_tick)
        .add_systems(AfterMatch, end_recording);
}

impl Recorder {
    /// Sends the next match to `path`. Once that has begun it replaces an older replay there, and
    /// no other file.
    pub fn name(&mut self, path: &Path) -> Result<(), ReplayError> {
        if path
            .metadata()
            .is_ok_and(|old| old.is_file() && old.len() > 0)
            && !is_replay(path)
        {
            return Err(
                io::Error::other("it exists and is not a replay, so it is left alone").into(),
            );
        }
        // To fail now, and not after the match.
        Replacement::begin(path)?;
        self.named = Some(path.into());
        Ok(())
    }

    /// Why the latest match was not recorded to its end.
    pub fn failure(&self) -> Option<&(PathBuf, ReplayError)> {
        self.failure.as_ref()
    }

    /// Notes a line of chat, if a match is being recorded.
    pub fn chat(&mut self, name: PlayerName, text: String) {
        self.with_recording(|recording| recording.writer.note(&Note::Chat { name, text }));
    }

    /// Ends the file. The rest of the match is not recorded.
    pub fn finish(&mut self) {
        self.with_recording(|recording| recording.writer.close());
        self.recording = None;
        self.draft = None;
    }

    fn with_recording(&mut self, work: impl FnOnce(&mut Recording) -> Result<(), ReplayError>) {
        if let Some(Err(error)) = self.recording.as_mut().map(work)
            && let Some(recording) = self.recording.take()
        {
            self.fail(recording.path, error);
        }
    }

    fn fail(&mut self, path: PathBuf, error: ReplayError) {
        warn!("{}: cannot record: {error}", path.display());
        self.failure = Some((path, error));
    }

    fn begin(&mut self, world: &mut World, scene: &Scene) {
        let header = header(world, scene);
        let replays = if self.automatic {
            world.get_resource::<ReplayFolder>()
        } else {
            None
        };
        let opened = match (self.named.take(), replays) {
            (Some(path), _) => match Replacement::begin(&path) {
                Ok((file, draft)) => {
                    self.draft = Some(draft);
                    Ok((path, file))
                }
                Err(error) => Err((path, error.into())),
            },
            (None, Some(replays)) => replays
                .create(&header)
                .map_err(|error| (replays.folder().into(), error)),
            (None, None) => return,
        };
        let recording = opened.and_then(|(path, file)| match Writer::new(file, &header) {
            Ok(writer) => Ok(Recording::new(path, writer)),
            Err(error) => Err((path, error)),
        });
        match recording {
            Ok(recording) => self.recording = Some(recording),
            Err((path, error)) => self.fail(path, error),
        }
    }
}

/// Marks a match whose recording has been begun, or tried.
#[derive(Resource)]
struct Begun;

fn record_tick(world: &mut World) {
    let Some(record) = world.resource::<Timeline>().confirmed().cloned() else {
        return;
    };
    world.try_resource_scope(|world, mut recorder: Mut<Recorder>| {
        if !world.contains_resource::<Begun>() {
            world.insert_resource(Begun);
            recorder.failure = None;
            recorder.begin(world, &record.scene);
        }
        if recorder.until.is_none_or(|until| record.tick() <= until) {
            recorder.with_recording(|recording| recording.add(world, record));
            if let Some(draft) = recorder.draft.take() {
                recorder.with_recording(|recording| {
                    recording.writer.flush()?;
                    Ok(draft.commit()?)
                });
            }
        }
    });
}

fn end_recording(world: &mut World) {
    world.remove_resource::<Begun>();
    if let Some(mut recorder) = world.get_resource_mut::<Recorder>() {
        recorder.finish();
    }
}

fn header(world: &mut World, scene: &Scene) -> Header {
    let rules = rules_hash(world);
    let settings = world.resource::<MatchSettings>();
    Header {
        game: env!("CARGO_PKG_VERSION").into(),
        rules,
        recorded: SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |time| time.as_secs()),
        level: scene.map.name().into(),
        title: scene.map.title.chars().take(100).collect(),
        mode: settings.mode.to_string(),
        skill: settings.skill.to_string(),
        seed: settings.seed,
        slots: world.resource::<LocalSeats>().players().collect(),
        layout: Layout::current(),
    }
}

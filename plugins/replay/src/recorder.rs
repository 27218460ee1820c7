//! Decides where each match is recorded, and carries on if it cannot be.

use std::{
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;
use ochre_core::{PlayerName, Tick};
use ochre_level::Replacement;
use ochre_scene::Scene;
use ochre_session::LocalSeats;
use ochre_sim::{AfterConfirm, AfterMatch, MatchSettings, Timeline, rules_hash};
use ochre_track::Layout;

use crate::{
    Header, Note, ReplayError, Shelf,
    file::{Writer, is_replay},
    tape::Tape,
};

/// Scenes must have their things, which `ochre_scene::Attention` decides.
#[derive(Resource, Default)]
pub struct Recorder {
    /// Whether matches go onto the [`Shelf`] unasked.
    pub automatic: bool,
    /// Later ticks are left out, so that peers that stop at different moments record the same.
    pub until: Option<Tick>,
    /// The file for the next match.
    named: Option<PathBuf>,
    /// This match's file, until it holds enough to take the place of the named one.
    draft: Option<Replacement>,
    tape: Option<Tape>,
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

    pub fn chat(&mut self, name: PlayerName, text: String) {
        self.with_tape(|tape| tape.writer.note(&Note::Chat { name, text }));
    }

    /// Ends the file. The rest of the match is not recorded.
    pub fn finish(&mut self) {
        self.with_tape(|tape| tape.writer.close());
        self.tape = None;
        self.draft = None;
    }

    fn with_tape(&mut self, work: impl FnOnce(&mut Tape) -> Result<(), ReplayError>) {
        if let Some(Err(error)) = self.tape.as_mut().map(work)
            && let Some(tape) = self.tape.take()
        {
            self.fail(tape.path, error);
        }
    }

    fn fail(&mut self, path: PathBuf, error: ReplayError) {
        warn!("{}: cannot record: {error}", path.display());
        self.failure = Some((path, error));
    }

    fn begin(&mut self, world: &mut World, scene: &Scene) {
        let header = header(world, scene);
        let shelf = world.get_resource::<Shelf>().filter(|_| self.automatic);
        let opened = match (self.named.take(), shelf) {
            (Some(path), _) => match Replacement::begin(&path) {
                Ok((file, draft)) => {
                    self.draft = Some(draft);
                    Ok((path, file))
                }
                Err(error) => Err((path, error.into())),
            },
            (None, Some(shelf)) => shelf
                .create(&header)
                .map_err(|error| (shelf.folder().into(), error)),
            (None, None) => return,
        };
        let tape = opened.and_then(|(path, file)| match Writer::new(file, &header) {
            Ok(writer) => Ok(Tape::new(path, writer)),
            Err(error) => Err((path, error)),
        });
        match tape {
            Ok(tape) => self.tape = Some(tape),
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
            recorder.with_tape(|tape| tape.add(world, record));
            if let Some(draft) = recorder.draft.take() {
                recorder.with_tape(|tape| {
                    tape.writer.flush()?;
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

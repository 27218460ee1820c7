//! Turns the confirmed ticks of one match into the parts of a replay.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use ochre_core::Ticks;
use ochre_level::Content;
use ochre_records::{BestRun, record_key};
use ochre_runner::LocalSeats;
use ochre_scene::{News, Scene};
use ochre_sim::{Snapshot, TickRecord};

use crate::{Note, ReplayError, ReplayFolder, file::Writer, rerun};

/// Taking over reruns at most this much.
const KEYFRAME_GAP: Ticks = Ticks::seconds(60);

pub struct Recording {
    pub path: PathBuf,
    pub writer: Writer,
    content: Option<Content>,
    last: Option<Arc<TickRecord>>,
    keyframe: Ticks,
    /// Where the present run of the present level began.
    run: Ticks,
}

impl Recording {
    pub fn new(path: PathBuf, writer: Writer) -> Self {
        Self {
            path,
            writer,
            content: None,
            last: None,
            keyframe: Ticks::ZERO,
            run: Ticks::ZERO,
        }
    }

    pub fn add(&mut self, world: &mut World, record: Arc<TickRecord>) -> Result<(), ReplayError> {
        // A new epoch may load the very state that was there, which is no break.
        let same = |last: &Arc<TickRecord>| last.digest == record.digest;
        if record.input.is_none() && self.last.as_ref().is_some_and(same) {
            return Ok(());
        }
        if record.input.as_ref().is_none_or(|input| input.reloaded) {
            self.add_content(world)?;
        }
        let position = self.writer.position();
        let origin = record.input.is_none();
        if (origin || position.0 - self.keyframe.0 >= KEYFRAME_GAP.0)
            && let Some(snapshot) = Snapshot::take_at(world, record.tick())
        {
            self.writer
                .state(origin, &rerun::encode_state(world.resource(), &snapshot))?;
            self.keyframe = position;
        }
        if let Some(bytes) = record.input.as_ref().and_then(rerun::encode_input) {
            self.writer.input(&bytes)?;
        }

        let (scene, last) = (&*record.scene, self.last.replace(record.clone()));
        let last = last.as_ref().map(|last| &*last.scene);
        if origin && last.is_some() {
            self.writer.note(&Note::Break)?;
        }
        notes(last, scene).try_for_each(|note| self.writer.note(&note))?;
        if last.is_some_and(|last| last.visit != scene.visit) && scene.status.clock <= Ticks(1) {
            self.run = position;
        }
        self.writer
            .scene(scene, record.digest.whole(), rerun::checks(&record.digest))?;
        self.offer_run(world, scene, position);
        Ok(())
    }

    fn add_content(&mut self, world: &World) -> Result<(), ReplayError> {
        let content = world.resource::<Content>();
        match self.content.replace(content.clone()) {
            Some(old) if old.bundle() == content.bundle() => return Ok(()),
            Some(_) => self.writer.note(&Note::Reload)?,
            None => {}
        }
        self.writer.files(content.bundle())
    }

    /// Tells the replay folder of a finished level, in case it was the fastest yet.
    fn offer_run(&self, world: &World, scene: &Scene, position: Ticks) {
        for news in &scene.news {
            if let News::Achieved(record) = news
                && let Some(time) = record.time
                && let Some(replays) = world.get_resource::<ReplayFolder>()
                && let Some(slot) = world.resource::<LocalSeats>().players().next()
                && let Some(content) = &self.content
                && let Some(level) = content.find(&scene.map.path)
            {
                let best = BestRun::new(&self.path, time, self.run..position, slot);
                if let Err(error) = best.offer(
                    replays.folder(),
                    &record_key(content.level(level), world.resource(), content.registry()),
                ) {
                    warn!(
                        "{}: cannot note the record: {error}",
                        replays.folder().display()
                    );
                }
            }
        }
    }
}

/// What is new in `scene`.
fn notes(last: Option<&Scene>, scene: &Scene) -> impl Iterator<Item = Note> {
    let entered = last.is_none_or(|last| last.visit != scene.visit);
    let level = entered.then(|| Note::Level {
        name: scene.map.name().into(),
    });
    let founders = if last.is_none() {
        &scene.players[..]
    } else {
        &[]
    };
    let just_finished = last.is_some_and(|last| last.status.finish.is_none());
    let exit = if just_finished {
        scene
            .status
            .finish
            .map(|finish| Note::Exit { by: finish.by })
    } else {
        None
    };
    let news = scene.news.iter().filter_map(|news| match *news {
        News::Joined(slot) => Some(Note::Join {
            name: scene.player(slot)?.name,
        }),
        News::Left(name) => Some(Note::Leave { name }),
        News::Killed { victim, killer, by } => Some(Note::Kill { victim, killer, by }),
        News::Achieved(_) => None,
    });
    level
        .into_iter()
        .chain(
            founders
                .iter()
                .map(|player| Note::Join { name: player.name }),
        )
        .chain(news)
        .chain(exit)
}

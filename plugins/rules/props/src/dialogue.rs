//! Lines that are spoken over play, one dialogue at a time.

use std::{collections::VecDeque, sync::Arc};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{SimId, Ticks};
use ochre_level::{Class, Extent, ObjectReader, Severity};
use ochre_scene::{Cue, LabelKind, portrait_of};
use ochre_sim::{Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Section, Space};
use serde::{Deserialize, Serialize};

use crate::{
    Switches, cue, label,
    prop::{BEHIND, add_prop_class},
};

/// In characters. What comes before a later colon is not a name.
const MAX_SPEAKER: usize = 24;
const MAX_LINE: usize = 280;
/// A line shows for this long, and a little more for each character.
const LINE_TICKS: u32 = 100;
const CHARACTER_TICKS: u32 = 3;

/// A dialogue that has yet to be set off.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Unspoken;

/// The dialogues that have been set off and are not over, and how far the first has come.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Speech {
    queue: VecDeque<SimId>,
    line: u16,
    shown: Ticks,
}

/// A `dialogue`. It begins when it is turned on or, if it is no target, walked into.
#[derive(Clone, Debug, Hash)]
pub struct DialogueClass {
    lines: Vec<Line>,
}

#[derive(Clone, Debug, Hash)]
struct Line {
    speaker: Arc<str>,
    text: Arc<str>,
}

impl Class for DialogueClass {
    const NAMES: &[&str] = &["dialogue"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.read_targets();
        object.traits.extent = Extent::Shaped(Extent::USUAL);
        object.traits.look = None;
        object.traits.switchable = true;
        let text = object
            .text("text")
            .or_else(|| object.lacks("text"))
            .unwrap_or_default();
        let mut lines: Vec<Line> = Vec::new();
        for line in text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(u16::MAX.into())
        {
            let named = line
                .split_once(": ")
                .filter(|(name, _)| name.chars().count() <= MAX_SPEAKER);
            let last = lines.last().map_or("", |last| &last.speaker);
            let (speaker, text) = named.unwrap_or((last, line));
            if text.chars().count() > MAX_LINE {
                object.complain(
                    Severity::Warning,
                    format!("a line of its `text` is cut at {MAX_LINE} characters"),
                );
            }
            object.shows(format!("ui/{}.png", portrait_of(speaker.trim())));
            lines.push(Line {
                speaker: speaker.trim().into(),
                text: format!("{:.MAX_LINE$}", text.trim()).into(),
            });
        }
        Self { lines }
    }
}

impl Speech {
    fn line<'a>(&self, context: &'a MatchContext) -> Option<&'a Line> {
        let dialogue: &DialogueClass = context.class(*self.queue.front()?)?;
        dialogue.lines.get(usize::from(self.line))
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop_class(app, |_: &DialogueClass, _| (BEHIND, Unspoken));
    app.rollback_component::<Unspoken>(Section::Props)
        .rollback_resource::<Speech>(Section::Props)
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

pub(crate) fn speak(
    mut commands: Commands,
    context: MatchContext,
    space: Res<Space>,
    (mut switches, mut speech): (ResMut<Switches>, ResMut<Speech>),
    mut cues: ResMut<Cues>,
    waiting: Query<(Entity, &SimId), With<Unspoken>>,
) {
    for (entity, &id) in waiting.iter().sort::<&SimId>() {
        let Some(object) = context.object(id) else {
            continue;
        };
        let is_entered = || {
            space
                .players()
                .any(|(_, player)| object.overlaps(player.bounds))
        };
        if switches.power(object).unwrap_or_else(is_entered) {
            speech.queue.push_back(id);
            commands.entity(entity).despawn();
        }
    }
    let Some(&id) = speech.queue.front() else {
        return;
    };
    if let Some(line) = speech.line(&context) {
        if speech.shown.is_zero() {
            let at = context.object(id).map(|object| object.bounds.centre());
            cues.push(Cue::new(cue::SPEECH, id, at.unwrap_or_default()));
        }
        speech.shown.count_up();
        if speech.shown.0 < LINE_TICKS + CHARACTER_TICKS * line.text.chars().count() as u32 {
            return;
        }
        (speech.line, speech.shown) = (speech.line.saturating_add(1), Ticks::ZERO);
    }
    if speech.line(&context).is_none() {
        switches.turn_on(id, None);
        speech.queue.pop_front();
        speech.line = 0;
    }
}

fn describe(context: MatchContext, speech: Res<Speech>, mut draft: ResMut<Draft>) {
    if let Some(Line { speaker, text }) = speech.line(&context).cloned() {
        draft.labels.push(label(
            speech.queue[0],
            Default::default(),
            LabelKind::Speech { speaker, text },
        ));
    }
}

//! Scenes in, bytes out.

use std::collections::HashMap;

use ochre_scene::Scene;

use crate::{
    CodecError, Layout,
    coder::RangeEncoder,
    columns::{ColumnVisitor, TableRow},
    relative::{self, Direction},
    schema::{CueRow, HashByte, LabelRow, Moment, NewsRow},
    stream::{MAX_WORD_BYTES, Stream},
    table::{MAX_COLUMNS, Rows, Rule},
    values::{Number, Word},
};

/// Writes one run of scenes in the [current](Layout::current) layout. A reader must begin where it
/// did, so start another now and then.
pub struct SceneWriter {
    layout: Layout,
    stream: Stream,
    encoder: RangeEncoder,
    dictionary: Dictionary,
    tables: Vec<Rows>,
    ticks: u32,
}

impl Default for SceneWriter {
    fn default() -> Self {
        let layout = Layout::current();
        let stream = Stream::new(&layout);
        Self {
            dictionary: Dictionary {
                words: stream.words.clone(),
                ..Dictionary::default()
            },
            tables: layout.0.keys().map(|_| Rows::default()).collect(),
            encoder: RangeEncoder::default(),
            ticks: 0,
            layout,
            stream,
        }
    }
}

impl SceneWriter {
    /// Adds a scene, and a byte of the hash of each section of its state.
    pub fn push(
        &mut self,
        scene: &Scene,
        checks: impl Iterator<Item = u8>,
    ) -> Result<(), CodecError> {
        // Events never share a key with the last tick's, so each is predicted by its kind alone.
        let events = (self.ticks % 2) << 16..;
        self.ticks += 1;
        let things = scene
            .things
            .iter()
            .map(|thing| relative::thing(*thing, scene, Direction::Store));
        let cues = scene
            .cues
            .iter()
            .map(|cue| CueRow::new(relative::cue(*cue, scene, Direction::Store)));
        self.fill([(0, Moment::new(scene))]);
        self.fill(things.map(|thing| (thing.id.0, thing)));
        self.fill(
            scene
                .players
                .iter()
                .map(|player| (player.slot.index() as u32, player.clone())),
        );
        self.fill((0..).zip(scene.labels.iter().map(LabelRow::new)));
        self.fill(events.clone().zip(cues));
        self.fill(events.zip(scene.news.iter().filter_map(NewsRow::new)));
        self.fill((0..).zip(checks.map(HashByte)));
        self.stream
            .code(&mut self.encoder, &self.dictionary.words, &self.tables)
    }

    /// The bytes of the scenes since the last call.
    pub fn flush(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.encoder).finish()
    }

    fn fill<R: TableRow>(&mut self, records: impl IntoIterator<Item = (u32, R)>) {
        let table = self
            .layout
            .position(R::TABLE)
            .expect("the layout has every table");
        let Rows { keys, cells } = &mut self.tables[table];
        keys.clear();
        cells.clear();
        let mut packer = Packer {
            cells,
            dictionary: &mut self.dictionary,
            above: [0; MAX_COLUMNS],
            column: 0,
        };
        for (key, mut record) in records {
            keys.push(key);
            packer.column = 0;
            record.columns(&mut packer);
        }
    }
}

#[derive(Default)]
struct Dictionary {
    words: Vec<String>,
    places: HashMap<String, usize>,
    spelt: String,
}

impl Dictionary {
    /// Rows often repeat the word above them, which spares hashing it.
    #[inline]
    fn place(&mut self, word: &impl Word, likely: usize) -> usize {
        self.spelt.clear();
        word.spell(&mut self.spelt);
        self.spelt
            .truncate(self.spelt.floor_char_boundary(MAX_WORD_BYTES));
        if self.spelt.is_empty() {
            0
        } else if self.words[likely] == self.spelt {
            likely
        } else if let Some(place) = self.places.get(&self.spelt) {
            *place
        } else {
            self.places.insert(self.spelt.clone(), self.words.len());
            self.words.push(self.spelt.clone());
            self.words.len() - 1
        }
    }
}

struct Packer<'a> {
    cells: &'a mut Vec<i32>,
    dictionary: &'a mut Dictionary,
    above: [usize; MAX_COLUMNS],
    /// Counts only the columns of words.
    column: usize,
}

impl ColumnVisitor for Packer<'_> {
    #[inline]
    fn number(&mut self, _: &'static str, _: Rule, value: &mut impl Number) {
        self.cells.push(value.to_cell());
    }

    #[inline]
    fn word(&mut self, _: &'static str, value: &mut impl Word) {
        let place = &mut self.above[self.column];
        *place = self.dictionary.place(value, *place);
        self.cells.push(*place as i32);
        self.column += 1;
    }
}

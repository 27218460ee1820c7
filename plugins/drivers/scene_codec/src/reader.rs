//! Bytes in, scenes out.

use std::sync::Arc;

use ochre_core::{Fx, SimId, Slot, V2, px};
use ochre_scene::{PlayerView, Scene, Thing};
use ochre_tiled::Map;

use crate::{
    CodecError, Layout,
    coder::RangeDecoder,
    columns::{ColumnVisitor, TableRow},
    relative::{self, Direction},
    schema::{CueRow, HashByte, LabelRow, Moment, NewsRow},
    stream::Stream,
    table::Rule,
    values::{Number, Word},
};

/// No level is wider, so only a damaged file has a larger thing.
const LARGEST: Fx = px(1 << 16);
/// Each has a copy of its text.
const MAX_LABELS: usize = 1000;

/// Reads what one [`SceneWriter`](crate::TrackWriter) wrote, in this game or an earlier one.
pub struct SceneReader {
    stream: Stream,
    decoder: RangeDecoder,
    sources: Vec<StoredTable>,
}

/// Where one of today's tables, and each of its columns, is in the file.
struct StoredTable {
    name: String,
    table: usize,
    columns: Vec<Option<usize>>,
}

impl SceneReader {
    /// `layout` is what the scenes were written with. Tables and columns are matched by name.
    pub fn new(layout: &Layout) -> Self {
        let source = |(name, wanted): (String, Vec<(String, Rule)>)| {
            let stored = layout.0.get(&name)?;
            let find =
                |(name, _): &(String, Rule)| stored.iter().position(|(stored, _)| stored == name);
            Some(StoredTable {
                table: layout.position(&name)?,
                columns: wanted.iter().map(find).collect(),
                name,
            })
        };
        Self {
            stream: Stream::new(layout),
            decoder: RangeDecoder::new(Vec::new()),
            sources: Layout::current().0.into_iter().filter_map(source).collect(),
        }
    }

    /// Takes the bytes of the writer's next flush.
    pub fn feed(&mut self, bytes: Vec<u8>) {
        self.decoder = RangeDecoder::new(bytes);
    }

    /// Steps to the next tick. This is much cheaper than building its scene.
    pub fn advance(&mut self) -> Result<(), CodecError> {
        self.stream.code(&mut self.decoder, &[], &[])
    }

    /// The present tick. Maps are asked for by their [spelt path](crate::spell_path).
    pub fn scene<E: From<CodecError>>(
        &self,
        mut find_map: impl FnMut(&str) -> Result<Arc<Map>, E>,
    ) -> Result<Scene, E> {
        let (_, moment) = self.rows::<Moment>().next().ok_or(CodecError::Nonsense)?;
        let map = find_map(&moment.map)?;

        let player = |(key, player)| {
            Some(PlayerView {
                slot: Slot::new(key as usize)?,
                ..player
            })
        };
        let mut scene = moment.scene(map, self.rows().filter_map(player).collect());
        let thing = |(key, thing): (u32, Thing)| {
            let size = V2::new(
                thing.size.x.clamp(Fx::ZERO, LARGEST),
                thing.size.y.clamp(Fx::ZERO, LARGEST),
            );
            relative::thing(
                Thing {
                    id: SimId(key),
                    size,
                    ..thing
                },
                &scene,
                Direction::Load,
            )
        };
        scene.things = self.rows().map(thing).collect();
        let cues = self.rows::<CueRow>().filter_map(|(_, row)| row.cue());
        scene.cues = cues
            .map(|cue| relative::cue(cue, &scene, Direction::Load))
            .collect();
        let labels = self.rows::<LabelRow>().take(MAX_LABELS);
        scene.labels = labels
            .filter_map(|(_, row)| row.label(|path| find_map(path).ok()))
            .collect();
        scene.news = self
            .rows::<NewsRow>()
            .filter_map(|(_, row)| row.news())
            .collect();
        Ok(scene)
    }

    /// The bytes of hashes that were written with the present tick.
    pub fn checks(&self) -> Vec<u8> {
        self.rows().map(|(_, HashByte(byte))| byte).collect()
    }

    fn rows<R: TableRow>(&self) -> impl Iterator<Item = (u32, R)> {
        let source = self.sources.iter().filter(|source| source.name == R::TABLE);
        source.flat_map(|source| {
            self.stream.tables[source.table].rows.iter().map(|row| {
                let mut record = R::default();
                let columns = source.columns.iter();
                record.columns(&mut Unpacker {
                    cells: &row.cells,
                    words: &self.stream.words,
                    columns,
                });
                (row.key, record)
            })
        })
    }
}

/// Leaves a column as it is if the file lacks it, or has a word that this game does not know.
struct Unpacker<'a> {
    cells: &'a [i32],
    words: &'a [String],
    columns: std::slice::Iter<'a, Option<usize>>,
}

impl Unpacker<'_> {
    fn next_cell(&mut self) -> Option<i32> {
        self.columns.next()?.map(|column| self.cells[column])
    }
}

impl ColumnVisitor for Unpacker<'_> {
    fn number(&mut self, _: &'static str, _: Rule, value: &mut impl Number) {
        if let Some(cell) = self.next_cell() {
            *value = Number::from_cell(cell);
        }
    }

    fn word(&mut self, _: &'static str, value: &mut impl Word) {
        let text = self
            .next_cell()
            .and_then(|cell| self.words.get(cell as usize));
        if let Some(word) = text.and_then(|text| Word::read(text)) {
            *value = word;
        }
    }
}

//! Codes one tick: the words that are new in it, and then each table.

use crate::{
    CodecError, Layout,
    coder::{Coder, Odds},
    number::Numbers,
    table::{CodedTable, Rows},
};

const MAX_WORDS: usize = 1 << 16;
pub const MAX_WORD_BYTES: usize = 16 << 10;
const MAX_TEXT_BYTES: usize = 4 << 20;

pub struct Stream {
    /// A cell that is a word holds its place in here. The first is empty.
    pub words: Vec<String>,
    pub tables: Vec<CodedTable>,
    text_bytes: usize,
    another_word: Odds,
    lengths: Numbers,
}

impl Stream {
    pub fn new(layout: &Layout) -> Self {
        let rules = layout
            .0
            .values()
            .map(|columns| columns.iter().map(|(_, rule)| *rule).collect());
        Self {
            words: vec![String::new()],
            tables: rules.map(CodedTable::new).collect(),
            text_bytes: 0,
            another_word: Odds::default(),
            lengths: Numbers::default(),
        }
    }

    /// A reader passes no `words` and no `goals`.
    pub fn code(
        &mut self,
        coder: &mut impl Coder,
        words: &[String],
        goals: &[Rows],
    ) -> Result<(), CodecError> {
        let mut words = words.iter().skip(self.words.len()).peekable();
        while coder.bit(&mut self.another_word, words.peek().is_some()) {
            let mut word = words.next().cloned().unwrap_or_default().into_bytes();
            let length = self.lengths.code(coder, word.len() as i32) as u32 as usize;
            if self.words.len() == MAX_WORDS
                || length > MAX_WORD_BYTES.min(MAX_TEXT_BYTES - self.text_bytes)
            {
                return Err(CodecError::TooMany("words"));
            }
            self.text_bytes += length;
            word.resize(length, 0);
            word.iter_mut()
                .for_each(|byte| *byte = coder.raw(8, (*byte).into()) as u8);
            self.words
                .push(String::from_utf8(word).map_err(|_| CodecError::Nonsense)?);
        }
        let none = Rows::default();
        let goals = goals.iter().chain(std::iter::repeat(&none));
        self.tables
            .iter_mut()
            .zip(goals)
            .try_for_each(|(table, goal)| table.code(coder, goal))
    }
}

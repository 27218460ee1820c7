//! Codes one table on each tick, as its differences from a prediction.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{
    CodecError,
    coder::{Coder, Odds},
    number::Numbers,
};

pub const MAX_COLUMNS: usize = 64;
const MAX_ROWS: usize = 100_000;
const MAX_KINDS: usize = 4096;

/// How a column is predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// It stays as it is.
    Level,
    /// It changes as it last did.
    Trend,
    /// It moves by the column before it, as a position does by its velocity.
    Follows,
    /// It stays, or becomes some unrelated word.
    Word,
    /// It stays, or becomes some unrelated byte.
    Noise,
}

/// What a table is to hold: rising keys, and the cells of each row in turn.
#[derive(Default)]
pub struct Rows {
    pub keys: Vec<u32>,
    pub cells: Vec<i32>,
}

pub struct Row {
    pub key: u32,
    /// Empty until the row's first tick is coded.
    pub cells: Vec<i32>,
    steps: Vec<i32>,
    /// A bit for each column that was mispredicted the last time that any was.
    missed: u64,
    /// A bit for each of the latest ticks on which any was.
    history: u8,
    /// Predicted not to change.
    still: bool,
}

/// What has been learnt about a column, for rows that are new or for those that are not.
#[derive(Clone, Default)]
struct Column {
    missed: [Odds; 4],
    misses: Numbers,
}

/// The first column is a row's kind. A new row is predicted to be like the last one of its kind.
#[derive(Default)]
pub struct CodedTable {
    pub rows: Vec<Row>,
    rules: Vec<Rule>,
    columns: [Vec<Column>; 2],
    templates: HashMap<i32, Vec<i32>>,
    last_key: u32,
    same_keys: [Odds; 2],
    gone: [Odds; 32],
    any_missed: [Odds; 32],
    births: Numbers,
    keys: Numbers,
    kinds: Numbers,
}

impl CodedTable {
    pub fn new(rules: Vec<Rule>) -> Self {
        let columns = [(); 2].map(|()| vec![Column::default(); rules.len()]);
        Self {
            rules,
            columns,
            ..Self::default()
        }
    }

    /// Steps to the next tick, which is `goal` when writing.
    pub fn code<C: Coder>(&mut self, coder: &mut C, goal: &Rows) -> Result<(), CodecError> {
        self.code_keys(coder, &goal.keys)?;
        let mut rows = std::mem::take(&mut self.rows);
        let mut goals = goal.cells.chunks(self.rules.len());
        for row in &mut rows {
            let goal = goals.next().unwrap_or(&[0; MAX_COLUMNS]);
            if row.cells.is_empty() {
                self.code_new(coder, row, goal)?;
            } else {
                self.code_cells(coder, row, goal, false);
            }
        }
        self.rows = rows;
        Ok(())
    }

    fn code_keys<C: Coder>(&mut self, coder: &mut C, goal: &[u32]) -> Result<(), CodecError> {
        let same = C::WRITES && self.rows.iter().map(|row| &row.key).eq(goal);
        if coder.bit(&mut self.same_keys[usize::from(self.rows.is_empty())], same) {
            return Ok(());
        }
        self.rows.retain(|row| {
            let gone = goal.binary_search(&row.key).is_err();
            !coder.bit(&mut self.gone[row.cells[0] as usize % 32], gone)
        });
        let is_new = |key: &&u32| self.rows.binary_search_by_key(*key, |row| row.key).is_err();
        let born: Vec<u32> = goal.iter().filter(is_new).copied().collect();
        let births = self.births.code(coder, born.len() as i32) as u32 as usize;
        if births > MAX_ROWS - self.rows.len() {
            return Err(CodecError::TooMany("things"));
        }
        for index in 0..births {
            let gap = born
                .get(index)
                .map_or(0, |key| key.wrapping_sub(self.last_key));
            let key = self
                .last_key
                .wrapping_add_signed(self.keys.code(coder, gap as i32));
            let steps = vec![0; self.rules.len()];
            self.rows.push(Row {
                key,
                cells: Vec::new(),
                steps,
                missed: 0,
                history: 0,
                still: false,
            });
            self.last_key = key;
        }
        self.rows.sort_by_key(|row| row.key);
        let distinct = self.rows.is_sorted_by(|a, b| a.key < b.key);
        distinct.then_some(()).ok_or(CodecError::Nonsense)
    }

    fn code_new(
        &mut self,
        coder: &mut impl Coder,
        row: &mut Row,
        goal: &[i32],
    ) -> Result<(), CodecError> {
        let kind = self.kinds.code(coder, goal[0]);
        row.cells = self
            .templates
            .remove(&kind)
            .unwrap_or_else(|| vec![0; self.rules.len()]);
        row.cells[0] = kind;
        self.code_cells(coder, row, goal, true);
        row.steps.fill(0);
        (row.missed, row.history) = (0, 0);
        self.templates.insert(kind, row.cells.clone());
        (self.templates.len() <= MAX_KINDS)
            .then_some(())
            .ok_or(CodecError::TooMany("kinds"))
    }

    fn code_cells<C: Coder>(&mut self, coder: &mut C, row: &mut Row, goal: &[i32], new: bool) {
        let predict = |row: &Row, index: usize, before: i32| match self.rules[index] {
            Rule::Trend => row.cells[index].wrapping_add(row.steps[index]),
            Rule::Follows if !new => row.cells[index].wrapping_add(before),
            _ => row.cells[index],
        };
        let is_miss =
            |index: usize| predict(row, index, goal[index.saturating_sub(1)]) != goal[index];
        let any_missed = C::WRITES && (0..self.rules.len()).any(is_miss);
        let past = (row.history & 7) | u8::from(row.missed != 0) << 3 | u8::from(row.still) << 4;
        let any_missed = new || coder.bit(&mut self.any_missed[usize::from(past)], any_missed);
        row.history = row.history << 1 | u8::from(any_missed);
        if row.still && !any_missed {
            return;
        }

        let (mut before, mut missed_before, mut missed, mut still) = (0, false, 0, !any_missed);
        for (index, column) in self.columns[usize::from(new)].iter_mut().enumerate() {
            let mut value = predict(row, index, before);
            let context = 2 * (row.missed >> index & 1) as usize + usize::from(missed_before);
            let miss = any_missed && coder.bit(&mut column.missed[context], value != goal[index]);
            if miss {
                value = match self.rules[index] {
                    Rule::Noise => coder.raw(8, goal[index] as u32) as i32,
                    Rule::Word => column.misses.code(coder, goal[index]),
                    _ => value
                        .wrapping_add(column.misses.code(coder, goal[index].wrapping_sub(value))),
                };
            }
            row.steps[index] = value.wrapping_sub(std::mem::replace(&mut row.cells[index], value));
            still &= row.steps[index] == 0;
            missed |= u64::from(miss) << index;
            (before, missed_before) = (value, miss);
        }
        row.still = still;
        if any_missed {
            row.missed = missed;
        }
    }
}

//! Pairs the entities of the world with the rows of a saved column.
//!
//! Saving appends in query order, and loading walks the same query beside the column. Most entities
//! have not moved since, so most lookups are one comparison, and only the rest search.

pub(crate) struct RowMatcher<I> {
    expected: usize,
    matched: Vec<bool>,
    /// Rows in the order of their ids, sorted at the first surprise.
    sorted: Vec<(I, usize)>,
}

impl<I: Copy + Ord> RowMatcher<I> {
    pub fn new() -> Self {
        Self {
            expected: 0,
            matched: Vec::new(),
            sorted: Vec::new(),
        }
    }

    pub fn begin(&mut self, ids: &[I]) {
        self.expected = 0;
        self.sorted.clear();
        self.matched.clear();
        self.matched.resize(ids.len(), false);
    }

    #[inline]
    pub fn row_of(&mut self, id: I, ids: &[I]) -> Option<usize> {
        let row = if ids.get(self.expected) == Some(&id) {
            self.expected
        } else {
            self.search(id, ids)?
        };
        self.matched[row] = true;
        self.expected = row + 1;
        Some(row)
    }

    pub fn unmatched(&self) -> impl Iterator<Item = usize> {
        self.matched
            .iter()
            .enumerate()
            .filter(|(_, matched)| !**matched)
            .map(|(row, _)| row)
    }

    /// The rare case, kept out of the loop that calls `row_of`.
    #[inline(never)]
    fn search(&mut self, id: I, ids: &[I]) -> Option<usize> {
        if self.sorted.is_empty() {
            self.sorted.extend(ids.iter().copied().zip(0..));
            self.sorted.sort_by_key(|(id, _)| *id);
        }
        self.sorted
            .binary_search_by_key(&id, |(id, _)| *id)
            .ok()
            .map(|index| self.sorted[index].1)
    }
}

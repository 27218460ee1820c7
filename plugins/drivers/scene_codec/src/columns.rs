//! Lets a type name its columns once, for listing, writing and reading alike.

use ochre_core::V2;

use crate::{
    table::Rule,
    values::{Number, Word},
};

/// One row of a table.
pub trait TableRow: Default {
    const TABLE: &'static str;

    /// Shows every column, always in the same order. The first should be the row's kind.
    fn columns(&mut self, to: &mut impl ColumnVisitor);
}

/// Looks at each column of a row, and may set it.
pub trait ColumnVisitor: Sized {
    fn number(&mut self, name: &'static str, rule: Rule, value: &mut impl Number);

    fn word(&mut self, name: &'static str, value: &mut impl Word);

    #[inline]
    fn level(&mut self, name: &'static str, value: &mut impl Number) {
        self.number(name, Rule::Level, value);
    }

    #[inline]
    fn trend(&mut self, name: &'static str, value: &mut impl Number) {
        self.number(name, Rule::Trend, value);
    }

    #[inline]
    fn point(&mut self, [x, y]: [&'static str; 2], value: &mut V2) {
        self.level(x, &mut value.x);
        self.level(y, &mut value.y);
    }

    /// A column that says whether `value` is there, and then its own columns, or those of `blank`.
    fn optional<T>(
        &mut self,
        name: &'static str,
        value: &mut Option<T>,
        blank: T,
        columns: impl FnOnce(&mut Self, &mut T),
    ) {
        let mut present = value.is_some();
        let mut inner = value.take().unwrap_or(blank);
        self.level(name, &mut present);
        columns(self, &mut inner);
        *value = present.then_some(inner);
    }
}

struct List(Vec<(String, Rule)>);

impl ColumnVisitor for List {
    fn number(&mut self, name: &'static str, rule: Rule, _: &mut impl Number) {
        self.0.push((name.into(), rule));
    }

    fn word(&mut self, name: &'static str, _: &mut impl Word) {
        self.0.push((name.into(), Rule::Word));
    }
}

pub fn list<R: TableRow>() -> Vec<(String, Rule)> {
    let mut list = List(Vec::new());
    R::default().columns(&mut list);
    list.0
}

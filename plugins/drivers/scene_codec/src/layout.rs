//! The names of a stream's tables and columns, which are stored beside it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    columns::{TableRow, list},
    schema::{CueRow, HashByte, LabelRow, Moment, NewsRow},
    table::{MAX_COLUMNS, Rule},
};

const MAX_TABLES: usize = 16;
/// Over all tables. With the limit on rows, it bounds a reader's memory.
const MAX_ALL_COLUMNS: usize = 256;

type Tables = BTreeMap<String, Vec<(String, Rule)>>;

/// Tables are coded in the order of their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Tables")]
pub struct Layout(pub(crate) Tables);

impl Layout {
    /// The one that this game writes.
    pub fn current() -> Self {
        fn table<R: TableRow>() -> (String, Vec<(String, Rule)>) {
            (R::TABLE.into(), list::<R>())
        }
        Self(Tables::from([
            table::<Moment>(),
            table::<ochre_scene::Thing>(),
            table::<ochre_scene::PlayerView>(),
            table::<LabelRow>(),
            table::<CueRow>(),
            table::<NewsRow>(),
            table::<HashByte>(),
        ]))
    }

    pub(crate) fn position(&self, table: &str) -> Option<usize> {
        self.0.keys().position(|name| name == table)
    }
}

impl TryFrom<Tables> for Layout {
    type Error = &'static str;

    fn try_from(tables: Tables) -> Result<Self, Self::Error> {
        // A row's first column has none before it to follow.
        let usable = |columns: &Vec<(String, Rule)>| {
            columns.len() <= MAX_COLUMNS
                && columns
                    .first()
                    .is_some_and(|(_, rule)| *rule != Rule::Follows)
        };
        let small =
            tables.len() <= MAX_TABLES && tables.values().flatten().count() <= MAX_ALL_COLUMNS;
        if small && tables.values().all(usable) {
            Ok(Self(tables))
        } else {
            Err("its tables are too large or empty")
        }
    }
}

//! The named entries of a tuning file, which state refers to by a byte.

use std::{collections::BTreeSet, marker::PhantomData, ops::Index};

use ochre_core::Name;
use ochre_files::suggestion;

/// Named entries in the order written, so that adding one moves no other. There is at least one.
#[derive(Debug, Hash)]
pub struct Table<K, V>(Vec<(Name, V)>, PhantomData<K>);

impl<K: From<u8> + Into<u8>, V> Table<K, V> {
    pub(crate) fn new(entries: impl IntoIterator<Item = (String, V)>) -> Result<Self, String> {
        let (mut named, mut names) = (Vec::new(), BTreeSet::new());
        for (text, entry) in entries {
            let name: Name = text.parse().map_err(|cause| format!("`{text}`: {cause}"))?;
            named.push((name, entry));
            if !names.insert(name) {
                return Err(format!(
                    "two entries are called `{name}`, since names ignore letter case"
                ));
            }
        }
        match named.len() {
            1..=256 => Ok(Self(named, PhantomData)),
            _ => Err("it must have 1 to 256 entries".into()),
        }
    }

    /// The entry of that name, which must be in lower case.
    pub fn get(&self, name: &str) -> Option<K> {
        self.names()
            .position(|known| known == name)
            .map(|index| K::from(index as u8))
    }

    /// Like [`get`](Self::get), with a message for a name that is unknown.
    pub fn find(&self, name: &str) -> Result<K, String> {
        self.get(name)
            .ok_or_else(|| format!("`{name}` is unknown{}", suggestion(name, self.names())))
    }

    /// In the order of their kinds.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    /// What an entry is called in its file, in lower case.
    pub fn name(&self, kind: K) -> Name {
        self.entry(kind).0
    }

    /// A kind in a peer's snapshot may be out of range. It then means the last entry, everywhere.
    #[inline]
    fn entry(&self, kind: K) -> &(Name, V) {
        &self.0[usize::from(kind.into()).min(self.0.len() - 1)]
    }
}

impl<K: From<u8> + Into<u8>, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, kind: K) -> &V {
        &self.entry(kind).1
    }
}

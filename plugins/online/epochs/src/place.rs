//! Short names for the members of an epoch.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// The most members of an epoch.
pub const MAX_MEMBERS: usize = 32;

/// A member's number, which it keeps for as long as it stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Place(u8);

impl Place {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..MAX_MEMBERS as u8).map(Self)
    }
}

impl TryFrom<u8> for Place {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let exists = usize::from(number) < MAX_MEMBERS;
        exists.then_some(Self(number)).ok_or("no such place")
    }
}

impl<T> Index<Place> for [T; MAX_MEMBERS] {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self[usize::from(place.0)]
    }
}

impl<T> IndexMut<Place> for [T; MAX_MEMBERS] {
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self[usize::from(place.0)]
    }
}

/// A set of members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Places(u32);

impl Places {
    /// Whether `place` is in the set.
    pub fn contains(self, place: Place) -> bool {
        self.0 >> place.0 & 1 == 1
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Place> + Clone {
        std::iter::from_fn(move || {
            let lowest = Place::try_from(self.0.trailing_zeros() as u8).ok()?;
            self = self - lowest;
            Some(lowest)
        })
    }
}

impl From<Place> for Places {
    fn from(place: Place) -> Self {
        Self(1 << place.0)
    }
}

impl<P: Into<Places>> FromIterator<P> for Places {
    fn from_iter<I: IntoIterator<Item = P>>(places: I) -> Self {
        places.into_iter().fold(Self(0), BitOr::bitor)
    }
}

impl<P: Into<Places>> BitOr<P> for Places {
    type Output = Self;

    fn bitor(self, other: P) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<P: Into<Places>> BitOrAssign<P> for Places {
    fn bitor_assign(&mut self, other: P) {
        *self = *self | other;
    }
}

impl BitAnd for Places {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<P: Into<Places>> Sub<P> for Places {
    type Output = Self;

    fn sub(self, other: P) -> Self {
        Self(self.0 & !other.into().0)
    }
}

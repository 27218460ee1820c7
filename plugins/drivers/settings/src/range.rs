//! A whole number that cannot leave its range.

use serde::{Deserialize, Serialize};

/// A number from `MIN` to `MAX`, which menus change by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Ranged<const MIN: u8, const MAX: u8, const STEP: u8>(u8);

/// From 0 to 100, in steps of 5.
pub type Percent = Ranged<0, 100, 5>;

impl<const MIN: u8, const MAX: u8, const STEP: u8> Ranged<MIN, MAX, STEP> {
    /// The nearest number in range.
    pub fn new(value: i32) -> Self {
        Self(value.clamp(MIN.into(), MAX.into()) as u8)
    }

    /// The number itself.
    pub fn get(self) -> u8 {
        self.0
    }

    /// The number taken as a percentage.
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// How far along its range it is, from 0 to 1.
    pub fn share(self) -> f32 {
        f32::from(self.0 - MIN) / f32::from(MAX - MIN)
    }

    /// The step nearest to that [`share`](Self::share) of the range.
    pub fn at_share(share: f32) -> Self {
        Self(MIN).stepped((share * f32::from((MAX - MIN) / STEP)).round() as i32)
    }

    /// So many steps higher, or lower if negative. It stops at the ends of the range.
    pub fn stepped(self, steps: i32) -> Self {
        Self::new(i32::from(self.0) + steps * i32::from(STEP))
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> TryFrom<i64> for Ranged<MIN, MAX, STEP> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let value = u8::try_from(value)
            .ok()
            .filter(|value| (MIN..=MAX).contains(value));
        value
            .map(Self)
            .ok_or_else(|| format!("it must be from {MIN} to {MAX}"))
    }
}

impl<const MIN: u8, const MAX: u8, const STEP: u8> From<Ranged<MIN, MAX, STEP>> for i64 {
    fn from(value: Ranged<MIN, MAX, STEP>) -> Self {
        value.0.into()
    }
}

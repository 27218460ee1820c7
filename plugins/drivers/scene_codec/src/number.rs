//! Codes whole numbers, learning which ones a column tends to hold.

use crate::coder::{Coder, Odds};

/// The bits of a position that are less than a pixel.
const FRACTION: u32 = 12;
const RECENT: usize = 8;

#[derive(Clone, Default)]
pub struct Numbers {
    /// The latest first. Gravity, top speeds and damage come back again and again.
    recent: [i32; RECENT],
    known: Odds,
    rank: [Odds; RECENT],
    whole: Odds,
    negative: Odds,
    length: [[Odds; 32]; 2],
}

impl Numbers {
    pub fn code(&mut self, coder: &mut impl Coder, value: i32) -> i32 {
        let rank = self.recent.iter().position(|recent| *recent == value);
        let (rank, value) = if coder.bit(&mut self.known, rank.is_some()) {
            let rank = tree(coder, &mut self.rank, rank.unwrap_or(0) as u32) as usize;
            (rank, self.recent[rank])
        } else {
            (RECENT - 1, self.spell(coder, value))
        };
        self.recent.copy_within(..rank, 1);
        self.recent[0] = value;
        value
    }

    fn spell(&mut self, coder: &mut impl Coder, value: i32) -> i32 {
        let whole = coder.bit(&mut self.whole, value.trailing_zeros() >= FRACTION);
        let shift = if whole { FRACTION } else { 0 };
        let negative = coder.bit(&mut self.negative, value < 0);
        let flip = -i32::from(negative);
        // From 1 up, so that it always has a top bit, which need not be stored.
        let size = (((value >> shift) ^ flip) & i32::MAX) as u32 + 1;
        let length = tree(coder, &mut self.length[usize::from(whole)], size.ilog2());
        let size = 1 << length | coder.raw(length, size);
        ((size - 1) as i32 ^ flip) << shift
    }
}

/// Codes a value below `N`, a power of two, learning how often each comes.
fn tree<const N: usize>(coder: &mut impl Coder, odds: &mut [Odds; N], value: u32) -> u32 {
    let descend = |node: usize, bit| {
        node << 1 | usize::from(coder.bit(&mut odds[node], value >> bit & 1 == 1))
    };
    ((0..N.ilog2()).rev().fold(1, descend) - N) as u32
}

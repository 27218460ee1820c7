//! A hash that is the same on every machine, and fast on small structs.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

use std::hash::{Hash, Hasher};

/// Packs fields into 128 bits before each multiplication. For a derived `Hash` the packing is
/// worked out at compile time, so a typical component costs one or two multiplications.
///
/// It finds accidents; it does not resist an attacker. Saved files hold its values, so they must
/// never change:
///
/// ```
/// use std::hash::Hasher;
///
/// let mut hasher = stable_hasher::StableHasher::default();
/// hasher.write_u64(1);
/// hasher.write_u32(2);
/// hasher.write(b"saved file");
/// hasher.write_u16(3);
/// assert_eq!(hasher.finish(), 0x5058_de68_e22b_6df9);
/// ```
#[derive(Clone, Copy, Default)]
pub struct StableHasher {
    state: u64,
    pending: u128,
    pending_bits: u32,
}

/// The hash of `value`, for comparing between programs that one compiler built.
///
/// `std::hash::Hash` does not promise the same bytes from another compiler. For anything that is
/// stored, or that decides play, call the `write_` methods of a [`StableHasher`] instead.
pub fn stable_hash(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

impl StableHasher {
    #[inline(always)]
    fn push(&mut self, value: u64, bits: u32) {
        if self.pending_bits.wrapping_add(bits) > 128 {
            *self = Self {
                state: self.finish(),
                ..Self::default()
            };
        }
        self.pending |= u128::from(value).wrapping_shl(self.pending_bits);
        self.pending_bits = self.pending_bits.wrapping_add(bits);
    }
}

impl Hasher for StableHasher {
    #[inline(always)]
    fn finish(&self) -> u64 {
        let low = self.pending as u64 ^ self.state ^ 0x243f_6a88_85a3_08d3;
        let high = (self.pending >> 64) as u64 ^ 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(low).wrapping_mul(high.into());
        product as u64 ^ (product >> 64) as u64
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words
            .iter()
            .for_each(|word| self.push(u64::from_le_bytes(*word), 64));
        rest.iter().for_each(|byte| self.write_u8(*byte));
    }

    #[inline(always)]
    fn write_u8(&mut self, value: u8) {
        self.push(value.into(), 8);
    }

    #[inline(always)]
    fn write_u16(&mut self, value: u16) {
        self.push(value.into(), 16);
    }

    #[inline(always)]
    fn write_u32(&mut self, value: u32) {
        self.push(value.into(), 32);
    }

    #[inline(always)]
    fn write_u64(&mut self, value: u64) {
        self.push(value, 64);
    }

    /// Lengths, whose width would otherwise depend on the machine.
    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.write_u32(value as u32);
    }

    /// Enum discriminants, all of which are small.
    #[inline(always)]
    fn write_isize(&mut self, value: isize) {
        self.write_u8(value as u8);
    }
}

//! A binary arithmetic coder. A bit that was expected costs next to nothing.
//!
//! A general compressor does badly here: a replay is flushed every second, and a second holds only
//! a few thousand small, unrepeated numbers.

/// Writes or reads. Every model is one function that serves both, so the two cannot disagree.
pub trait Coder {
    const WRITES: bool;

    /// Writes `bit`, or ignores it and reads one. `chance` is that of a one, in 65,536ths.
    fn code(&mut self, chance: u16, bit: bool) -> bool;

    #[inline]
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let bit = self.code(odds.chance, bit);
        odds.learn(bit);
        bit
    }

    /// The low `count` bits of a value that cannot be guessed.
    #[inline]
    fn raw(&mut self, count: u32, value: u32) -> u32 {
        let bits = (0..count).rev();
        bits.fold(0, |read, bit| {
            read << 1 | u32::from(self.code(1 << 15, value >> bit & 1 == 1))
        })
    }
}

/// What has been learnt about one kind of bit.
#[derive(Clone, Copy)]
pub struct Odds {
    chance: u16,
    seen: u8,
}

impl Default for Odds {
    fn default() -> Self {
        Self {
            chance: 1 << 15,
            seen: 0,
        }
    }
}

impl Odds {
    /// Quickly at first, and then ever more steadily.
    #[inline]
    fn learn(&mut self, bit: bool) {
        let patience = (self.seen + 2).ilog2();
        self.seen = (self.seen + 1).min(62);
        if bit {
            self.chance += (u16::MAX - self.chance) >> patience;
        } else {
            self.chance -= self.chance >> patience;
        }
    }
}

/// The numbers that the bytes to come may still spell.
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const FULL: Range = Range {
        low: 0,
        high: u32::MAX,
    };

    #[inline]
    fn narrow(&mut self, chance: u16, choose: impl FnOnce(u32) -> bool) -> bool {
        let split = self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32;
        let bit = choose(split);
        if bit {
            self.high = split
        } else {
            self.low = split + 1
        }
        bit
    }

    /// Takes the top byte, once both ends agree on it.
    #[inline]
    fn settled(&mut self) -> Option<u8> {
        let byte = self.low >> 24;
        (byte == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            byte as u8
        })
    }
}

pub struct RangeEncoder {
    range: Range,
    bytes: Vec<u8>,
}

impl Default for RangeEncoder {
    fn default() -> Self {
        Self {
            range: Range::FULL,
            bytes: Vec::new(),
        }
    }
}

impl RangeEncoder {
    pub fn finish(mut self) -> Vec<u8> {
        // The decoder goes on with zeros, which leaves this number inside the range.
        self.bytes.push((self.range.high >> 24) as u8);
        self.bytes
    }
}

impl Coder for RangeEncoder {
    const WRITES: bool = true;

    #[inline]
    fn code(&mut self, chance: u16, bit: bool) -> bool {
        self.range.narrow(chance, |_| bit);
        while let Some(byte) = self.range.settled() {
            self.bytes.push(byte);
        }
        bit
    }
}

pub struct RangeDecoder {
    range: Range,
    value: u32,
    bytes: std::vec::IntoIter<u8>,
}

impl RangeDecoder {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut decoder = Self {
            range: Range::FULL,
            value: 0,
            bytes: bytes.into_iter(),
        };
        (0..4).for_each(|_| decoder.shift());
        decoder
    }

    #[inline]
    fn shift(&mut self) {
        self.value = self.value << 8 | u32::from(self.bytes.next().unwrap_or(0));
    }
}

impl Coder for RangeDecoder {
    const WRITES: bool = false;

    #[inline]
    fn code(&mut self, chance: u16, _: bool) -> bool {
        let bit = self.range.narrow(chance, |split| self.value <= split);
        while self.range.settled().is_some() {
            self.shift();
        }
        bit
    }
}

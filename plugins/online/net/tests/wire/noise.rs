//! Bytes for decoders to choke on.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Mostly small bytes, which are valid tags and lengths, so that decoders get far into them.
pub fn noise(rng: &mut ChaCha8Rng) -> Vec<u8> {
    let byte = |rng: &mut ChaCha8Rng| match rng.random_range(0..10) {
        0 => rng.random(),
        1 => 0xff,
        2 | 3 => rng.random_range(0..8),
        _ => rng.random_range(0..2),
    };
    (0..rng.random_range(0..120)).map(|_| byte(rng)).collect()
}

/// Compressed as a message is.
pub fn packed(plain: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(plain, 1).unwrap()
}

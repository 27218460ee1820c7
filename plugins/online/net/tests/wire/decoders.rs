//! The decoders take bytes from anyone.

use ochre_mesh::Packet;
use ochre_net::{
    Invite,
    wire::{Datagram, NetMessage},
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::noise::{noise, packed};

#[test]
fn decoders_survive_noise_and_write_back_what_they_read() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut read = [0; 3];
    for _ in 0..20_000 {
        let bytes = noise(&mut rng);
        let codecs: [fn(&[u8]) -> Option<Vec<u8>>; 3] = [
            |it| Some(Packet::decode(it)?.encode()),
            |it| Some(Datagram::decode(it)?.encode()),
            |it| {
                Some(
                    zstd::decode_all(&NetMessage::decode(&packed(it), false)?.encode()[..])
                        .unwrap(),
                )
            },
        ];
        for (codec, read) in codecs.iter().zip(&mut read) {
            if let Some(written) = codec(&bytes) {
                assert_eq!(codec(&written), Some(written));
                *read += 1;
            }
        }
        assert!(NetMessage::decode(&bytes, false).is_none());
        let _ = String::from_utf8_lossy(&bytes).parse::<Invite>();
    }
    assert!(read.iter().all(|&count| count > 1000), "{read:?}");
}

#[test]
fn a_message_that_unpacks_to_too_much_is_refused_unless_it_was_asked_for() {
    // The tags of a line of chat, and a length of 2^20.
    let bomb = packed(&[&[2, 0, 0x80, 0x80, 0x40][..], &[b'a'; 1 << 20]].concat());
    assert!(NetMessage::decode(&bomb, true).is_some());
    assert!(NetMessage::decode(&bomb, false).is_none());
}

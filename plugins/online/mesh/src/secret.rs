//! What an invite's code unlocks. The code itself is never sent.
//!
//! ```text
//! code ──PBKDF2──► secret ─┬─► ticket ──SHA-256──► room    the ticket opens the relay
//!                          └─► key                         the key seals the signals
//! ```

use std::num::NonZeroU32;

use data_encoding::{BASE64, HEXLOWER};
use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey},
    digest::{SHA256, digest},
    hmac, pbkdf2,
};

/// A few milliseconds, for each guess at a code that someone chose.
const ROUNDS: NonZeroU32 = NonZeroU32::new(20_000).unwrap();

/// The names and keys of one match.
#[derive(Clone)]
pub struct RoomKey {
    ticket: String,
    key: LessSafeKey,
}

impl RoomKey {
    /// Those of an invite's `code`.
    pub fn new(code: &str) -> Self {
        let (mut secret, code) = ([0; 32], code.to_ascii_lowercase());
        pbkdf2::derive(
            pbkdf2::PBKDF2_HMAC_SHA256,
            ROUNDS,
            b"ochre invite 1",
            code.as_bytes(),
            &mut secret,
        );
        let derive = |purpose| hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &secret), purpose);
        let key = UnboundKey::new(&CHACHA20_POLY1305, derive(b"key").as_ref());
        Self {
            ticket: HEXLOWER.encode(&derive(b"ticket").as_ref()[..16]),
            key: LessSafeKey::new(key.expect("SHA-256 gives 32 bytes")),
        }
    }

    /// The room on the signalling server.
    pub fn room(&self) -> String {
        room_of(&self.ticket)
    }

    /// The user name and the password at the relay.
    pub fn ticket(&self) -> &str {
        &self.ticket
    }

    /// Makes `plain` unreadable without the code, and of no use in another `context`.
    pub(crate) fn seal(&self, context: &str, mut plain: Vec<u8>) -> String {
        let nonce = crate::random();
        let sealed = self.key.seal_in_place_append_tag(
            Nonce::assume_unique_for_key(nonce),
            Aad::from(context),
            &mut plain,
        );
        sealed.expect("a signal is short");
        BASE64.encode(&[&nonce[..], &plain].concat())
    }

    pub(crate) fn open(&self, context: &str, sealed: &str) -> Option<Vec<u8>> {
        let mut bytes = BASE64.decode(sealed.as_bytes()).ok()?;
        let (nonce, rest) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
        let plain = self.key.open_in_place(
            Nonce::assume_unique_for_key(*nonce),
            Aad::from(context),
            rest,
        );
        Some(plain.ok()?.to_vec())
    }
}

/// The room that a ticket is for. A server can so check a ticket without knowing the code.
pub(crate) fn room_of(ticket: &str) -> String {
    HEXLOWER.encode(&digest(&SHA256, ticket.as_bytes()).as_ref()[..16])
}

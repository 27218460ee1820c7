//! The key that proves who a machine is. It never leaves the machine, so nobody else can rejoin
//! in its name.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::Path,
};

use ochre_epochs::MachineId;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};

/// Begins a key file, and gives its format's version.
const HEADER: &[u8] = b"ochre key 1\n";
/// How many copies of the game can share a folder, each with a key of its own.
const MAX_COPIES: usize = 64;

/// An Ed25519 key.
pub struct Identity {
    keys: Ed25519KeyPair,
    /// Locked, so that another running copy of the game takes another file.
    _file: Option<File>,
}

/// A WebRTC offer or answer with its author's signature. It holds the fingerprint of the link's
/// DTLS certificate, so signing it vouches for all that comes over the link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signed {
    sdp: String,
    key: Vec<u8>,
    signature: Vec<u8>,
}

impl Identity {
    /// A key that lasts until the game ends.
    pub fn temporary() -> Self {
        Self::from_seed(&crate::random(), None)
    }

    /// The first key in `folder` that no running game holds, made if need be. A game restarted
    /// after a crash therefore gets its old one. The first `passed_over` of those are not taken.
    pub fn load(folder: &Path, mut passed_over: usize) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for copy in 0..MAX_COPIES {
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.open(folder.join(format!("{copy}.key")))?;
            if file.try_lock().is_err() {
                continue;
            }
            if file.metadata()?.len() == 0 {
                file.write_all(&[HEADER, &crate::random::<32>()].concat())?;
                file.rewind()?;
            }
            let mut bytes = Vec::new();
            (&file).take(256).read_to_end(&mut bytes)?;
            // A damaged or newer file is left as it is.
            if let Some(Ok(seed)) = bytes.strip_prefix(HEADER).map(<&[u8; 32]>::try_from) {
                match passed_over.checked_sub(1) {
                    Some(fewer) => passed_over = fewer,
                    None => return Ok(Self::from_seed(seed, Some(file))),
                }
            }
        }
        Err(io::Error::other("every key is in use"))
    }

    /// The name that other machines know this key by.
    pub fn id(&self) -> MachineId {
        id_of(self.keys.public_key().as_ref()).expect("a public key has 32 bytes")
    }

    pub(crate) fn sign(&self, sdp: String) -> Signed {
        Signed {
            key: self.keys.public_key().as_ref().into(),
            signature: self.keys.sign(sdp.as_bytes()).as_ref().into(),
            sdp,
        }
    }

    fn from_seed(seed: &[u8; 32], file: Option<File>) -> Self {
        Self {
            keys: Ed25519KeyPair::from_seed_unchecked(seed).expect("any 32 bytes are a seed"),
            _file: file,
        }
    }
}

impl Signed {
    /// The author and the text, if the signature holds.
    pub(crate) fn verify(self) -> Option<(MachineId, String)> {
        let key = UnparsedPublicKey::new(&ED25519, &self.key);
        key.verify(self.sdp.as_bytes(), &self.signature).ok()?;
        Some((id_of(&self.key)?, self.sdp))
    }
}

fn id_of(key: &[u8]) -> Option<MachineId> {
    key.first_chunk().copied().map(MachineId)
}

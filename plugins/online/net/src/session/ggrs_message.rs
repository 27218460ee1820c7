//! GGRS's messages, which are opaque, read and written through a type with the same serde form.
//! That is why the `ggrs` version is pinned exactly.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Serialize, Deserialize)]
struct GgrsMessage {
    magic: u16,
    body: GgrsBody,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum GgrsBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each handle, whether it is disconnected and its last frame.
        statuses: Vec<(bool, i32)>,
        disconnect: bool,
        start: i32,
        ack: i32,
        /// Run-length coded: each input's length, and its bytes XOR those of the one before.
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport {
        advantage: i16,
        ping: u128,
    },
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

impl GgrsBody {
    pub fn of(message: &ggrs::Message) -> Self {
        convert::<GgrsMessage>(message).body
    }

    pub fn message(self) -> ggrs::Message {
        convert(&GgrsMessage {
            magic: 1,
            body: self,
        })
    }
}

fn convert<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let bytes = postcard::to_vec(value).expect("messages are plain data");
    postcard::from_bytes(&bytes).expect("this type matches this version of ggrs")
}

/// Writes a stream of inputs in GGRS's coding, where each depends on the one before.
#[derive(Default)]
pub(crate) struct InputCodec {
    previous: Vec<u8>,
}

impl InputCodec {
    /// Codes the next input.
    pub fn write(&mut self, input: &impl Serialize) -> Vec<u8> {
        let plain = bincode::serialize(input).expect("inputs are plain data");
        let mut coded = (plain.len() as u16).to_le_bytes().to_vec();
        coded.extend(self.mask(&plain));
        self.previous = plain;
        bitfield_rle::encode(coded)
    }

    fn mask(&self, bytes: &[u8]) -> Vec<u8> {
        let mask = self.previous.iter().chain(std::iter::repeat(&0));
        bytes.iter().zip(mask).map(|(a, b)| a ^ b).collect()
    }
}

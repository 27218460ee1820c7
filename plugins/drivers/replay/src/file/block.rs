//! A file is a signature, a version and then blocks, each of which is whole or known not to be.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use xxhash_rust::xxh3::xxh3_64;

use crate::ReplayError;

const SIGNATURE: &[u8; 12] = b"OchreReplay\n";
/// The version of the file format that this game writes, and the newest that it reads.
pub const FORMAT_VERSION: u16 = 1;
pub const MAX_FILE_BYTES: u64 = 1 << 30;
pub const MAX_BLOCK_BYTES: usize = 64 << 20;
const HEAD_BYTES: usize = 12;

/// All but the scenes apply to the tick that comes next. A reader skips kinds that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(u8);

impl Kind {
    pub const HEADER: Kind = Kind(b'H');
    /// The content, or what has changed in it.
    pub const FILES: Kind = Kind(b'F');
    /// A state that no earlier tick leads to.
    pub const ORIGIN: Kind = Kind(b'O');
    /// A state to resume from.
    pub const KEYFRAME: Kind = Kind(b'K');
    /// What entered the tick besides commands.
    pub const INPUT: Kind = Kind(b'I');
    pub const NOTE: Kind = Kind(b'N');
    /// Scenes that need no earlier ones.
    pub const SCENES: Kind = Kind(b'S');
    /// Scenes that go on from the last.
    pub const MORE_SCENES: Kind = Kind(b'M');
    pub const END: Kind = Kind(b'E');
}

pub fn preamble() -> Vec<u8> {
    [&SIGNATURE[..], &FORMAT_VERSION.to_le_bytes()].concat()
}

pub fn encode(Kind(kind): Kind, ticks: u8, body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    let head = [&[kind, ticks][..], &length, &checksum::<4>(body)].concat();
    [&head, &checksum::<2>(&head)[..], body].concat()
}

fn checksum<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let hash = xxh3_64(bytes).to_le_bytes();
    std::array::from_fn(|index| hash[index])
}

/// Where a block is, and what its head says.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub kind: Kind,
    pub ticks: u8,
    body: u32,
    pub length: u32,
    checksum: [u8; 4],
}

/// Why there is no next block.
pub enum Gap {
    Cut,
    Damaged { byte: u64 },
    Io(io::Error),
}

impl From<io::Error> for Gap {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Gap::Cut
        } else {
            Gap::Io(error)
        }
    }
}

pub struct Blocks {
    file: BufReader<File>,
    pub size: u64,
    next: u64,
    /// Where the file is, so that short steps stay within its buffer.
    cursor: u64,
}

pub fn is_replay(path: &Path) -> bool {
    !matches!(Blocks::open(path), Err(ReplayError::Foreign))
}

impl Blocks {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let metadata = path.metadata()?;
        // Opening a pipe would wait for ever.
        if !metadata.is_file() {
            return Err(ReplayError::Foreign);
        }
        let (mut file, mut start) = (BufReader::new(File::open(path)?), Vec::new());
        let next = preamble().len() as u64;
        file.by_ref().take(next).read_to_end(&mut start)?;
        let Some(&[low, high]) = start.strip_prefix(SIGNATURE) else {
            return Err(ReplayError::Foreign);
        };
        match u16::from_le_bytes([low, high]) {
            0 => Err(ReplayError::Foreign),
            version if version > FORMAT_VERSION => Err(ReplayError::Newer(version)),
            _ if metadata.len() > MAX_FILE_BYTES => Err(ReplayError::TooLarge),
            _ => Ok(Self {
                file,
                size: metadata.len(),
                next,
                cursor: next,
            }),
        }
    }

    /// Steps over the next block, checking only its head.
    pub fn next_block(&mut self) -> Result<Block, Gap> {
        let mut head = [0; HEAD_BYTES];
        self.read_at(self.next, &mut head)?;
        let [kind, ticks, a, b, c, d, sum @ .., e, f] = head;
        let (body, length) = (self.cursor, u32::from_le_bytes([a, b, c, d]));
        if checksum(&head[..HEAD_BYTES - 2]) != [e, f] || length as usize > MAX_BLOCK_BYTES {
            return Err(Gap::Damaged { byte: self.next });
        }
        self.next = body + u64::from(length);
        if self.next > self.size {
            return Err(Gap::Cut);
        }
        Ok(Block {
            kind: Kind(kind),
            ticks,
            body: body as u32,
            length,
            checksum: sum,
        })
    }

    pub fn body(&mut self, block: Block) -> Result<Vec<u8>, Gap> {
        let mut body = vec![0; block.length as usize];
        self.read_at(block.body.into(), &mut body)?;
        if checksum(&body) == block.checksum {
            Ok(body)
        } else {
            Err(Gap::Damaged {
                byte: block.body.into(),
            })
        }
    }

    fn read_at(&mut self, start: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.file.seek_relative(start as i64 - self.cursor as i64)?;
        self.cursor = start + bytes.len() as u64;
        self.file.read_exact(bytes).or_else(|error| {
            self.cursor = self.file.seek(SeekFrom::Start(0))?;
            Err(error)
        })
    }
}

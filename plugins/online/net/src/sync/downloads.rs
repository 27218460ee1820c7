//! Keeps the large files that hosts have sent, so that they need not be sent again.
//!
//! Each is named by its hash, so no name from a peer is ever opened on a disk.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use ochre_files::Bytes;
use xxhash_rust::xxh3::xxh3_64;

/// The most that is kept. The files that were used longest ago go first.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 1000;
/// A smaller file is not worth keeping.
pub(super) const MIN_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub(super) struct Downloads(PathBuf);

impl Downloads {
    pub fn in_folder(home: &Path) -> Self {
        Self(home.join("downloads/1"))
    }

    pub fn hashes(&self) -> impl Iterator<Item = u64> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries
            .filter_map(|it| u64::from_str_radix(it.file_name().to_str()?, 16).ok())
            .take(MAX_FILES)
    }

    /// The file of that hash. One that has been damaged is removed.
    pub fn read(&self, hash: u64) -> Option<Vec<u8>> {
        let path = self.path(hash);
        let bytes = fs::read(&path).ok().filter(|it| xxh3_64(it) == hash);
        let _ = match bytes {
            Some(_) => File::options()
                .append(true)
                .open(&path)
                .and_then(|it| it.set_modified(SystemTime::now())),
            None => fs::remove_file(&path),
        };
        bytes
    }

    pub fn keep(&self, files: &[Bytes]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        for bytes in files {
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(bytes)?;
            file.persist(self.path(xxh3_64(bytes)))?;
        }
        let entries = fs::read_dir(&self.0)?.flatten();
        let mut kept: Vec<_> = entries
            .filter_map(|it| Some((it.metadata().ok()?, it.path())))
            .collect();
        kept.sort_by_key(|(about, _)| Reverse(about.modified().ok()));
        let mut size = 0;
        for (index, (about, path)) in kept.iter().enumerate() {
            size += about.len();
            if size > MAX_BYTES || index >= MAX_FILES {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn path(&self, hash: u64) -> PathBuf {
        self.0.join(format!("{hash:016x}"))
    }
}

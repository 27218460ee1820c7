//! Writes a file beside the one that it is to replace, so that a failure loses nothing.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A new file that has yet to take the old one's place. Dropping it removes the new one.
#[derive(Debug)]
pub struct Replacement(Option<(TempPath, PathBuf)>);

impl Replacement {
    /// Opens the file that is to become `path`. A link is followed, and a device is written to.
    pub fn begin(path: &Path) -> io::Result<(File, Self)> {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Ok((File::create(path)?, Self(None)));
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut names = tempfile::Builder::new();
        // Unlike a temporary file's, its permissions are the usual ones.
        let draft = names
            .prefix(".ochre-")
            .make_in(path.with_file_name(""), |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        Ok((file, Self(Some((draft, path)))))
    }

    /// Gives the new file the old one's name, in one step. It may still be written to.
    pub fn commit(self) -> io::Result<()> {
        self.0
            .map_or(Ok(()), |(draft, path)| Ok(draft.persist(path)?))
    }
}

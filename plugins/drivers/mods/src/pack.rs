//! Writes a mod as one zip.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use ochre_files::{LoadError, MAX_MOD_BYTES, Mod, Replacement, text};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Writes the zip beside `to` and then renames it, so a failure leaves what was there. The same
/// files always give the same bytes. Returns how many files it holds.
pub fn pack(from: &Mod, to: &Path) -> Result<usize, LoadError> {
    let unwritten = |cause: &dyn std::error::Error| LoadError::new(to.display(), cause);
    let mut paths = from.files()?;
    // A session lists its author's folders, and a zip is most likely an earlier one of this mod.
    paths
        .retain(|path| !path.ends_with(".tiled-session") && !path.to_lowercase().ends_with(".zip"));
    let (file, draft) = Replacement::begin(to).map_err(|cause| unwritten(&cause))?;
    let (mut zip, mut size) = (ZipWriter::new(BufWriter::new(file)), 0);
    for path in &paths {
        let mut bytes = from.read(path).transpose()?.unwrap_or_default();
        if path.ends_with(".tiled-project") {
            bytes = without_commands(&bytes)
                .map_err(|cause| LoadError::new(from.label(path), cause))?
                .into();
        }
        size += bytes.len() as u64;
        if size > MAX_MOD_BYTES {
            return Err(LoadError::new(
                from.path().display(),
                format!("it holds more than {} MiB", MAX_MOD_BYTES >> 20),
            ));
        }
        zip.start_file(path, SimpleFileOptions::default())
            .map_err(|cause| unwritten(&cause))?;
        zip.write_all(&bytes).map_err(|cause| unwritten(&cause))?;
    }
    let mut file = zip.finish().map_err(|cause| unwritten(&cause))?;
    (file.flush().and_then(|()| draft.commit())).map_err(|cause| unwritten(&cause))?;
    Ok(paths.len())
}

/// A project's classes are part of the mod. Its commands name a program on its author's machine.
fn without_commands(project: &[u8]) -> Result<Vec<u8>, String> {
    let mut project: serde_json::Map<_, _> =
        serde_json::from_str(&text(project)?).map_err(|cause| cause.to_string())?;
    project.remove("commands");
    serde_json::to_vec_pretty(&project).map_err(|cause| cause.to_string())
}

//! Tells whether two builds can play together, and if not, how they differ.

use std::collections::BTreeSet;

use crate::{MeshError, printable};

/// How many of the lines that one side lacks are named.
const MAX_NAMED: usize = 4;
/// The most characters that are shown of a peer's version, or of one of its lines.
const MAX_SHOWN: usize = 64;

/// What a machine runs. Only machines that run the same are linked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildInfo {
    /// The release, and after a space whatever else tells builds apart: `0.1.0 (5f3a09c2)`.
    pub version: String,
    /// A short line for each thing that plugins added, the most telling first. Empty if unknown.
    pub manifest: Vec<String>,
}

impl BuildInfo {
    /// Whether this build can join `host`. The error is one short, printable line, whatever the
    /// host has sent.
    ///
    /// ```
    /// use ochre_mesh::BuildInfo;
    ///
    /// let build = |mode: &str| BuildInfo {
    ///     version: "0.1.0".into(),
    ///     manifest: vec![format!("mode {mode}")],
    /// };
    /// assert!(build("horde").check_host(&build("horde")).is_ok());
    /// assert_eq!(
    ///     build("horde").check_host(&build("hill")).unwrap_err().to_string(),
    ///     "the host's game has other plugins: this one lacks mode hill; the host lacks mode horde"
    /// );
    /// ```
    pub fn check_host(&self, host: &Self) -> Result<(), MeshError> {
        let (theirs, ours) = (printable(&host.version, MAX_SHOWN), self.version.clone());
        let mut differences = Vec::new();
        if !self.manifest.is_empty() && !host.manifest.is_empty() {
            differences.extend(self.lacks(host).map(|it| format!("this one lacks {it}")));
            differences.extend(host.lacks(self).map(|it| format!("the host lacks {it}")));
        }
        if !differences.is_empty() {
            // Releases differ in their own plugins, and then the cure is to update.
            if host.release() != self.release() {
                differences.push(format!("it runs {theirs}, and this is {ours}"));
            }
            Err(MeshError::OtherPlugins(differences.join("; ")))
        } else if host.version != self.version {
            Err(MeshError::OtherVersion { theirs, ours })
        } else {
            Ok(())
        }
    }

    fn release(&self) -> Option<&str> {
        self.version.split(' ').next()
    }

    /// Names the first few of the lines that only `other` has, and counts the rest.
    fn lacks(&self, other: &Self) -> Option<String> {
        let own: BTreeSet<_> = self.manifest.iter().collect();
        let mut lacking = other.manifest.iter().filter(|line| !own.contains(line));
        let named = lacking.by_ref().take(MAX_NAMED);
        let named: Vec<_> = named.map(|line| printable(line, MAX_SHOWN)).collect();
        match lacking.count() {
            _ if named.is_empty() => None,
            0 => Some(named.join(", ")),
            more => Some(format!("{} and {more} more", named.join(", "))),
        }
    }
}

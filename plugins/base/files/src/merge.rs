//! Lays one version of a file over another, for the files that add instead of replacing.
//!
//! The result is text again, so a guest or a replay gets one ordinary file.

use ron::value::RawValue;

use crate::{Entries, LoadError, ron_file::parse_text};

/// How the versions of a file are put together.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Merging {
    /// A new name is a new entry, and a known one changes only the fields that it gives.
    Entries,
    /// The file is one struct, and changes only the fields that it gives.
    Fields,
    /// Later lines follow earlier ones.
    Lines,
}

impl Merging {
    /// None if a mod's version replaces the file.
    pub fn of(path: &str) -> Option<Self> {
        match path {
            "tuning/movement.ron" | "tuning/world.ron" => Some(Self::Fields),
            "tuning/weapons.ron" | "tuning/enemies.ron" => Some(Self::Entries),
            "sprites/effects.ron" | "sounds/mix.ron" => Some(Self::Entries),
            _ => (path.starts_with("text/") && path.ends_with(".ftl")).then_some(Self::Lines),
        }
    }
}

/// One layer's version of a file.
pub(crate) struct Version {
    /// The file as its author knows it.
    pub file: String,
    pub text: String,
    pub is_mod: bool,
}

/// Where a value was written: which version, and how many bytes in.
type Origin = (usize, usize);

enum Node<'a> {
    Value(&'a str, Origin),
    Named(Vec<(String, Node<'a>)>, Origin),
}

/// The versions as one file.
#[derive(Default)]
pub(crate) struct Merged {
    pub text: String,
    lines: usize,
    /// For each piece of the text, the number of lines before it, and where it came from.
    pieces: Vec<(usize, Origin)>,
}

impl Merged {
    pub fn new(path: &str, merging: Merging, versions: &[Version]) -> Result<Self, LoadError> {
        let mut merged = Self::default();
        if merging == Merging::Lines {
            for (index, version) in versions.iter().enumerate() {
                merged.push(&version.text, (index, 0));
            }
            return Ok(merged);
        }
        let mut whole = Vec::new();
        for (index, version) in versions.iter().enumerate() {
            let entries = entries(&version.text, (index, &version.text), 0)
                .map_err(|cause| LoadError::new(&version.file, cause))?;
            if !version.is_mod {
                clear_copies(path, &entries, &mut whole);
            }
            overlay(&mut whole, entries);
        }
        let root = Node::Named(whole, (versions.len() - 1, 0));
        merged.write("", &root, merging == Merging::Entries);
        Ok(merged)
    }

    /// An error whose `cause` may give a line of the merged text, as an error in the version that
    /// the line came from.
    pub fn trace(&self, cause: &str, versions: &[Version]) -> Option<LoadError> {
        let (before, rest) = cause.split_once("line ")?;
        let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let line: usize = rest[..rest.len() - after.len()].parse().ok()?;
        let (lines_before, (index, offset)) =
            self.pieces.iter().rfind(|(before, _)| *before < line)?;
        let Version { file, text, .. } = &versions[*index];
        let line = text[..*offset].matches('\n').count() + line - lines_before;
        Some(LoadError::new(file, format!("{before}line {line}{after}")))
    }

    fn push(&mut self, piece: &str, origin: Origin) {
        self.pieces.push((self.lines, origin));
        self.lines += piece.matches('\n').count() + 1;
        self.text.extend([piece, "\n"]);
    }

    fn write(&mut self, prefix: &str, node: &Node, is_map: bool) {
        let (open, close) = if is_map { ("{", "}") } else { ("(", ")") };
        let end = if prefix.is_empty() { "" } else { "," };
        match node {
            Node::Value(value, origin) => self.push(&format!("{prefix}{value}{end}"), *origin),
            Node::Named(entries, origin) => {
                self.push(&format!("{prefix}{open}"), *origin);
                for (name, node) in entries {
                    let name = if is_map {
                        format!("{name:?}")
                    } else {
                        name.clone()
                    };
                    self.write(&format!("{name}: "), node, false);
                }
                self.push(&format!("{close}{end}"), *origin);
            }
        }
    }
}

/// `part` is a slice of `text`, which is that of the version with that index.
fn entries<'a>(
    part: &'a str,
    (index, text): (usize, &'a str),
    depth: u8,
) -> Result<Vec<(String, Node<'a>)>, String> {
    let node = |value: &'a RawValue| {
        let value = value.trim().get_ron();
        let origin = (index, value.as_ptr().addr() - text.as_ptr().addr());
        // No file has structs within structs deeper than this.
        let fields =
            (value.starts_with('(') && depth < 2).then(|| entries(value, (index, text), depth + 1));
        match fields {
            Some(Ok(fields)) => Node::Named(fields, origin),
            _ => Node::Value(value, origin),
        }
    };
    let Entries(entries) = parse_text(part)?;
    Ok(entries
        .into_iter()
        .map(|(name, value)| (name, node(value)))
        .collect())
}

fn position(entries: &[(String, Node)], name: &str) -> Option<usize> {
    (entries.iter()).position(|(known, _)| known.trim().eq_ignore_ascii_case(name.trim()))
}

fn overlay<'a>(whole: &mut Vec<(String, Node<'a>)>, patch: Vec<(String, Node<'a>)>) {
    let known = whole.len();
    for (name, node) in patch {
        match (
            position(&whole[..known], &name).map(|at| &mut whole[at].1),
            node,
        ) {
            (Some(Node::Named(fields, origin)), Node::Named(changes, changed_at)) => {
                *origin = changed_at;
                overlay(fields, changes);
            }
            (Some(old), node) => *old = node,
            (None, node) => whole.push((name, node)),
        }
    }
}

/// An assets folder often holds an edited copy of a whole file or entry. What has been deleted from
/// that, such as a weapon's `splash`, must not come back from underneath.
fn clear_copies(path: &str, patch: &[(String, Node)], whole: &mut [(String, Node)]) {
    let has = |entries, names: &str| {
        names
            .split(' ')
            .all(|name| position(entries, name).is_some())
    };
    for (name, node) in patch {
        let is_copy = match (path, node) {
            ("tuning/weapons.ron", _) => has(patch, "rifle lander_gun"),
            ("tuning/enemies.ron", Node::Named(fields, _)) => {
                has(fields, "size health sight think touch_damage phases")
            }
            _ => {
                name == "barrel_splash"
                    && matches!(node, Node::Named(fields, _) if has(fields, "radius damage knockback"))
            }
        };
        if is_copy
            && let Some(at) = position(whole, name)
            && let Node::Named(fields, _) = &mut whole[at].1
        {
            fields.clear();
        }
    }
}

/// What a file that adds to the game's sets, as names such as `zombie.health` with their values.
/// None for a file that replaces the game's.
pub fn settings_in(path: &str, text: &str) -> Option<Vec<(String, String)>> {
    fn flatten(prefix: &str, entries: Vec<(String, Node)>) -> Vec<(String, String)> {
        let flat = |(name, node): (String, Node)| {
            let name = format!("{prefix}{}", name.to_lowercase());
            match node {
                Node::Value(value, _) => vec![(name, value.split_whitespace().collect())],
                Node::Named(fields, _) => flatten(&format!("{name}."), fields),
            }
        };
        entries.into_iter().flat_map(flat).collect()
    }
    Some(match Merging::of(path)? {
        Merging::Lines => (text.lines())
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(|line| line.split_once('='))
            .map(|(id, message)| (id.trim().into(), message.trim().into()))
            .collect(),
        _ => flatten("", entries(text, (0, text), 0).unwrap_or_default()),
    })
}

//! Gets the host's levels, tilesets and tuning to machines that lack them.
//!
//! Only the files that the content was loaded from are sent, and of those only the ones that the
//! receiver does not hold. They stay in memory: no path from a peer is ever opened on a disk.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use include_dir::Dir;
use ochre_epochs::MachineId;
use ochre_files::{AssetPath, Bundle, Bytes, GameAssets};
use ochre_level::Content;
use ochre_mesh::MAX_BULK;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    NetError, NetSet,
    connection::Fail,
    epochs::Epochs,
    post::{Post, Received},
    wire::{Letter, MAX_BULK_LETTER, Topic},
};

/// How many versions of the content are kept, for machines that are catching up across reloads.
const KEPT: usize = 6;
const RETRY: Duration = Duration::from_secs(2);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (read_letters, ask).chain().in_set(NetSet::Transfer),
    );
}

/// Names one version of a match's content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentId {
    /// Of its files, pictures included.
    files: u64,
    /// Of what they load as.
    loaded: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ContentLetter {
    Want {
        id: ContentId,
        /// The hashes of the files that need not be sent.
        held: BTreeSet<u64>,
    },
    Files {
        id: ContentId,
        levels: Vec<AssetPath>,
        files: Vec<(AssetPath, File)>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum File {
    Held(u64),
    Sent(Bytes),
}

#[derive(Resource, Default)]
pub(crate) struct Contents {
    known: VecDeque<(ContentId, Content)>,
    /// The version that is the world's `Content`.
    pub in_use: Option<ContentId>,
    /// What the next tick to be followed needs.
    pub needed: Option<ContentId>,
    asked: Option<(ContentId, MachineId, Instant)>,
}

impl ContentId {
    fn of(content: &Content) -> Self {
        let bundle = postcard::to_stdvec(content.bundle()).expect("bundles are plain data");
        Self {
            files: xxh3_64(&bundle),
            loaded: content.hash(),
        }
    }
}

impl Contents {
    pub fn get(&self, id: ContentId) -> Option<&Content> {
        let found = self.known.iter().find(|(known, _)| *known == id);
        found.map(|(_, content)| content)
    }

    /// Adds content from this machine's own files, unless it is too large to send.
    pub fn offer(&mut self, content: Content) -> Result<ContentId, NetError> {
        let id = ContentId::of(&content);
        let size: usize = content.bundle().files.values().map(|it| it.len()).sum();
        let packed = || Letter(pack(id, &content, &default())).encode().len();
        if size > MAX_BULK_LETTER / 2 || (size > MAX_BULK / 2 && packed() > MAX_BULK) {
            return Err(NetError::TooLarge);
        }
        self.add(id, content);
        Ok(id)
    }

    fn add(&mut self, id: ContentId, content: Content) {
        self.known.retain(|(known, _)| *known != id);
        if self.known.len() >= KEPT {
            let oldest = self
                .known
                .iter()
                .position(|(it, _)| Some(*it) != self.in_use);
            self.known.remove(oldest.unwrap_or(0));
        }
        self.known.push_back((id, content));
    }

    /// Every file in memory here, by its hash.
    fn held<'a>(&'a self, assets: &GameAssets) -> BTreeMap<u64, &'a [u8]> {
        let bundles = self
            .known
            .iter()
            .flat_map(|(_, it)| it.bundle().files.values());
        let mut files: Vec<&[u8]> = bundles.map(|bytes| &bytes[..]).collect();
        let mut folders: Vec<&Dir> = assets.built_in.into_iter().collect();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| file.contents()));
        }
        files.into_iter().map(|it| (xxh3_64(it), it)).collect()
    }
}

/// Makes a known version the world's `Content`.
pub(crate) fn switch(world: &mut World, id: ContentId) {
    let mut contents = world.resource_mut::<Contents>();
    if let Some(content) = contents.get(id).cloned()
        && contents.in_use.replace(id) != Some(id)
    {
        world.insert_resource(content);
    }
}

fn ask(
    mut contents: ResMut<Contents>,
    node: Res<Epochs>,
    assets: Res<GameAssets>,
    mut post: ResMut<Post>,
) {
    let for_ticks = contents.needed.zip(node.source());
    let for_terms = node
        .terms()
        .map(|it| it.charter.content)
        .zip(node.coordinator());
    let mut wanted = for_ticks.into_iter().chain(for_terms);
    let Some((id, from)) = wanted.find(|&(id, _)| contents.get(id).is_none()) else {
        return;
    };
    let pending = |(it, of, at)| (it, of) == (id, from) && !post.is_overdue(from, at, RETRY);
    if !contents.asked.is_some_and(pending) {
        contents.asked = Some((id, from, post.now));
        let held = contents.held(&assets).into_keys().collect();
        post.send(from, Topic::Content(ContentLetter::Want { id, held }));
    }
}

fn read_letters(
    mut letters: MessageReader<Received<ContentLetter>>,
    mut contents: ResMut<Contents>,
    assets: Res<GameAssets>,
    mut post: ResMut<Post>,
    mut fail: MessageWriter<Fail>,
) {
    let now = post.now;
    for &Received(from, ref letter) in letters.read() {
        match letter {
            ContentLetter::Want { id, held } => {
                if let Some(content) = contents.get(*id)
                    && post.contact(from).downloads.spend(1, now)
                {
                    post.send(from, pack(*id, content, held));
                }
            }
            ContentLetter::Files { id, levels, files } => {
                if contents
                    .asked
                    .take_if(|&mut (it, of, _)| (it, of) == (*id, from))
                    .is_some()
                {
                    match unpack(*id, levels, files, &contents.held(&assets)) {
                        Ok(content) => contents.add(*id, content),
                        Err(cause) => _ = fail.write(Fail(NetError::BadContent(cause))),
                    }
                }
            }
        }
    }
}

fn pack(id: ContentId, content: &Content, held: &BTreeSet<u64>) -> Topic {
    let Bundle { levels, files } = content.bundle().clone();
    let file = |bytes: Bytes| match xxh3_64(&bytes) {
        hash if held.contains(&hash) => File::Held(hash),
        _ => File::Sent(bytes),
    };
    let files = files
        .into_iter()
        .map(|(path, it)| (path, file(it)))
        .collect();
    Topic::Content(ContentLetter::Files { id, levels, files })
}

fn unpack(
    id: ContentId,
    levels: &[AssetPath],
    files: &[(AssetPath, File)],
    held: &BTreeMap<u64, &[u8]>,
) -> Result<Content, String> {
    let mut bundle = Bundle {
        levels: levels.into(),
        ..default()
    };
    let mut size = 0;
    for (path, file) in files {
        let bytes = match file {
            File::Sent(bytes) => &bytes[..],
            File::Held(hash) => held.get(hash).ok_or("a file is missing")?,
        };
        size += bytes.len();
        if size > MAX_BULK_LETTER {
            return Err(NetError::TooLarge.to_string());
        }
        bundle.files.insert(path.clone(), bytes.into());
    }
    let content =
        Content::from_bundle(&bundle).map_err(|it| crate::chat::tidy(&it.to_string(), 300))?;
    (ContentId::of(&content) == id)
        .then_some(content)
        .ok_or("it loads differently here".into())
}

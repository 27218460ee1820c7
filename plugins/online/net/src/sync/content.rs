//! Gets the host's levels, tilesets and tuning to machines that lack them.
//!
//! Only the files that the content was loaded from are sent, and of those only the ones that the
//! receiver does not hold. Packing and unpacking are left to threads, so that play goes on.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use include_dir::Dir;
use ochre_epochs::{Epoch, MachineId};
use ochre_files::{AssetPath, Bundle, Bytes, GameAssets};
use ochre_level::{Content, Registry};
use ochre_mesh::{BulkId, MAX_BULK, printable};
use xxhash_rust::xxh3::xxh3_64;

use super::downloads::{self, Downloads};
use crate::{
    api::{DataFolder, NetError},
    frame::NetSet,
    peers::{ConnectionFailed, EpochNode, Received, Transport},
    wire::{
        ContentFile, ContentId, ContentMessage, EpochConfig, MAX_UNPACKED_BULK, NetMessage, Payload,
    },
};

/// How many versions of the content are kept, for machines that are catching up across reloads.
const KEPT: usize = 6;
const RETRY: Duration = Duration::from_secs(3);
/// A larger answer is not sent on the link that play uses, but left to be downloaded.
const MAX_DIRECT: usize = 48 << 10;
/// How long a reload waits for the slowest download. That machine is then away until it ends.
const FETCH_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (read_messages, finish_work, ask)
            .chain()
            .in_set(NetSet::Transfer),
    );
}

#[derive(Resource, Default)]
pub(crate) struct ContentCache {
    known: VecDeque<(ContentId, Content)>,
    /// The version that is the world's `Content`.
    pub in_use: Option<ContentId>,
    /// What the next tick to be followed needs.
    pub needed: Option<ContentId>,
    asked: Option<(ContentId, MachineId, Instant)>,
    /// What the host has said is coming, until it has been told that it is here.
    upcoming: Option<ContentId>,
    /// On the host: what is coming.
    announced: Option<Preload>,
    /// The answers that are being packed, by whom they are for.
    packing: BTreeMap<MachineId, JoinHandle<(BulkId, Vec<u8>)>>,
    unpacking: Option<(ContentId, JoinHandle<Result<Option<Content>, String>>)>,
}

struct Preload {
    id: ContentId,
    since: Instant,
    /// The members that have been told of it, and whether each has fetched it.
    told: BTreeMap<MachineId, bool>,
}

impl ContentCache {
    pub fn get(&self, id: ContentId) -> Option<&Content> {
        let found = self.known.iter().find(|(known, _)| *known == id);
        found.map(|(_, content)| content)
    }

    /// Adds content from this machine's own files, unless it is too large to send.
    pub fn offer(&mut self, content: Content) -> Result<ContentId, NetError> {
        let id = ContentId::of(&content);
        let size: usize = content.bundle().files.values().map(|it| it.len()).sum();
        let packed = || NetMessage(pack(id, &content, &default())).encode().len();
        if size > MAX_UNPACKED_BULK / 2 || (size > MAX_BULK / 2 && packed() > MAX_BULK) {
            return Err(NetError::TooLarge);
        }
        self.add(id, content);
        Ok(id)
    }

    /// Has the members fetch a version before the match changes over to it.
    pub fn announce(&mut self, id: ContentId, since: Instant) {
        self.announced = Some(Preload {
            id,
            since,
            told: BTreeMap::new(),
        });
    }

    /// The announced version, once every member that can be reached has it.
    pub fn take_fetched(
        &mut self,
        epoch: &Epoch<EpochConfig>,
        transport: &Transport,
    ) -> Option<ContentId> {
        let preload = self.announced.as_mut()?;
        let mut is_fetched = true;
        for member in epoch.machines().filter(|&it| it != transport.id()) {
            let fetched = preload.told.entry(member).or_insert_with(|| {
                transport.send(
                    member,
                    Payload::Content(ContentMessage::Upcoming(preload.id)),
                );
                false
            });
            is_fetched &= *fetched || !transport.is_direct(member);
        }
        let is_due = is_fetched || transport.now > preload.since + FETCH_TIMEOUT;
        Some(self.announced.take_if(|_| is_due)?.id)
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

    /// Every file that need not be sent here.
    fn held(&self, assets: &GameAssets, home: &DataFolder) -> HeldFiles {
        HeldFiles {
            versions: self.known.iter().map(|(_, it)| it.clone()).collect(),
            built_in: assets.built_in,
            downloads: home.0.as_deref().map(Downloads::in_folder),
        }
    }
}

struct HeldFiles {
    versions: Vec<Content>,
    built_in: Option<&'static Dir<'static>>,
    downloads: Option<Downloads>,
}

impl HeldFiles {
    /// Those in memory, by their hashes.
    fn in_memory(&self) -> BTreeMap<u64, &[u8]> {
        let bundles = self
            .versions
            .iter()
            .flat_map(|it| it.bundle().files.values());
        let mut files: Vec<&[u8]> = bundles.map(|bytes| &bytes[..]).collect();
        let mut folders: Vec<&Dir> = self.built_in.into_iter().collect();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| file.contents()));
        }
        files.into_iter().map(|it| (xxh3_64(it), it)).collect()
    }

    fn hashes(&self) -> BTreeSet<u64> {
        let on_disk = self.downloads.iter().flat_map(Downloads::hashes);
        self.in_memory().into_keys().chain(on_disk).collect()
    }
}

/// Makes a known version the world's `Content`.
pub(crate) fn switch_content(world: &mut World, id: ContentId) {
    let mut cache = world.resource_mut::<ContentCache>();
    if let Some(content) = cache.get(id).cloned()
        && cache.in_use.replace(id) != Some(id)
    {
        world.insert_resource(content);
    }
}

fn ask(
    mut cache: ResMut<ContentCache>,
    node: Res<EpochNode>,
    (assets, home): (Res<GameAssets>, Res<DataFolder>),
    transport: Res<Transport>,
) {
    if let (Some(id), Some(host)) = (cache.upcoming, node.coordinator())
        && cache.get(id).is_some()
    {
        cache.upcoming = None;
        transport.send(host, Payload::Content(ContentMessage::Fetched(id)));
    }
    let for_ticks = cache.needed.zip(node.source());
    let next = transport
        .lock()
        .log
        .as_ref()
        .and_then(|log| Some(log.epoch_after(node.epoch()?)?.config.host.content));
    let for_epochs = [
        node.config().map(|it| it.host.content),
        next,
        cache.upcoming,
    ];
    let for_epochs = for_epochs
        .into_iter()
        .filter_map(|id| id.zip(node.coordinator()));
    let mut wanted = for_ticks.into_iter().chain(for_epochs);
    let Some((id, from)) = wanted.find(|&(id, _)| cache.get(id).is_none()) else {
        return;
    };
    let pending = |(it, of, at)| (it, of) == (id, from) && !transport.is_overdue(from, at, RETRY);
    if cache.unpacking.is_none() && !cache.asked.is_some_and(pending) {
        cache.asked = Some((id, from, transport.now));
        let held = cache.held(&assets, &home).hashes();
        transport.send(from, Payload::Content(ContentMessage::Want { id, held }));
    }
}

fn read_messages(
    mut messages: MessageReader<Received<ContentMessage>>,
    mut cache: ResMut<ContentCache>,
    (assets, registry, node): (Res<GameAssets>, Res<Registry>, Res<EpochNode>),
    mut transport: ResMut<Transport>,
    home: Res<DataFolder>,
) {
    let now = transport.now;
    for &Received(from, ref message) in messages.read() {
        match message {
            ContentMessage::Want { id, held } => {
                if let Some(content) = cache.get(*id).cloned()
                    && !cache.packing.contains_key(&from)
                    && transport.peer(from).downloads.spend(1, now)
                {
                    let (id, held) = (*id, held.clone());
                    let packing = thread::spawn(move || {
                        let bytes = NetMessage(pack(id, &content, &held)).encode();
                        (BulkId::of(&bytes), bytes)
                    });
                    cache.packing.insert(from, packing);
                }
            }
            ContentMessage::Large(id) => {
                if cache.asked.is_some_and(|(_, of, _)| of == from) {
                    transport.lock().mesh.download(from, *id);
                }
            }
            ContentMessage::Upcoming(id) if node.host() == Some(from) => cache.upcoming = Some(*id),
            ContentMessage::Upcoming(_) => {}
            ContentMessage::Fetched(id) => {
                if let Some(preload) = cache.announced.as_mut().filter(|it| it.id == *id) {
                    preload
                        .told
                        .entry(from)
                        .and_modify(|fetched| *fetched = true);
                }
            }
            ContentMessage::Files { id, levels, files } => {
                if cache
                    .asked
                    .take_if(|&mut (it, of, _)| (it, of) == (*id, from))
                    .is_some()
                {
                    let (id, levels, files) = (*id, levels.clone(), files.clone());
                    let (held, registry) = (cache.held(&assets, &home), registry.clone());
                    let unpacking =
                        thread::spawn(move || unpack(id, levels, files, &held, &registry));
                    cache.unpacking = Some((id, unpacking));
                }
            }
        }
    }
}

fn finish_work(
    mut cache: ResMut<ContentCache>,
    transport: Res<Transport>,
    mut fail: MessageWriter<ConnectionFailed>,
) {
    for (to, packing) in cache.packing.extract_if(.., |_, it| it.is_finished()) {
        match packing.join().expect("packing cannot fail") {
            (_, bytes) if bytes.len() <= MAX_DIRECT => transport.lock().mesh.send(to, &bytes),
            (id, bytes) => {
                let bytes = bytes.into();
                transport.lock().mesh.upload(to, id, bytes);
                transport.send(to, Payload::Content(ContentMessage::Large(id)));
            }
        }
    }
    if let Some((id, unpacking)) = cache.unpacking.take_if(|(_, it)| it.is_finished()) {
        match unpacking.join().expect("no file makes loading panic") {
            Ok(content) => content.into_iter().for_each(|it| cache.add(id, it)),
            Err(cause) => _ = fail.write(ConnectionFailed(NetError::BadContent(cause))),
        }
    }
}

fn pack(id: ContentId, content: &Content, held: &BTreeSet<u64>) -> Payload {
    let Bundle { levels, files } = content.bundle().clone();
    let file = |bytes: Bytes| match xxh3_64(&bytes) {
        hash if held.contains(&hash) => ContentFile::Held(hash),
        _ => ContentFile::Sent(bytes),
    };
    let files = files
        .into_iter()
        .map(|(path, it)| (path, file(it)))
        .collect();
    Payload::Content(ContentMessage::Files { id, levels, files })
}

/// The content, or nothing if a file that was held has gone, and has to be asked for after all.
fn unpack(
    id: ContentId,
    levels: Vec<AssetPath>,
    files: Vec<(AssetPath, ContentFile)>,
    held: &HeldFiles,
    registry: &Registry,
) -> Result<Option<Content>, String> {
    let (mut bundle, in_memory) = (
        Bundle {
            levels,
            ..default()
        },
        held.in_memory(),
    );
    let (mut size, mut fresh) = (0, Vec::new());
    for (path, file) in files {
        let bytes: Bytes = match file {
            ContentFile::Sent(bytes) => {
                fresh.extend((bytes.len() >= downloads::MIN_BYTES).then(|| bytes.clone()));
                bytes
            }
            ContentFile::Held(hash) if let Some(&bytes) = in_memory.get(&hash) => bytes.into(),
            ContentFile::Held(hash) => match held.downloads.as_ref().and_then(|it| it.read(hash)) {
                Some(bytes) => bytes[..].into(),
                None => return Ok(None),
            },
        };
        size += bytes.len();
        if size > MAX_UNPACKED_BULK {
            return Err(NetError::TooLarge.to_string());
        }
        bundle.files.insert(path, bytes);
    }
    let content =
        Content::from_bundle(&bundle, registry).map_err(|it| printable(&it.to_string(), 300))?;
    if ContentId::of(&content) != id {
        return Err("it loads differently here".into());
    }
    if let (Some(downloads), false) = (&held.downloads, fresh.is_empty())
        && let Err(error) = downloads.keep(&fresh)
    {
        warn!("cannot keep the match's files for next time: {error}");
    }
    Ok(Some(content))
}

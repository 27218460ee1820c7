//! Moves megabytes without holding up play.
//!
//! SCTP halves its window at each loss, so at 100 ms and 5% one link carries 55 kB/s, and whatever
//! it carries delays the datagrams beside it. A download therefore gets *lanes*: links of its own,
//! over which it asks for numbered chunks. What has come is kept, so it goes on after a break.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};

use ochre_epochs::MachineId;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use crate::{
    MAX_BULK, Mesh, MeshEvent, RateLimit,
    handshake::SignalPath,
    link::{Channel, Link, LinkEnd, LinkState},
    packet::LinkUse,
};

const CHUNK: usize = 8 * 1024;
/// How many chunks are on their way on each lane. A break loses them all.
const DEPTH: usize = 2;
/// A download has a lane for each so many bytes, within limits.
const BYTES_PER_LANE: usize = 160 * 1024;
const MAX_LANES: usize = 32;
/// How many lanes are served in all.
const MAX_SERVED: usize = 256;
/// Lanes start this far apart, since each handshake takes a few milliseconds from both games.
const LANE_EVERY: Duration = Duration::from_millis(30);
/// A lane that has carried nothing for this long is closed.
const LANE_TIMEOUT: Duration = Duration::from_secs(8);
/// A chunk that takes this long is asked for on an idle lane too, once no other is left.
const CHUNK_OVERDUE: Duration = Duration::from_millis(500);
/// While the main link's ping is this far above its best, the lanes have filled a queue on the
/// way, and only one of them asks for more.
const QUEUEING: Duration = Duration::from_millis(60);
/// How many uploads are kept ready.
const MAX_OFFERED: usize = 4;
/// The chunks that one lane may ask for: 8 MB a second.
const REQUESTS: RateLimit = RateLimit::new(256, Duration::from_millis(1));

/// Names the bytes of one download.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BulkId {
    hash: [u8; 16],
    length: u32,
}

impl BulkId {
    /// The name of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        let hash = *digest(&SHA256, bytes)
            .as_ref()
            .first_chunk()
            .expect("SHA-256 gives 32 bytes");
        Self {
            hash,
            length: bytes.len() as u32,
        }
    }
}

/// A request, or with the chunk's bytes after it an answer.
#[derive(Serialize, Deserialize)]
struct ChunkId(BulkId, u32);

struct Lane {
    with: MachineId,
    link: Link,
    used: Instant,
    asked: usize,
    requests: RateLimit,
}

#[derive(Clone, Copy, PartialEq)]
enum Chunk {
    Wanted,
    Asked(Instant),
    Here,
}

struct Download {
    id: BulkId,
    from: MachineId,
    bytes: Vec<u8>,
    chunks: Vec<Chunk>,
    best_ping: Duration,
    lane_due: Instant,
}

#[derive(Default)]
pub(crate) struct Bulk {
    offered: VecDeque<(BulkId, Arc<[u8]>)>,
    /// Who has been offered anything, and when they last asked.
    customers: BTreeMap<MachineId, Instant>,
    download: Option<Download>,
    lanes: Vec<Lane>,
}

impl Download {
    fn missing(&self) -> usize {
        self.chunks.iter().filter(|it| **it != Chunk::Here).count()
    }

    /// A lane that is busy would bring a second copy no sooner than the first.
    fn next_chunk(&mut self, now: Instant, is_idle: bool) -> Option<u32> {
        let is_overdue = |it: &Chunk| matches!(it, Chunk::Asked(at) if now > *at + CHUNK_OVERDUE);
        let wanted = self.chunks.iter().position(|it| *it == Chunk::Wanted);
        let index =
            wanted.or_else(|| self.chunks.iter().position(is_overdue).filter(|_| is_idle))?;
        self.chunks[index] = Chunk::Asked(now);
        Some(index as u32)
    }

    fn take(&mut self, packet: &[u8]) -> Option<()> {
        let (ChunkId(id, index), bytes) = postcard::take_from_bytes(packet).ok()?;
        let place = self.bytes.chunks_mut(CHUNK).nth(index as usize)?;
        (id == self.id && place.len() == bytes.len()).then_some(())?;
        place.copy_from_slice(bytes);
        self.chunks[index as usize] = Chunk::Here;
        Some(())
    }
}

impl Mesh {
    /// Lets `machine` download `bytes`, whose name is `id`. It has to be told that name.
    pub fn upload(&mut self, machine: MachineId, id: BulkId, bytes: Arc<[u8]>) {
        self.bulk.customers.insert(machine, self.now);
        self.bulk.offered.retain(|(known, _)| *known != id);
        self.bulk.offered.push_front((id, bytes));
        self.bulk.offered.truncate(MAX_OFFERED);
    }

    /// Fetches what `from` has offered, or goes on fetching it. [`MeshEvent::Downloaded`] follows.
    pub fn download(&mut self, from: MachineId, id: BulkId) {
        let length = id.length as usize;
        match &mut self.bulk.download {
            Some(download) if download.id == id => download.from = from,
            _ if length > MAX_BULK => self.penalise(from),
            download => {
                let (bytes, chunks) =
                    (vec![0; length], vec![Chunk::Wanted; length.div_ceil(CHUNK)]);
                *download = Some(Download {
                    id,
                    from,
                    bytes,
                    chunks,
                    best_ping: Duration::MAX,
                    lane_due: self.now,
                });
            }
        }
    }

    /// How many bytes of the present download have come, and of how many.
    pub fn download_progress(&self) -> Option<(usize, usize)> {
        let download = self.bulk.download.as_ref()?;
        let length = download.bytes.len();
        Some((length.saturating_sub(download.missing() * CHUNK), length))
    }

    pub(crate) fn may_open_lane(&self, machine: MachineId) -> bool {
        let open = self
            .bulk
            .lanes
            .iter()
            .filter(|it| it.with == machine)
            .count();
        self.bulk.customers.contains_key(&machine)
            && open + self.lanes_under_way(machine) < 2 * MAX_LANES
            && self.bulk.lanes.len() < MAX_SERVED
    }

    pub(crate) fn add_lane(&mut self, with: MachineId, link: Link) {
        self.bulk.lanes.push(Lane {
            with,
            link,
            used: self.now,
            asked: 0,
            requests: REQUESTS,
        });
    }

    pub(crate) fn poll_bulk(&mut self) {
        self.serve_lanes();
        self.pull_chunks();
        let (
            now,
            Bulk {
                lanes,
                customers,
                offered,
                download,
            },
        ) = (self.now, &mut self.bulk);
        lanes.retain_mut(|lane| {
            let is_wanted = lane.link.end == LinkEnd::Answering
                || download.as_ref().is_some_and(|it| it.from == lane.with);
            is_wanted
                && now < lane.used + LANE_TIMEOUT
                && lane.link.state() == LinkState::Open
                && !self.banned.contains(&lane.with)
        });
        customers.retain(|_, asked| now < *asked + 4 * LANE_TIMEOUT);
        if customers.is_empty() {
            offered.clear();
        }
    }

    fn serve_lanes(&mut self) {
        let Bulk {
            lanes,
            customers,
            offered,
            ..
        } = &mut self.bulk;
        for lane in lanes
            .iter_mut()
            .filter(|it| it.link.end == LinkEnd::Answering)
        {
            for (_, request) in lane.link.receive() {
                if let Ok((ChunkId(id, index), [])) = postcard::take_from_bytes(&request)
                    && let Some((_, bytes)) = offered.iter().find(|(known, _)| *known == id)
                    && let Some(chunk) = bytes.chunks(CHUNK).nth(index as usize)
                    && lane.requests.spend(1, self.now)
                {
                    lane.used = self.now;
                    customers.insert(lane.with, self.now);
                    self.sent_bytes += chunk.len() as u64;
                    lane.link
                        .send(Channel::Reliable, [&request, chunk].concat());
                }
            }
        }
    }

    fn pull_chunks(&mut self) {
        let Some(mut download) = self.bulk.download.take() else {
            return;
        };
        let (now, from, missing) = (self.now, download.from, download.missing());
        let ping = self.quality(from).map(|it| it.ping);
        download.best_ping = download.best_ping.min(ping.unwrap_or(Duration::MAX));
        let is_queueing = ping.is_some_and(|it| it > download.best_ping + QUEUEING);
        let mut open = 0;
        for lane in self
            .bulk
            .lanes
            .iter_mut()
            .filter(|it| it.link.end == LinkEnd::Offering && it.with == from)
        {
            open += 1;
            for (_, answer) in lane.link.receive() {
                (lane.used, lane.asked) = (now, lane.asked.saturating_sub(1));
                self.received_bytes += answer.len() as u64;
                download.take(&answer);
            }
            while lane.asked < DEPTH
                && (open == 1 || !is_queueing)
                && let Some(index) = download.next_chunk(now, lane.asked == 0)
            {
                lane.asked += 1;
                let request =
                    postcard::to_vec(&ChunkId(download.id, index)).expect("it is plain data");
                lane.link.send(Channel::Reliable, request);
            }
        }
        let left = download.missing();
        if left < missing {
            self.events.push(MeshEvent::Progress(from));
        }
        if left == 0 {
            return self
                .events
                .push(MeshEvent::Downloaded(from, download.bytes));
        }
        let wanted = (left * CHUNK / BYTES_PER_LANE).clamp(2, MAX_LANES);
        if now >= download.lane_due
            && !is_queueing
            && self.is_direct(from)
            && open + self.lanes_under_way(from) < wanted
        {
            download.lane_due = now + LANE_EVERY;
            self.offer(from, LinkUse::Lane, SignalPath::Mesh(from), &[]);
        }
        self.bulk.download = Some(download);
    }
}

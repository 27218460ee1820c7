//! Reads through a replay once, to learn where everything in it is and how much is whole.

use std::{collections::BTreeMap, path::Path};

use ochre_core::Ticks;

use super::{
    Header, Note,
    archive::{Allowance, Archive},
    block::{Block, Blocks, Gap, Kind},
};
use crate::{Flaw, ReplayError};

/// A rough cost in memory of remembering one block.
const BLOCK_COST: usize = 128;
const MAX_JSON_BYTES: usize = 64 << 10;

/// Everything goes by the position of the scene that it belongs to, or of its first.
#[derive(Default)]
pub struct Index {
    pub scenes: Vec<(Ticks, Block)>,
    pub archives: BTreeMap<Ticks, Archive>,
    pub states: BTreeMap<Ticks, Block>,
    pub inputs: BTreeMap<Ticks, Block>,
    pub notes: Vec<(Ticks, Note)>,
}

/// What can be told of a replay without decoding its scenes.
#[derive(Clone, Debug)]
pub struct Summary {
    /// What it is of, and when it was recorded.
    pub header: Header,
    /// The position of the last scene.
    pub length: Ticks,
    /// The size of the file.
    pub bytes: u64,
    /// How many of those are levels, tilesets, tuning and art.
    pub embedded_bytes: u64,
    /// Why it ends early, if it does.
    pub flaw: Option<Flaw>,
}

impl Summary {
    /// Reads only the heads of the blocks, so it is quick and misses damage within them.
    pub fn read(path: &Path) -> Result<Self, ReplayError> {
        walk(&mut Blocks::open(path)?, |_, _, _| Ok(()))
    }
}

/// Why a walk stopped.
enum Stop {
    Gap(Gap),
    Refused(ReplayError),
}

impl Index {
    pub fn read(blocks: &mut Blocks) -> Result<(Summary, Self), ReplayError> {
        let (mut index, mut allowance) = (Self::default(), Allowance::default());
        let summary = walk(blocks, |blocks, position, block| {
            let body = blocks.body(block).map_err(Stop::Gap)?;
            index
                .add(position, block, &body, &mut allowance)
                .map_err(Stop::Refused)
        })?;
        index
            .notes
            .retain(|(position, _)| *position <= summary.length);
        let starts_a_run = index
            .scenes
            .first()
            .is_some_and(|(_, block)| block.kind == Kind::SCENES);
        if starts_a_run && index.archives.contains_key(&Ticks::ZERO) {
            Ok((summary, index))
        } else {
            Err(ReplayError::damaged("its start is missing"))
        }
    }

    fn add(
        &mut self,
        position: Ticks,
        block: Block,
        body: &[u8],
        allowance: &mut Allowance,
    ) -> Result<(), ReplayError> {
        allowance.spend(BLOCK_COST)?;
        match block.kind {
            Kind::FILES => {
                let none = Archive::default();
                let latest = self.archives.values().next_back().unwrap_or(&none);
                self.archives
                    .insert(position, latest.with_changes(body, allowance)?);
            }
            Kind::ORIGIN | Kind::KEYFRAME => drop(self.states.insert(position, block)),
            Kind::INPUT => drop(self.inputs.insert(position, block)),
            // A note that this game cannot read is from a later one, and can be done without.
            Kind::NOTE => {
                allowance.spend(body.len())?;
                self.notes
                    .extend(json(body).ok().map(|note| (position, note)));
            }
            Kind::SCENES | Kind::MORE_SCENES => self.scenes.push((position, block)),
            _ => {}
        }
        Ok(())
    }
}

fn json<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, ReplayError> {
    if body.len() > MAX_JSON_BYTES {
        return Err(ReplayError::Bomb);
    }
    serde_json::from_slice(body).map_err(ReplayError::damaged)
}

/// The error for a block that is needed, and is not there after this much of the match.
pub fn missing(gap: Gap, after: Ticks) -> ReplayError {
    match gap {
        Gap::Cut => Flaw::Truncated(after).into(),
        Gap::Damaged { byte } => Flaw::Damaged { after, byte }.into(),
        Gap::Io(error) => error.into(),
    }
}

/// Shows each block after the header to `visit`, with the position that it applies to.
fn walk(
    blocks: &mut Blocks,
    mut visit: impl FnMut(&mut Blocks, Ticks, Block) -> Result<(), Stop>,
) -> Result<Summary, ReplayError> {
    let first = blocks.next_block().and_then(|block| blocks.body(block));
    let header = json(&first.map_err(|gap| missing(gap, Ticks::ZERO))?)?;
    let (mut count, mut embedded_bytes) = (Ticks::ZERO, 0);
    let stop = loop {
        let next = blocks.next_block().map_err(Stop::Gap);
        let block = match next.and_then(|block| visit(blocks, count, block).map(|()| block)) {
            Ok(block) => block,
            Err(stop) => break Some(stop),
        };
        match block.kind {
            Kind::END => break None,
            Kind::FILES => embedded_bytes += u64::from(block.length),
            Kind::SCENES | Kind::MORE_SCENES => {
                count.0 = count.0.saturating_add(block.ticks.into())
            }
            _ => {}
        }
    };
    let length = Ticks(count.0.saturating_sub(1));
    let flaw = match stop {
        Some(Stop::Refused(error)) => return Err(error),
        Some(Stop::Gap(gap)) => match missing(gap, length) {
            ReplayError::Flawed(flaw) if !count.is_zero() => Some(flaw),
            error => return Err(error),
        },
        None => None,
    };
    Ok(Summary {
        header,
        length,
        bytes: blocks.size,
        embedded_bytes,
        flaw,
    })
}

//! Explains a desync. Finding and repairing one is the epoch protocol's work.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{EpochId, MachineId};
use ochre_sim::{Digest, Snapshot};
use serde::{Deserialize, Serialize};

use crate::{
    Home, NetFigures, NetNotice, NetSet,
    epochs::Epochs,
    history::History,
    post::{Post, Received},
    wire::Topic,
};

/// How many reports one match may write.
const MAX_REPORTS: u64 = 10;

pub(crate) fn plugin(app: &mut App) {
    // The outvoted state is about to be replaced, so this is the last moment to look at it.
    app.add_systems(PreUpdate, (testify, compare).chain().in_set(NetSet::Stop));
}

/// One machine's state at the first tick known to differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evidence {
    epoch: EpochId,
    tick: u32,
    digest: Digest,
    /// Of that tick, or if it is no longer at hand of the newest confirmed one.
    state: Option<(Tick, Snapshot)>,
}

#[derive(Resource, Default)]
pub(crate) struct Inquiry {
    examined: Option<EpochId>,
    /// This machine's evidence, for each machine that it is to be compared with.
    own: BTreeMap<MachineId, Evidence>,
    /// Theirs may arrive before the epoch does.
    theirs: BTreeMap<MachineId, Evidence>,
}

/// An outvoted machine and the source swap states. The other members get the hashes.
fn testify(world: &mut World) {
    let node = world.resource::<Epochs>();
    let examined = world.resource::<Inquiry>().examined;
    let Some(epoch) = node
        .epoch()
        .filter(|it| node.is_member() && Some(it.id) != examined)
    else {
        return;
    };
    let (me, epoch) = (node.id(), epoch.clone());
    world.resource_mut::<Inquiry>().examined = Some(epoch.id);
    world.resource_mut::<NetFigures>().desyncs += u64::from(!epoch.disputes.is_empty());
    for dispute in epoch.disputes.iter().take(epoch.members.len()) {
        let history = world.resource::<History>();
        let (Some(digest), newest) = (history.digest_at(dispute.tick), history.tick()) else {
            continue;
        };
        let ticks = [Tick(dispute.tick), newest].into_iter();
        let state = ticks
            .into_iter()
            .find_map(|tick| Some((tick, Snapshot::take_at(world, tick)?)));
        let evidence = Evidence {
            epoch: epoch.id,
            tick: dispute.tick,
            digest,
            state,
        };
        let outvoted = dispute.machine == me;
        let opponent = if outvoted {
            epoch.source
        } else {
            dispute.machine
        };
        let mut post = world.resource_mut::<Post>();
        if outvoted || epoch.source == me {
            post.send(opponent, Topic::Evidence(evidence.clone()));
        }
        for bystander in epoch.machines().filter(|&it| outvoted && it != opponent) {
            post.send(
                bystander,
                Topic::Evidence(Evidence {
                    state: None,
                    ..evidence
                }),
            );
        }
        world
            .resource_mut::<Inquiry>()
            .own
            .insert(opponent, evidence);
    }
}

fn compare(
    mut letters: MessageReader<Received<Evidence>>,
    inquiry: ResMut<Inquiry>,
    (node, home, figures): (Res<Epochs>, Res<Home>, Res<NetFigures>),
    mut notices: MessageWriter<NetNotice>,
) {
    let Inquiry { own, theirs, .. } = inquiry.into_inner();
    theirs.extend(letters.read().map(|Received(from, it)| (*from, it.clone())));
    for cases in [&mut *own, theirs] {
        cases.retain(|&id, _| node.epoch().is_some_and(|epoch| epoch.includes(id)));
    }
    own.retain(|opponent, ours| {
        let same_case = |it: &&Evidence| (it.epoch, it.tick) == (ours.epoch, ours.tick);
        let Some(theirs) = theirs.get(opponent).filter(same_case) else {
            return true;
        };
        let sections = ours.digest.differences(&theirs.digest);
        let sections: Vec<_> = sections.iter().map(ToString::to_string).collect();
        let worth_it = theirs.state.is_some() && figures.desyncs <= MAX_REPORTS;
        let report = home.0.as_ref().filter(|_| worth_it).and_then(|home| {
            let written = write_report(home, [(node.id(), ours), (*opponent, theirs)]);
            written
                .inspect_err(|error| warn!("cannot write a desync report: {error}"))
                .ok()
        });
        let place = report
            .as_ref()
            .map(|it| format!("; both states are in {}", it.display()));
        let (tick, names) = (ours.tick, sections.join(", "));
        warn!(
            "repaired a desync at tick {tick} in: {names}{}",
            place.unwrap_or_default()
        );
        notices.write(NetNotice::Desync { sections, report });
        false
    });
}

/// Writes a folder with each machine's snapshot, and their hashes side by side.
fn write_report(home: &Path, sides: [(MachineId, &Evidence); 2]) -> io::Result<PathBuf> {
    let [(me, ours), (other, theirs)] = sides;
    let time = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    let folder = home.join(format!("desyncs/{time}-{me}-{other}"));
    fs::create_dir_all(&folder)?;
    let mut text = format!(
        "Ochre desync report 1\ntick {}\n\n{:10} {me} {other}\n",
        ours.tick, "machine"
    );
    for ((section, a), (_, b)) in ours.digest.sections().zip(theirs.digest.sections()) {
        let verdict = if a == b { "" } else { " differs" };
        let _ = writeln!(text, "{section:10} {a:016x} {b:016x}{verdict}");
    }
    for (machine, evidence) in sides {
        if let Some((Tick(tick), Snapshot(bytes))) = &evidence.state {
            fs::write(folder.join(format!("{machine}-tick{tick}.snapshot")), bytes)?;
        }
    }
    fs::write(folder.join("report.txt"), text)?;
    Ok(folder)
}

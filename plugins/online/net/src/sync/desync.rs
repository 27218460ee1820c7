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
use ochre_sim::Snapshot;

use super::history::TickHistory;
use crate::{
    api::{DataFolder, NetNotice, NetStats},
    frame::NetSet,
    peers::{EpochNode, Received, Transport},
    wire::{DesyncDump, Payload},
};

/// How many reports one match may write.
const MAX_REPORTS: u64 = 10;

pub(super) fn plugin(app: &mut App) {
    // The outvoted state is about to be replaced, so this is the last moment to look at it.
    app.add_systems(
        PreUpdate,
        (send_dumps, compare).chain().in_set(NetSet::Stop),
    );
}

#[derive(Resource, Default)]
pub(crate) struct DesyncLog {
    examined: Option<EpochId>,
    /// This machine's dump, for each machine that it is to be compared with.
    own: BTreeMap<MachineId, DesyncDump>,
    /// Theirs may arrive before the epoch does.
    theirs: BTreeMap<MachineId, DesyncDump>,
}

/// An outvoted machine and the source swap states. The other members get the hashes.
fn send_dumps(world: &mut World) {
    let node = world.resource::<EpochNode>();
    let examined = world.resource::<DesyncLog>().examined;
    let Some(epoch) = node
        .epoch()
        .filter(|it| node.is_member() && Some(it.id) != examined)
    else {
        return;
    };
    let (me, epoch) = (node.id(), epoch.clone());
    world.resource_mut::<DesyncLog>().examined = Some(epoch.id);
    world.resource_mut::<NetStats>().desyncs += u64::from(!epoch.desyncs.is_empty());
    for desync in epoch.desyncs.iter().take(epoch.members.len()) {
        let history = world.resource::<TickHistory>();
        let (Some(digest), newest) = (history.digest_at(desync.tick), history.tick()) else {
            continue;
        };
        let state = [Tick(desync.tick), newest]
            .into_iter()
            .find_map(|tick| Some((tick, Snapshot::take_at(world, tick)?)));
        let dump = DesyncDump {
            epoch: epoch.id,
            tick: desync.tick,
            digest,
            state,
        };
        let outvoted = desync.machine == me;
        let opponent = if outvoted {
            epoch.source
        } else {
            desync.machine
        };
        let transport = world.resource::<Transport>();
        if outvoted || epoch.source == me {
            transport.send(opponent, Payload::Desync(dump.clone()));
        }
        for bystander in epoch.machines().filter(|&it| outvoted && it != opponent) {
            transport.send(
                bystander,
                Payload::Desync(DesyncDump {
                    state: None,
                    ..dump
                }),
            );
        }
        world.resource_mut::<DesyncLog>().own.insert(opponent, dump);
    }
}

fn compare(
    mut messages: MessageReader<Received<DesyncDump>>,
    log: ResMut<DesyncLog>,
    (node, home, stats): (Res<EpochNode>, Res<DataFolder>, Res<NetStats>),
    mut notices: MessageWriter<NetNotice>,
) {
    let DesyncLog { own, theirs, .. } = log.into_inner();
    theirs.extend(
        messages
            .read()
            .map(|Received(from, it)| (*from, it.clone())),
    );
    for cases in [&mut *own, theirs] {
        cases.retain(|&id, _| node.epoch().is_some_and(|epoch| epoch.includes(id)));
    }
    own.retain(|opponent, ours| {
        let same_case = |it: &&DesyncDump| (it.epoch, it.tick) == (ours.epoch, ours.tick);
        let Some(theirs) = theirs.get(opponent).filter(same_case) else {
            return true;
        };
        let sections = ours.digest.differences(&theirs.digest);
        let sections: Vec<_> = sections.iter().map(ToString::to_string).collect();
        let worth_it = theirs.state.is_some() && stats.desyncs <= MAX_REPORTS;
        let report = match &home.0 {
            Some(home) if worth_it => write_report(home, [(node.id(), ours), (*opponent, theirs)])
                .inspect_err(|error| warn!("cannot write a desync report: {error}"))
                .ok(),
            _ => None,
        };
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
fn write_report(home: &Path, sides: [(MachineId, &DesyncDump); 2]) -> io::Result<PathBuf> {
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
    for (machine, dump) in sides {
        if let Some((Tick(tick), Snapshot(bytes))) = &dump.state {
            fs::write(folder.join(format!("{machine}-tick{tick}.snapshot")), bytes)?;
        }
    }
    fs::write(folder.join("report.txt"), text)?;
    Ok(folder)
}

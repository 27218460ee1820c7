//! Keeps [`Online`] up to date, and says who came and went.

use std::time::Duration;

use bevy::prelude::*;
use ochre_core::LevelId;
use ochre_epochs::{Absence, Activity, MachineId};
use ochre_files::GameAssets;
use ochre_mesh::printable;

use crate::{
    api::{Lag, LinkQuality, MachineInfo, NetNotice, NetStage, Online},
    frame::{NetSet, upkeep_is_due},
    lobby::Participants,
    peers::{EpochNode, Transport},
    session::ActiveSession,
    sync::{ContentCache, TickHistory},
    wire::{ContentId, Participant},
};

/// A machine is named as lagging when its usual ping, or its loss, is above these.
const FAR: Duration = Duration::from_millis(200);
const LOSSY: f32 = 0.1;
/// This machine says that it is cut off when it has heard no quorum for this long.
const CUT_OFF: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (describe_match, describe_machines)
            .run_if(upkeep_is_due)
            .in_set(NetSet::Publish),
    );
}

fn describe_match(
    mut online: ResMut<Online>,
    (node, participants, cache): (Res<EpochNode>, Res<Participants>, Res<ContentCache>),
    (history, active): (Res<TickHistory>, Option<Res<ActiveSession>>),
    (assets, transport): (Res<GameAssets>, Res<Transport>),
    mut described: Local<Option<ContentId>>,
) {
    let Some(host_config) = node.config().map(|config| &config.host) else {
        return;
    };
    let (running, watching) = (history.content.is_some(), participants.own.spectating);
    let was_in = !matches!(online.stage, NetStage::Connecting | NetStage::Downloading);
    let stage = match node.activity() {
        Activity::Play(_) if active.is_some() => NetStage::Playing,
        Activity::Follow(_) if watching && running => NetStage::Spectating,
        Activity::Follow(_) if watching && !node.has_started() => NetStage::Lobby,
        _ if !running && cache.get(host_config.content).is_none() && !was_in => {
            NetStage::Downloading
        }
        _ if node.is_member() && !node.has_started() => NetStage::Lobby,
        _ if !running && node.has_started() || !was_in => NetStage::Downloading,
        _ if node.is_member() => NetStage::Regrouping,
        _ => NetStage::Rejoining,
    };
    online.stage = stage;
    online.hosting = node.is_host();
    online.bots = host_config.bots;
    online.download = transport.lock().mesh.download_progress();
    if online.settings.as_ref() != Some(&host_config.settings) {
        online.settings = Some(host_config.settings.clone());
    }
    if let Some(content) = cache.get(host_config.content)
        && (described.replace(host_config.content) != Some(host_config.content)
            || online.level.is_empty())
    {
        let map = &content.level(LevelId::default()).map;
        online.level = map.name().into();
        online.title = printable(&map.title, 100);
        online.level_here = content.level_ref(LevelId::default(), &assets);
    }
}

fn lag_of(id: MachineId, node: &EpochNode, transport: &Transport) -> Option<Lag> {
    let exchange = transport.lock();
    let log = exchange.log.as_ref()?;
    Some(match log.absence(node.epoch()?.member(id)?.place) {
        _ if id == node.id() && log.cut_off_for() > CUT_OFF => Lag::Silent,
        Some(Absence::Silent) => Lag::Silent,
        Some(Absence::Busy) => Lag::Busy,
        Some(Absence::CatchingUp) => Lag::CatchingUp,
        None if exchange.mesh.quality(id).is_some_and(|it| it.loss > LOSSY) => Lag::Lossy,
        None if node.ping_of(id) > Some(FAR) => Lag::Far,
        None => return None,
    })
}

fn describe_machines(
    mut online: ResMut<Online>,
    (node, participants, transport): (Res<EpochNode>, Res<Participants>, Res<Transport>),
    mut notices: MessageWriter<NetNotice>,
) {
    let machine = |participant: &Participant| {
        let Participant {
            id,
            name,
            spectating,
            ready,
        } = *participant;
        let seats = node.config().and_then(|config| config.seats_of(id));
        let seats = seats.filter(|it| it.present);
        let is_its = |id| {
            seats
                .iter()
                .flat_map(|it| &it.people)
                .any(|(_, seat)| seat.id == id)
        };
        let wins = node.config().into_iter().flat_map(|it| &it.host.wins);
        MachineInfo {
            id,
            name,
            wins: wins
                .filter(|(id, _)| is_its(*id))
                .fold(0, |sum, (_, count)| count.saturating_add(sum)),
            players: seats.map(|it| it.people.clone()).unwrap_or_default(),
            spectating,
            ready,
            local: id == node.id(),
            link: transport.quality(id).map(|it| LinkQuality {
                ping_ms: it.ping.as_millis() as u32,
                loss: it.loss,
                relayed: it.relayed,
            }),
            lag: lag_of(id, &node, &transport),
        }
    };
    let machines: Vec<_> = participants.list.iter().map(machine).collect();
    if machines == online.machines {
        return;
    }
    let only_in = |these: &[MachineInfo], those: &[MachineInfo]| -> Vec<_> {
        let missing = these
            .iter()
            .filter(|it| !it.local && those.iter().all(|other| other.id != it.id));
        missing.map(|it| it.name).collect()
    };
    // The first list is no news.
    if !online.machines.is_empty() && !machines.is_empty() {
        let left = only_in(&online.machines, &machines);
        let joined = only_in(&machines, &online.machines);
        notices.write_batch(left.into_iter().map(NetNotice::Left));
        notices.write_batch(joined.into_iter().map(NetNotice::Joined));
    }
    online.machines = machines;
}

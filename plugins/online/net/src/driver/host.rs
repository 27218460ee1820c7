//! The host's powers. Each changes the [`HostConfig`], which takes effect with the next epoch.

use bevy::{ecs::message::MessageCursor, prelude::*};
use ochre_core::LevelPhase;
use ochre_epochs::{Activity, MachineId};
use ochre_mesh::random_code;
use ochre_records::Records;
use ochre_runner::{LocalSeats, MatchPlan, Prepared};
use ochre_sim::ConfirmedTick;

use crate::{
    api::{NetError, NetNotice, NetRequest, Refusal},
    frame::NetSet,
    lobby::Participants,
    peers::{EpochNode, Transport},
    sync::{ContentCache, TickHistory},
    wire::{HostConfig, LobbyMessage, Payload},
};

/// How many kicked machines are remembered.
const MAX_BANNED: usize = 256;
const MAX_WINNERS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    let steps = (read_requests, change_over, count_wins, start_when_due).chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Talk));
}

#[derive(Resource, Default)]
pub(crate) struct HostState {
    /// The config that the next epoch is to have.
    pub pending: Option<HostConfig>,
    /// The match starts as soon as this many machines are in.
    pub start_with: Option<usize>,
    /// The host has asked for the match to end.
    pub is_ending: bool,
    /// This machine opened the match, so the content came from its files.
    pub owns_content: bool,
}

/// The config of a private match of `plan`, whose content is added to `cache`.
pub(crate) fn host_config_for(
    world: &World,
    cache: &mut ContentCache,
    plan: &MatchPlan,
) -> Result<HostConfig, NetError> {
    let prepared = plan.prepare(
        world.resource(),
        world.resource(),
        world.resource::<Records>(),
    )?;
    Ok(HostConfig {
        content: cache.offer(prepared.content)?,
        settings: prepared.settings,
        bots: plan.bots as u8,
        code: random_code(),
        shared_server: false,
        public: false,
        internet: false,
        wins: Vec::new(),
        banned: Vec::new(),
    })
}

fn read_requests(world: &mut World, mut cursor: Local<MessageCursor<NetRequest>>) {
    for request in cursor.read(world.resource()).cloned().collect::<Vec<_>>() {
        let node = world.resource::<EpochNode>();
        let Some(epoch) = node.hosted() else {
            continue;
        };
        let pending = world.resource::<HostState>().pending.as_ref();
        let mut host_config = pending.unwrap_or(&epoch.config.host).clone();
        match amend(world, &mut host_config, request) {
            Ok(()) => world.resource_mut::<HostState>().pending = Some(host_config),
            Err(error) => _ = world.write_message(NetNotice::Refused(error)),
        }
    }
}

fn amend(
    world: &mut World,
    host_config: &mut HostConfig,
    request: NetRequest,
) -> Result<(), NetError> {
    let in_lobby = world.resource::<TickHistory>().content.is_none();
    match request {
        NetRequest::Configure(plan) if in_lobby => {
            let new = world.resource_scope(|world, mut it: Mut<ContentCache>| {
                host_config_for(world, &mut it, &plan)
            })?;
            host_config.settings = new.settings;
            host_config.content = new.content;
            host_config.bots = new.bots;
            world.resource_mut::<HostState>().owns_content = true;
        }
        NetRequest::Start if in_lobby => {
            let content = world
                .resource::<ContentCache>()
                .get(host_config.content)
                .ok_or(NetError::NoContent)?;
            // An earlier match of this lobby may have opened gates.
            host_config.settings.records = world
                .resource::<Records>()
                .for_match(content, world.resource());
            world.resource_mut::<HostState>().start_with = Some(1);
        }
        NetRequest::ReturnToLobby if !in_lobby => {
            world.resource_mut::<HostState>().is_ending = true
        }
        NetRequest::Reload(content) if world.resource::<HostState>().owns_content => {
            let id = world.resource_mut::<ContentCache>().offer(content)?;
            if in_lobby {
                host_config.content = id;
            } else {
                let now = world.resource::<Transport>().now;
                world.resource_mut::<ContentCache>().announce(id, now);
            }
        }
        NetRequest::Kick(machine) if machine != world.resource::<EpochNode>().id() => {
            kick(world, host_config, machine)
        }
        _ => {}
    }
    Ok(())
}

/// Changes over to reloaded content once the others have fetched it, so that nobody waits for it.
fn change_over(
    (node, transport): (Res<EpochNode>, Res<Transport>),
    mut cache: ResMut<ContentCache>,
    mut host: ResMut<HostState>,
) {
    if let Some(epoch) = node.hosted()
        && let Some(id) = cache.take_fetched(epoch, &transport)
    {
        host.pending
            .get_or_insert_with(|| epoch.config.host.clone())
            .content = id;
    }
}

/// Adds each round's winner to the party's tally, which the config carries from match to match.
fn count_wins(
    mut ticks: MessageReader<ConfirmedTick>,
    node: Res<EpochNode>,
    mut host: ResMut<HostState>,
    mut phase: Local<LevelPhase>,
) {
    for ConfirmedTick(record) in ticks.read() {
        let before = std::mem::replace(&mut *phase, record.scene.phase);
        if let (LevelPhase::Playing, LevelPhase::Stats) = (before, *phase)
            && let (Some(epoch), Some(winner)) = (node.hosted(), record.scene.status.winner)
            && let Some(seat) = epoch.config.roster().seat(winner).filter(|it| !it.bot)
        {
            let wins = &mut host
                .pending
                .get_or_insert_with(|| epoch.config.host.clone())
                .wins;
            let earlier = wins.extract_if(.., |(id, _)| *id == seat.id).last();
            wins.insert(
                0,
                (
                    seat.id,
                    earlier.map_or(1, |(_, count)| count.saturating_add(1)),
                ),
            );
            wins.truncate(MAX_WINNERS);
        }
    }
}

/// The new code keeps the machine out even if it makes itself a new identity.
fn kick(world: &mut World, host_config: &mut HostConfig, machine: MachineId) {
    host_config.banned.insert(0, machine);
    host_config.banned.truncate(MAX_BANNED);
    host_config.code = random_code();
    let refusal = Payload::Lobby(LobbyMessage::Refused(Refusal::Kicked));
    world.resource::<Transport>().send(machine, refusal);
    world.resource_mut::<EpochNode>().exclude(machine);
}

/// Sets up tick 0 here. The next epoch then starts from it, and the others fetch it like joiners.
pub(super) fn start_when_due(world: &mut World) {
    let (node, host) = (world.resource::<EpochNode>(), world.resource::<HostState>());
    let Some(epoch) = node
        .epoch()
        .filter(|it| node.is_host() && node.activity() == Activity::Play(it.id))
    else {
        return;
    };
    let host_config = &epoch.config.host;
    let participants = world.resource::<Participants>();
    let connected = |id| {
        id == node.id()
            || participants
                .player(id)
                .is_some_and(|it| it.connected == Some(epoch.id))
    };
    let gathered = |count| epoch.machines().filter(|&id| connected(id)).count() >= count;
    let due = host.pending.is_none() && host.start_with.is_some_and(gathered);
    if !due {
        return;
    }
    let Some(content) = world.resource::<ContentCache>().get(host_config.content) else {
        return;
    };
    let id = host_config.content;
    let prepared = Prepared {
        content: content.clone(),
        settings: host_config.settings.clone(),
        roster: epoch.config.roster(),
        seats: LocalSeats::default(),
    };
    world.resource_mut::<ContentCache>().in_use = Some(id);
    prepared.start(world);
    world.resource_mut::<HostState>().start_with = None;
    world.resource_mut::<EpochNode>().renew();
}

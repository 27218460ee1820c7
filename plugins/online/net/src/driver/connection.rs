//! Begins and ends online play. The resources of the other parts exist in between.

use std::time::Duration;

use bevy::{ecs::message::MessageCursor, prelude::*};
use bevy_ggrs::Session;
use ochre_core::PlayerName;
use ochre_epochs::Node;
use ochre_mesh::{IceServers, Identity, Mesh, MeshError};
use ochre_runner::{DriveSystems, GgrsConfig, LocalMatch, LocalSeats};
use ochre_sim::end_match;

use super::{
    build_info::build_info,
    host::{HostState, host_config_for},
    packets,
    stats::StatsMeter,
    timeout::LastProgress,
};
use crate::{
    api::{
        DataFolder, HostOptions, JoinOptions, MAX_LOCAL_PLAYERS, MAX_MACHINES, NetError, NetNotice,
        NetRequest, NetSettings, NetStats, Online,
    },
    lobby::{Announcement, Participants},
    peers::{ConnectionFailed, EpochNode, Signalling, Transport},
    session::ActiveSession,
    sync::{ContentCache, DesyncLog, Follower, TickHistory},
    wire::{EpochConfig, Person, Profile},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_requests.before(DriveSystems))
        .add_systems(
            Last,
            (|world: &mut World| close(world, None)).run_if(on_message::<AppExit>),
        );
}

/// The latest join, and how many of this machine's keys it found others using.
#[derive(Resource)]
struct Joining(JoinOptions, usize);

fn read_requests(world: &mut World, mut cursor: Local<MessageCursor<NetRequest>>) {
    let failure = world
        .resource_mut::<Messages<ConnectionFailed>>()
        .drain()
        .next();
    if let Some(ConnectionFailed(error)) = failure {
        let joined_anew = error == MeshError::KeyInUse.into()
            && world
                .remove_resource::<Joining>()
                .is_some_and(|Joining(options, taken)| join(world, options, taken + 1).is_ok());
        if !joined_anew {
            close(world, Some(error));
        }
    }
    for request in cursor.read(world.resource()).cloned().collect::<Vec<_>>() {
        if matches!(
            request,
            NetRequest::Host(_) | NetRequest::Join(_) | NetRequest::Leave
        ) {
            close(world, None);
        }
        let opened = match request {
            NetRequest::Host(options) => host(world, *options),
            NetRequest::Join(options) => join(world, options, 0),
            _ => Ok(()),
        };
        if let Err(error) = opened {
            world.write_message(NetNotice::Ended(Some(error)));
        }
    }
}

fn host(world: &mut World, options: HostOptions) -> Result<(), NetError> {
    let HostOptions {
        plan,
        listen,
        room,
        internet,
        public,
        wait_for,
    } = options;
    if wait_for.is_some_and(|count| count > MAX_MACHINES) {
        return Err(NetError::TooManyMachines);
    }
    let mut cache = ContentCache::default();
    let mut host_config = host_config_for(world, &mut cache, &plan)?;
    let server = match listen {
        Some(_) => None,
        None => world.resource::<NetSettings>().signal.as_deref(),
    };
    host_config.code = room.unwrap_or(host_config.code);
    host_config.public = public;
    host_config.internet = internet;
    host_config.shared_server = server.is_some();
    let signalling = Signalling::to_host(server, listen, &host_config)?;
    let profile = profile(&plan.players, plan.autopilot, false, &signalling)?;
    let mesh = mesh(world, 0)?;

    let me = mesh.id();
    let config = EpochConfig::new(host_config).seat(&[me], |_| Some(&profile), false);
    let node = Node::host(me, config.expect("an empty match has room"), Duration::ZERO);
    open(
        world,
        mesh,
        node,
        signalling,
        Participants::new(me, profile),
    );
    world.insert_resource(cache);
    world.insert_resource(HostState {
        start_with: wait_for,
        owns_content: true,
        ..default()
    });
    Ok(())
}

fn join(world: &mut World, options: JoinOptions, keys_taken: usize) -> Result<(), NetError> {
    // The last attempt holds its key's file.
    world.remove_resource::<Transport>();
    let signalling = Signalling::to_join(options.invite.clone(), options.spectate);
    let profile = profile(
        &options.players,
        options.autopilot,
        options.spectate,
        &signalling,
    )?;
    let mesh = mesh(world, keys_taken)?;
    let me = mesh.id();
    // It has no upstream until its first link opens.
    let node = Node::join(me, me, Duration::ZERO);
    open(
        world,
        mesh,
        node,
        signalling,
        Participants::new(me, profile),
    );
    world.insert_resource(Joining(options, keys_taken));
    Ok(())
}

fn profile(
    names: &[Option<PlayerName>],
    autopilot: bool,
    spectating: bool,
    signalling: &Signalling,
) -> Result<Profile, NetError> {
    if names.len() > MAX_LOCAL_PLAYERS {
        return Err(NetError::TooManyPeople);
    }
    let people = names
        .iter()
        .map(|&name| Person {
            name,
            colour: None,
            autopilot,
        })
        .collect();
    Ok(Profile {
        people,
        spectating,
        ready: false,
        connected: None,
        signal_addresses: signalling.addresses(),
    })
}

fn mesh(world: &mut World, keys_taken: usize) -> Result<Mesh, NetError> {
    let keys = world
        .resource::<DataFolder>()
        .0
        .as_ref()
        .map(|home| home.join("keys"));
    let stored = keys.and_then(|folder| {
        let complain = |error: &_| warn!("rejoining will not work: {}: {error}", folder.display());
        Identity::load(&folder, keys_taken)
            .inspect_err(complain)
            .ok()
    });
    let settings = world.resource::<NetSettings>().clone();
    let ice = IceServers {
        urls: settings.ice_servers,
        username: settings.turn_user,
        credential: settings.turn_password,
    };
    Ok(Mesh::new(
        stored.unwrap_or_else(Identity::temporary),
        build_info(world),
        ice,
    )?)
}

fn open(
    world: &mut World,
    mesh: Mesh,
    node: Node<EpochConfig>,
    signalling: Signalling,
    participants: Participants,
) {
    end_match(world);
    world.remove_resource::<LocalMatch>();
    world.insert_resource(LocalSeats::default());
    world.insert_resource(NetStats::default());
    world.insert_resource(LastProgress::default());
    world.insert_resource(Transport::new(mesh));
    world.insert_resource(EpochNode(node));
    world.insert_resource(signalling);
    world.insert_resource(participants);
    world.init_resource::<ContentCache>();
    world.init_resource::<Follower>();
    world.init_resource::<TickHistory>();
    world.init_resource::<HostState>();
    world.init_resource::<DesyncLog>();
    world.init_resource::<StatsMeter>();
    world.init_resource::<Online>();
}

fn close(world: &mut World, error: Option<NetError>) {
    if world.remove_resource::<Online>().is_none() {
        return;
    }
    world
        .run_system_cached(packets::say_goodbye)
        .expect("its resources are still there");
    world.remove_resource::<Announcement>();
    world.remove_resource::<ContentCache>();
    world.remove_resource::<Signalling>();
    world.remove_resource::<EpochNode>();
    world.remove_resource::<Follower>();
    world.remove_resource::<Participants>();
    world.remove_resource::<LastProgress>();
    world.remove_resource::<TickHistory>();
    world.remove_resource::<HostState>();
    world.remove_resource::<DesyncLog>();
    world.remove_resource::<Joining>();
    world.remove_resource::<StatsMeter>();
    world.remove_resource::<ActiveSession>();
    world.remove_resource::<Transport>();
    world.remove_resource::<Session<GgrsConfig>>();
    end_match(world);
    world.write_message(NetNotice::Ended(error));
}

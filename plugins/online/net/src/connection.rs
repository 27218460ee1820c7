//! Begins and ends online play. The resources of every other module exist in between.

use std::time::Duration;

use bevy::{ecs::message::MessageCursor, prelude::*};
use bevy_ggrs::Session;
use ochre_core::{PlayerName, stable_hash};
use ochre_epochs::{Duty, Node};
use ochre_mesh::{IceServers, Identity, Mesh, MeshError};
use ochre_runner::{DriveSystems, GgrsConfig, LocalMatch, LocalSeats};
use ochre_sim::{end_match, rules_hash};

use crate::{
    Home, HostOptions, JoinOptions, MAX_LOCAL_PLAYERS, MAX_MACHINES, NetError, NetFigures,
    NetNotice, NetRequest, NetSet, NetSettings, Online,
    content::Contents,
    desync::Inquiry,
    doors::Doors,
    epochs::Epochs,
    figures::Meter,
    follow::Follower,
    guests::{Guests, Person, Profile},
    history::History,
    host::{self, Host},
    lists::Announcement,
    play::Playing,
    post::{self, Post},
    terms::Terms,
    wire::PROTOCOL,
};

/// How long a machine without a seat waits when nothing comes: on its way in, and later.
const ARRIVAL: Duration = Duration::from_secs(45);
const ABSENCE: Duration = Duration::from_secs(80);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Fail>()
        .add_systems(PreUpdate, read_requests.before(DriveSystems))
        .add_systems(PreUpdate, watch.in_set(NetSet::Publish))
        .add_systems(
            Last,
            (|world: &mut World| close(world, None)).run_if(on_message::<AppExit>),
        );
}

/// Ends online play.
#[derive(Message)]
pub(crate) struct Fail(pub NetError);

/// How long a machine without a seat has been awake since it last got further, and how far that was.
#[derive(Resource, Default)]
struct Headway(Duration, Option<ochre_epochs::Stamp>);

/// The latest join, and how many of this machine's keys it found others using.
#[derive(Resource)]
struct Joining(JoinOptions, usize);

/// Names this build's rules and protocol. Only machines of one version can play together.
pub fn version(world: &mut World) -> String {
    let hash = stable_hash(&(PROTOCOL, rules_hash(world))) as u32;
    format!("{} ({hash:08x})", env!("CARGO_PKG_VERSION"))
}

fn read_requests(world: &mut World, mut cursor: Local<MessageCursor<NetRequest>>) {
    let failure = world.resource_mut::<Messages<Fail>>().drain().next();
    if let Some(Fail(error)) = failure {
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
        public,
        wait_for,
    } = options;
    if wait_for.is_some_and(|count| count > MAX_MACHINES) {
        return Err(NetError::TooManyMachines);
    }
    let mut contents = Contents::default();
    let mut charter = host::draft(world, &mut contents, &plan)?;
    let server = world.resource::<NetSettings>().signal.as_deref();
    let server = server.filter(|_| listen.is_none());
    charter.code = room.unwrap_or(charter.code);
    (charter.public, charter.shared_server) = (public, server.is_some());
    let doors = Doors::to_host(server, listen, &charter.code)?;
    let profile = profile(&plan.players, plan.autopilot, false, &doors)?;
    let mesh = mesh(world, 0)?;

    let me = mesh.id();
    let terms = Terms::new(charter).seat(&[me], |_| Some(&profile), false);
    let node = Node::found(me, terms.expect("an empty match has room"), Duration::ZERO);
    open(world, mesh, node, doors, Guests::new(me, profile));
    world.insert_resource(contents);
    world.insert_resource(Host {
        start_with: wait_for,
        founder: true,
        ..default()
    });
    Ok(())
}

fn join(world: &mut World, options: JoinOptions, keys_taken: usize) -> Result<(), NetError> {
    // The last attempt holds its key's file.
    world.remove_resource::<Post>();
    let doors = Doors::to_join(options.invite.clone(), options.spectate);
    let profile = profile(
        &options.players,
        options.autopilot,
        options.spectate,
        &doors,
    )?;
    let mesh = mesh(world, keys_taken)?;
    let me = mesh.id();
    // It has no guide until its first link opens.
    let node = Node::join(me, me, Duration::ZERO);
    open(world, mesh, node, doors, Guests::new(me, profile));
    world.insert_resource(Joining(options, keys_taken));
    Ok(())
}

fn profile(
    names: &[Option<PlayerName>],
    autopilot: bool,
    spectating: bool,
    doors: &Doors,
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
        door: doors.address(),
    })
}

fn mesh(world: &mut World, keys_taken: usize) -> Result<Mesh, NetError> {
    let keys = world
        .resource::<Home>()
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
        version(world),
        ice,
    )?)
}

fn open(world: &mut World, mesh: Mesh, node: Node<Terms>, doors: Doors, guests: Guests) {
    end_match(world);
    world.remove_resource::<LocalMatch>();
    world.insert_resource(LocalSeats::default());
    world.insert_resource(NetFigures::default());
    world.insert_resource(Headway::default());
    world.insert_resource(Post::new(mesh));
    world.insert_resource(Epochs(node));
    world.insert_resource(doors);
    world.insert_resource(guests);
    world.init_resource::<Contents>();
    world.init_resource::<Follower>();
    world.init_resource::<History>();
    world.init_resource::<Host>();
    world.init_resource::<Inquiry>();
    world.init_resource::<Meter>();
    world.init_resource::<Online>();
}

fn close(world: &mut World, error: Option<NetError>) {
    if world.remove_resource::<Online>().is_none() {
        return;
    }
    world
        .run_system_cached(post::say_goodbye)
        .expect("its resources are still there");
    world.remove_resource::<Announcement>();
    world.remove_resource::<Contents>();
    world.remove_resource::<Doors>();
    world.remove_resource::<Epochs>();
    world.remove_resource::<Follower>();
    world.remove_resource::<Guests>();
    world.remove_resource::<Headway>();
    world.remove_resource::<History>();
    world.remove_resource::<Host>();
    world.remove_resource::<Inquiry>();
    world.remove_resource::<Joining>();
    world.remove_resource::<Meter>();
    world.remove_resource::<Playing>();
    world.remove_resource::<Post>();
    world.remove_resource::<Session<GgrsConfig>>();
    end_match(world);
    world.write_message(NetNotice::Ended(error));
}

/// Puts a deadline on every wait of a machine without a seat. A member's are in the epoch protocol.
fn watch(
    mut headway: ResMut<Headway>,
    (node, post, doors, time): (Res<Epochs>, Res<Post>, Res<Doors>, Res<Time>),
    (history, follower, guests): (Res<History>, Res<Follower>, Res<Guests>),
    mut fail: MessageWriter<Fail>,
) {
    let (duty, confirmed) = (node.duty(), history.trail.last());
    let watching = guests.own.spectating && matches!(duty, Duty::Follow(_));
    let content = node.is_member() || (watching && (confirmed != headway.1 || !node.has_started()));
    let downloading = post
        .contacts()
        .any(|(_, it)| it.streaming == Some(post.now));
    // Bevy's clock takes a sleep for one long frame.
    headway.0 += time.delta();
    if content || downloading {
        *headway = Headway(Duration::ZERO, confirmed);
    }
    let deserted = !node.has_played() && doors.is_deserted(&node);
    let waited = headway.0;
    let error = match confirmed {
        _ if deserted && follower.is_idle() => NetError::Over,
        None if waited > ARRIVAL => NetError::Stalled,
        _ if waited > ABSENCE => NetError::Lost,
        _ => return,
    };
    fail.write(Fail(error));
}

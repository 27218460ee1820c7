//! The host's powers. Each amends the charter, which takes effect with the next epoch.

use bevy::{ecs::message::MessageCursor, prelude::*};
use ochre_epochs::{Duty, Game, MachineId};
use ochre_files::GameAssets;
use ochre_mesh::random_code;
use ochre_records::Records;
use ochre_runner::{LocalSeats, MatchPlan, Prepared};

use crate::{
    NetError, NetNotice, NetRequest, NetSet, Refusal,
    content::Contents,
    epochs::{Epochs, LocalGame},
    guests::{GuestLetter, Guests},
    history::History,
    post::Post,
    terms::Charter,
    wire::Topic,
};

/// How many kicked machines are remembered.
const MAX_BANNED: usize = 256;

pub(crate) fn plugin(app: &mut App) {
    let steps = (read_requests, start_when_due, renew).chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Talk));
}

#[derive(Resource, Default)]
pub(crate) struct Host {
    /// The charter that the next epoch is to have.
    pub amended: Option<Charter>,
    /// The match starts as soon as this many machines are in.
    pub start_with: Option<usize>,
    /// This machine opened the match, so the content came from its files.
    pub founder: bool,
}

/// The charter of a private match of `plan`, whose content is added to `contents`.
pub(crate) fn draft(
    world: &World,
    contents: &mut Contents,
    plan: &MatchPlan,
) -> Result<Charter, NetError> {
    let prepared = plan.prepare(world.resource::<GameAssets>(), world.resource::<Records>())?;
    Ok(Charter {
        content: contents.offer(prepared.content)?,
        settings: prepared.settings,
        bots: plan.bots as u8,
        code: random_code(),
        shared_server: false,
        public: false,
        banned: Vec::new(),
    })
}

fn read_requests(world: &mut World, mut cursor: Local<MessageCursor<NetRequest>>) {
    for request in cursor.read(world.resource()).cloned().collect::<Vec<_>>() {
        let node = world.resource::<Epochs>();
        let Some(terms) = node.terms().filter(|_| node.is_host()) else {
            continue;
        };
        let amended = world.resource::<Host>().amended.as_ref();
        let mut charter = amended.unwrap_or(&terms.charter).clone();
        match amend(world, &mut charter, request) {
            Ok(()) => world.resource_mut::<Host>().amended = Some(charter),
            Err(error) => _ = world.write_message(NetNotice::Refused(error)),
        }
    }
}

fn amend(world: &mut World, charter: &mut Charter, request: NetRequest) -> Result<(), NetError> {
    let in_lobby = world.resource::<History>().content.is_none();
    match request {
        NetRequest::Configure(plan) if in_lobby => {
            let new = world
                .resource_scope(|world, mut it: Mut<Contents>| draft(world, &mut it, &plan))?;
            (charter.settings, charter.content, charter.bots) =
                (new.settings, new.content, new.bots);
            world.resource_mut::<Host>().founder = true;
        }
        NetRequest::Start if in_lobby => {
            let content = world
                .resource::<Contents>()
                .get(charter.content)
                .ok_or(NetError::NoContent)?;
            // An earlier match of this lobby may have opened gates.
            charter.settings.records = world
                .resource::<Records>()
                .for_match(content, world.resource());
            world.resource_mut::<Host>().start_with = Some(1);
        }
        NetRequest::Reload(content) if world.resource::<Host>().founder => {
            charter.content = world.resource_mut::<Contents>().offer(content)?;
        }
        NetRequest::Kick(machine) if machine != world.resource::<Epochs>().id() => {
            kick(world, charter, machine)
        }
        _ => {}
    }
    Ok(())
}

/// The new code keeps the machine out even if it makes itself a new identity.
fn kick(world: &mut World, charter: &mut Charter, machine: MachineId) {
    charter.banned.insert(0, machine);
    charter.banned.truncate(MAX_BANNED);
    charter.code = random_code();
    let farewell = Topic::Guest(GuestLetter::Refused(Refusal::Kicked));
    world.resource_mut::<Post>().send(machine, farewell);
    world.resource_mut::<Epochs>().shun(machine);
}

/// Sets up tick 0 here. The next epoch then starts from it, and the others fetch it like joiners.
fn start_when_due(world: &mut World) {
    let (node, host) = (world.resource::<Epochs>(), world.resource::<Host>());
    let Some(epoch) = node
        .epoch()
        .filter(|it| node.is_host() && node.duty() == Duty::Play(it.id))
    else {
        return;
    };
    let charter = &epoch.terms.charter;
    let guests = world.resource::<Guests>();
    let connected = |id| {
        id == node.id()
            || guests
                .player(id)
                .is_some_and(|it| it.connected == Some(epoch.id))
    };
    let gathered = |count| epoch.machines().filter(|&id| connected(id)).count() >= count;
    let due = host.amended.is_none() && host.start_with.is_some_and(gathered);
    let Some(content) = world
        .resource::<Contents>()
        .get(charter.content)
        .filter(|_| due)
    else {
        return;
    };
    let id = charter.content;
    let prepared = Prepared {
        content: content.clone(),
        settings: charter.settings.clone(),
        roster: epoch.terms.roster(),
        seats: LocalSeats::default(),
    };
    world.resource_mut::<Contents>().in_use = Some(id);
    prepared.start(world);
    world.resource_mut::<Host>().start_with = None;
    world.resource_mut::<Epochs>().renew();
}

/// Asks for a new epoch when its terms would differ. In play, a guest's new name can wait.
fn renew(mut node: ResMut<Epochs>, mut game: ParamSet<(LocalGame, ResMut<Host>)>) {
    let Some(epoch) = node.epoch().filter(|_| node.is_host()) else {
        game.p1().amended = None;
        return;
    };
    game.p1()
        .amended
        .take_if(|charter| *charter == epoch.terms.charter);
    let matters = game.p1().amended.is_some() || epoch.start.is_none();
    let members: Vec<_> = epoch.machines().collect();
    if matters
        && node.duty() == Duty::Play(epoch.id)
        && game
            .p0()
            .terms(&epoch.terms, &members)
            .is_some_and(|terms| terms != epoch.terms)
    {
        node.renew();
    }
}

//! Runs this machine's node of the epoch protocol.

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_epochs::{Duty, Epoch, Game, MachineId, Node, Trail};

use crate::{
    NetSet,
    content::Contents,
    guests::Guests,
    history::History,
    host::Host,
    play::Playing,
    post::Post,
    terms::Terms,
    wire::{Letter, Topic},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (decide, steer_mesh).chain().in_set(NetSet::Decide),
    );
}

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Epochs(pub Node<Terms>);

impl Epochs {
    pub fn terms(&self) -> Option<&Terms> {
        self.epoch().map(|epoch| &epoch.terms)
    }

    /// The machine with the host's powers: the most senior member.
    pub fn host(&self) -> Option<MachineId> {
        self.epoch()?.machines().next()
    }

    pub fn is_host(&self) -> bool {
        self.is_member() && self.host() == Some(self.id())
    }

    pub fn has_started(&self) -> bool {
        self.epoch().is_some_and(|epoch| epoch.start.is_some())
    }

    /// The machine that confirmed ticks are to be had from, if any are needed.
    pub fn source(&self) -> Option<MachineId> {
        match self.duty() {
            Duty::Fetch(source, _) | Duty::Follow(source) => Some(source),
            _ => None,
        }
    }
}

/// The game on this machine, as the protocol sees it.
#[derive(SystemParam)]
pub(crate) struct LocalGame<'w> {
    pub history: Res<'w, History>,
    pub playing: Option<Res<'w, Playing>>,
    guests: Res<'w, Guests>,
    host: Res<'w, Host>,
    contents: Res<'w, Contents>,
}

impl Game for LocalGame<'_> {
    type Terms = Terms;

    fn trail(&self) -> &Trail {
        &self.history.trail
    }

    fn is_over(&self) -> bool {
        self.history.is_over
    }

    fn slowest(&self) -> Option<MachineId> {
        self.playing.as_ref()?.slowest()
    }

    fn terms(&self, old: &Terms, members: &[MachineId]) -> Option<Terms> {
        let mut terms = old.clone();
        let charter = &mut terms.charter;
        charter.clone_from(self.host.amended.as_ref().unwrap_or(&old.charter));
        // A reload is called off if its host went before it had sent the files.
        if self.contents.get(charter.content).is_none() {
            charter.content = self.history.content.unwrap_or(charter.content);
        }
        let started = self.history.content.is_some();
        terms.seat(members, |machine| self.guests.player(machine), started)
    }
}

fn decide(mut node: ResMut<Epochs>, mut post: ResMut<Post>, game: LocalGame) {
    let before = node.epoch().map(|epoch| epoch.id);
    for (to, message) in node.poll(&game) {
        post.send_hastily(to, &Letter(Topic::Epoch(message)).encode());
    }
    if let Some(epoch) = node.epoch().filter(|epoch| Some(epoch.id) != before) {
        debug!(
            "decided on epoch {} from {:?}",
            epoch.id.number, epoch.start
        );
    }
}

/// Tells the mesh whom the epoch makes a member, an outcast, or a source of large letters.
fn steer_mesh(node: Res<Epochs>, mut post: ResMut<Post>) {
    let epoch = node.epoch();
    post.set_members(epoch.into_iter().flat_map(Epoch::machines));
    let disputes = epoch.into_iter().flat_map(|epoch| {
        let parties = epoch.disputes.iter().map(|it| [it.machine, epoch.source]);
        parties.flatten()
    });
    post.expect_bulk(disputes.chain(node.source()).chain(node.coordinator()));
    for &machine in node.terms().iter().flat_map(|it| &it.charter.banned) {
        post.ban(machine);
    }
}

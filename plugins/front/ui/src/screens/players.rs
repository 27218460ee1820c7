//! Who is on the couch: showing them, and letting them join or leave a match on this machine.

use bevy::prelude::*;
use ochre_core::{PlayerName, Slot};
use ochre_input::{Couch, CouchPlace, Device, MAX_LOCAL_PLAYERS};
use ochre_runner::{LocalMatch, LocalSeats, Pilot, ScheduledChanges};
use ochre_sim::{Now, Roster, Seat};

use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Players, players)
        .add_systems(Update, seat_newcomers.run_if(resource_exists::<LocalMatch>));
}

fn player(ui: &Ui, slot: Slot, place: &CouchPlace) -> Element {
    let device = icon(if place.device == Device::Pad {
        "pad"
    } else {
        "keyboard"
    });
    let is_waiting = slot != Slot::FIRST && place.pad.is_none();
    let name = ui.words.about("player-number", slot.index() + 1);
    row([
        badge(slot, slot.into(), name),
        device.faded(if is_waiting { 0.3 } else { 1.0 }),
    ])
}

fn invitation(ui: &Ui) -> Option<Element> {
    let has_room = ui.couch.places().len() < MAX_LOCAL_PLAYERS;
    has_room.then(|| {
        row([
            icon("pad"),
            ui.pad_button(GamepadButton::Start),
            ui.label("pad-joins").tint(theme::SOFT),
        ])
    })
}

/// A line with everyone who has joined, and how to join them.
pub(super) fn couch_strip(ui: &Ui) -> Element {
    let places = ui.couch.places();
    let players = Slot::all()
        .zip(places)
        .map(|(slot, place)| player(ui, slot, place));
    let shown = if places.len() > 1 { places.len() } else { 0 };
    row(players.take(shown)).with(invitation(ui)).gap(10.0)
}

fn players(mut menu: Menu, mut commands: Commands) {
    let places = menu.couch.places().to_vec();
    for (slot, place) in Slot::all().zip(&places) {
        let index = slot.index();
        let action = menu
            .label(if index == 0 {
                "first-player"
            } else {
                "remove-player"
            })
            .tint(theme::SOFT);
        if menu.item(spread(player(&menu, slot, place), action)) && index > 0 {
            commands.run_system_cached_with(remove_player, index);
        }
    }
    let body = stack([menu.list(240.0)]).with(invitation(&menu)).gap(5.0);
    menu.window("players", body);
}

/// The roster of a match on this machine, with the changes that its next tick will make.
#[derive(bevy::ecs::system::SystemParam)]
struct LocalRoster<'w> {
    roster: Res<'w, Roster>,
    now: Res<'w, Now>,
    changes: ResMut<'w, ScheduledChanges>,
    seats: ResMut<'w, LocalSeats>,
}

impl LocalRoster<'_> {
    fn set(&mut self, slot: Slot, seat: Option<Seat>) {
        let due = &mut self.changes.0.entry(self.now.0).or_default().roster;
        let others = due
            .as_ref()
            .unwrap_or(&self.roster)
            .seats()
            .filter(|(other, _)| *other != slot);
        *due = Some(
            others
                .map(|(slot, seat)| (slot, *seat))
                .chain(seat.map(|seat| (slot, seat)))
                .collect(),
        );
        self.seats.0.retain(|(other, _)| *other != slot);
        self.seats.0.extend(seat.map(|_| (slot, Pilot::Person)));
    }
}

fn remove_player(
    In(place): In<usize>,
    mut couch: ResMut<Couch>,
    mut roster: LocalRoster,
    local: Option<Res<LocalMatch>>,
) {
    couch.leave(place);
    let slot = roster.seats.players().nth(place);
    if local.is_some()
        && let Some(slot) = slot
    {
        roster.set(slot, None);
    }
}

fn seat_newcomers(couch: Res<Couch>, mut roster: LocalRoster) {
    let free = Slot::all().find(|slot| roster.seats.0.iter().all(|(taken, _)| taken != slot));
    if (1..couch.places().len()).contains(&roster.seats.players().count())
        && let Some(slot) = free
    {
        let people = roster
            .roster
            .seats()
            .filter(|(_, seat)| !seat.bot)
            .map(|(_, seat)| seat.name);
        let name = PlayerName::numbered(people);
        roster.set(
            slot,
            Some(Seat {
                name,
                ..Seat::new(slot, false)
            }),
        );
    }
}

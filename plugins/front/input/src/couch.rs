//! Who at this machine holds which device.

use bevy::prelude::*;
use ochre_runner::LocalSeats;
use ochre_settings::{Action, KeyOrMouse};

use crate::{InputMap, Suspended};

/// How many people can play at one machine.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// How far the mouse must move in a frame to take over the aim, so that a jolt of the desk does not.
const MOUSE_NUDGE: f32 = 2.0;

/// The way that someone is playing, which decides their aim and their prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Keys alone.
    #[default]
    Keys,
    /// Keys, and the mouse to aim.
    Mouse,
    /// A gamepad.
    Pad,
}

/// One player at this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct CouchPlace {
    /// What they used last.
    pub device: Device,
    /// A later place without a pad waits for one.
    pub pad: Option<Entity>,
}

/// The players at this machine. The first has the keyboard, the mouse and every pad that has not
/// joined, so that someone alone can pick up anything.
#[derive(Resource, Debug)]
pub struct Couch {
    /// Whether Start on another pad adds a player.
    pub open: bool,
    places: Vec<CouchPlace>,
    /// None until something is pressed.
    latest: Option<Device>,
    just_seated: Vec<Entity>,
}

/// The pad of the player at this place has been unplugged.
#[derive(Message, Clone, Copy, Debug)]
pub struct PadLost(pub usize);

impl Default for Couch {
    fn default() -> Self {
        Self {
            open: false,
            places: vec![CouchPlace::default()],
            latest: None,
            just_seated: Vec::new(),
        }
    }
}

impl Couch {
    /// Never empty.
    pub fn places(&self) -> &[CouchPlace] {
        &self.places
    }

    /// What anyone touched last.
    pub fn latest_device(&self) -> Device {
        self.latest.unwrap_or_default()
    }

    /// Whether this pad took a place on this frame.
    pub fn just_seated(&self, pad: Entity) -> bool {
        self.just_seated.contains(&pad)
    }

    /// Frees a place other than the first.
    pub fn leave(&mut self, place: usize) {
        if (1..self.places.len()).contains(&place) {
            self.places.remove(place);
        }
    }

    /// The place that a pad plays for: the first, unless it has joined.
    pub fn place_of(&self, pad: Entity) -> usize {
        self.places
            .iter()
            .position(|place| place.pad == Some(pad))
            .unwrap_or(0)
    }

    /// Gives a pad that is in use a place: one that waits, a new one, or else the first.
    fn seat(&mut self, pad: Entity, wants_to_join: bool) {
        let place = CouchPlace {
            device: Device::Pad,
            pad: Some(pad),
        };
        let joins = wants_to_join && self.open && self.latest.is_some();
        if self.places.iter().all(|place| place.pad != Some(pad)) {
            if let Some(waiting) = self.places[1..]
                .iter_mut()
                .find(|place| place.pad.is_none())
            {
                *waiting = place;
                self.just_seated.push(pad);
            } else if joins && self.places.len() < MAX_LOCAL_PLAYERS {
                self.places.push(place);
                self.just_seated.push(pad);
            } else {
                self.places[0] = place;
            }
        }
        self.latest = Some(Device::Pad);
    }
}

/// A match from the command line may have more players than have joined.
pub(crate) fn make_room(seats: Res<LocalSeats>, mut couch: ResMut<Couch>) {
    let players = seats.players().count().min(MAX_LOCAL_PLAYERS);
    if seats.is_changed() && players > couch.places.len() {
        couch.places.resize(
            players,
            CouchPlace {
                device: Device::Pad,
                pad: None,
            },
        );
    }
}

pub(crate) fn follow_pads(
    pads: Query<(Entity, &Gamepad)>,
    mut couch: ResMut<Couch>,
    mut lost: MessageWriter<PadLost>,
) {
    couch.just_seated.clear();
    for (index, place) in couch.places.iter_mut().enumerate() {
        if place.pad.take_if(|pad| !pads.contains(*pad)).is_some() {
            lost.write(PadLost(index));
        }
    }
    for (entity, pad) in &pads {
        let pushed = pad.left_stick().length().max(pad.right_stick().length()) > 0.6;
        if pushed || pad.get_just_pressed().next().is_some() {
            couch.seat(entity, pad.just_pressed(GamepadButton::Start));
        }
    }
}

pub(crate) fn follow_desk(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut moves: MessageReader<CursorMoved>,
    controls: Res<InputMap>,
    suspended: Res<Suspended>,
    mut couch: ResMut<Couch>,
) {
    let travel: f32 = moves
        .read()
        .filter_map(|moved| moved.delta)
        .map(Vec2::length)
        .sum();
    let fires = |key: &KeyCode| {
        controls
            .keys
            .of(Action::Fire)
            .contains(&KeyOrMouse::Key(*key))
    };
    // Someone who moves by keys still aims with the mouse, until they fire by a key too.
    let keeps_mouse = couch.places[0].device == Device::Mouse && !suspended.0;
    let device = match keys.get_just_pressed().next() {
        _ if mouse.get_just_pressed().len() > 0 || travel > MOUSE_NUDGE => Device::Mouse,
        Some(_) if keeps_mouse && !keys.get_just_pressed().any(fires) => Device::Mouse,
        Some(_) => Device::Keys,
        None => return,
    };
    couch.places[0] = CouchPlace { device, pad: None };
    couch.latest = Some(device);
}

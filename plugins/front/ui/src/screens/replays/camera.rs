//! Points the cameras at whom the viewer chose, or wherever they steer.

use bevy::prelude::*;
use ochre_input::Devices;
use ochre_replay::Playback;
use ochre_settings::Action;
use ochre_sprites::{CameraTarget, SpriteSystems, Stage, Views};

use super::{Viewer, Viewpoint};
use crate::{
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen},
};

/// Pixels a second.
const SPEED: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    let unfollow = |mut focus: ResMut<CameraTarget>| *focus = CameraTarget::Local;
    let aim = (follow, unfollow.run_if(resource_removed::<Playback>));
    app.add_screen(Screen::FreeCamera, steer)
        .add_systems(Update, aim.before(SpriteSystems::Frame));
}

fn follow(
    playback: If<Res<Playback>>,
    viewer: Res<Viewer>,
    stage: Res<Stage>,
    mut focus: ResMut<CameraTarget>,
) {
    let slots = match viewer.view {
        Viewpoint::Free(point) => return *focus = CameraTarget::Free(point),
        Viewpoint::Player(slot) => &[slot][..],
        Viewpoint::Recorded => &playback.replay().header().slots,
    };
    let Some(scene) = stage.scene() else { return };
    let mut present: Vec<_> = slots
        .iter()
        .copied()
        .filter(|slot| scene.player(*slot).is_some())
        .take(4)
        .collect();
    if present.is_empty() {
        present.extend(scene.players.first().map(|player| player.slot));
    }
    *focus = CameraTarget::Slots(present.into_iter().collect());
}

fn steer(
    mut menu: Menu,
    (devices, pads): (Devices, Query<&Gamepad>),
    (buttons, mut mouse): (Res<ButtonInput<MouseButton>>, MessageReader<CursorMoved>),
    (stage, views): (Res<Stage>, Res<Views>),
    mut viewer: ResMut<Viewer>,
) {
    let (Viewpoint::Free(point), Some(view), Some(scene)) =
        (&mut viewer.view, views.iter().next(), stage.scene())
    else {
        return menu.screens.close_all();
    };
    let axis =
        |less, more| f32::from(devices.anyone_holds(more)) - f32::from(devices.anyone_holds(less));
    let keys = Vec2::new(
        axis(Action::Left, Action::Right),
        axis(Action::Up, Action::Down),
    );
    let sticks: Vec2 = pads
        .iter()
        .map(|pad| pad.left_stick() * Vec2::new(1.0, -1.0))
        .filter(|push| push.length() > 0.25)
        .sum();
    let moved: Vec2 = mouse.read().filter_map(|moved| moved.delta).sum();
    let dragged = if buttons.pressed(MouseButton::Left) {
        moved
    } else {
        Vec2::ZERO
    };
    *point += (keys + sticks).clamp_length_max(1.0) * SPEED * menu.time.delta_secs()
        - dragged / view.scale;
    // The view stops at the level's edge, and so must the point, or it would be slow to come back.
    let level = ochre_sprites::point(scene.map.terrain.bounds().size());
    let margin = view.area().half_size().min(level / 2.0);
    *point = point.clamp(margin, level - margin);

    let done = menu
        .gesture_hint(Gesture::Back, "back")
        .hotspot(Hotspot::Back);
    let strip = row([menu.label("viewer-steer"), done])
        .gap(12.0)
        .panel(Panel::Plate);
    menu.draw(Layer::Menu, strip.docked(0, 1));
    if menu.took(Gesture::Back) {
        menu.screens.close_all();
    }
}

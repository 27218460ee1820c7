//! Decides what each part of the screen looks at.

pub(crate) mod canvas;
mod layout;
mod subjects;
mod view;

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
    window::PrimaryWindow,
};
pub use canvas::OutputSurface;
pub(crate) use canvas::private_layer;
use ochre_core::{LevelPhase, Slots};
use ochre_runner::LocalSeats;
use ochre_scene::{Attention, BotDiagram, Scene};
pub(crate) use subjects::{altitude, is_ending, is_over};
pub use view::{View, Views};

use crate::{Comfort, SpriteSystems, Stage, units::area};

/// The least of the world that a whole screen shows, unless it is zoomed in.
pub const VIEW_SIZE: UVec2 = UVec2::new(640, 360);
const MAX_VIEWS: usize = 4;
/// How many times larger than usual the world can be made.
const MAX_ZOOM: f32 = 4.0;
const HITBOX_KEY: KeyCode = KeyCode::F3;
const DIAGRAM_KEY: KeyCode = KeyCode::F5;

pub(crate) fn plugin(app: &mut App) {
    let has_devices =
        resource_exists::<ButtonInput<KeyCode>>.and_then(resource_exists::<Attention>);
    app.init_resource::<Views>()
        .init_resource::<CameraTarget>()
        .init_resource::<CameraOptions>()
        .init_resource::<BotDiagram>()
        .init_resource::<LocalSeats>()
        .add_systems(
            Update,
            (measure_window, read_devices.run_if(has_devices)).before(SpriteSystems::Frame),
        );
}

/// What the cameras follow.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum CameraTarget {
    /// This machine's players, or the first in the match if it has none.
    #[default]
    Local,
    /// These players, on a split screen while they are apart.
    Slots(Slots),
    /// A point in the world.
    Free(Vec2),
}

/// What the wheel and the hitbox key have set.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct CameraOptions {
    /// Whole steps of scale, above or below the one that fits the screen.
    pub zoom: i32,
    /// Whether hitboxes and sight lines are drawn.
    pub hitboxes: bool,
    /// Leaves the wheel and the key to a menu.
    pub locked: bool,
}

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut views: ResMut<Views>) {
    views.resize(window.physical_size());
}

fn read_devices(
    wheel: Res<AccumulatedMouseScroll>,
    keys: Res<ButtonInput<KeyCode>>,
    mut options: ResMut<CameraOptions>,
    mut attention: ResMut<Attention>,
    mut diagram: ResMut<BotDiagram>,
    mut notches: Local<f32>,
) {
    if options.locked {
        return;
    }
    *notches += match wheel.unit {
        MouseScrollUnit::Line => wheel.delta.y,
        MouseScrollUnit::Pixel => wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    options.zoom += (*notches as i32).signum();
    *notches = notches.fract();
    diagram.shown ^= keys.just_pressed(DIAGRAM_KEY);
    if keys.just_pressed(HITBOX_KEY) {
        options.hitboxes = !options.hitboxes;
        attention.sight = options.hitboxes;
    }
}

pub(crate) fn frame(
    stage: Res<Stage>,
    (focus, seats): (Res<CameraTarget>, Res<LocalSeats>),
    comfort: Res<Comfort>,
    time: Res<Time<Real>>,
    mut options: ResMut<CameraOptions>,
    mut views: ResMut<Views>,
) {
    let screen = views.size().as_vec2();
    let usual = (screen / VIEW_SIZE.as_vec2())
        .min_element()
        .floor()
        .max(1.0);
    let Some(scene) = stage.scene() else {
        views.views = vec![View::new(Rect::from_corners(Vec2::ZERO, screen), usual)];
        return;
    };
    let level = area(scene.map.terrain.bounds());
    let widest = (screen / level.size()).max_element().ceil().min(usual);
    options.zoom = options
        .zoom
        .clamp((widest - usual) as i32, (usual * (MAX_ZOOM - 1.0)) as i32);
    let scale = usual + options.zoom as f32;

    let subjects = subjects::choose(&stage, scene, *focus, &seats);
    let old = if stage.is_cut() {
        Vec::new()
    } else {
        std::mem::take(&mut views.views)
    };
    let can_split = !subjects::is_over(scene);
    let panes = layout::arrange(screen, scale, &subjects, &old, can_split);
    let pull = pulled_out(scene, stage.phase_age());
    // The ending leaves the level behind, as gradually as it draws back.
    let freedom = match scene.phase {
        LevelPhase::Boarding => pull.unwrap_or(0.0) * VIEW_SIZE.x as f32,
        _ if is_ending(scene) => 1e5,
        _ => 0.0,
    };
    let limits = level.inflate(freedom.round());
    views.views = panes
        .into_iter()
        .map(|pane| {
            let mut view = pane.view(&old);
            let seconds = time.delta_secs();
            match pull {
                Some(pull) => view.scale = pane.scale.lerp((usual / 2.0).ceil(), pull),
                None => view.zoom_towards(pane.scale, seconds),
            }
            let shake = view.shaking(&stage) * comfort.shake;
            view.follow(&pane.subjects, limits, seconds, shake);
            view
        })
        .collect();
}

/// How far the ending has drawn the camera back, from 0 to 1.
fn pulled_out(scene: &Scene, age: f32) -> Option<f32> {
    let done = EaseFunction::SmoothStep.sample_clamped(age / scene.phase.length()?.0 as f32);
    match scene.phase {
        LevelPhase::Boarding => Some(done),
        LevelPhase::Launch => Some(1.0),
        LevelPhase::Arrival => Some(1.0 - done),
        _ => None,
    }
}

//! The game's window.

use bevy::{
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{Monitor, PrimaryMonitor, PrimaryWindow, WindowResizeConstraints, WindowResolution},
    winit::{UpdateMode, WinitSettings},
};
use ochre_runner::TICK;

use super::{OutputError, bevy_plugins, start};
use crate::{Stage, VIEW_SIZE};

/// Where the window opens. A host and a guest on one machine each take half of the monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In the middle of the monitor.
    Centre,
    /// On its left half.
    Left,
    /// On its right half.
    Right,
}

/// Adds Bevy's plugins and the drawing to `app`, with a window that runs whether or not it has the
/// focus. Add the game's own plugins afterwards.
pub fn open_window(app: &mut App, placement: Placement) -> Result<(), OutputError> {
    let window = Window {
        title: "Ochre".into(),
        name: Some("ochre".into()),
        resolution: WindowResolution::from(VIEW_SIZE).with_scale_factor_override(1.0),
        resize_constraints: WindowResizeConstraints {
            min_width: VIEW_SIZE.x as f32,
            min_height: VIEW_SIZE.y as f32,
            ..default()
        },
        ..default()
    };
    start(
        app,
        bevy_plugins().set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        }),
    )?;
    let fit = move |monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
                    mut window: Single<&mut Window, With<PrimaryWindow>>| {
        if let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) {
            let place = placement.on(monitor.physical_size());
            window
                .resolution
                .set_physical_resolution(place.width() as u32, place.height() as u32);
            window.position = WindowPosition::At(monitor.physical_position + place.min);
        }
    };
    app.add_systems(Startup, fit).add_systems(Last, pace);
    Ok(())
}

/// Vsync alone would not do: a hidden window may get none, and would then spin a core. A menu
/// wakes at once for input, and otherwise half as often, or rarely if the CPU has to draw it.
fn pace(stage: Res<Stage>, adapter: Res<RenderAdapterInfo>, mut settings: ResMut<WinitSettings>) {
    let every = UpdateMode::reactive_low_power;
    let is_software = adapter.device_type == wgpu_types::DeviceType::Cpu;
    let idle = TICK * if is_software { 8 } else { 2 };
    (settings.focused_mode, settings.unfocused_mode) = match stage.scene() {
        Some(_) => (UpdateMode::Continuous, every(TICK)),
        None => (every(idle), every(idle)),
    };
}

impl Placement {
    /// The largest whole multiple of the view that fits its share of a monitor, up to the usual
    /// size for a window.
    fn on(self, monitor: UVec2) -> IRect {
        let (monitor, view) = (monitor.as_ivec2(), VIEW_SIZE.as_ivec2());
        let room = match self {
            Placement::Centre => (monitor * 4 / 5).max(view * 2).min(monitor),
            Placement::Left | Placement::Right => monitor / IVec2::new(2, 1),
        };
        let size = view * (room / view).min_element().max(1);
        let centred = (monitor - size) / 2;
        let corner = match self {
            Placement::Centre => centred,
            Placement::Left => centred.with_x(monitor.x / 2 - size.x),
            Placement::Right => centred.with_x(monitor.x / 2),
        };
        let corner = corner.max(IVec2::ZERO);
        IRect::from_corners(corner, corner + size)
    }
}

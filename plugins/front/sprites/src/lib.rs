//! Draws the world from [`Scene`](ochre_scene::Scene)s: the map, the backdrop, layered sprites and
//! effects, through one camera or a split screen. Text and the HUD are the interface's.
//!
//! The [`Stage`] says where each thing is between two ticks, and the [`Views`] map the world to the
//! screen. World positions are Tiled's pixels and screen positions are physical pixels, both with
//! y down.

mod art;
mod backdrop;
mod camera;
mod colour;
mod diagram;
mod effects;
mod hitboxes;
mod map;
mod output;
mod painter;
mod stage;
mod things;
mod units;

pub use art::{check_art, icon_of};
pub use backdrop::IdleBackdrop;
use bevy::prelude::*;
pub use camera::{CameraOptions, CameraTarget, OutputSurface, VIEW_SIZE, View, Views};
pub use colour::{PLAYER_COLOURS, named_colour, player_colour};
pub use output::{Offscreen, OutputError, Placement, open_window};
pub use stage::{FreshCue, Stage};
pub use units::point;

/// The steps of a frame, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteSystems {
    /// Takes in new scenes and moves the cameras. [`Stage`] and [`Views`] are final after it.
    Frame,
    /// Works out what to draw where: the backdrop, the map, things and effects.
    Paint,
    /// Hands all that was painted to Bevy's renderer.
    Show,
}

/// The player's settings for what may discomfort them.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// From 0 for none to 1 for all of it.
    pub shake: f32,
    /// Whether sudden bright light is shown, such as a muzzle's flash.
    pub flashes: bool,
    /// Lights players up while a rollback's correction is eased out of them.
    pub corrections: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            shake: 1.0,
            flashes: true,
            corrections: false,
        }
    }
}

/// The [`Stage`] and the [`Views`] alone, which need neither a GPU nor a display.
pub struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        use SpriteSystems::*;
        app.init_resource::<Comfort>()
            .init_resource::<IdleBackdrop>()
            .configure_sets(Update, (Frame, Paint, Show).chain())
            .add_plugins((stage::plugin, camera::plugin))
            .add_systems(
                Update,
                (stage::receive, camera::frame).chain().in_set(Frame),
            );
    }
}

/// All of the drawing. [`open_window`] and [`Offscreen::new`] add it, after Bevy's own plugins.
struct SpritesPlugin;

impl Plugin for SpritesPlugin {
    fn build(&self, app: &mut App) {
        let paint = (
            backdrop::paint,
            map::paint,
            effects::launch,
            things::paint,
            effects::paint,
            hitboxes::paint,
            diagram::paint,
        );
        app.add_plugins((
            StagePlugin,
            art::plugin,
            camera::canvas::plugin,
            effects::plugin,
            map::plugin,
            painter::plugin,
            things::plugin,
        ))
        .add_systems(Update, paint.chain().in_set(SpriteSystems::Paint));
    }
}

//! Scales the interface by a whole number, so that its pixels stay square and sharp.

use bevy::prelude::*;
use ochre_sprites::Views;

/// The room that screens are designed for, and the least that they fit in.
const USUAL_ROOM: UVec2 = UVec2::new(640, 360);
const LEAST_ROOM: UVec2 = UVec2::new(480, 270);

#[derive(Resource, Default)]
pub struct Canvas {
    /// The player's choice of scale. None follows the window.
    pub wanted: Option<u32>,
    /// Physical pixels to one of the interface's.
    pub scale: f32,
    pub size: Vec2,
    /// The largest scale at which the screens fit the window.
    pub largest_scale: u32,
}

pub(super) fn fit(views: Res<Views>, mut canvas: ResMut<Canvas>, mut ui_scale: ResMut<UiScale>) {
    let fits = |room: UVec2| (views.size() / room).min_element().max(1);
    canvas.largest_scale = fits(LEAST_ROOM);
    canvas.scale = canvas
        .wanted
        .unwrap_or(fits(USUAL_ROOM))
        .min(canvas.largest_scale) as f32;
    canvas.size = views.size().as_vec2() / canvas.scale;

    ui_scale
        .reborrow()
        .map_unchanged(|scale| &mut scale.0)
        .set_if_neq(canvas.scale);
}

//! Draws the mouse: a pointer in menus, and a crosshair in play.

use bevy::{prelude::*, window::CursorOptions};
use ochre_input::Device;

use super::Screen;
use crate::kit::*;

pub(super) fn show_pointer(
    mut ui: Ui,
    window: Single<(&Window, &mut CursorOptions)>,
    screen: Res<State<Screen>>,
) {
    let (window, options) = window.into_inner();
    options
        .map_unchanged(|options| &mut options.visible)
        .set_if_neq(false);
    if ui.couch.places()[0].device != Device::Mouse {
        return;
    }
    let Some(place) = window.physical_cursor_position() else {
        return;
    };
    let place = place.round() / ui.canvas.scale;
    let pointer = match screen.get() {
        Screen::Play => icon("crosshair").pinned(place),
        _ => row([icon("pointer")])
            .align(AlignItems::Start)
            .over(Rect::from_corners(place - 1.0, place + 16.0)),
    };
    ui.draw(Layer::Pointer, pointer);
}

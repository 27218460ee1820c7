//! What every screen is made of: elements, words, prompts, and the surface that they go on.

mod art;
mod canvas;
mod element;
mod preview;
mod prompts;
mod surface;
pub mod theme;
mod words;

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::Slot;
use ochre_hot_reload::AddReloader;
use ochre_input::{Couch, InputMap};
use ochre_sprites::{SpriteSystems, player_colour};

pub use canvas::Canvas;
pub use element::*;
pub use preview::Previews;
pub use surface::Layer;
pub use words::{Words, seconds, stopwatch};

/// How many shapes tell players apart, besides their colours.
const MARKS: usize = 8;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSet {
    Prepare,
    Draw,
    Present,
}

pub fn plugin(app: &mut App) {
    use UiSet::*;
    app.init_resource::<art::UiArtCache>()
        .init_resource::<preview::PreviewCache>()
        .init_resource::<surface::DrawList>()
        .init_resource::<Canvas>()
        .init_resource::<InputMap>()
        .init_resource::<Couch>()
        .init_resource::<Words>()
        .configure_sets(
            Update,
            (Prepare, Draw, Present).chain().after(SpriteSystems::Frame),
        )
        .add_systems(PreStartup, (words::read_built_in, words::reload).chain())
        .add_reloader(
            (
                words::read_built_in.run_if(has_new_assets),
                words::reload,
                art::reload,
            )
                .chain(),
        )
        .add_systems(
            Update,
            (
                canvas::fit.in_set(Prepare),
                surface::present.in_set(Present),
            ),
        );
}

fn has_new_assets(assets: Res<ochre_files::GameAssets>) -> bool {
    assets.is_changed() && !assets.is_added()
}

/// All that a system needs to put something on screen.
#[derive(SystemParam)]
pub struct Ui<'w> {
    pub words: Res<'w, Words>,
    pub canvas: Res<'w, Canvas>,
    pub couch: Res<'w, Couch>,
    pub time: Res<'w, Time<Real>>,
    controls: Res<'w, InputMap>,
    surface: ResMut<'w, surface::DrawList>,
}

impl Ui<'_> {
    /// Shows `element` for this frame.
    pub fn draw(&mut self, layer: Layer, element: Element) {
        self.surface.draw(layer, element);
    }

    /// The text of a message.
    pub fn label(&self, id: &str) -> Element {
        text(self.words.get(id))
    }

    /// True for half of each of `rate` periods a second.
    pub fn blinks(&self, rate: f32) -> bool {
        (self.time.elapsed_secs() * rate).fract() < 0.5
    }
}

pub fn mark(slot: Slot, colour: u8) -> Element {
    icon(&format!("mark_{}", slot.index() % MARKS)).tint(player_colour(colour))
}

/// A player's mark and name, in their colour.
pub fn badge(slot: Slot, colour: u8, name: impl ToString) -> Element {
    row([
        mark(slot, colour),
        text(name).tint(player_colour(colour).lighter(0.1)),
    ])
    .gap(2.0)
}

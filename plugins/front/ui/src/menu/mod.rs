//! What all menus share: gestures, focus, rows, text entry and the stack of screens.
//!
//! They use none of Bevy's input focus, picking or widgets. Those keep their state on entities and
//! answer through events. A menu here describes itself afresh each frame, and
//! `if menu.button(id)` both draws a row and says whether it was pressed. Its nodes are reused by
//! position, so one entity shows another row after scrolling. The [`Focus`] is therefore a row and
//! a column, which may be out of view, and the mouse needs only a hit test of the few nodes that
//! have a [`Hotspot`](crate::kit::Hotspot). Keys, pads and clicks then become the same [`Gesture`]s.

mod focus;
mod gestures;
mod pointer;
mod rows;
mod stack;
mod typing;

use bevy::prelude::*;
pub use focus::Focus;
pub use gestures::Gesture;
use ochre_audio::MenuSound;
pub use rows::Menu;
pub use stack::{Screen, Screens};
pub use typing::{TextEntry, pasted};

use crate::kit::UiSet;

pub fn plugin(app: &mut App) {
    let listen = (
        gestures::read_keys,
        gestures::read_pad_buttons,
        gestures::repeat_pad_directions,
        focus::follow_mouse,
        focus::take_stroke,
        click_on_moves,
    );
    app.init_state::<Screen>()
        .init_resource::<Screens>()
        .init_resource::<Focus>()
        .init_resource::<TextEntry>()
        .init_resource::<gestures::Keystrokes>()
        .add_systems(PreUpdate, stack::change_screen)
        .add_systems(Update, stack::log_screen.run_if(state_changed::<Screen>))
        .add_systems(Update, listen.chain().in_set(UiSet::Prepare))
        .add_systems(Update, pointer::show_pointer.in_set(UiSet::Draw))
        .add_screen(Screen::Typing, typing::type_text);
}

pub trait AddScreen {
    /// Runs `draw` on every frame that `screen` is up.
    fn add_screen<M>(&mut self, screen: Screen, draw: impl IntoSystem<(), (), M>) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<M>(&mut self, screen: Screen, draw: impl IntoSystem<(), (), M>) -> &mut Self {
        self.add_systems(Update, draw.run_if(in_state(screen)).in_set(UiSet::Draw))
    }
}

fn click_on_moves(
    focus: Res<Focus>,
    mut before: Local<Option<(usize, usize)>>,
    mut sounds: MessageWriter<MenuSound>,
) {
    let now = (!focus.shape.is_empty()).then_some((focus.cursor.row, focus.cursor.column));
    if std::mem::replace(&mut *before, now)
        .zip(now)
        .is_some_and(|(before, now)| before != now)
    {
        sounds.write(MenuSound::Move);
    }
}

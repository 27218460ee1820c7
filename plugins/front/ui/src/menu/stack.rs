//! Which screen is up, and those that Back returns to.

use bevy::prelude::*;

use super::{Focus, focus::Cursor};

/// An ordinary state, which is never rolled back.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Screen {
    /// The first menu.
    #[default]
    Title,
    /// Sets up the campaign.
    Campaign,
    /// Sets up a deathmatch or a horde.
    Arena,
    /// Lists the player's own levels.
    Custom,
    /// Switches mods on and off.
    Mods,
    /// Shows who plays at this machine, and lets pads join or leave.
    Players,
    /// Says who made the game.
    Credits,
    /// Leads to each page of settings.
    Settings,
    /// The player's name, and how offline matches run.
    GameSettings,
    /// The window and the picture.
    VideoSettings,
    /// The volumes.
    SoundSettings,
    /// Binds keys and mouse buttons.
    KeySettings,
    /// Binds a pad's buttons.
    PadSettings,
    /// The netcode, and the servers that it uses.
    OnlineSettings,
    /// Opens an online match.
    Host,
    /// Finds an online match, or takes an invite.
    Join,
    /// Waits to reach a host.
    Connecting,
    /// Where players gather before an online match.
    Lobby,
    /// Lists the machines of an online match.
    Machines,
    /// Asks before leaving a lobby or a match.
    Leave,
    /// Lists the recorded matches.
    Replays,
    /// One replay of that list.
    Replay,
    /// The controls under a replay that is being watched.
    Viewer,
    /// The further choices for a replay that is being watched.
    ViewerOptions,
    /// Moves the camera over a replay by hand.
    FreeCamera,
    /// Makes a movie of a replay.
    Movie,
    /// Enters a line of text, by keyboard or from a grid of letters.
    Typing,
    /// A bot plays, until anything is pressed.
    Demo,
    /// No menu: the devices play.
    Play,
    /// The menu over a running match.
    Pause,
    /// Picks another level for that match.
    PickLevel,
}

/// Changes show on the next frame, so that a screen is drawn whole or not at all.
#[derive(Resource, Default)]
pub struct Screens {
    /// What the game is doing decides this one, and nothing closes it.
    base: Screen,
    /// Those opened over it, each with the cursor of the one beneath.
    opened: Vec<(Screen, Cursor)>,
    request: Option<ScreenChange>,
}

enum ScreenChange {
    Open(Screen),
    Back,
    CloseAll,
}

impl Screens {
    pub fn open(&mut self, screen: Screen) {
        self.request = Some(ScreenChange::Open(screen));
    }

    pub fn back(&mut self) {
        self.request = Some(ScreenChange::Back);
    }

    pub fn close_all(&mut self) {
        self.request = Some(ScreenChange::CloseAll);
    }

    /// Whether the screen that is up lies directly over play.
    pub fn cover_play(&self) -> bool {
        self.base == Screen::Play && self.opened.len() == 1
    }

    pub fn set_base(&mut self, base: Screen) {
        if std::mem::replace(&mut self.base, base) != base {
            self.close_all();
        }
    }
}

pub(super) fn change_screen(
    mut screens: ResMut<Screens>,
    mut focus: ResMut<Focus>,
    mut next: ResMut<NextState<Screen>>,
) {
    let Some(request) = screens.request.take() else {
        return;
    };
    let cursor = match request {
        ScreenChange::Open(screen) => {
            screens.opened.push((screen, focus.cursor));
            Cursor::default()
        }
        ScreenChange::Back => screens
            .opened
            .pop()
            .map_or(focus.cursor, |(_, cursor)| cursor),
        ScreenChange::CloseAll => {
            screens.opened.clear();
            Cursor::default()
        }
    };
    let screen = screens
        .opened
        .last()
        .map_or(screens.base, |(screen, _)| *screen);
    *focus = Focus {
        cursor,
        typing: screen == Screen::Typing,
        ..default()
    };
    next.set(screen);
}

pub(super) fn log_screen(screen: Res<State<Screen>>) {
    debug!("the screen is {:?}", screen.get());
}

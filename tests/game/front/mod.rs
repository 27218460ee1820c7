//! The front end, driven by the events that devices send and judged by the text on screen.

mod controls;
mod demos;
mod hud;
mod menus;
mod modes;
mod mods;
mod online;
mod settings;
mod text;
mod window;

use std::{collections::HashSet, fs};

use bevy::{
    image::{CompressedImageFormats, ImageType},
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    window::{CursorOptions, PrimaryWindow},
};
use ochre::Ochre;
use ochre_audio::{MenuSound, Volumes};
use ochre_core::Command;
use ochre_files::GameAssets;
use ochre_net::{NetNotice, NetRequest, NetStats, PublicMatches};
use ochre_replay::{Recorder, ReplayFolder};
use ochre_scene::Scene;
use ochre_sprites::{Stage, StagePlugin};
use ochre_ui::{HudPlugin, MenuPlugin, Screen};
use tempfile::{TempDir, tempdir};

/// A sign, a door, an exit, and a soldier who keeps it locked.
const CORRIDOR: &str = include_str!("corridor.tmx");

/// A home folder with the corridor among the player's levels.
fn home() -> TempDir {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/corridor.tmx"), CORRIDOR).unwrap();
    home
}

/// The game at its title, with all of its front but the drawing, the sound and the network. Each
/// frame is one tick.
struct Front {
    app: App,
    home: TempDir,
    window: Entity,
    /// The pad that works the menus. Without one, the keys do.
    pad: Option<Entity>,
    seen: HashSet<Screen>,
}

impl Front {
    fn new() -> Self {
        Self::at(home())
    }

    fn at(home: TempDir) -> Self {
        Self::of(Ochre::new(ochre_testkit::assets()), home)
    }

    fn of(game: Ochre, home: TempDir) -> Self {
        let mut app = game.headless();
        let menus = MenuPlugin {
            settings: home.path().join("settings.toml"),
            levels: home.path().join("levels"),
            mods: ochre_mods::InstalledMods {
                home: home.path().into(),
            },
            headless: std::sync::Arc::new(move || game.headless()),
        };
        app.world_mut().resource_mut::<Recorder>().automatic = true;
        app.insert_resource(ReplayFolder::new(home.path().join("replays")))
            .add_message::<CursorMoved>()
            .init_resource::<Assets<Font>>()
            .init_resource::<Assets<Image>>()
            .init_resource::<UiScale>()
            .init_resource::<Volumes>()
            .init_resource::<NetStats>()
            .init_resource::<PublicMatches>()
            .add_message::<MenuSound>()
            .add_message::<NetNotice>()
            .add_message::<NetRequest>()
            .init_resource::<online::Requests>()
            .add_systems(Last, online::note_requests)
            .add_plugins((
                bevy::input::InputPlugin,
                bevy::state::app::StatesPlugin,
                StagePlugin,
                ochre_input::InputPlugin,
                HudPlugin,
                menus,
            ));
        let window = app
            .world_mut()
            .spawn((Window::default(), CursorOptions::default(), PrimaryWindow))
            .id();
        let mut front = Self {
            app,
            home,
            window,
            pad: None,
            seen: default(),
        };
        front.wait(2);
        front
    }

    fn with_pad() -> Self {
        let mut front = Self::new();
        front.pad = Some(front.plug());
        front
    }

    fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.update();
            self.seen.insert(self.screen());
        }
        let text = self.text();
        assert!(!text.contains("[["), "a message is missing from: {text}");
    }

    fn wait_for(&mut self, words: &str) {
        let came = (0..300).any(|_| {
            self.wait(5);
            self.shows(words)
        });
        assert!(came, "`{words}` never showed, only: {}", self.text());
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    fn screen(&self) -> Screen {
        *self.app.world().resource::<State<Screen>>().get()
    }

    fn scene(&self) -> &Scene {
        self.app
            .world()
            .resource::<Stage>()
            .scene()
            .expect("a match")
    }

    /// What the rules took from a player on the latest tick.
    fn command(&self, player: usize) -> Command {
        self.scene().players[player].command
    }

    fn text_within(&self, node: Entity) -> Vec<String> {
        let node = self.app.world().entity(node);
        let children = node.get::<Children>().into_iter().flatten();
        let own = node
            .get::<Text>()
            .map(|text| text.0.clone())
            .filter(|text| !text.is_empty());
        own.into_iter()
            .chain(children.flat_map(|child| self.text_within(*child)))
            .collect()
    }

    /// All the text on screen, in reading order within each layer.
    fn text(&mut self) -> String {
        let mut roots = self
            .app
            .world_mut()
            .query_filtered::<Entity, (With<Node>, Without<ChildOf>)>();
        let texts: Vec<_> = roots
            .iter(self.app.world())
            .flat_map(|root| self.text_within(root))
            .collect();
        texts.join(" ")
    }

    fn shows(&mut self, words: &str) -> bool {
        self.text().contains(words)
    }

    #[track_caller]
    fn expect(&mut self, words: &str) {
        assert!(self.shows(words), "`{words}` is not in: {}", self.text());
    }

    /// The nodes that show a picture of `assets/ui/`.
    fn showing(&mut self, picture: &str) -> Vec<Entity> {
        let bytes = self
            .app
            .world()
            .resource::<GameAssets>()
            .read(&format!("ui/{picture}.png"))
            .unwrap();
        let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
        let wanted = Image::from_buffer(&bytes, kind, formats, true, default(), default()).unwrap();
        let mut nodes = self.app.world_mut().query::<(Entity, &ImageNode)>();
        let images = self.app.world().resource::<Assets<Image>>();
        let is_it = |node: &ImageNode| {
            images
                .get(&node.image)
                .is_some_and(|image| image.data == wanted.data)
        };
        nodes
            .iter(self.app.world())
            .filter(|(_, node)| is_it(node))
            .map(|(entity, _)| entity)
            .collect()
    }

    /// The text of the highlighted cell.
    fn highlighted(&mut self) -> String {
        let cells = self.showing("panels/focus");
        assert_eq!(
            cells.len(),
            1,
            "one cell is highlighted in: {}",
            self.text()
        );
        self.text_within(cells[0]).join(" ")
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let logical_key = Key::Unidentified(NativeKey::Unidentified);
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: self.window,
        });
    }

    /// Presses and releases a key between two frames.
    fn flick(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
    }

    fn tap(&mut self, key: KeyCode) {
        self.flick(key);
        self.wait(4);
    }

    /// Types on keys that would otherwise move a menu's focus.
    fn write(&mut self, text: &str) {
        for letter in text.chars().map(|letter| letter.to_string()) {
            let (logical_key, text) = (Key::Character(letter.as_str().into()), Some(letter.into()));
            let (key_code, state) = (KeyCode::KeyS, ButtonState::Pressed);
            self.send(KeyboardInput {
                key_code,
                logical_key,
                state,
                text,
                repeat: false,
                window: self.window,
            });
            self.key(key_code, ButtonState::Released);
        }
        self.wait(text.len());
    }

    fn connect(&mut self, pad: Entity, connection: GamepadConnection) {
        let event = GamepadConnectionEvent::new(pad, connection);
        self.send(event.clone());
        self.send(RawGamepadEvent::Connection(event));
        self.wait(3);
    }

    fn plug(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.connect(
            pad,
            GamepadConnection::Connected {
                name: "Pad".into(),
                vendor_id: None,
                product_id: None,
            },
        );
        pad
    }

    fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            pad, button, value,
        )));
        self.wait(1);
    }

    fn press(&mut self, pad: Entity, button: GamepadButton) {
        self.button(pad, button, 1.0);
        self.button(pad, button, 0.0);
        self.wait(2);
    }

    fn tilt(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            pad, axis, value,
        )));
        self.wait(1);
    }

    /// Makes a gesture of the menus on whichever device works them.
    fn make(&mut self, (key, button): (KeyCode, GamepadButton)) {
        match self.pad {
            Some(pad) => self.press(pad, button),
            None => self.tap(key),
        }
    }

    /// Moves down to the row whose highlighted cell starts with `label`.
    fn reach(&mut self, label: &str) {
        for _ in 0..40 {
            if self.highlighted().starts_with(label) {
                return;
            }
            self.make(DOWN);
        }
        panic!("there is no `{label}` in: {}", self.text());
    }

    /// Selects each of these rows in turn.
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.reach(label);
            self.make(ACCEPT);
        }
    }

    fn start_corridor(&mut self) {
        self.choose(&["Your levels", "Corridor"]);
        self.wait(2);
    }
}

const ACCEPT: (KeyCode, GamepadButton) = (KeyCode::Enter, GamepadButton::South);
const BACK: (KeyCode, GamepadButton) = (KeyCode::Escape, GamepadButton::East);
const PAUSE: (KeyCode, GamepadButton) = (KeyCode::Escape, GamepadButton::Start);
const CLEAR: (KeyCode, GamepadButton) = (KeyCode::Delete, GamepadButton::West);
const DOWN: (KeyCode, GamepadButton) = (KeyCode::ArrowDown, GamepadButton::DPadDown);
const LEFT: (KeyCode, GamepadButton) = (KeyCode::ArrowLeft, GamepadButton::DPadLeft);
const RIGHT: (KeyCode, GamepadButton) = (KeyCode::ArrowRight, GamepadButton::DPadRight);

//! Lets a rule's test read like the rule: a sketch of a level, some held buttons, and what the
//! player would see.
//!
//! ```
//! let mut game = ochre_testkit::Sketch::new("..... P...E #####").start();
//! game.hold(0, "right").until_phase(60, ochre_core::LevelPhase::SeekExit);
//! ```

mod everything;
mod flail;
mod game;
mod monkey;
mod sketch;

use std::{path::Path, sync::LazyLock};

pub use everything::{contraptions, everything};
pub use flail::{flail, mode_of};
pub use game::Game;
pub use monkey::{Monkey, TestRng};
use ochre_core::Slot;
use ochre_files::GameAssets;
use ochre_level::Registry;
pub use sketch::Sketch;

/// The checkout's assets.
pub fn assets() -> GameAssets {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap();
    GameAssets {
        folder: Some(root.join("assets")),
        ..GameAssets::default()
    }
}

/// What the shipped rules register.
pub fn registry() -> &'static Registry {
    static SHIPPED: LazyLock<Registry> = LazyLock::new(ochre_rules::registry);
    &SHIPPED
}

/// An app with the rules, in which each update is one tick.
pub fn rules_app() -> bevy::app::App {
    ochre_runner::headless(assets(), |app| {
        _ = app.add_plugins((ochre_rules::RulesPlugins, ochre_runner::RunnerPlugin))
    })
}

/// The slot with that number.
pub fn slot(index: usize) -> Slot {
    Slot::new(index).unwrap()
}

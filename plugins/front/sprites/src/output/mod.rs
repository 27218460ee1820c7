//! Starts Bevy's renderer, on a window or on an image.

mod offscreen;
mod window;

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    log::LogPlugin,
    prelude::*,
};
pub use offscreen::Offscreen;
pub use window::{Placement, open_window};

use crate::SpritesPlugin;

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// A window was asked for on a machine with no display.
    #[error(
        "there is no display to open a window on; `--headless` and `ochre screenshot` need none"
    )]
    NoDisplay,
    /// No adapter was found, not even one in software.
    #[error(
        "there is no usable GPU; install its driver, or Mesa's mesa-vulkan-drivers to draw without one"
    )]
    NoGpu,
    /// The picture is too small, or has a side longer than this.
    #[error("a picture must be from 16 × 16 to {0} × {0} px")]
    Size(u32),
    /// Anything else, in the renderer's own words.
    #[error("the graphics failed: {0}")]
    Failed(String),
}

/// The command line sets up logging and what happens on a panic.
fn bevy_plugins() -> PluginGroupBuilder {
    DefaultPlugins
        .set(ImagePlugin::default_nearest())
        .disable::<LogPlugin>()
        .disable::<PanicHandlerPlugin>()
}

/// Bevy reports a missing display or GPU only by panicking while its plugins are built.
fn start(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), OutputError> {
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    // Otherwise a second app could take the silent hook for the real one, and put it back.
    let _turn = ONE_AT_A_TIME.lock();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        match text
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or_default()
        {
            text if text.contains("event loop") => OutputError::NoDisplay,
            text if text.contains("find a GPU") => OutputError::NoGpu,
            text => OutputError::Failed(text.lines().next().unwrap_or_default().into()),
        }
    })?;
    app.add_plugins(SpritesPlugin);
    Ok(())
}

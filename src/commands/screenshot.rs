//! `ochre screenshot`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use bevy::prelude::*;
use clap::Args;
use ochre_core::TICKS_PER_SECOND;
use ochre_records::Records;
use ochre_runner::{LocalMatch, TICK, start_local};
use ochre_scene::{Attention, BotDiagram, Overstep};
use ochre_sprites::{CameraOptions, Offscreen};

use crate::{
    Ochre, app,
    cli::MatchOptions,
    png_file::{PngFile, art_used},
};

/// The last ticks each get a frame, so that the camera and the effects are as they are in play.
const RUN_UP: u32 = 2 * TICKS_PER_SECOND;
/// The ticks that one frame runs before then.
const STRIDE: u32 = 200;

/// Draw one tick as the game shows it. It needs no display
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre screenshot dock --ticks 60 -o dock.png\n  ochre screenshot mesa --autopilot --ticks 900 --size 1920x1080 -o mesa.png"
)]
pub struct ScreenshotArgs {
    /// A shipped level's name, or the path of a .tmx file
    level: Option<String>,
    /// The tick of the match to draw
    #[arg(long, default_value_t = TICKS_PER_SECOND, value_name = "N")]
    ticks: u32,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = size)]
    size: UVec2,
    /// Steps of the mouse wheel: in, or out if negative
    #[arg(long, default_value_t, value_name = "N", allow_negative_numbers = true)]
    zoom: i32,
    /// Show hitboxes and sight lines
    #[arg(long)]
    hitboxes: bool,
    /// Show what the bots are thinking
    #[arg(long)]
    thoughts: bool,
    /// It always is
    #[arg(long, hide = true)]
    headless: bool,
    #[command(flatten)]
    options: MatchOptions,
}

impl ScreenshotArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let plan = self.options.plan(self.level.as_deref(), game)?;
        let prepared = plan.prepare(&game.assets, &game.registry, &Records::default())?;
        let script = self.options.seats.script()?;
        let art = prepared
            .content
            .levels()
            .flat_map(|(_, level)| art_used(level, &game.assets));
        let output = PngFile::new(
            &self.output,
            prepared.content.on_disk().map(Path::to_owned).chain(art),
        )?;
        let mut screen = Offscreen::new(self.size, |app| {
            game.add_simulation(app);
            app.add_plugins((script, app::overlay));
        })?;
        let world = screen.app.world_mut();
        world.insert_resource(CameraOptions {
            zoom: self.zoom,
            hitboxes: self.hitboxes,
            ..default()
        });
        world.resource_mut::<Attention>().sight = self.hitboxes;
        world.resource_mut::<BotDiagram>().shown = self.thoughts;
        start_local(world, prepared);

        let mut left = self.ticks;
        while left > 0 {
            let stride = left.saturating_sub(RUN_UP).clamp(1, STRIDE);
            screen
                .app
                .world_mut()
                .resource_mut::<LocalMatch>()
                .speed_percent = 100 * stride;
            screen.skip(TICK);
            left -= stride;
        }
        screen.app.world_mut().resource_mut::<LocalMatch>().paused = true;
        screen.app.insert_resource(Overstep(1.0));
        screen.settle();
        output.save(screen.picture()?)?;
        Ok(ExitCode::SUCCESS)
    }
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    size.ok_or("it must be a width and a height, such as 1280x720")
}

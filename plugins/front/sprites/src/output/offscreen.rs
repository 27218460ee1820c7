//! Draws into memory on a clock of the caller's, with no window or display.

use std::time::Duration;

use bevy::{
    app::{PluginsState, TerminalCtrlCHandlerPlugin},
    camera::RenderTarget,
    gilrs::GilrsPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use image::RgbaImage;

use super::{OutputError, bevy_plugins, start};
use crate::{OutputSurface, Views};

const MAX_SIDE: u32 = 8192;
/// Pipelines, glyphs and layout each need a frame or two after they are first asked for.
const SETTLING_FRAMES: usize = 6;

/// Draws into an image, on a clock that the caller moves: for screenshots and movies.
pub struct Offscreen {
    /// The app that draws. Write scenes into its world between frames.
    pub app: App,
    target: Handle<Image>,
    size: UVec2,
    readback: Buffer,
}

impl Offscreen {
    /// `compose` adds the game's own plugins, after Bevy's and the drawing.
    pub fn new(size: UVec2, compose: impl FnOnce(&mut App)) -> Result<Self, OutputError> {
        if size.min_element() < 16 || size.max_element() > MAX_SIDE {
            return Err(OutputError::Size(MAX_SIDE));
        }
        let plugins = bevy_plugins()
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        start(&mut app, plugins)?;
        compose(&mut app);

        let mut image =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let redirected = RenderTarget::from(target.clone());
        app.add_systems(
            Startup,
            move |mut screen: Single<&mut RenderTarget, With<OutputSurface>>| {
                **screen = redirected.clone()
            },
        );
        app.world_mut().resource_mut::<Views>().resize(size);
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let readback = app
            .world()
            .resource::<RenderDevice>()
            .create_buffer(&BufferDescriptor {
                label: Some("offscreen readback"),
                size: padded_row(size) as u64 * u64::from(size.y),
                usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
        let mut offscreen = Self {
            app,
            target,
            size,
            readback,
        };
        // Bevy's clock starts on the first frame, and that frame takes no time.
        offscreen.draw(Duration::ZERO);
        Ok(offscreen)
    }

    /// Runs a frame that lasts `time`. The GPU may still be drawing it afterwards.
    pub fn draw(&mut self, time: Duration) {
        self.run_frame(time, true);
    }

    /// Runs a frame without drawing it, so that cameras and effects move on.
    pub fn skip(&mut self, time: Duration) {
        self.run_frame(time, false);
    }

    /// Draws the present until all of it shows. Do this once before the first picture is read.
    pub fn settle(&mut self) {
        (0..SETTLING_FRAMES).for_each(|_| self.draw(Duration::ZERO));
    }

    /// Waits for the last frame that was drawn.
    pub fn picture(&self) -> Result<RgbaImage, OutputError> {
        let failed = |cause: &dyn ToString| OutputError::Failed(cause.to_string());
        let world = self.app.sub_app(RenderApp).world();
        let device = world.resource::<RenderDevice>();
        let image = world.resource::<RenderAssets<GpuImage>>().get(&self.target);
        let image = image.ok_or_else(|| failed(&"nothing has been drawn"))?;
        let row = padded_row(self.size);
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some(row as u32),
            ..default()
        };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            image.texture.as_image_copy(),
            TexelCopyBufferInfo {
                buffer: &self.readback,
                layout,
            },
            image.texture_descriptor.size,
        );
        world.resource::<RenderQueue>().submit([encoder.finish()]);

        let (sender, mapped) = std::sync::mpsc::channel();
        self.readback
            .slice(..)
            .map_async(MapMode::Read, move |outcome| drop(sender.send(outcome)));
        device
            .poll(PollType::wait_indefinitely())
            .map_err(|cause| failed(&cause))?;
        mapped
            .recv()
            .map_err(|cause| failed(&cause))?
            .map_err(|cause| failed(&cause))?;
        let mut picture = RgbaImage::new(self.size.x, self.size.y);
        let width = 4 * self.size.x as usize;
        for (to, from) in picture
            .chunks_mut(width)
            .zip(self.readback.slice(..).get_mapped_range().chunks(row))
        {
            to.copy_from_slice(&from[..width]);
        }
        self.readback.unmap();
        Ok(picture)
    }

    fn run_frame(&mut self, time: Duration, is_drawn: bool) {
        let world = self.app.world_mut();
        for mut camera in world
            .query_filtered::<&mut Camera, With<OutputSurface>>()
            .iter_mut(world)
        {
            camera.is_active = is_drawn;
        }
        world.insert_resource(TimeUpdateStrategy::ManualDuration(time));
        self.app.update();
    }
}

fn padded_row(size: UVec2) -> usize {
    RenderDevice::align_copy_bytes_per_row(4 * size.x as usize)
}

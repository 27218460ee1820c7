//! Each view is drawn at one pixel per world pixel on a canvas, which is then enlarged onto the
//! screen. So there are no seams, turned sprites stay on the pixel grid, and a large window costs
//! little more than a small one.

use bevy::{
    asset::uuid_handle,
    camera::{CompositingSpace, RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    image::ImageSampler,
    prelude::*,
    render::render_resource::{AsBindGroup, TextureFormat},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};

use super::{MAX_VIEWS, View, Views};
use crate::{SpriteSystems, colour::INK, painter::translation};

const SHADER: Handle<Shader> = uuid_handle!("5b0c8a56-0d2e-4f0b-9b57-6f6368726501");
const SCREEN_LAYER: RenderLayers = RenderLayers::layer(1 + MAX_VIEWS);

pub(crate) fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "canvas.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Enlarged>::default())
        .add_systems(PreStartup, spawn_cameras)
        .add_systems(Update, aim_cameras.in_set(SpriteSystems::Show));
}

/// The camera that draws the finished picture, and the interface over it.
#[derive(Component)]
pub struct OutputSurface;

/// What only one view sees, such as its backdrop. The default layer is seen by all.
pub(crate) fn private_layer(view: usize) -> RenderLayers {
    RenderLayers::layer(1 + view)
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
struct Enlarged {
    #[uniform(0)]
    placing: Vec4,
    #[texture(1)]
    #[sampler(2)]
    canvas: Handle<Image>,
}

impl Material2d for Enlarged {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// On the camera of a view.
#[derive(Component)]
struct WorldCanvas {
    view: usize,
    size: UVec2,
    /// Blending is several times slower in software, so it is on only during a zoom.
    blends: bool,
    image: Handle<Image>,
    material: Handle<Enlarged>,
    /// The rectangle on the screen that shows it.
    pane: Entity,
}

/// What shows between the views of a split screen.
const DIVIDER: Srgba = Srgba::rgb(0.314, 0.353, 0.455);

fn plain_camera(order: isize, behind: Srgba) -> impl Bundle {
    let camera = Camera {
        order,
        clear_color: Color::from(behind).into(),
        ..default()
    };
    (
        Camera2d,
        camera,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    )
}

fn spawn_cameras(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Enlarged>>,
) {
    commands.spawn((
        OutputSurface,
        plain_camera(0, DIVIDER),
        IsDefaultUiCamera,
        SCREEN_LAYER,
    ));
    let square = meshes.add(Rectangle::from_length(1.0));
    for view in 0..MAX_VIEWS {
        let material = materials.add(Enlarged::default());
        let pane = (
            Mesh2d(square.clone()),
            MeshMaterial2d(material.clone()),
            SCREEN_LAYER,
        );
        let pane = commands.spawn(pane).id();
        commands.spawn((
            WorldCanvas {
                view,
                size: UVec2::ZERO,
                blends: false,
                image: default(),
                material,
                pane,
            },
            plain_camera(-1 - view as isize, INK),
            // What is half transparent then looks as it does in Tiled and in paint programs.
            CompositingSpace::Srgb,
            RenderTarget::None { size: UVec2::ONE },
            private_layer(view).with(0),
        ));
    }
}

fn aim_cameras(
    views: Res<Views>,
    screen: Single<&Camera, With<OutputSurface>>,
    mut cameras: Query<
        (
            &mut WorldCanvas,
            &mut Camera,
            &mut RenderTarget,
            &mut Transform,
        ),
        Without<OutputSurface>,
    >,
    mut panes: Query<(&mut Transform, &mut Visibility), Without<WorldCanvas>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<Enlarged>>,
) -> Result {
    let density = screen.target_scaling_factor().unwrap_or(1.0);
    for (mut canvas, mut camera, mut target, mut transform) in &mut cameras {
        let view = views.iter().nth(canvas.view);
        let (mut pane, mut visibility) = panes.get_mut(canvas.pane)?;
        camera.is_active = screen.is_active && view.is_some();
        visibility.set_if_neq(if view.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some(view) = view else { continue };

        let (size, blends) = (canvas_size(view), view.scale.fract() != 0.0);
        if (canvas.size, canvas.blends) != (size, blends) {
            let format = TextureFormat::Rgba8UnormSrgb;
            let mut image = Image::new_target_texture(size.x, size.y, format, None);
            image.sampler = if blends {
                ImageSampler::linear()
            } else {
                ImageSampler::nearest()
            };
            (canvas.size, canvas.blends, canvas.image) = (size, blends, images.add(image));
            *target = canvas.image.clone().into();
        }
        let corner = view.area().min.floor();
        transform.translation = translation(corner + size.as_vec2() / 2.0, 0.0);
        let enlarged = Enlarged {
            placing: view.to_screen(corner).extend(view.scale).extend(0.0),
            canvas: canvas.image.clone(),
        };
        if materials.get(&canvas.material) != Some(&enlarged) {
            materials.insert(&canvas.material, enlarged)?;
        }
        let centre = view.rect.center() - views.size().as_vec2() / 2.0;
        pane.translation = translation(centre / density, 0.0);
        pane.scale = (view.rect.size() / density).extend(1.0);
    }
    Ok(())
}

/// Enough for the next whole scale down, so that a zoom does not make a new canvas on each frame.
fn canvas_size(view: &View) -> UVec2 {
    (view.rect.size() / view.scale.floor())
        .ceil()
        .as_uvec2()
        .max(UVec2::ONE)
}

//! Turns each frame's list of pictures into Bevy sprites, in draw order.
//!
//! Only what is on screen is listed, and the sprites are reused, so the cost of a frame follows
//! the view and not the level.

use bevy::{
    camera::visibility::{NoFrustumCulling, RenderLayers},
    prelude::*,
    sprite::Anchor,
};
use ochre_core::DrawLayer;

use crate::{SpriteSystems, camera::private_layer};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Painter>()
        .add_systems(Update, show.in_set(SpriteSystems::Show));
}

/// The draw order, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Sky,
    /// Tile layers beneath the walls.
    BackWall,
    Background,
    Map,
    /// Light, shadows and the fallen.
    Floor,
    Foreground,
    /// Tile layers that hide the actors.
    FrontWall,
    Shots,
    Effects,
    Overlay,
}

impl Depth {
    const RANKS: usize = 128;

    /// The z of what is `order` of the way, from 0 to 1, through its rank at this depth.
    pub fn z(self, rank: usize, order: f32) -> f32 {
        ((self as usize * Self::RANKS + rank.min(Self::RANKS - 1)) as f32 + order) / 2.0
    }
}

impl From<DrawLayer> for Depth {
    fn from(layer: DrawLayer) -> Self {
        match layer {
            DrawLayer::Background => Depth::Background,
            DrawLayer::Foreground => Depth::Foreground,
            DrawLayer::Shots => Depth::Shots,
        }
    }
}

/// A rectangle of an image, and the point in it by which it is placed.
#[derive(Clone, Debug)]
pub(crate) struct Cutout {
    pub image: Handle<Image>,
    pub source: Rect,
    pub origin: Vec2,
}

impl Cutout {
    /// The part that is `area` from its top left corner, placed by its own.
    pub fn part(&self, area: Rect) -> Self {
        Self {
            image: self.image.clone(),
            source: area.translate(self.source.min),
            origin: Vec2::ZERO,
        }
    }

    /// One white pixel, placed by its top left corner.
    pub fn pixel() -> Self {
        Self {
            image: Handle::default(),
            source: Rect::new(0.0, 0.0, 1.0, 1.0),
            origin: Vec2::ZERO,
        }
    }
}

/// Where and how a cutout is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub at: Vec2,
    /// A negative part mirrors.
    pub scale: Vec2,
    /// Radians anticlockwise, applied after the scale.
    pub angle: f32,
    pub colour: LinearRgba,
    pub depth: Depth,
    /// Orders tile layers, and what lies between them, within one depth.
    pub rank: usize,
    /// The one view that sees it, if not all do.
    pub view: Option<usize>,
}

impl Placing {
    pub fn new(at: Vec2, depth: Depth) -> Self {
        Self {
            at,
            scale: Vec2::ONE,
            angle: 0.0,
            colour: LinearRgba::WHITE,
            depth,
            rank: 0,
            view: None,
        }
    }

    /// Stretches one pixel over `area`.
    pub fn over(area: Rect, depth: Depth) -> Self {
        Self {
            scale: area.size(),
            ..Self::new(area.min, depth)
        }
    }

    /// Where the point `offset` from the cutout's origin ends up.
    pub fn point(&self, offset: Vec2) -> Vec2 {
        self.at + heading(self.angle).rotate(offset * self.scale)
    }
}

/// A unit step at `angle`, in a world whose y runs down.
pub(crate) fn heading(angle: f32) -> Vec2 {
    Vec2::from_angle(-angle)
}

/// Bevy's y runs up, and the world's down.
pub(crate) fn translation(at: Vec2, z: f32) -> Vec3 {
    Vec3::new(at.x, -at.y, z)
}

/// This frame's pictures. Within one depth, later ones cover earlier ones.
#[derive(Resource, Default)]
pub(crate) struct Painter(Vec<(Cutout, Placing)>);

impl Painter {
    pub fn draw(&mut self, cutout: Cutout, placing: Placing) {
        self.0.push((cutout, placing));
    }

    pub fn fill(&mut self, area: Rect, colour: LinearRgba, depth: Depth) {
        if !area.is_empty() {
            self.draw(
                Cutout::pixel(),
                Placing {
                    colour,
                    ..Placing::over(area, depth)
                },
            );
        }
    }

    pub fn line(&mut self, [from, to]: [Vec2; 2], width: f32, colour: LinearRgba, depth: Depth) {
        let span = to.round() - from.round();
        let cutout = Cutout {
            origin: Vec2::new(0.0, (width / 2.0).floor() / width),
            ..Cutout::pixel()
        };
        let placing = Placing {
            scale: Vec2::new(span.length(), width),
            angle: -span.to_angle(),
            colour,
            ..Placing::new(from, depth)
        };
        self.draw(cutout, placing);
    }
}

#[derive(Component)]
#[require(Sprite, RenderLayers, NoFrustumCulling)]
struct Pooled;

type PooledParts = (
    &'static mut Sprite,
    &'static mut Anchor,
    &'static mut Transform,
    &'static mut RenderLayers,
    &'static mut Visibility,
);

fn show(
    mut commands: Commands,
    mut painter: ResMut<Painter>,
    mut pool: Query<PooledParts, With<Pooled>>,
) {
    let count = painter.0.len() as f32;
    let pictures = painter.0.drain(..).enumerate();
    let mut wanted =
        pictures.map(|(index, (cutout, placing))| sprite(cutout, placing, index as f32 / count));
    for (mut sprite, mut anchor, mut transform, mut layers, mut visibility) in &mut pool {
        let Some(next) = wanted.next() else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        (*sprite, *anchor, *transform) = (next.0, next.1, next.2);
        layers.set_if_neq(next.3);
        visibility.set_if_neq(Visibility::Inherited);
    }
    for parts in wanted {
        commands.spawn((Pooled, parts));
    }
}

fn sprite(
    cutout: Cutout,
    placing: Placing,
    order: f32,
) -> (Sprite, Anchor, Transform, RenderLayers) {
    let anchor = cutout.origin / cutout.source.size() - 0.5;
    (
        Sprite {
            image: cutout.image,
            rect: Some(cutout.source),
            color: placing.colour.into(),
            ..default()
        },
        Anchor(Vec2::new(anchor.x, -anchor.y)),
        Transform {
            translation: translation(placing.at.round(), placing.depth.z(placing.rank, order)),
            rotation: Quat::from_rotation_z(placing.angle),
            scale: placing.scale.extend(1.0),
        },
        placing
            .view
            .map_or_else(RenderLayers::default, private_layer),
    )
}

//! Keeps Bevy's nodes equal to the elements drawn this frame, touching only what changed.

use std::{collections::BTreeMap, mem};

use bevy::{
    prelude::*,
    text::{FontSmoothing, LineHeight},
    ui::VisualBox,
};

use super::{
    art::UiArt,
    element::{Appearance, Element, Hotspot, LINE, Paint},
    theme,
};

/// Back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Tags,
    Labels,
    Hud,
    Feed,
    Banner,
    Board,
    Fade,
    Chat,
    Menu,
    Notices,
    Pointer,
}

/// What has been drawn so far this frame.
#[derive(Resource, Default)]
pub struct DrawList(BTreeMap<Layer, Vec<Element>>);

impl DrawList {
    pub fn draw(&mut self, layer: Layer, element: Element) {
        self.0.entry(layer).or_default().push(element);
    }
}

pub(super) struct Mounted {
    entity: Entity,
    look: Appearance,
    children: Vec<Mounted>,
}

pub(super) fn present(
    mut commands: Commands,
    mut surface: ResMut<DrawList>,
    mut art: UiArt,
    mut roots: Local<BTreeMap<Layer, (Entity, Vec<Mounted>)>>,
) {
    for (layer, elements) in &mut surface.0 {
        let (root, mounted) = roots.entry(*layer).or_insert_with(|| {
            let node = Element::default().covering().look.node;
            let root = commands.spawn((node, GlobalZIndex(*layer as i32)));
            (root.id(), Vec::new())
        });
        update(&mut commands, &mut art, *root, mounted, mem::take(elements));
    }
}

fn update(
    commands: &mut Commands,
    art: &mut UiArt,
    parent: Entity,
    mounted: &mut Vec<Mounted>,
    elements: Vec<Element>,
) {
    // A node measures itself by its kind of paint, so it is reused only for the same kind.
    let same_kind = |(old, new): &(&Mounted, &Element)| {
        mem::discriminant(&old.look.paint) == mem::discriminant(&new.look.paint)
    };
    let kept = mounted.iter().zip(&elements).take_while(same_kind).count();
    for stale in mounted.drain(kept..) {
        commands.entity(stale.entity).despawn();
    }
    for (index, Element { look, children }) in elements.into_iter().enumerate() {
        if index >= kept {
            mounted.push(Mounted {
                entity: commands.spawn((Node::default(), ChildOf(parent))).id(),
                look: Appearance::default(),
                children: Vec::new(),
            });
        }
        let shown = &mut mounted[index];
        if shown.look != look {
            restyle(&mut commands.entity(shown.entity), art, &shown.look, &look);
            shown.look = look;
        }
        update(commands, art, shown.entity, &mut shown.children, children);
    }
}

fn restyle(entity: &mut EntityCommands, art: &mut UiArt, old: &Appearance, new: &Appearance) {
    entity.insert((new.node.clone(), UiTransform::from_rotation(new.turn)));
    match new.hotspot {
        Some(hotspot) => entity.insert(hotspot),
        None => entity.remove::<Hotspot>(),
    };
    if (&old.paint, old.tint) == (&new.paint, new.tint) {
        return;
    }
    let tinted = |image| ImageNode::new(image).with_color(new.tint);
    match &new.paint {
        Paint::Nothing => entity,
        Paint::Fill => entity.insert(BackgroundColor(new.tint)),
        Paint::Picture(name) => entity.insert(tinted(art.picture(name))),
        Paint::Image(image) => entity.insert(tinted(image.clone())),
        Paint::Panel(panel) => entity.insert(ImageNode {
            image_mode: NodeImageMode::Sliced(TextureSlicer {
                border: BorderRect::all(4.0),
                ..default()
            }),
            visual_box: VisualBox::BorderBox,
            ..tinted(art.picture(&format!("panels/{}", <&str>::from(panel))))
        }),
        Paint::Text { text, size } => {
            let is_dark = new.tint.luminance() < 0.05;
            entity.insert((
                Text::new(text),
                TextFont {
                    font: art.font().into(),
                    font_size: FontSize::Px(*size),
                    font_smoothing: FontSmoothing::None,
                    ..default()
                },
                LineHeight::RelativeToFont(1.0),
                TextLayout::no_wrap(),
                TextColor(new.tint),
                TextShadow {
                    offset: Vec2::splat(size / LINE),
                    color: theme::INK.with_alpha(if is_dark { 0.0 } else { new.tint.alpha() }),
                },
            ))
        }
    };
}

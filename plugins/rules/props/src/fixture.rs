//! Props with no rule of their own: signs and lights are only shown, and springs work through their
//! surface.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use ochre_core::{Fx, SimId, Tick, V2, px, stable_hash};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_physics::{Presence, Surface};
use ochre_scene::{LabelKind, Share, Thing, Tint};
use ochre_sim::{Draft, MatchContext};
use ochre_tiled::parse_colour;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use crate::{
    Onlookers, Switches, label,
    prop::{BEHIND, IN_FRONT, Props, add_prop, add_prop_class},
};

const READING_DISTANCE: Fx = px(28);

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
struct Fixture;

#[derive(Hash)]
struct SignClass {
    text: Arc<str>,
}

impl Class for SignClass {
    const NAMES: &[&str] = &["sign"];

    fn read(object: &mut ObjectReader) -> Self {
        Self {
            text: object.text("text").unwrap_or_default().into(),
        }
    }
}

#[derive(Hash)]
struct LightClass {
    colour: [u8; 3],
    radius: Fx,
    style: LightStyle,
}

#[derive(Clone, Copy, Default, Hash, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum LightStyle {
    #[default]
    Steady,
    Flicker,
    Pulse,
}

impl Class for LightClass {
    const NAMES: &[&str] = &["light"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::ZERO);
        object.traits.look = None;
        object.traits.switchable = true;
        let colour = object.read("color", |text| {
            parse_colour(text).ok_or("it must be like #ffcc88")
        });
        Self {
            colour: colour.unwrap_or([255, 214, 150]),
            radius: px(object.count("radius", 1..=1024).unwrap_or(48).into()),
            style: object.word("style").unwrap_or_default(),
        }
    }
}

/// A `spring`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct SpringClass {
    /// How high it throws.
    pub tiles: u8,
}

impl Class for SpringClass {
    const NAMES: &[&str] = &["spring"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(16, 8));
        object.traits.symbol = Some(MapSymbol::Machine);
        Self {
            tiles: object.count("height", 1..=64).unwrap_or(7) as u8,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Fixture, _>(app, describe);
    add_prop_class(app, |_: &SignClass, _| (BEHIND, Fixture));
    add_prop_class(app, |_: &LightClass, _| (IN_FRONT, Fixture));
    add_prop_class(app, |spring: &SpringClass, _| {
        (
            Presence {
                surface: Surface::Spring(spring.tiles),
                ..IN_FRONT
            },
            Fixture,
        )
    });
}

fn describe(
    context: MatchContext,
    switches: Res<Switches>,
    onlookers: Onlookers,
    fixtures: Props<Fixture>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, _) in &fixtures {
        let Some(object) = context.object(id) else {
            continue;
        };
        let mut thing = Thing::new(id, object.class, body, presence);
        if let Some(SignClass { text }) = object.get()
            && onlookers
                .near(&draft, body.bounds(), READING_DISTANCE)
                .next()
                .is_some()
        {
            draft
                .labels
                .push(label(id, body.bounds(), LabelKind::Text(text.clone())));
        }
        if let Some(&LightClass {
            colour,
            radius,
            style,
        }) = object.get()
        {
            thing.at.y += radius;
            thing.size = V2::new(radius, radius) * 2;
            thing.tint = Some(Tint::Rgb(colour));
            if switches.power(object) != Some(false) {
                thing.amount = brightness(style, id, draft.tick);
            }
        }
        draft.things.push(thing);
    }
}

fn brightness(style: LightStyle, id: SimId, tick: Tick) -> Share {
    match style {
        LightStyle::Steady => Share::WHOLE,
        LightStyle::Flicker => match stable_hash(&(id, tick.0 / 4)) % 16 {
            0 => Share(70),
            roll => Share(210 + 3 * roll as u8),
        },
        LightStyle::Pulse => Share(105 + (tick.0 % 100).abs_diff(50) as u8 * 3),
    }
}

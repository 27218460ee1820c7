//! Props with no rule of their own: signs, lights and nests are only shown, and springs work
//! through their surface.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Fx, Mode, Name, SimId, Tick, V2, px, stable_hash};
use ochre_level::{Class, LightStyle, Object};
use ochre_physics::{Presence, Surface};
use ochre_scene::{LabelKind, Share, Thing, Tint};
use ochre_sim::{Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::{
    Onlookers, Switches, label,
    prop::{BEHIND, IN_FRONT, Props, add_prop},
};

const READING_DISTANCE: Fx = px(28);

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
struct Fixture;

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Fixture, _, _>(app, make, describe);
}

fn make(object: &Object, context: &MatchContext) -> Option<(Presence, Fixture)> {
    let presence = match object.class {
        Class::Sign { .. } => BEHIND,
        Class::Nest if context.settings.mode == Mode::Horde => BEHIND,
        Class::Light { .. } => IN_FRONT,
        Class::Spring { tiles } => Presence {
            surface: Surface::Spring(tiles),
            ..IN_FRONT
        },
        _ => return None,
    };
    Some((presence, Fixture))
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
        let thing = |look| Thing::new(id, Name::known(look), body, presence);
        let thing = match &object.class {
            Class::Sign { text } => {
                if onlookers
                    .near(&draft, body.bounds(), READING_DISTANCE)
                    .next()
                    .is_some()
                {
                    draft
                        .labels
                        .push(label(id, body.bounds(), LabelKind::Text(text.clone())));
                }
                thing("sign")
            }
            Class::Light {
                colour,
                radius,
                style,
            } => Thing {
                at: body.at + V2::new(Fx::ZERO, *radius),
                size: V2::new(*radius, *radius) * 2,
                tint: Some(Tint::Rgb(*colour)),
                amount: if switches.power(object) == Some(false) {
                    Share(0)
                } else {
                    brightness(*style, id, draft.tick)
                },
                ..thing("light")
            },
            Class::Spring { .. } => thing("spring"),
            _ => thing("nest"),
        };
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

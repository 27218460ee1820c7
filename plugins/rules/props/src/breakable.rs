//! Blocks that break, and barrels that explode after a short fuse, so that a chain ripples.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{CueKind, Name, SimId, Ticks, V2};
use ochre_health::{Cause, Health, Wounds};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_physics::{Body, Presence};
use ochre_scene::{Cue, Pose, Thing};
use ochre_shooting::{Blast, Blasts};
use ochre_sim::{Cues, Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::prop::{SOLID, add_prop, add_prop_class};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) enum Breakable {
    Block,
    Barrel,
    /// Whoever set it off gets the credit.
    Burning {
        fuse: Ticks,
        by: Option<SimId>,
    },
}

impl Breakable {
    fn look(self) -> Name {
        Name::known(if matches!(self, Breakable::Block) {
            "block"
        } else {
            "barrel"
        })
    }

    fn died(self, id: SimId, body: &Body) -> Cue {
        Cue::new(CueKind::DIED, id, body.at).about(self.look())
    }
}

/// A `block`, which can be shot away.
#[derive(Clone, Copy, Debug, Hash)]
pub struct BlockClass {
    health: u16,
}

impl Class for BlockClass {
    const NAMES: &[&str] = &["block"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(Extent::USUAL);
        object.traits.symbol = Some(MapSymbol::Machine);
        object.traits.solid = true;
        let health = object.count("health", 1..=u16::MAX);
        Self {
            health: health.unwrap_or(object.tuning.world.block_health),
        }
    }
}

/// A `barrel`, which explodes.
#[derive(Clone, Copy, Debug, Hash)]
pub struct BarrelClass;

impl Class for BarrelClass {
    const NAMES: &[&str] = &["barrel"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(12, 16));
        object.traits.symbol = Some(MapSymbol::Danger);
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Breakable, _>(app, describe);
    add_prop_class(app, |block: &BlockClass, _| {
        (
            SOLID,
            (Breakable::Block, Health::new(block.health).heavy(true)),
        )
    });
    add_prop_class(app, |_: &BarrelClass, context| {
        let health = Health::new(context.tuning().world.barrel_health);
        (SOLID, (Breakable::Barrel, health.heavy(true)))
    });
}

pub(crate) fn shatter(
    mut commands: Commands,
    context: MatchContext,
    wounds: Res<Wounds>,
    mut cues: ResMut<Cues>,
    mut props: Query<(&mut Breakable, &Body)>,
) {
    for hit in wounds
        .0
        .iter()
        .filter(|wound| wound.fatal)
        .map(|wound| wound.hit)
    {
        let Ok((mut prop, body)) = props.get_mut(hit.entity) else {
            continue;
        };
        if matches!(*prop, Breakable::Block) {
            cues.push(prop.died(hit.target, body).heading(hit.heading));
            commands.entity(hit.entity).despawn();
        } else {
            *prop = Breakable::Burning {
                fuse: context.tuning().world.barrel_fuse,
                by: hit.cause.attacker,
            };
        }
    }
}

pub(crate) fn burn_fuses(
    mut commands: Commands,
    context: MatchContext,
    mut blasts: ResMut<Blasts>,
    mut cues: ResMut<Cues>,
    mut props: Query<(Entity, &SimId, &mut Breakable, &Body)>,
) {
    for (entity, &id, mut prop, body) in &mut props {
        let Breakable::Burning { fuse, by } = &mut *prop else {
            continue;
        };
        if fuse.count_down() {
            let cause = Cause {
                attacker: *by,
                ..Cause::world(prop.look())
            };
            let splash = context.tuning().world.barrel_splash;
            blasts.0.push(Blast {
                source: id,
                cause,
                at: body.centre(),
                splash,
                scores: false,
            });
            cues.push(prop.died(id, body));
            commands.entity(entity).despawn();
        }
    }
}

fn describe(
    props: Query<(&SimId, &Body, &Presence, &Breakable, &Health)>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, prop, health) in &props {
        let pose = if matches!(prop, Breakable::Burning { .. }) {
            Pose::On
        } else {
            Pose::Idle
        };
        let mut thing = Thing {
            pose,
            ..Thing::new(id, prop.look(), body, presence)
        };
        health.show(&mut thing, draft.phase);
        draft.things.push(thing);
    }
}

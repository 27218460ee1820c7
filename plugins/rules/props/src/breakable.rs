//! Blocks that break, and barrels that explode after a short fuse, so that a chain ripples.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId, Ticks};
use ochre_health::{Cause, Health, Wounds};
use ochre_level::{Class, Object};
use ochre_physics::{Body, Presence};
use ochre_scene::{Cue, CueKind, Pose, Thing};
use ochre_shooting::{Blast, Blasts};
use ochre_sim::{Cues, Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::prop::{SOLID, add_prop};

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
        Cue::new(CueKind::Died, id, body.at).about(self.look())
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Breakable, _, _>(app, make, describe);
}

fn make(object: &Object, context: &MatchContext) -> Option<(Presence, (Breakable, Health))> {
    let (kind, health) = match object.class {
        Class::Block { health } => (Breakable::Block, health),
        Class::Barrel => (Breakable::Barrel, context.tuning().world.barrel_health),
        _ => return None,
    };
    Some((SOLID, (kind, Health::new(health).heavy(true))))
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

//! The hill, and the rule that scores it.

use bevy::{app::App, ecs::prelude::*};
use ochre::prelude::{Name, *};
use serde::{Deserialize, Serialize};

use crate::HILL;

/// Its sound is `sounds/captured`, and its line in the feed the message `feed-captured`.
const CAPTURED: CueKind = CueKind::named("captured");

/// What the level says of a hill. It never changes, so it is not rolled back.
#[derive(Hash)]
struct HillClass {
    /// How long it must be held for each point.
    period: Ticks,
}

impl Class for HillClass {
    const NAMES: &[&str] = &["hill"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(V2::px(64, 32));
        object.traits.symbol = Some(MapSymbol::Goal);
        Self {
            period: object.period("seconds").unwrap_or(Ticks::seconds(1)),
        }
    }
}

/// What changes in play, and so is rolled back, hashed and sent to those who join.
#[derive(Component, Clone, Default, Hash, Serialize, Deserialize)]
struct Hill {
    king: Option<Slot>,
    /// Since it was taken.
    held: Ticks,
}

pub(crate) fn plugin(app: &mut App) {
    let spawn = spawner(|_: &HillClass, _| (BEHIND, Hill::default()));
    app.add_class::<HillClass>()
        .add_cues(&[CAPTURED])
        .rollback_component::<Hill>(Section::Mode)
        .add_systems(
            SpawnLevel,
            spawn.run_if(in_mode(HILL)).in_set(SpawnSet::Props),
        )
        .add_systems(ModeTick(HILL), score)
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

fn score(
    context: MatchContext,
    space: Res<Space>,
    mut scores: ResMut<Scores>,
    mut cues: ResMut<Cues>,
    mut hills: Query<(&SimId, &Body, &mut Hill)>,
) {
    for (&id, body, mut hill) in &mut hills {
        let mut players = space.players_in(body.bounds());
        let king = match (players.next(), players.next()) {
            (Some((slot, _)), None) => Some(slot),
            _ => None,
        };
        if king != hill.king {
            *hill = Hill {
                king,
                held: Ticks::ZERO,
            };
        }
        let (Some(king), Some(HillClass { period })) = (king, context.class(id)) else {
            continue;
        };

        hill.held.count_up();
        if hill.held.0.is_multiple_of(period.0) {
            scores[king].points = scores[king].points.saturating_add(1);
        }
        if hill.held == *period {
            cues.push(Cue::new(CAPTURED, id, body.centre()).verdict());
        }
    }
}

/// Puts each hill in the scene, in its king's colour.
fn describe(hills: Query<(&SimId, &Body, &Presence, &Hill)>, mut draft: ResMut<Draft>) {
    for (&id, body, presence, hill) in &hills {
        let king = hill.king.and_then(|slot| draft.player(slot));
        let thing = Thing {
            tint: king.map(|king| Tint::Player(king.colour)),
            ..Thing::new(id, Name::known("hill"), body, presence)
        };
        draft.things.push(thing);
    }
}

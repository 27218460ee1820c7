//! The flow field that every roused enemy follows to the nearest player.
//!
//! The field is too large to snapshot, so the state holds only what it is computed from. Fields are
//! cached by that, and a rollback usually finds its field ready.

use std::{collections::VecDeque, sync::Arc};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Cell, V2, px};
use ochre_nav::{Cost, FlowField, NavGrid};
use ochre_sim::{MatchContext, Now, RollbackApp, Section, Space};
use ochre_tiled::Map;
use serde::{Deserialize, Serialize};

use crate::Enemy;

const REFRESH_TICKS: u32 = 15;
/// Enough for the refreshes within a usual rollback.
const CACHED_FIELDS: usize = 3;

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct FlowSources {
    players: Arc<[Cell]>,
    obstacles: Arc<[Cell]>,
}

#[derive(Resource, Default)]
pub(crate) struct FlowFields(Option<Cache>);

struct Cache {
    map: Arc<Map>,
    grid: NavGrid,
    /// The present one is first.
    fields: VecDeque<(FlowSources, FlowField)>,
}

impl FlowFields {
    /// The middle of the tile that is `steps` along the way from `point`, or at its end if that is
    /// nearer. There is none at the end itself.
    #[inline]
    pub fn ahead(&self, point: V2, steps: usize) -> Option<V2> {
        let Cache { map, grid, fields } = self.0.as_ref()?;
        let next = |cell: &Cell| fields.front()?.1.next(grid, *cell);
        let way = std::iter::successors(next(&map.terrain.cell_at(point)), next);
        Some(
            way.take(steps)
                .last()?
                .bounds(map.terrain.tile_size())
                .centre(),
        )
    }

    /// How far `point` is from the nearest player; zero where the flow field does not reach.
    #[inline]
    pub fn cost(&self, point: V2) -> Cost {
        let cost = |Cache { map, grid, fields }: &Cache| {
            fields.front()?.1.cost(grid, map.terrain.cell_at(point))
        };
        self.0.as_ref().and_then(cost).unwrap_or(0)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<FlowSources>(Section::Enemies)
        .scratch_resource::<FlowFields>();
}

pub(crate) fn follow_players(
    context: MatchContext,
    space: Res<Space>,
    now: Res<Now>,
    enemies: Query<&Enemy>,
    mut sources: ResMut<FlowSources>,
    mut fields: ResMut<FlowFields>,
) {
    if !enemies.iter().any(|enemy| enemy.roused) {
        return;
    }
    let map = &context.level().map;
    if now.0.0.is_multiple_of(REFRESH_TICKS) {
        let solids = space.props.all().iter().filter(|prop| prop.is_solid());
        *sources = FlowSources {
            players: space
                .players()
                .map(|(_, player)| map.terrain.cell_at(player.bounds.centre()))
                .collect(),
            obstacles: solids
                .flat_map(|prop| prop.bounds.grown(px(-2)).cells(map.terrain.tile_size()))
                .collect(),
        };
    }

    fields.0.take_if(|cache| !Arc::ptr_eq(&cache.map, map));
    let Cache { grid, fields, .. } = fields.0.get_or_insert_with(|| Cache {
        map: map.clone(),
        grid: NavGrid::new(&map.terrain),
        fields: VecDeque::new(),
    });
    let cached = fields
        .iter()
        .position(|(known, _)| *known == *sources)
        .and_then(|index| fields.remove(index));
    let present = cached.unwrap_or_else(|| {
        let (_, mut field) = (fields.len() == CACHED_FIELDS)
            .then(|| fields.pop_back())
            .flatten()
            .unwrap_or_default();
        grid.set_obstacles(sources.obstacles.iter().copied());
        field.spread(grid, &sources.players);
        (sources.clone(), field)
    });
    fields.push_front(present);
}

//! What bots read of the match. They change none of it.

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_state::state::State;
use ochre_core::{Fx, LevelPhase, SimId, Slot};
use ochre_enemies::{Enemy, SpawnedBy};
use ochre_exits::{Campaign, Exit};
use ochre_health::{Health, Wards};
use ochre_level::Object;
use ochre_physics::{Body, Grid, Motor, MoveTuning, Occupant, Surroundings, Terrain};
use ochre_props::{Door, Lander, Lift, Loot, Pickup, Switches};
use ochre_shooting::{Arsenal, Gun, Shot};
use ochre_sim::{MatchContext, Now, Rng, Roster, Scores, Space};
use ochre_tuning::WeaponKind;

#[derive(SystemParam)]
pub struct Rules<'w, 's> {
    pub context: MatchContext<'w>,
    pub space: Res<'w, Space>,
    pub now: Res<'w, Now>,
    pub phase: Res<'w, State<LevelPhase>>,
    pub roster: Res<'w, Roster>,
    pub scores: Res<'w, Scores>,
    pub rng: Res<'w, Rng>,
    pub switches: Res<'w, Switches>,
    pub loot: Res<'w, Loot>,
    pub campaign: Res<'w, Campaign>,
    pub players: Query<'w, 's, (&'static Body, &'static Motor, &'static Arsenal)>,
    pub health: Query<'w, 's, (&'static Health, Option<&'static Wards>)>,
    pub enemies: Query<'w, 's, &'static Enemy>,
    pub spawned: Query<'w, 's, (&'static SimId, &'static SpawnedBy)>,
    pub shots: Query<'w, 's, (&'static SimId, &'static Shot)>,
    pub props: PropQueries<'w, 's>,
}

#[derive(SystemParam)]
pub struct PropQueries<'w, 's> {
    pub doors: Query<'w, 's, &'static Door>,
    pub lifts: Query<'w, 's, &'static Lift>,
    pub landers: Query<'w, 's, (&'static Body, &'static Lander)>,
    pub pickups: Query<'w, 's, (&'static SimId, &'static Pickup)>,
    pub exits: Query<'w, 's, (&'static SimId, &'static Exit)>,
}

impl Rules<'_, '_> {
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.context.level().map.terrain
    }

    pub fn physics(&self) -> Physics<'_> {
        Physics {
            tuning: &self.context.tuning().movement,
            terrain: self.terrain(),
            gravity: self.context.gravity(),
        }
    }

    /// Whether a player has a weapon that digs, and a round for it.
    pub fn can_dig(&self, slot: Slot) -> bool {
        let player = self
            .space
            .player(slot)
            .and_then(|player| self.players.get(player.entity).ok());
        let is_loaded = |gun: &Gun| gun.rounds > 0 || gun.reserve != Some(0);
        player.is_some_and(|(.., arsenal)| {
            arsenal
                .guns()
                .any(|gun| self.digs(gun.kind) && is_loaded(gun))
        })
    }

    pub fn digs(&self, weapon: WeaponKind) -> bool {
        self.context.tuning().weapons[weapon]
            .splash
            .is_some_and(|splash| !splash.pulls)
    }

    pub fn is_powered(&self, object: &Object) -> bool {
        self.switches.power(object) == Some(true)
    }
}

/// All that the movement function needs, besides what moves.
#[derive(Clone, Copy)]
pub struct Physics<'a> {
    pub tuning: &'a MoveTuning,
    pub terrain: &'a Terrain,
    pub gravity: bool,
}

impl<'a> Physics<'a> {
    /// Whether a fall is deeper than a jump is high.
    pub fn is_one_way_fall(self, depth: Fx) -> bool {
        let (speed, gravity) = (self.tuning.jump_speed.0, self.tuning.gravity.0);
        self.gravity && depth.saturating_mul(gravity * 2) > speed.saturating_mul(speed)
    }

    #[inline]
    pub fn among(self, props: &'a Grid) -> Surroundings<'a> {
        Surroundings {
            terrain: self.terrain,
            props,
            rivals: &[],
            gravity: self.gravity,
        }
    }
}

pub fn grid_of(occupants: impl Iterator<Item = Occupant>) -> Grid {
    let mut grid = Grid::default();
    grid.rebuild(occupants);
    grid
}

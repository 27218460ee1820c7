//! An enemy's state, and how it comes into the world.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Angle, CueKind, Facing, Name, SimId, Slot, Ticks, V2};
use ochre_health::{Guard, Health};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader, Traits};
use ochre_physics::{Body, Presence, Side};
use ochre_props::Switches;
use ochre_scene::Cue;
use ochre_sim::{Cues, MatchContext, RegisterApp, Rng, RollbackApp, Section, SpawnLevel, SpawnSet};
use ochre_tuning::{EnemyKind, EnemyPhase, EnemyTuning, Tuning};
use serde::{Deserialize, Serialize};

use crate::spawner::Spawner;

/// What an enemy remembers between ticks, besides its body and its health.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Enemy {
    /// The velocity that it wants.
    #[serde(deserialize_with = "ochre_core::bounded::velocity")]
    pub(crate) steering: V2,
    pub(crate) until_thought: Ticks,
    /// Where its weapon points.
    pub aim: Angle,
    /// Its entry in the tuning.
    pub kind: EnemyKind,
    /// The side that it is turned to.
    pub facing: Facing,
    /// Which of its kind's phases it is in, counted from 0.
    pub phase: u8,
    /// It seeks the players even when it sees none.
    pub roused: bool,
    /// Its target has hurt it, and is kept at the next thought even if another is nearer.
    pub(crate) grudge: bool,
    pub(crate) grounded: bool,
    /// The player whom it has picked to attack, if any.
    pub target: Option<Slot>,
    /// How far it is through an attack.
    pub action: EnemyAction,
}

/// The stages of an enemy's attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EnemyAction {
    /// Not attacking. Only now does a shield or a shutter protect it.
    Idle,
    /// Telegraphing one of its phase's attacks or, with none, a leap.
    Windup {
        /// An index into its phase's attacks; none for a leap.
        attack: Option<u8>,
        /// The time until it fires or leaps.
        left: Ticks,
    },
    /// Firing.
    Burst {
        /// An index into its phase's attacks.
        attack: u8,
        /// How many are still to be fired.
        shots: u8,
        /// The time until the next, or until the burst is over.
        wait: Ticks,
    },
}

/// An enemy in a level. Each entry of the tuning is a class.
#[derive(Clone, Copy, Debug, Hash)]
pub struct EnemyClass {
    kind: EnemyKind,
    facing: Facing,
}

impl Class for EnemyClass {
    const NAMES: &[&str] = &[];

    fn tuned_names(tuning: &Tuning) -> Vec<Name> {
        tuning.enemies.names().flat_map(str::parse).collect()
    }

    fn read(object: &mut ObjectReader) -> Self {
        let kind = object.tuning.enemies.get(&object.class).unwrap_or_default();
        object.read_targets();
        object.traits = Traits {
            extent: Extent::Fixed(object.tuning.enemies[kind].size.seen(object.gravity)),
            symbol: Some(MapSymbol::Enemy),
            needs_room: true,
            switchable: true,
            enemy: Some(kind),
            ..object.traits
        };
        Self {
            kind,
            facing: object.facing(),
        }
    }
}

/// An enemy that waits, unseen, to be switched on.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Ambush;

/// Counts the enemies that are left.
#[derive(SystemParam)]
pub struct Census<'w, 's> {
    placed: Query<'w, 's, (), Or<(With<Enemy>, With<Ambush>)>>,
    spawners: Query<'w, 's, &'static Spawner>,
}

impl Census<'_, '_> {
    /// Those still in ambush count too, and those that spawners have yet to send.
    pub fn living(&self) -> u32 {
        let unsent = self.spawners.iter().map(|spawner| spawner.unsent);
        unsent.fold(self.placed.count() as u32, u32::saturating_add)
    }
}

impl Enemy {
    #[inline]
    pub(crate) fn phase<'a>(&self, tuning: &'a EnemyTuning) -> &'a EnemyPhase {
        &tuning.phases[usize::from(self.phase).min(tuning.phases.len() - 1)]
    }

    pub(crate) fn face(&mut self, direction: V2) {
        self.aim = Angle::of(direction);
        self.facing = Facing::of(direction.x).unwrap_or(self.facing);
    }

    #[inline]
    pub(crate) fn guard(&self, tuning: &EnemyTuning, gravity: bool) -> Guard {
        let front = if gravity {
            self.facing.angle()
        } else {
            self.aim
        };
        match self.action {
            EnemyAction::Idle if tuning.shutters => Guard::Shut,
            EnemyAction::Idle if tuning.shield => Guard::Shield(front),
            _ => Guard::Open,
        }
    }
}

/// A new enemy standing at `at`. The mode says whether it is roused from the start.
pub fn enemy(
    id: SimId,
    kind: EnemyKind,
    at: V2,
    facing: Facing,
    context: &MatchContext,
    rng: &Rng,
) -> impl Bundle + use<> {
    enemy_roused(
        id,
        kind,
        (at, facing),
        context.rules().enemies_roused,
        context,
        rng,
    )
}

pub(crate) fn enemy_roused(
    id: SimId,
    kind: EnemyKind,
    (at, facing): (V2, Facing),
    roused: bool,
    context: &MatchContext,
    rng: &Rng,
) -> impl Bundle + use<> {
    let tuning = &context.tuning().enemies[kind];
    let enemy = Enemy {
        steering: V2::ZERO,
        until_thought: rng.dice(id, "first thought").between(tuning.think),
        aim: facing.angle(),
        kind,
        facing,
        phase: 0,
        roused,
        grudge: false,
        grounded: false,
        target: None,
        action: EnemyAction::Idle,
    };
    let mut health = Health::new(tuning.health).heavy(tuning.heavy);
    health.guard = enemy.guard(tuning, context.gravity());
    let usual = Presence {
        side: Some(Side::Enemies),
        blocks_sight: tuning.blocks_sight,
        ..Presence::default()
    };
    let body = context.unstuck(Body::new(at, tuning.size.seen(context.gravity())), &[]);
    (id, body, context.presence(id, usual), health, enemy)
}

pub(crate) fn plugin(app: &mut App) {
    app.add_class::<EnemyClass>()
        .rollback_component::<Enemy>(Section::Enemies)
        .rollback_component::<Ambush>(Section::Enemies)
        .add_systems(SpawnLevel, spawn.in_set(SpawnSet::Enemies));
}

fn placed(
    id: SimId,
    object: &Object,
    context: &MatchContext,
    rng: &Rng,
) -> Option<impl Bundle + use<>> {
    let &EnemyClass { kind, facing } = object.get()?;
    Some(enemy(id, kind, object.bounds.foot(), facing, context, rng))
}

fn spawn(mut commands: Commands, context: MatchContext, rng: Res<Rng>) {
    for (id, object) in context.objects() {
        match placed(id, object, &context, &rng) {
            Some(enemy) if object.switched_by.is_empty() => commands.spawn(enemy),
            Some(_) => commands.spawn((id, Ambush)),
            None => continue,
        };
    }
}

pub(crate) fn spring_ambushes(
    mut commands: Commands,
    context: MatchContext,
    rng: Res<Rng>,
    switches: Res<Switches>,
    mut cues: ResMut<Cues>,
    waiting: Query<(Entity, &SimId), With<Ambush>>,
) {
    for (entity, &id) in &waiting {
        let Some(object) = context
            .object(id)
            .filter(|object| switches.power(object) == Some(true))
        else {
            continue;
        };
        if let Some(enemy) = placed(id, object, &context, &rng) {
            commands.entity(entity).remove::<Ambush>().insert(enemy);
            cues.push(Cue::new(CueKind::RESPAWN, id, object.bounds.foot()));
        }
    }
}

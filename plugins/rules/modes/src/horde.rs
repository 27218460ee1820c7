//! Waves of enemies, with a break before each in which the fallen and the pickups return.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Facing, Mode, Name, Results, SimId, Ticks, V2};
use ochre_enemies::{Census, enemy};
use ochre_exits::Campaign;
use ochre_level::{
    BotAim, Class, Extent, Level, MapSymbol, ModeRules, ObjectReader, Respawn, Restock, StartRule,
    Teams,
};
use ochre_level_done::Finisher;
use ochre_physics::{Body, Presence};
use ochre_props::{BEHIND, Pickup, spawner};
use ochre_records::Record;
use ochre_scene::{Cue, Thing, WaveStatus};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, Ids, MatchContext, ModeTick, RegisterApp, Rng, RollbackApp,
    Scores, Section, Space, SpawnLevel, SpawnSet, in_mode,
};
use ochre_tuning::EnemyKind;
use serde::{Deserialize, Serialize};

use crate::{Lives, cue, starts::arena_places};

/// Everyone against waves of enemies.
pub const HORDE: Mode = Mode::named("horde");

const FIRST_BREAK: Ticks = Ticks(240);
/// More wait at their nests until some have died.
const MAX_ALIVE: u32 = 4000;
/// How far from its nest an enemy may appear, in pixels.
const NEST_REACH: i32 = 20;

#[derive(Resource, Clone, Debug, Hash, Serialize, Deserialize)]
struct Horde {
    /// The wave being fought, or the one after the break.
    wave: u16,
    break_left: Option<Ticks>,
    /// Those of this wave that have yet to appear.
    waiting: Vec<(EnemyKind, u32)>,
}

impl Default for Horde {
    fn default() -> Self {
        Self {
            wave: 1,
            break_left: Some(FIRST_BREAK),
            waiting: Vec::new(),
        }
    }
}

impl Horde {
    fn total_waiting(&self) -> u32 {
        self.waiting
            .iter()
            .fold(0, |total, (_, count)| total.saturating_add(*count))
    }

    /// Takes the enemy at `index` among all that wait.
    fn take(&mut self, mut index: u32) -> Option<EnemyKind> {
        let (kind, count) = self.waiting.iter_mut().find(|(_, count)| {
            let is_here = index < *count;
            index = index.saturating_sub(*count);
            is_here
        })?;
        *count -= 1;
        Some(*kind)
    }
}

#[derive(Hash)]
struct NestClass;

impl Class for NestClass {
    const NAMES: &[&str] = &["nest"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(object.tuning.movement.size.seen(object.gravity));
        object.traits.symbol = Some(MapSymbol::Enemy);
        object.traits.needs_room = true;
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    let describe = (
        describe.in_set(DescribeSet::Status),
        describe_nests.in_set(DescribeSet::Things),
    );
    app.add_mode(ModeRules {
        mode: HORDE,
        classes: NestClass::NAMES,
        first_level: "horde_outpost",
        campaign: false,
        teams: Teams::ONE,
        bodies_block: false,
        starts: StartRule::Together,
        respawn: Respawn::WhenRevived,
        restock: Restock::ByMode,
        enemies_roused: true,
        kills_score: false,
        results: Results::Waves,
        bots: BotAim::Survive,
    })
    .add_class::<NestClass>()
    .rollback_resource::<Horde>(Section::Mode)
    .rollback_component::<Nest>(Section::Mode)
    .add_systems(
        SpawnLevel,
        spawner(|_: &NestClass, _| (BEHIND, Nest))
            .run_if(in_mode(HORDE))
            .in_set(SpawnSet::Props),
    )
    .add_systems(ModeTick(HORDE), (run_waves, release, judge).chain())
    .add_systems(Describe, describe.run_if(in_mode(HORDE)));
}

#[derive(Component, Clone, Copy, Hash, Serialize, Deserialize)]
struct Nest;

/// Each wave past the level's last is a quarter larger than the one before.
fn wave(level: &Level, number: u16) -> Vec<(EnemyKind, u32)> {
    let listed = usize::from(number).clamp(1, level.waves.len());
    let grow = |count: u32| {
        (listed..number.into()).fold(count, |count, _| count.saturating_add(count.div_ceil(4)))
    };
    level.waves[listed - 1]
        .0
        .iter()
        .map(|(kind, count)| (*kind, grow(*count)))
        .collect()
}

fn run_waves(
    context: MatchContext,
    (census, scores): (Census, Res<Scores>),
    mut horde: ResMut<Horde>,
    mut campaign: ResMut<Campaign>,
    mut cues: ResMut<Cues>,
    mut lives: Lives,
    mut pickups: Query<&mut Pickup>,
) {
    let announce = |kind| {
        Cue::new(
            kind,
            SimId::default(),
            context.level().map.terrain.bounds().centre(),
        )
    };
    if let Some(left) = &mut horde.break_left {
        if left.count_down() {
            horde.break_left = None;
            horde.waiting = wave(context.level(), horde.wave);
            campaign.achieve(
                Record {
                    wave: horde.wave,
                    ..Record::default()
                },
                &context,
                &scores,
                &mut cues,
            );
            cues.push(announce(cue::WAVE));
        }
    } else if horde.total_waiting() == 0 && census.living() == 0 {
        horde.wave = horde.wave.saturating_add(1);
        horde.break_left = Some(context.level().wave_break);
        cues.push(announce(cue::WAVE_CLEARED).verdict());
        lives.revive_all();
        for mut pickup in pickups.iter_mut().filter(|pickup| **pickup != Pickup::Gone) {
            *pickup = Pickup::Present;
        }
    }
}

/// Each nest lets one enemy out on each tick that it has room.
fn release(
    mut commands: Commands,
    context: MatchContext,
    space: Res<Space>,
    rng: Res<Rng>,
    census: Census,
    mut horde: ResMut<Horde>,
    mut ids: ResMut<Ids>,
) {
    if horde.total_waiting() == 0 || census.living() >= MAX_ALIVE {
        return;
    }
    let nests = context
        .objects()
        .filter(|(_, object)| object.is::<NestClass>());
    let mut nests: Vec<_> = nests.map(|(_, nest)| nest.bounds.foot()).collect();
    if nests.is_empty() {
        nests.extend(arena_places(&context).into_iter().map(|(at, _)| at));
    }
    let mut dice = rng.dice(SimId::default(), "nests");
    let around = context.surroundings(&space, &[]);
    let first = dice.below(nests.len());
    nests.rotate_left(first);
    for nest in nests {
        let at = nest
            + V2::px(
                dice.within(NEST_REACH),
                if context.gravity() {
                    0
                } else {
                    dice.within(NEST_REACH)
                },
            );
        let size = context.tuning().movement.size.seen(context.gravity());
        let room = Aabb::standing(at, size);
        // The way from the nest must be open too, or one could appear beyond a thin wall.
        let is_open = around.is_free(room.union(Aabb::standing(nest, size)));
        if is_open && space.actors.overlapping(room).next().is_none() {
            let index = dice.below(horde.total_waiting() as usize) as u32;
            if let Some(kind) = horde.take(index) {
                commands.spawn(enemy(ids.issue(), kind, at, Facing::Right, &context, &rng));
            }
        }
    }
}

fn judge(context: MatchContext, lives: Lives, mut finisher: Finisher) {
    if lives.all_dead() {
        finisher.decide(None, context.current.id);
    }
}

fn describe(horde: Res<Horde>, census: Census, mut draft: ResMut<Draft>) {
    let remaining = horde.total_waiting().saturating_add(census.living());
    draft.status.wave = Some(WaveStatus {
        number: horde.wave,
        remaining,
        starts_in: horde.break_left,
    });
}

fn describe_nests(nests: Query<(&SimId, &Body, &Presence), With<Nest>>, mut draft: ResMut<Draft>) {
    for (&id, body, presence) in &nests {
        draft
            .things
            .push(Thing::new(id, Name::known("nest"), body, presence));
    }
}

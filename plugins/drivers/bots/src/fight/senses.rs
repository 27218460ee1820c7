//! What a bot knows of its opponents: whom it sees, and where it last saw or heard the others.

use std::{collections::BTreeMap, ops::Range};

use ochre_core::{Aabb, Angle, Fx, Segment, SimId, Tick, Ticks, V2, px};
use ochre_enemies::EnemyAction;
use ochre_health::Guard;
use ochre_level::Teams;
use ochre_los::line_is_clear;
use ochre_physics::{Body, Occupant, Side};
use ochre_tuning::{Aim, Flight, Pursuit};

use super::Reflexes;
use crate::rules::Rules;

/// What a player's screen shows to either side, and above and below.
const VIEW: V2 = V2::px(340, 220);
const EARSHOT: Fx = px(640);
/// It looks round for new opponents this often, at this many of the nearest, and minds a few.
const GLANCE: u32 = 3;
const LOOKS: usize = 10;
const MINDED: usize = 5;
const DODGED: usize = 8;
/// How long people get to find themselves when a deathmatch begins.
const TRUCE: Ticks = Ticks::seconds(3);
/// A shot further away is not yet worth dodging.
const THREAT_RANGE: Fx = px(220);
/// For how many ticks a shot's path is followed.
const THREAT_TICKS: i32 = 64;
/// How near a bullet or a laser may pass before it counts as a hit.
const BULLET_RADIUS: Fx = px(2);
const LASER_RADIUS: Fx = px(3);
/// A longer wind-up is taken to end then.
const MAX_WINDUP: Ticks = Ticks(1000);
/// Even an enemy whose touch is harmless is avoided as if it did this much.
const MIN_TOUCH_DAMAGE: u16 = 10;
/// The distance to keep from a player, from an enemy that hunts in a pack, and from any other.
const PLAYER_BERTH: Fx = px(40);
const PACK_BERTH: Fx = px(80);
const ENEMY_BERTH: Fx = px(120);
/// Protection that ends within this time is no reason to hold fire.
const BRIEF_PROTECTION: Ticks = Ticks(15);

/// An opponent in sight, or anything else to keep away from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foe {
    pub id: SimId,
    pub bounds: Aabb,
    pub velocity: V2,
    /// Its rise or fall is not going to last.
    pub falls: bool,
    pub touch_damage: u16,
    /// The distance to keep.
    pub berth: Fx,
    /// Whether a shot from here would be deflected, and whether even a blast would.
    pub shielded: bool,
    pub immune: bool,
    pub health: u16,
    /// Only a blast does anything to it.
    pub is_soil: bool,
}

/// A shot, as a point that is at `at` when `ticks` begin.
#[derive(Clone, Debug)]
pub struct Threat {
    pub at: V2,
    pub velocity: V2,
    pub ticks: Range<i32>,
    pub radius: Fx,
    pub damage: u16,
}

#[derive(Default)]
pub struct Senses {
    /// Whom it sees, nearest first, and since when.
    seen: Vec<(SimId, Tick)>,
    /// Those of them that it has had time to react to.
    foes: Vec<Foe>,
    known: BTreeMap<SimId, (V2, Tick)>,
}

impl Senses {
    pub fn foes(&self) -> &[Foe] {
        &self.foes
    }

    pub fn last_known(&self, id: SimId) -> Option<(V2, Tick)> {
        self.known.get(&id).copied()
    }

    pub fn freshest(&self) -> Option<(SimId, V2, Tick)> {
        self.known
            .iter()
            .map(|(id, (at, when))| (*id, *at, *when))
            .max_by_key(|(.., when)| *when)
    }

    pub fn update(&mut self, me: &Occupant, reflexes: Reflexes, rules: &Rules) {
        let (now, actors) = (rules.now.0, &rules.space.actors);
        let sees = |other: &Occupant| {
            line_is_clear(rules.terrain(), &rules.space, me.into(), other.into())
        };
        if (now.0 + me.id.0).is_multiple_of(GLANCE) {
            let offset = |other: &Occupant| other.bounds.centre() - me.bounds.centre();
            let in_view = |other: &&Occupant| {
                is_hostile(me, other.id, other.presence.side, rules)
                    && offset(other).x.abs() < VIEW.x
                    && offset(other).y.abs() < VIEW.y
            };
            let mut near: Vec<_> = actors.all().iter().filter(in_view).collect();
            near.sort_by_key(|other| offset(other).length_squared());
            let since = |id| {
                self.seen
                    .iter()
                    .find(|(seen, _)| *seen == id)
                    .map(|(_, since)| *since)
            };
            let visible = near
                .into_iter()
                .take(LOOKS)
                .filter(|other| sees(other))
                .take(MINDED);
            self.seen = visible
                .map(|other| (other.id, since(other.id).unwrap_or(now)))
                .collect();
            self.listen(me, rules);
        }
        self.foes.clear();
        if rules.context.rules().teams != Teams::ONE && rules.scores.clock < TRUCE {
            return;
        }
        for (other, since) in self
            .seen
            .iter()
            .filter_map(|(id, since)| Some((actors.get(*id)?, *since)))
        {
            self.known.insert(other.id, (other.bounds.centre(), now));
            if now - since >= reflexes.reaction {
                self.foes.extend(size_up(me, other, rules));
            }
        }
    }

    /// A shot that has just been fired tells where its owner is.
    fn listen(&mut self, me: &Occupant, rules: &Rules) {
        self.known
            .retain(|id, _| rules.space.actors.get(*id).is_some());
        for (_, shot) in rules.shots.iter().filter(|(_, shot)| shot.age.0 <= GLANCE) {
            let owner = rules
                .space
                .actors
                .get(shot.owner)
                .filter(|owner| is_hostile(me, owner.id, Some(shot.side), rules));
            if let Some(at) = owner
                .map(|owner| owner.bounds.centre())
                .filter(|at| (*at - me.eye()).is_within(EARSHOT))
            {
                self.known.insert(shot.owner, (at, rules.now.0));
            }
        }
    }

    /// The shots that are coming its way, and the lasers that have stopped following it.
    pub fn threats(&self, me: &Occupant, reflexes: Reflexes, rules: &Rules) -> Vec<Threat> {
        let (tuning, terrain, centre) =
            (rules.context.tuning(), rules.terrain(), me.bounds.centre());
        let mut shots: Vec<_> = rules
            .shots
            .iter()
            .filter_map(|(id, shot)| {
                let (weapon, offset) = (&tuning.weapons[shot.weapon], centre - shot.at);
                let hurts = is_hostile(me, shot.owner, Some(shot.side), rules)
                    || shot.owner == me.id && weapon.splash.is_some_and(|splash| !splash.pulls);
                let nears = weapon.splash.is_some()
                    || (offset - shot.velocity).length_squared() < offset.length_squared();
                (hurts && nears && shot.age >= reflexes.reaction && offset.is_within(THREAT_RANGE))
                    .then_some((offset.length_squared(), *id, shot))
            })
            .collect();
        shots.sort_unstable_by_key(|(distance, id, _)| (*distance, *id));
        let in_sight = shots.into_iter().take(DODGED).filter(|(.., shot)| {
            terrain
                .first_wall(Segment::new(me.eye(), shot.at))
                .is_none()
        });
        let flying = in_sight.map(|(.., shot)| {
            let weapon = &tuning.weapons[shot.weapon];
            let path = Segment::new(shot.at, shot.at + shot.velocity * THREAT_TICKS);
            let stop = terrain
                .first_wall(path)
                .map_or(path.to, |wall| path.at(wall.along));
            let life = (stop - shot.at)
                .length()
                .checked_div(shot.velocity.length())
                .map_or(THREAT_TICKS, |ticks| ticks.to_num::<i32>() + 1);
            let (radius, blast) = weapon.splash.map_or((BULLET_RADIUS, 0), |splash| {
                (splash.radius.0 * 2 / 3, splash.damage)
            });
            let velocity = if matches!(weapon.flight, Flight::Lobbed { .. }) {
                shot.velocity.scaled(3, 4)
            } else {
                shot.velocity
            };
            Threat {
                at: shot.at,
                velocity,
                ticks: 1..life + 1,
                radius,
                damage: weapon.damage.saturating_add(blast),
            }
        });
        flying
            .chain(self.foes.iter().filter_map(|foe| locked_aim(foe.id, rules)))
            .collect()
    }
}

fn is_hostile(me: &Occupant, id: SimId, side: Option<Side>, rules: &Rules) -> bool {
    side == Some(Side::Enemies) || rules.context.are_rivals(me.id, id)
}

fn size_up(me: &Occupant, other: &Occupant, rules: &Rules) -> Option<Foe> {
    let (health, wards) = rules.health.get(other.entity).ok()?;
    let kind = rules
        .enemies
        .get(other.entity)
        .ok()
        .map(|enemy| &rules.context.tuning().enemies[enemy.kind]);
    let gait = kind.map(|kind| kind.phases[0].gait.abilities);
    let towards_me = Angle::of(me.bounds.centre() - other.bounds.centre());
    Some(Foe {
        id: other.id,
        bounds: other.bounds,
        velocity: other.velocity,
        falls: rules.context.gravity() && !gait.is_some_and(|gait| gait.flies()),
        touch_damage: kind.map_or(0, |kind| kind.touch_damage.max(MIN_TOUCH_DAMAGE)),
        berth: match gait {
            None => PLAYER_BERTH,
            Some(gait) if gait.pursuit == Pursuit::Pack => PACK_BERTH,
            Some(_) => ENEMY_BERTH,
        },
        shielded: matches!(health.guard, Guard::Shield(front) if front.steps_to(towards_me).abs() < Angle::steps_in(90)),
        immune: health.guard == Guard::Shut
            || wards.is_some_and(|wards| wards.protection > BRIEF_PROTECTION),
        health: health.points,
        is_soil: false,
    })
}

fn locked_aim(id: SimId, rules: &Rules) -> Option<Threat> {
    let (tuning, body) = (rules.context.tuning(), rules.space.actors.get(id)?);
    let enemy = rules.enemies.get(body.entity).ok()?;
    let EnemyAction::Windup {
        attack: Some(index),
        left,
    } = enemy.action
    else {
        return None;
    };
    let attack = tuning.enemies[enemy.kind]
        .phases
        .get(usize::from(enemy.phase))?
        .attacks
        .get(usize::from(index))?;
    let (weapon, fires) = (
        &tuning.weapons[attack.weapon],
        left.0.min(MAX_WINDUP.0) as i32 + 1,
    );
    (attack.aim == Aim::Locked && left.0 <= attack.windup.0 / 2).then(|| Threat {
        at: Body::filling(body.bounds).gun(),
        velocity: enemy.aim.vector(weapon.range.0),
        ticks: fires..fires + 1,
        radius: LASER_RADIUS,
        damage: weapon.damage,
    })
}

//! The goals that are worth going for now.
//!
//! Nothing here reasons about which key opens what. While the exit cannot be reached, the bot goes
//! for the nearest thing that could change that, and grows reluctant about those it has tried.

use std::collections::BTreeMap;

use ochre_core::{Fx, SimId, Slot, Tick, Ticks, V2, px};
use ochre_enemies::{EnemyClass, SpawnedBy};
use ochre_exits::{ExitClass, GateClass};
use ochre_level::{BotAim, Object};
use ochre_nav::Cost;
use ochre_props::{Item, Pickup, SoilClass, SwitchClass};
use ochre_scene::GateStatus;

use super::{Goal, Purpose, Target, logic::useful_sources};
use crate::{atlas::Atlas, fight::Senses, rules::Rules, units::TICK};

/// Puts a goal behind any way to the exit, however long.
const FALLBACK: Cost = 1_000_000 * TICK;
const PER_TRY: Cost = 5000 * TICK;
/// How long a pickup that was not worth the way is left alone.
const SUPPLY_REST: Ticks = Ticks::seconds(8);
/// Further tries add no reluctance, so that costs cannot overflow.
const MAX_TRIES: u32 = 100;
/// How near a partner stays, and how much further off each next slot does, so that they spread out.
const FOLLOW_RANGE: Fx = px(48);
const FOLLOW_SPACING: Fx = px(12);
/// How far it goes for a pickup: health when badly hurt, ammunition, and anything else of use.
const URGENT_HEALTH_REACH: Fx = px(280);
const AMMO_REACH: Fx = px(80);
const PICKUP_REACH: Fx = px(120);
/// How near it goes to an enemy that it must kill. Each try takes the next.
const HUNT_RANGES: [Fx; 3] = [px(150), px(64), px(280)];
/// How long a rival's last known place is worth going to, and how near it goes.
const CHASE_MEMORY: Ticks = Ticks::seconds(4);
const CHASE_RANGE: Fx = px(96);
/// How long it leaves a rival alone after a chase.
const CHASE_REST: Ticks = Ticks::seconds(3);
/// It roams to the longest unvisited of this many landmarks, drawn at random.
const ROAM_CHOICES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotRole {
    /// Plays the level to its exit.
    Leader,
    /// Covers this person, and leaves the exit to them.
    Partner(Slot),
    /// Has no exit to go to.
    Fighter,
    /// Stands in the nearest object of this class.
    Holder(&'static str),
}

impl BotRole {
    /// Whether it is in a fight that goes on, and so has no patience.
    pub fn is_fighter(self) -> bool {
        matches!(self, BotRole::Fighter | BotRole::Holder(_))
    }
    pub fn of(slot: Slot, at: V2, rules: &Rules) -> Self {
        let is_bot = |slot| rules.roster.seat(slot).is_none_or(|seat| seat.bot);
        let people = rules
            .roster
            .seats()
            .filter(|(_, seat)| !seat.bot)
            .map(|(slot, _)| slot);
        let distance = |person: &Slot| {
            rules
                .space
                .player(*person)
                .map_or(i64::MAX, |body| (body.bounds.foot() - at).length_squared())
        };
        let person = if is_bot(slot) {
            people.min_by_key(distance)
        } else {
            None
        };
        match (rules.context.rules().bots, person) {
            (BotAim::Hold(class), _) => BotRole::Holder(class),
            (BotAim::Rivals, _) | (BotAim::Survive, None) => BotRole::Fighter,
            (BotAim::Exit | BotAim::Survive, Some(person)) => BotRole::Partner(person),
            (BotAim::Exit, None) => BotRole::Leader,
        }
    }
}

#[derive(Default)]
pub struct GoalPicker {
    /// How often, and when last, each subject was reached or given up on.
    tried: BTreeMap<SimId, (u32, Tick)>,
    stroll: Option<Goal>,
    /// The pickup that it has set out for. The way there may lead out of its reach.
    fetching: Option<SimId>,
    /// The key or switch that it has set out for, which it does not drop for a nearer one.
    unlocking: Option<SimId>,
}

struct GoalQuery<'a> {
    slot: Slot,
    at: V2,
    senses: &'a Senses,
    rules: &'a Rules<'a, 'a>,
    atlas: &'a Atlas,
}

impl GoalPicker {
    pub fn note_begun(&mut self, goal: &Goal) {
        if goal.purpose == Purpose::Unlock {
            self.unlocking = Some(goal.subject);
        }
    }

    pub fn note_tried(&mut self, goal: &Goal, now: Tick) {
        let (count, when) = self.tried.entry(goal.subject).or_default();
        (*count, *when) = (count.saturating_add(1), now);
        self.fetching.take_if(|pickup| *pickup == goal.subject);
        self.unlocking.take_if(|id| *id == goal.subject);
        self.stroll.take_if(|stroll| stroll.subject == goal.subject);
    }

    /// The search heads for the first, and takes whichever is cheapest with its reluctance.
    pub fn goals<'a>(
        &mut self,
        slot: Slot,
        role: BotRole,
        senses: &'a Senses,
        rules: &'a Rules<'a, 'a>,
        atlas: &'a Atlas,
    ) -> Vec<Goal> {
        let at = rules
            .space
            .player(slot)
            .map_or(V2::ZERO, |me| me.bounds.centre());
        let query = GoalQuery {
            slot,
            at,
            senses,
            rules,
            atlas,
        };
        if let Some(supply) = self.supply(&query) {
            return vec![supply];
        }
        match role {
            BotRole::Leader => self.towards_the_exit(&query),
            BotRole::Partner(person) => {
                let range = FOLLOW_RANGE + FOLLOW_SPACING * (slot.index() as i32 % 4);
                let person = rules.space.player(person);
                person
                    .map(|person| sight(Purpose::Follow, person.id, person.eye(), range))
                    .into_iter()
                    .collect()
            }
            BotRole::Fighter => self.in_a_fight(&query).into_iter().collect(),
            BotRole::Holder(class) => {
                let places = rules
                    .context
                    .objects()
                    .filter(|(_, object)| &*object.class == class);
                let nearest =
                    places.min_by_key(|(_, object)| (object.bounds.centre() - at).length_squared());
                let goal = nearest.and_then(|(id, _)| query.touch(Purpose::Hold, id));
                goal.or_else(|| self.in_a_fight(&query))
                    .into_iter()
                    .collect()
            }
        }
    }

    fn tries(&self, subject: SimId) -> u32 {
        self.tried
            .get(&subject)
            .map_or(0, |(count, _)| *count)
            .min(MAX_TRIES)
    }

    fn is_resting(&self, subject: SimId, rest: Ticks, now: Tick) -> bool {
        self.tried
            .get(&subject)
            .is_some_and(|(_, when)| now - *when < rest)
    }

    /// The nearest pickup close by that would be of use.
    fn supply(&mut self, query: &GoalQuery) -> Option<Goal> {
        let GoalQuery { rules, at, .. } = *query;
        let me = rules.space.player(query.slot)?.entity;
        let ((_, _, arsenal), (health, wards)) =
            (rules.players.get(me).ok()?, rules.health.get(me).ok()?);
        let world = &rules.context.tuning().world;
        let reach = |item: &Item| match *item {
            Item::Health if health.points <= health.max / 2 => Some(URGENT_HEALTH_REACH),
            Item::Health if u32::from(health.points) <= u32::from(health.max) * 4 / 5 => {
                Some(PICKUP_REACH)
            }
            Item::Armour if wards?.armour <= world.max_armour / 2 => Some(PICKUP_REACH),
            Item::Weapon(kind) if !arsenal.carries(kind) => Some(PICKUP_REACH),
            Item::Ammo if arsenal.guns().any(|gun| gun.reserve == Some(0)) => Some(AMMO_REACH),
            _ => None,
        };
        let wanted = query.pickups().filter_map(|(id, object, item)| {
            let offset = object.bounds.centre() - at;
            let (reach, is_new) = (reach(item)?, self.fetching != Some(id));
            let worth_it = offset.is_within(if is_new { reach } else { reach * 4 })
                && !self.is_resting(id, SUPPLY_REST, rules.now.0);
            worth_it.then_some((is_new, offset.length_squared(), id))
        });
        self.fetching = wanted.min().map(|(.., id)| id);
        query.touch(Purpose::Supply, self.fetching?)
    }

    fn towards_the_exit(&self, query: &GoalQuery) -> Vec<Goal> {
        let rules = query.rules;
        let is_open = |id| {
            rules
                .props
                .exits
                .iter()
                .any(|(exit, state)| *exit == id && state.remaining == 0)
        };
        let is_ready =
            |level| rules.campaign.gate_status(level, &rules.context) == GateStatus::Ready;
        let must_kill = rules.props.exits.iter().any(|(_, exit)| exit.remaining > 0);
        let has_jetpack = rules
            .space
            .player(query.slot)
            .and_then(|me| rules.players.get(me.entity).ok())
            .is_some_and(|(_, motor, _)| motor.jetpack.is_some());
        let useful = useful_sources(rules, must_kill);
        let needs_explosive =
            !rules.can_dig(query.slot) && rules.context.objects_of::<SoilClass>().next().is_some();
        let hunt = |id: SimId, home: &Object| {
            // It knows how many are left, and where the level put them; not where they went.
            let at = query
                .senses
                .last_known(id)
                .map_or(home.bounds.centre(), |(at, _)| at);
            sight(
                Purpose::Hunt,
                id,
                at,
                HUNT_RANGES[self.tries(id) as usize % HUNT_RANGES.len()],
            )
        };
        let (mut goals, mut fallbacks) = (Vec::new(), Vec::new());
        for (&id, SpawnedBy(spawner)) in rules.spawned.iter().sort::<&SimId>() {
            let home = rules
                .context
                .object(*spawner)
                .filter(|_| must_kill || useful.contains(spawner));
            fallbacks.extend(home.map(|home| hunt(id, home)));
        }
        for (id, object) in rules.context.objects() {
            let is_useful = useful.contains(&id) && rules.switches.enables(object);
            let toggles = object
                .get()
                .is_some_and(|switch: &SwitchClass| switch.toggles);
            let leads_on = object.is::<ExitClass>() && is_open(id)
                || object
                    .get()
                    .and_then(|gate: &GateClass| gate.level)
                    .is_some_and(is_ready);
            let unlocks = match object.get() {
                Some(Item::Key(colour)) => !rules.loot.keys.contains(colour),
                Some(Item::Jetpack) => !has_jetpack,
                Some(Item::Weapon(kind)) => needs_explosive && rules.digs(*kind),
                _ => {
                    is_useful
                        && !object.is::<EnemyClass>()
                        && (toggles || !rules.switches.is_on(id))
                }
            };
            if leads_on {
                goals.extend(query.touch(Purpose::Leave, id));
            } else if unlocks {
                fallbacks.extend(query.touch(Purpose::Unlock, id));
            } else if (must_kill || useful.contains(&id)) && rules.space.actors.get(id).is_some() {
                fallbacks.push(hunt(id, object));
            } else if must_kill {
                let search = query.touch(Purpose::Roam, id);
                fallbacks.extend(search.map(|goal| Goal {
                    reluctance: 4 * PER_TRY,
                    ..goal
                }));
            }
        }
        goals.sort_by_key(|goal| (goal.target.area().centre() - query.at).length_squared());
        goals.extend(fallbacks.into_iter().map(|goal| Goal {
            reluctance: goal.reluctance
                + FALLBACK
                + PER_TRY
                    * (self.tries(goal.subject) + u32::from(self.unlocking != Some(goal.subject))),
            ..goal
        }));
        goals
    }

    /// Goes to where a rival was last seen or heard, and otherwise keeps moving between landmarks.
    fn in_a_fight(&mut self, query: &GoalQuery) -> Option<Goal> {
        let GoalQuery { rules, senses, .. } = *query;
        let now = rules.now.0;
        let lead = senses.freshest().filter(|(id, _, when)| {
            senses.foes().is_empty()
                && now - *when < CHASE_MEMORY
                && !self.is_resting(*id, CHASE_REST, now)
        });
        if let (Some((id, at, _)), BotAim::Rivals) = (lead, rules.context.rules().bots) {
            return Some(sight(Purpose::Hunt, id, at, CHASE_RANGE));
        }
        if self.stroll.is_none() {
            let mut dice = rules.rng.dice(query.slot.into(), "stroll");
            let landmarks = query.atlas.landmarks().all();
            let choices = std::iter::from_fn(|| dice.pick(landmarks)).take(ROAM_CHOICES);
            let stalest =
                choices.min_by_key(|landmark| self.tried.get(&landmark.id).map(|(_, when)| *when));
            self.stroll = query.touch(Purpose::Roam, stalest?.id);
        }
        self.stroll
    }
}

impl GoalQuery<'_> {
    fn touch(&self, purpose: Purpose, subject: SimId) -> Option<Goal> {
        let target = Target::Touch(self.atlas.landmarks().get(subject)?.bounds);
        Some(Goal {
            purpose,
            subject,
            target,
            reluctance: 0,
        })
    }

    fn pickups(&self) -> impl Iterator<Item = (SimId, &Object, &Item)> {
        let present = self
            .rules
            .props
            .pickups
            .iter()
            .filter(|(_, pickup)| **pickup == Pickup::Present);
        present.filter_map(|(&id, _)| {
            let (object, item) = self.rules.context.object_of(id)?;
            Some((id, object, item))
        })
    }
}

fn sight(purpose: Purpose, subject: SimId, at: V2, range: Fx) -> Goal {
    Goal {
        purpose,
        subject,
        target: Target::Sight { at, range },
        reluctance: 0,
    }
}

//! The errands that are worth running now.
//!
//! Nothing here reasons about which key opens what. While the exit cannot be reached, the bot goes
//! for the nearest thing that could change that, and grows reluctant about those it has tried.

use std::collections::BTreeMap;

use ochre_core::{Fx, Mode, SimId, Slot, Tick, Ticks, V2, px};
use ochre_level::{Class, Item, Object};
use ochre_nav::Cost;
use ochre_props::Pickup;
use ochre_scene::GateStatus;

use super::{Goal, Purpose, Target};
use crate::{atlas::Atlas, fight::Senses, rules::Rules, units::TICK};

/// Puts an errand behind any way to the exit, however long.
const FALLBACK: Cost = 1_000_000 * TICK;
const PER_TRY: Cost = 5000 * TICK;
/// How long a pickup that was not worth the way is left alone.
const SUPPLY_REST: Ticks = Ticks::seconds(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotRole {
    /// Plays the level to its exit.
    Leader,
    /// Covers this person, and leaves the exit to them.
    Partner(Slot),
    /// Has no exit to go to.
    Fighter,
}

impl BotRole {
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
        match (
            rules.context.settings.mode,
            people.min_by_key(distance).filter(|_| is_bot(slot)),
        ) {
            (Mode::Deathmatch, _) | (Mode::Horde, None) => BotRole::Fighter,
            (_, Some(person)) => BotRole::Partner(person),
            (Mode::Coop, None) => BotRole::Leader,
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

struct Asker<'a> {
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
        let asker = Asker {
            slot,
            at,
            senses,
            rules,
            atlas,
        };
        if let Some(supply) = self.supply(&asker) {
            return vec![supply];
        }
        match role {
            BotRole::Leader => self.towards_the_exit(&asker),
            BotRole::Partner(person) => {
                let range = px(48 + 12 * (slot.index() as i32 % 4));
                let person = rules.space.player(person);
                person
                    .map(|person| sight(Purpose::Follow, person.id, person.eye(), range))
                    .into_iter()
                    .collect()
            }
            BotRole::Fighter => self.in_a_fight(&asker).into_iter().collect(),
        }
    }

    fn tries(&self, subject: SimId) -> u32 {
        self.tried
            .get(&subject)
            .map_or(0, |(count, _)| *count)
            .min(100)
    }

    fn is_resting(&self, subject: SimId, rest: Ticks, now: Tick) -> bool {
        self.tried
            .get(&subject)
            .is_some_and(|(_, when)| now - *when < rest)
    }

    /// The nearest pickup close by that would be of use.
    fn supply(&mut self, asker: &Asker) -> Option<Goal> {
        let Asker { rules, at, .. } = *asker;
        let me = rules.space.player(asker.slot)?.entity;
        let ((_, _, arsenal), (health, wards)) =
            (rules.players.get(me).ok()?, rules.health.get(me).ok()?);
        let world = &rules.context.tuning().world;
        let reach = |item: &Item| match *item {
            Item::Health if health.points <= health.max / 2 => Some(px(280)),
            Item::Health if u32::from(health.points) <= u32::from(health.max) * 4 / 5 => {
                Some(px(120))
            }
            Item::Armour if wards?.armour <= world.max_armour / 2 => Some(px(120)),
            Item::Weapon(kind) if !arsenal.carries(kind) => Some(px(120)),
            Item::Ammo if arsenal.guns().any(|gun| gun.reserve == Some(0)) => Some(px(80)),
            _ => None,
        };
        let wanted = asker.pickups().filter_map(|(id, object, item)| {
            let offset = object.bounds.centre() - at;
            let (reach, is_new) = (reach(item)?, self.fetching != Some(id));
            let worth_it = offset.is_within(if is_new { reach } else { reach * 4 })
                && !self.is_resting(id, SUPPLY_REST, rules.now.0);
            worth_it.then_some((is_new, offset.length_squared(), id))
        });
        self.fetching = wanted.min().map(|(.., id)| id);
        asker.touch(Purpose::Supply, self.fetching?)
    }

    fn towards_the_exit(&self, asker: &Asker) -> Vec<Goal> {
        let rules = asker.rules;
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
            .player(asker.slot)
            .and_then(|me| rules.players.get(me.entity).ok())
            .is_some_and(|(_, motor, _)| motor.jetpack.is_some());
        let opens_a_way = |object: &Object| match object.class {
            Class::Door { .. } | Class::Lift { .. } => !rules.is_powered(object),
            Class::Enemy { .. } => must_kill && !rules.is_powered(object),
            _ => false,
        };

        let (mut goals, mut fallbacks) = (Vec::new(), Vec::new());
        for (id, object) in rules.context.objects() {
            let target = object
                .class
                .target()
                .and_then(|target| rules.context.object(target.into()));
            match object.class {
                Class::Exit { .. } | Class::Orb { .. } if is_open(id) => {
                    goals.extend(asker.touch(Purpose::Leave, id))
                }
                Class::Gate { level: Some(level) } if is_ready(level) => {
                    goals.extend(asker.touch(Purpose::Leave, id))
                }
                Class::Pickup(Item::Key(colour)) if !rules.loot.keys.contains(&colour) => {
                    fallbacks.extend(asker.touch(Purpose::Unlock, id))
                }
                Class::Pickup(Item::Jetpack) if !has_jetpack => {
                    fallbacks.extend(asker.touch(Purpose::Unlock, id))
                }
                Class::Switch { .. } | Class::Trigger { .. } if target.is_some_and(opens_a_way) => {
                    fallbacks.extend(asker.touch(Purpose::Unlock, id))
                }
                // It knows how many are left, and where the level put them; not where they went.
                Class::Enemy { .. } if must_kill && rules.space.actors.get(id).is_some() => {
                    let at = asker
                        .senses
                        .last_known(id)
                        .map_or(object.bounds.centre(), |(at, _)| at);
                    fallbacks.push(sight(
                        Purpose::Hunt,
                        id,
                        at,
                        px([150, 64, 280][self.tries(id) as usize % 3]),
                    ));
                }
                _ if must_kill => {
                    let search = asker.touch(Purpose::Roam, id);
                    fallbacks.extend(search.map(|goal| Goal {
                        reluctance: 4 * PER_TRY,
                        ..goal
                    }));
                }
                _ => {}
            }
        }
        goals.sort_by_key(|goal| (goal.target.area().centre() - asker.at).length_squared());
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
    fn in_a_fight(&mut self, asker: &Asker) -> Option<Goal> {
        let Asker { rules, senses, .. } = *asker;
        let now = rules.now.0;
        let lead = senses.freshest().filter(|(id, _, when)| {
            senses.foes().is_empty()
                && now - *when < Ticks::seconds(4)
                && !self.is_resting(*id, Ticks::seconds(3), now)
        });
        if let (Some((id, at, _)), Mode::Deathmatch) = (lead, rules.context.settings.mode) {
            return Some(sight(Purpose::Hunt, id, at, px(96)));
        }
        if self.stroll.is_none() {
            let mut dice = rules.rng.dice(asker.slot.into(), "stroll");
            let landmarks = asker.atlas.landmarks().all();
            let choices = std::iter::from_fn(|| dice.pick(landmarks)).take(3);
            let stalest =
                choices.min_by_key(|landmark| self.tried.get(&landmark.id).map(|(_, when)| *when));
            self.stroll = asker.touch(Purpose::Roam, stalest?.id);
        }
        self.stroll
    }
}

impl Asker<'_> {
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
        present.filter_map(|(&id, _)| match self.rules.context.object(id)? {
            object @ Object {
                class: Class::Pickup(item),
                ..
            } => Some((id, object, item)),
            _ => None,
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

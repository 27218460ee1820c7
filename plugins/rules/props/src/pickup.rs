//! Things to pick up, and what the team has collected.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId, Ticks, V2};
use ochre_health::{Health, Wards};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Restock};
use ochre_physics::{Body, Motor};
use ochre_scene::{Cue, Tally, Thing, Tint};
use ochre_shooting::Arsenal;
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Section, Space, SpawnLevel,
    SpawnSet,
};
use ochre_tuning::{Tuning, WeaponKind};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use crate::{
    cue,
    prop::{IN_FRONT, Props, add_prop, add_prop_class},
};

/// Whether an [`Item`] is there to be taken.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pickup {
    /// It goes to the first player to touch it who has a use for it.
    Present,
    /// Taken, and back after this long.
    Returning(Ticks),
    /// Taken for good.
    Gone,
}

/// It belongs to the team, so no death or departure loses a key.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Loot {
    /// The colours found, each once, in the order found.
    pub keys: Vec<Name>,
    /// Those collected, out of those in the level.
    pub coins: Tally,
}

type Taker<'a> = (
    Mut<'a, Health>,
    Mut<'a, Wards>,
    Mut<'a, Arsenal>,
    Mut<'a, Motor>,
);

/// What a pickup gives. Each variant is a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantNames, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Item {
    /// Some health.
    Health,
    /// Some armour.
    Armour,
    /// Half a reserve for every weapon.
    Ammo,
    /// One for the team's tally.
    Coin,
    /// A jetpack with a full tank.
    Jetpack,
    /// That weapon, or its ammunition.
    Weapon(WeaponKind),
    /// The team's key of that colour.
    Key(Name),
}

impl Class for Item {
    const NAMES: &[&str] = Item::VARIANTS;

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(12, 12));
        object.traits.symbol = Some(MapSymbol::Pickup);
        let class = object.class;
        let tuning = object.tuning;
        match &*class {
            "health" => Item::Health,
            "armour" => Item::Armour,
            "ammo" => Item::Ammo,
            "coin" => Item::Coin,
            "jetpack" => Item::Jetpack,
            "weapon" => {
                let kind = object.read("kind", |kind| tuning.weapons.find(kind));
                let kind = kind
                    .or_else(|| object.lacks("kind"))
                    .unwrap_or(tuning.rifle);
                object.traits.weapon = Some(kind);
                Item::Weapon(kind)
            }
            _ => {
                let colour = object.read("color", str::parse);
                let colour = colour.or_else(|| object.lacks("color")).unwrap_or_default();
                object.traits.gives_key = Some(colour);
                object.traits.symbol = Some(MapSymbol::Lock);
                Item::Key(colour)
            }
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Pickup, _>(app, describe);
    add_prop_class(app, |_: &Item, _| (IN_FRONT, Pickup::Present));
    app.rollback_resource::<Loot>(Section::Props)
        .add_systems(SpawnLevel, count_coins.in_set(SpawnSet::Props))
        .add_systems(Describe, describe_loot.in_set(DescribeSet::Status));
}

fn count_coins(context: MatchContext, mut loot: ResMut<Loot>) {
    loot.coins.total = context
        .objects()
        .filter(|(_, object)| object.get() == Some(&Item::Coin))
        .count() as u32;
}

pub(crate) fn collect(
    context: MatchContext,
    space: Res<Space>,
    mut loot: ResMut<Loot>,
    mut cues: ResMut<Cues>,
    mut pickups: Query<(Entity, &SimId, &Body, &mut Pickup)>,
    mut players: Query<(&mut Health, &mut Wards, &mut Arsenal, &mut Motor)>,
) {
    let mut touches = Vec::new();
    for (entity, &id, body, mut pickup) in &mut pickups {
        if let Pickup::Returning(left) = &mut *pickup
            && left.count_down()
        {
            *pickup = Pickup::Present;
        }
        if *pickup == Pickup::Present {
            touches.extend(
                space
                    .players_in(body.bounds())
                    .map(|(slot, player)| (id, slot, entity, player.entity)),
            );
        }
    }
    // One pickup can change whether another is of use, so their order matters.
    touches.sort_unstable_by_key(|(id, slot, ..)| (*id, *slot));
    for (id, _, pickup, player) in touches {
        let (Some(item), Ok((.., body, mut pickup)), Ok(taker)) = (
            context.class::<Item>(id),
            pickups.get_mut(pickup),
            players.get_mut(player),
        ) else {
            continue;
        };
        if *pickup == Pickup::Present && give(*item, taker, &mut loot, context.tuning()) {
            *pickup = after_taking(*item, &context);
            cues.push(Cue::new(cue::PICKUP, id, body.centre()).about(Name::known(item.into())));
        }
    }
}

/// Says whether the item was of any use. If not, it stays for someone else.
fn give(
    item: Item,
    (mut health, mut wards, mut arsenal, mut motor): Taker,
    loot: &mut Loot,
    tuning: &Tuning,
) -> bool {
    let top_up = |value: &mut u16, by: u16, most: u16| {
        let raised = value.saturating_add(by).min(most);
        std::mem::replace(value, raised) < raised
    };
    match item {
        Item::Health => {
            let most = health.max;
            top_up(&mut health.points, tuning.world.health_pickup, most)
        }
        Item::Armour => top_up(
            &mut wards.armour,
            tuning.world.armour_pickup,
            tuning.world.max_armour,
        ),
        Item::Ammo => arsenal.resupply(tuning),
        Item::Weapon(kind) => arsenal.pick_up(kind, tuning),
        Item::Jetpack => {
            motor.jetpack.replace(tuning.movement.jetpack.fuel)
                != Some(tuning.movement.jetpack.fuel)
        }
        Item::Coin => {
            loot.coins.found = loot.coins.found.saturating_add(1);
            true
        }
        Item::Key(colour) => {
            loot.keys
                .extend((!loot.keys.contains(&colour)).then_some(colour));
            true
        }
    }
}

fn after_taking(item: Item, context: &MatchContext) -> Pickup {
    let tuning = &context.tuning().world;
    match (item, context.rules().restock) {
        (Item::Coin | Item::Key(_), _) => Pickup::Gone,
        (Item::Weapon(_) | Item::Jetpack, Restock::Essentials) => {
            Pickup::Returning(tuning.respawn_delay)
        }
        (_, Restock::Essentials) => Pickup::Gone,
        (_, Restock::Timed) => Pickup::Returning(tuning.pickup_return),
        (_, Restock::ByMode) => Pickup::Returning(Ticks(u32::MAX)),
    }
}

fn describe_loot(loot: Res<Loot>, mut draft: ResMut<Draft>) {
    draft.status.keys.clone_from(&loot.keys);
    draft.status.coins = loot.coins;
}

fn describe(context: MatchContext, pickups: Props<Pickup>, mut draft: ResMut<Draft>) {
    for (&id, body, presence, pickup) in &pickups {
        let (Pickup::Present, Some((object, item))) = (pickup, context.object_of::<Item>(id))
        else {
            continue;
        };
        let mut thing = Thing::new(id, object.class, body, presence);
        match *item {
            Item::Weapon(kind) => thing.held = Some(context.tuning().weapons.name(kind)),
            Item::Key(colour) => thing.tint = Some(Tint::Named(colour)),
            _ => {}
        }
        draft.things.push(thing);
    }
}

//! The weapons that a player carries: firing, reloading and switching.

use arrayvec::ArrayVec;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, CueKind, SimId, Ticks};
use ochre_health::Health;
use ochre_physics::{Body, Motor, Side};
use ochre_scene::{Cue, Marks, Share};
use ochre_sim::{Controls, Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Section};
use ochre_tuning::{Tuning, WeaponKind, WeaponTuning};
use serde::{Deserialize, Serialize};

use crate::{Volley, Volleys, cue};

/// The most weapons carried besides the one in hand.
const MAX_STOWED: usize = 11;
const SWITCH_TIME: Ticks = Ticks(10);

/// A player's weapons. Each life begins with a new one.
#[derive(Component, Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Arsenal {
    /// The weapon in hand.
    pub held: Gun,
    /// In the order that switching reaches them.
    pub stowed: ArrayVec<Gun, MAX_STOWED>,
    cooldown: Ticks,
    /// The time left of a reload.
    pub reloading: Option<Ticks>,
}

/// One carried weapon, and its ammunition.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Gun {
    /// Its entry in the tuning.
    pub kind: WeaponKind,
    /// Those left in the magazine.
    pub rounds: u16,
    /// None if it never runs out.
    pub reserve: Option<u16>,
}

impl Gun {
    fn new(kind: WeaponKind, tuning: &Tuning) -> Self {
        let weapon = &tuning.weapons[kind];
        Self {
            kind,
            rounds: weapon.magazine,
            reserve: weapon.reserve.map(|most| most.div_ceil(2)),
        }
    }

    /// Adds half of a full reserve, and says whether there was room for any.
    fn resupply(&mut self, tuning: &Tuning) -> bool {
        let most = tuning.weapons[self.kind].reserve;
        let topped_up = self
            .reserve
            .zip(most)
            .map(|(spare, most)| spare.saturating_add(most.div_ceil(2)).min(most));
        std::mem::replace(&mut self.reserve, topped_up) != topped_up
    }

    fn can_fire(&self, weapon: &WeaponTuning) -> bool {
        self.rounds > 0 || weapon.magazine == 0
    }

    fn can_reload(&self, weapon: &WeaponTuning) -> bool {
        self.rounds < weapon.magazine && self.reserve != Some(0)
    }

    fn reload(&mut self, weapon: &WeaponTuning) {
        let loaded = weapon
            .magazine
            .saturating_sub(self.rounds)
            .min(self.reserve.unwrap_or(u16::MAX));
        self.rounds += loaded;
        self.reserve = self.reserve.map(|spare| spare - loaded);
    }
}

impl Arsenal {
    /// The rifle in hand, and `others` stowed.
    pub fn new(others: &[WeaponKind], tuning: &Tuning) -> Self {
        let held = Gun::new(tuning.rifle, tuning);
        let mut arsenal = Self {
            held,
            stowed: ArrayVec::new(),
            cooldown: Ticks::ZERO,
            reloading: None,
        };
        for kind in others {
            if !arsenal.carries(*kind) && !arsenal.stowed.is_full() {
                arsenal.stowed.push(Gun::new(*kind, tuning));
            }
        }
        arsenal
    }

    /// The same weapons under new tuning, in which each has the kind that `renamed` gives, or is gone.
    pub fn retuned(
        &self,
        renamed: impl Fn(WeaponKind) -> Option<WeaponKind>,
        tuning: &Tuning,
    ) -> Self {
        let carried = |gun: &Gun| {
            let kind = renamed(gun.kind)?;
            let WeaponTuning {
                magazine, reserve, ..
            } = tuning.weapons[kind];
            let reserve = reserve.map(|most| gun.reserve.unwrap_or(most).min(most));
            Some(Gun {
                kind,
                rounds: gun.rounds.min(magazine),
                reserve,
            })
        };
        let (mut guns, fresh) = (self.guns().filter_map(carried), Self::new(&[], tuning));
        Self {
            held: guns.next().unwrap_or(fresh.held),
            stowed: guns.collect(),
            ..fresh
        }
    }

    /// The one in hand, and then those stowed.
    pub fn guns(&self) -> impl Iterator<Item = &Gun> {
        std::iter::once(&self.held).chain(&self.stowed)
    }

    /// Whether it is in hand or stowed.
    pub fn carries(&self, kind: WeaponKind) -> bool {
        self.guns().any(|gun| gun.kind == kind)
    }

    /// Takes a new weapon in hand, or its ammunition. Says whether it was of any use.
    pub fn pick_up(&mut self, kind: WeaponKind, tuning: &Tuning) -> bool {
        if let Some(gun) = self.guns_mut().find(|gun| gun.kind == kind) {
            return gun.resupply(tuning);
        }
        let taken = self.stowed.try_insert(0, Gun::new(kind, tuning)).is_ok();
        if taken {
            self.switch();
        }
        taken
    }

    /// Adds ammunition to every weapon, and says whether any had room.
    pub fn resupply(&mut self, tuning: &Tuning) -> bool {
        self.guns_mut()
            .fold(false, |any, gun| gun.resupply(tuning) | any)
    }

    fn guns_mut(&mut self) -> impl Iterator<Item = &mut Gun> {
        std::iter::once(&mut self.held).chain(&mut self.stowed)
    }

    /// Takes the next weapon in hand, if there is one.
    fn switch(&mut self) -> bool {
        let Some(next) = self.stowed.pop_at(0) else {
            return false;
        };
        self.stowed.push(std::mem::replace(&mut self.held, next));
        self.reloading = None;
        self.cooldown = self.cooldown.max(SWITCH_TIME);
        true
    }

    /// Switches and reloads as asked or as needed, and says which began.
    fn handle(&mut self, pressed: Buttons, tuning: &Tuning) -> Option<CueKind> {
        let weapon = &tuning.weapons[self.held.kind];
        if pressed.contains(Buttons::SWITCH) && self.switch() {
            return Some(cue::SWITCH_WEAPON);
        }
        if let Some(left) = &mut self.reloading {
            if left.count_down() {
                self.reloading = None;
                self.held.reload(weapon);
            }
            return None;
        }
        let empty = !self.held.can_fire(weapon);
        if self.held.can_reload(weapon) && (empty || pressed.contains(Buttons::RELOAD)) {
            self.reloading = Some(weapon.reload);
            return Some(cue::RELOAD);
        }
        (empty && self.cooldown.is_zero() && self.switch()).then_some(cue::EMPTY)
    }

    /// Spends a round, if the weapon in hand is ready.
    fn draw_round(&mut self, tuning: &Tuning) -> Option<WeaponKind> {
        let ready = self.reloading.is_none() && self.held.can_fire(&tuning.weapons[self.held.kind]);
        self.held.rounds = self.held.rounds.saturating_sub(ready.into());
        ready.then_some(self.held.kind)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Arsenal>(Section::Players)
        .add_systems(
            Describe,
            (
                describe_status.in_set(DescribeSet::Status),
                describe_players.in_set(DescribeSet::Players),
            ),
        );
}

pub(crate) fn pull_triggers(
    context: MatchContext,
    controls: Res<Controls>,
    mut volleys: ResMut<Volleys>,
    mut cues: ResMut<Cues>,
    mut players: Query<(&SimId, &Body, &Motor, &Health, &mut Arsenal)>,
) {
    let tuning = context.tuning();
    for (&id, body, motor, health, mut arsenal) in &mut players {
        let Some(slot) = id.slot() else { continue };
        if !health.is_alive() {
            continue;
        }
        arsenal.cooldown.count_down();
        if !motor.is_piloting()
            && let Some(kind) = arsenal.handle(controls.pressed(slot), tuning)
        {
            cues.push(Cue::new(kind, id, body.gun()).about(tuning.weapons.name(arsenal.held.kind)));
        }
        if !controls.command(slot).holds(Buttons::FIRE) || !arsenal.cooldown.is_zero() {
            continue;
        }
        let fired = if motor.is_piloting() {
            Some(tuning.lander_gun)
        } else {
            arsenal.draw_round(tuning)
        };
        if let Some(weapon) = fired {
            arsenal.cooldown = tuning.weapons[weapon].interval;
            volleys.0.push(Volley {
                owner: id,
                side: Side::Players,
                weapon,
                from: body.gun(),
                aim: motor.aim,
            });
        }
    }
}

fn in_use(arsenal: &Arsenal, motor: &Motor, tuning: &Tuning) -> Gun {
    if motor.is_piloting() {
        Gun::new(tuning.lander_gun, tuning)
    } else {
        arsenal.held
    }
}

fn describe_status(
    context: MatchContext,
    players: Query<(&SimId, &Arsenal, &Motor)>,
    mut draft: ResMut<Draft>,
) {
    let tuning = context.tuning();
    for (id, arsenal, motor) in &players {
        let Some(view) = draft.player_mut(*id) else {
            continue;
        };
        let gun = in_use(arsenal, motor, tuning);
        let WeaponTuning {
            magazine, reload, ..
        } = tuning.weapons[gun.kind];
        view.weapon = tuning.weapons.name(gun.kind);
        view.rounds = gun.rounds;
        view.magazine = magazine;
        view.reserve = gun.reserve;
        let left = if motor.is_piloting() {
            None
        } else {
            arsenal.reloading
        };
        view.reloading = left.map(|left| Share::of(reload.0.saturating_sub(left.0), reload.0));
    }
}

fn describe_players(mut draft: ResMut<Draft>) {
    for index in 0..draft.players.len() {
        let view = &draft.players[index];
        let id = view.slot.into();
        let weapon = view.weapon;
        let reloading = view.reloading.is_some();
        if let Some(thing) = draft.thing_mut(id) {
            thing.held = Some(weapon);
            thing.marks.set(Marks::RELOADING, reloading);
        }
    }
}

//! Everything that can appear in a level.

use std::collections::BTreeSet;

use ochre_core::{Name, stable_hash};
use ochre_tuning::{EnemyKind, Tuning, WeaponKind};

use crate::{Loadout, Look, Object, Wave};

pub(crate) struct Cast {
    props: BTreeSet<Name>,
    enemies: BTreeSet<EnemyKind>,
    weapons: BTreeSet<WeaponKind>,
}

impl Cast {
    pub fn of<'a>(
        objects: impl Iterator<Item = &'a Object>,
        loadout: &Loadout,
        waves: &[Wave],
        tuning: &Tuning,
    ) -> Self {
        let mut cast = Self {
            props: ["player", "crest", "worn_jetpack"].map(Name::known).into(),
            enemies: waves
                .iter()
                .flat_map(|wave| &wave.0)
                .map(|(kind, _)| *kind)
                .collect(),
            weapons: loadout
                .weapons
                .iter()
                .copied()
                .chain([tuning.rifle])
                .collect(),
        };
        for object in objects {
            cast.props.extend(object.traits.look);
            cast.enemies
                .extend(object.traits.enemy.iter().chain(&object.enemies));
            cast.weapons.extend(object.traits.weapon);
        }
        let phases = cast
            .enemies
            .iter()
            .flat_map(|kind| &tuning.enemies[*kind].phases);
        cast.weapons.extend(
            phases
                .flat_map(|phase| &phase.attacks)
                .map(|attack| attack.weapon),
        );
        cast
    }

    pub fn looks(&self, tuning: &Tuning) -> Vec<Look> {
        let mut names = self.props.clone();
        names.extend(self.enemies.iter().map(|kind| tuning.enemies.name(*kind)));
        // A shot that covers its range at once is never seen in flight.
        let shots = self.weapons.iter().map(|kind| Look {
            name: tuning.weapons.name(*kind),
            required: tuning.weapons[*kind].speed.is_some(),
        });
        let bodies = names.into_iter().map(|name| Look {
            name,
            required: true,
        });
        bodies.chain(shots).collect()
    }

    /// Of the tuning that bears on the level. A mod that only adds entries leaves it the same.
    pub fn tuning_hash(&self, tuning: &Tuning) -> u64 {
        let enemies = Vec::from_iter(self.enemies.iter().map(|kind| &tuning.enemies[*kind]));
        let weapons = Vec::from_iter(self.weapons.iter().map(|kind| &tuning.weapons[*kind]));
        stable_hash(&(&tuning.movement, &tuning.world, enemies, weapons))
    }
}

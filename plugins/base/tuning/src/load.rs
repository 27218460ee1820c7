//! Reads the tuning files into one [`Tuning`].

use ochre_files::{AssetPath, Entries, FileReader, LoadError, parse_ron};
use ochre_physics::MoveTuning;
use serde::de::DeserializeOwned;

use crate::{
    enemies::{EnemyKind, EnemyTuning, WrittenEnemy},
    gait::Gaits,
    table::Table,
    weapons::{WeaponKind, WeaponTuning},
    world::WorldTuning,
};

const ENEMIES: &str = "tuning/enemies.ron";

/// Every number of the game that a file gives.
#[derive(Debug, Hash)]
pub struct Tuning {
    /// From `movement.ron`.
    pub movement: MoveTuning,
    /// From `world.ron`.
    pub world: WorldTuning,
    /// From `weapons.ron`, the enemies' weapons included.
    pub weapons: Table<WeaponKind, WeaponTuning>,
    /// From `enemies.ron`, and from the files that plugins add.
    pub enemies: Table<EnemyKind, EnemyTuning>,
    /// The weapon that everyone has.
    pub rifle: WeaponKind,
    /// The weapon that a lander's pilot fires.
    pub lander_gun: WeaponKind,
}

impl Tuning {
    /// Reads the four files of `tuning/`, and `more_enemies`, which are like `enemies.ron`.
    pub fn load(
        files: &mut FileReader,
        gaits: &Gaits,
        more_enemies: &[&str],
    ) -> Result<Self, LoadError> {
        let (weapons, rifle, lander_gun) =
            read(files, "tuning/weapons.ron", |Entries(entries), _| {
                let weapons = Table::new(entries)?;
                let required = |name| weapons.get(name).ok_or(format!("it must have a `{name}`"));
                let rifle = required("rifle")?;
                let lander_gun = required("lander_gun")?;
                Ok((weapons, rifle, lander_gun))
            })?;
        let mut entries = Vec::new();
        for path in [ENEMIES].iter().chain(more_enemies) {
            read(files, path, |Entries::<WrittenEnemy>(written), file| {
                written.into_iter().try_for_each(|(name, enemy)| {
                    let enemy = enemy.resolve(&weapons, |gait| gaits.read(gait, file));
                    entries.push((
                        name.clone(),
                        enemy.map_err(|cause| format!("{name}: {cause}"))?,
                    ));
                    Ok(())
                })
            })?;
        }
        let enemies = Table::new(entries)
            .map_err(|cause| files.error(&AssetPath::Game(ENEMIES.into()), cause))?;
        let movement = read(files, "tuning/movement.ron", |movement, _| Ok(movement))?;
        let world = read(
            files,
            "tuning/world.ron",
            |world: WorldTuning, _| match world.health {
                0 => Err("`health` must be from 1 to 65535".into()),
                _ => Ok(world),
            },
        )?;
        Ok(Self {
            movement,
            world,
            weapons,
            enemies,
            rifle,
            lander_gun,
        })
    }
}

/// `check` gets what the file holds, and its text.
fn read<Raw: DeserializeOwned, T>(
    files: &mut FileReader,
    path: &str,
    check: impl FnOnce(Raw, &str) -> Result<T, String>,
) -> Result<T, LoadError> {
    let path = AssetPath::Game(path.into());
    let bytes = files.read(&path)?;
    let checked = parse_ron(&bytes).and_then(|raw| check(raw, &ochre_files::text(&bytes)?));
    checked.map_err(|cause| files.error(&path, cause))
}

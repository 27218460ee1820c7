//! A mod's levels: whether they load, and where its campaign begins.

use ochre_files::{AssetPath, GameAssets, LevelRef, LoadError, Mod};
use ochre_level::{Problem, Registry, Severity, inspect};

/// The maps in its `levels` folder, in the order of their names.
pub fn levels(of: &Mod) -> Vec<LevelRef> {
    let mut names = Vec::from_iter(of.list("levels").iter().map(|name| name.to_lowercase()));
    names.retain(|name| name.ends_with(".tmx") || name.ends_with(".tmj"));
    names.sort();
    let level = |name| LevelRef {
        path: AssetPath::Game(format!("levels/{name}")),
        folder: None,
    };
    names.into_iter().map(level).collect()
}

/// The level that its manifest names or else, of the campaign levels that it adds, the first to which
/// none of the others leads. `assets` must have the mod on.
pub fn campaign(of: &Mod, assets: &GameAssets, registry: &Registry) -> Option<LevelRef> {
    let mut levels = levels(of);
    if let Some(name) = &of.manifest.campaign {
        let name = name.trim().to_lowercase();
        let is_named =
            |level: &LevelRef| [level.path.stem(), level.path.file_name()].contains(&&*name);
        return levels.into_iter().find(is_named);
    }
    levels.retain(|level| {
        assets
            .mod_that_adds(level.path.as_str())
            .is_some_and(|owner| owner.path() == of.path())
    });
    let found = levels
        .into_iter()
        .filter_map(|level| Some((inspect(assets, registry, &level).ok()?, level)));
    let found: Vec<_> = found
        .filter(|(found, _)| registry.mode(found.level.modes[0]).campaign)
        .collect();
    let is_led_to = |level: &LevelRef| {
        found
            .iter()
            .any(|(other, _)| other.links.contains(&level.path))
    };
    let first = found
        .iter()
        .min_by_key(|(found, level)| (!found.level.has_gates(), is_led_to(level)));
    first.map(|(_, level)| level.clone())
}

/// Reads all of a mod as it would be over `assets`, and gives the warnings of its levels. The error
/// is the first thing that would stop a match.
pub fn check(
    of: &Mod,
    assets: &GameAssets,
    registry: &Registry,
) -> Result<Vec<Problem>, LoadError> {
    let mut assets = assets.clone();
    assets.add_mod(of.clone());
    of.files()?
        .iter()
        .try_for_each(|path| of.read(path).transpose().map(drop))?;
    registry.check_tuning(&assets)?;
    let mut warnings = Vec::new();
    for level in levels(of) {
        warnings.extend(inspect(&assets, registry, &level)?.level.problems);
    }
    if let Some(problem) = warnings
        .iter()
        .find(|problem| problem.severity == Severity::Fatal)
    {
        return Err(problem.error.clone());
    }
    match &of.manifest.campaign {
        Some(name) if campaign(of, &assets, registry).is_none() => {
            let cause = format!("its `campaign` is `{name:.60}`, and it has no such level");
            Err(LoadError::new(of.label("mod.toml"), cause))
        }
        _ => Ok(warnings),
    }
}

//! The whole simulation, with nothing to drive it and nothing to show it.
//!
//! The rules' tests are here, since a level needs all of the rules to be played.

use bevy_app::{App, plugin_group};
use ochre_level::Registry;

plugin_group! {
    /// The whole simulation. Their order does not matter, once the first is in.
    pub struct RulesPlugins {
        ochre_sim:::SimPlugin,
        ochre_health:::HealthPlugin,
        ochre_movement:::MovementPlugin,
        ochre_los:::LosPlugin,
        ochre_shooting:::ShootingPlugin,
        ochre_props:::PropsPlugin,
        ochre_enemies:::EnemiesPlugin,
        ochre_exits:::ExitsPlugin,
        ochre_level_done:::LevelDonePlugin,
        ochre_modes:::ModesPlugin,
    }
}

/// What the shipped rules register, for reading a level without an app.
///
/// ```
/// let modes: Vec<_> = ochre_rules::registry().modes().iter().map(|it| it.mode.to_string()).collect();
/// assert_eq!(modes, ["coop", "deathmatch", "horde"]);
/// ```
pub fn registry() -> Registry {
    App::new()
        .add_plugins(RulesPlugins)
        .world()
        .resource::<Registry>()
        .clone()
}

//! Random play, and what must hold whatever is played.

use ochre_core::{LevelPhase, Mode};
use ochre_files::LevelRef;
use ochre_level::inspect;
use ochre_scene::{Marks, Scene, Thing};
use ochre_sim::Control;

use crate::{Game, Monkey, assets, registry, slot};

/// The mode that a shipped level is made for.
pub fn mode_of(level: &str) -> Mode {
    inspect(&assets(), registry(), &LevelRef::shipped(level))
        .unwrap()
        .level
        .modes[0]
}

/// Gives random commands for a tick, and now and then puts a player somewhere else, so that all of
/// a level is visited and not just its start.
pub fn flail(game: &mut Game, monkey: &mut Monkey) {
    for (player, command) in monkey.commands().into_iter().enumerate() {
        game.command(slot(player), command);
    }
    if monkey.dice.one_in(25) {
        let far = game.scene().map.terrain.bounds().max;
        let [x, y] = [far.x, far.y].map(|far| monkey.dice.roll(0..far.to_num()));
        let slot = slot(monkey.dice.roll(0..4) as usize);
        game.control(Control::Place { slot, x, y });
    }
    assert_invariants(&game.run(1).scene());
}

fn assert_invariants(scene: &Scene) {
    let (level, tick) = (scene.map.name(), scene.tick);
    let is_overdue = scene
        .phase
        .length()
        .is_some_and(|length| scene.phase_age >= length);
    assert!(
        !is_overdue || scene.ends_match(),
        "{level} on tick {tick}: {} does not end",
        scene.phase
    );
    if scene.phase != LevelPhase::Playing {
        return;
    }
    let is_actor = |thing: &&Thing| thing.id.slot().is_some() || thing.marks.contains(Marks::ENEMY);
    for actor in scene.things.iter().filter(is_actor) {
        let in_wall = scene.map.terrain.overlaps_wall(actor.bounds());
        assert!(!in_wall, "{level} on tick {tick}: {actor:?} is in a wall");
    }
}

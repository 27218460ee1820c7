use bevy::prelude::*;
use ochre_core::px;
use ochre_health::Health;
use ochre_physics::Body;
use ochre_runner::SyncFailure;
use ochre_sim::{GgrsSchedule, RollbackApp, Section, TickSet};
use serde::{Deserialize, Serialize};

use crate::harness::{Game, Sketch};

/// A new rule: everyone drifts by how long they have lived.
#[derive(Component, Clone, Default, Hash, Serialize, Deserialize)]
struct Age(i32);

fn drift(mut commands: Commands, mut bodies: Query<(Entity, &mut Body, Option<&mut Age>)>) {
    for (entity, mut body, age) in &mut bodies {
        match age {
            Some(mut age) => {
                age.0 += 1;
                body.at.x += px(age.0) / 100;
            }
            None => _ = commands.entity(entity).insert(Age::default()),
        }
    }
}

fn with_rule<M>(rule: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>) -> Game {
    let mut game = Sketch::new(".... P... ####").start();
    game.app.add_systems(
        GgrsSchedule,
        rule.after(TickSet::LevelDone).before(TickSet::Transition),
    );
    game
}

fn first_failure(mut game: Game) -> Option<SyncFailure> {
    (0..30).find_map(|_| game.try_tick().err())
}

#[test]
fn an_unregistered_component_fails_the_sync_test_by_name() {
    let failure = first_failure(with_rule(drift)).unwrap();
    assert!(
        failure
            .to_string()
            .ends_with("not registered for rollback: Age"),
        "{failure}"
    );
}

#[test]
fn one_registration_is_all_that_it_needs() {
    let mut game = with_rule(drift);
    game.app.rollback_component::<Age>(Section::Players);
    assert_eq!(first_failure(game), None);
}

#[test]
fn a_mismatch_names_its_section() {
    let bleed = |mut runs: Local<u16>, mut health: Single<&mut Health>| {
        *runs += 1;
        health.points = 100 - *runs;
    };
    let failure = first_failure(with_rule(bleed));
    assert!(
        matches!(&failure, Some(SyncFailure::Differs { sections, .. }) if sections == &[Section::Health]),
        "{failure:?}"
    );
}

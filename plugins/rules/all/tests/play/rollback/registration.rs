use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use ochre_core::{CueKind, SimId, V2, px};
use ochre_health::Health;
use ochre_physics::Body;
use ochre_runner::SyncFailure;
use ochre_scene::Cue;
use ochre_sim::{Cues, GgrsSchedule, RegisterApp, RollbackApp, Section, TickSet};
use ochre_testkit::{Game, Sketch};
use serde::{Deserialize, Serialize};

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

/// Counts ticks. Nothing reads it, so it never shows in a hash.
#[derive(Resource, Clone, Default, Hash, Serialize, Deserialize)]
struct Odometer(u32);

fn count_tick(mut odometer: ResMut<Odometer>) {
    odometer.0 += 1;
}

#[track_caller]
fn assert_fails_by_odometer(mut game: Game) {
    game.app.init_resource::<Odometer>();
    assert_eq!(
        first_failure(game).unwrap().to_string(),
        "tick 1 wrote a resource that is neither registered for rollback nor declared as scratch: \
         Odometer"
    );
}

#[test]
fn an_unregistered_resource_fails_the_sync_test_by_name() {
    assert_fails_by_odometer(with_rule(count_tick));
}

#[test]
fn it_does_so_from_a_schedule_that_is_run_inside_the_tick() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct NestedSchedule;

    let mut game = with_rule(|world: &mut World| world.run_schedule(NestedSchedule));
    game.app.add_systems(NestedSchedule, count_tick);
    assert_fails_by_odometer(game);
}

#[test]
fn a_registered_resource_passes_and_is_rolled_back() {
    let mut game = with_rule(count_tick);
    game.app.rollback_resource::<Odometer>(Section::Mode);
    assert_eq!(game.run(30).app.world().resource::<Odometer>().0, 30);
}

#[test]
fn a_scratch_resource_passes_and_is_not_rolled_back() {
    let mut game = with_rule(count_tick);
    game.app.scratch_resource::<Odometer>();
    assert!(game.run(30).app.world().resource::<Odometer>().0 > 30);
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

#[test]
fn a_cue_fails_the_sync_test_by_name_until_it_is_registered() {
    const BELL: CueKind = CueKind::named("bell");
    let ring = |mut cues: ResMut<Cues>| cues.push(Cue::new(BELL, SimId::default(), V2::ZERO));
    let failure = first_failure(with_rule(ring)).unwrap();
    assert_eq!(
        failure.to_string(),
        "tick 1 gave a cue that is not registered: bell"
    );
    let mut game = with_rule(ring);
    game.app.add_cues(&[BELL]);
    assert_eq!(first_failure(game), None);
}

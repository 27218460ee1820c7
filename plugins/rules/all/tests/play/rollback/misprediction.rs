//! Two real GGRS sessions, joined by a link in memory that goes quiet at the worst moment.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_ggrs::{
    Session,
    ggrs::{self, NonBlockingSocket, PlayerType, SessionBuilder},
};
use ochre_core::{LevelPhase, Slots, Ticks};
use ochre_runner::{
    GgrsConfig, LocalSeats, Machine, Pilot, Prepared, Script, Seating, begin_ggrs_session,
    start_local,
};
use ochre_scene::{Scene, Simulated};
use ochre_sim::{ConfirmedTick, Digest, Now, confirm};
use ochre_testkit::{Sketch, rules_app, slot};

/// Player 1 runs at the exit, and turns back just short of it.
const RUNNER: &str = "10 0 right\n44 0 left\n60 0";

/// The runner's ticks on which all that it sends is lost. They include the turn.
const SILENCE: std::ops::Range<u32> = 42..56;

type Inbox = Arc<Mutex<Vec<(Machine, ggrs::Message)>>>;

struct DelayedLink {
    me: Machine,
    mine: Inbox,
    theirs: Inbox,
}

impl NonBlockingSocket<Machine> for DelayedLink {
    fn send_to(&mut self, message: &ggrs::Message, _: &Machine) {
        self.theirs.lock().unwrap().push((self.me, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(Machine, ggrs::Message)> {
        std::mem::take(&mut self.mine.lock().unwrap())
    }
}

#[derive(Resource, Default)]
struct Observed {
    predicted: Vec<Arc<Scene>>,
    confirmed: Vec<(Digest, Arc<Scene>)>,
}

fn watched(script: &str) -> App {
    let note = |mut predicted: MessageReader<Simulated>,
                mut confirmed: MessageReader<ConfirmedTick>,
                mut seen: ResMut<Observed>| {
        seen.predicted
            .extend(predicted.read().map(|scene| scene.0.clone()));
        seen.confirmed.extend(
            confirmed
                .read()
                .map(|tick| (tick.0.digest, tick.0.scene.clone())),
        );
    };
    let mut app = rules_app();
    app.init_resource::<Observed>()
        .insert_resource(script.parse::<Script>().unwrap())
        .add_systems(Last, note);
    app
}

fn peer(me: usize, script: &str, prepared: &Prepared, inboxes: &[Inbox; 2]) -> App {
    let link = DelayedLink {
        me: Machine(me as u64),
        mine: inboxes[me].clone(),
        theirs: inboxes[1 - me].clone(),
    };
    let session = SessionBuilder::<GgrsConfig>::new()
        .with_max_prediction_window(16)
        .with_input_delay(2)
        .with_disconnect_timeout(std::time::Duration::from_secs(3600))
        .add_player(PlayerType::Local, me)
        .and_then(|builder| builder.add_player(PlayerType::Remote(Machine(1 - me as u64)), 1 - me))
        .and_then(|builder| builder.start_p2p_session(link));
    let mut app = watched(script);
    Prepared {
        seats: LocalSeats(vec![(slot(me), Pilot::Person)]),
        ..prepared.clone()
    }
    .start(app.world_mut());
    let seating = Seating {
        slots: [0, 1].map(|player| Slots::from_iter([slot(player)])).into(),
        input_delay: Ticks(2),
        ..default()
    };
    begin_ggrs_session(app.world_mut(), Session::P2P(session.unwrap()), seating);
    app.add_systems(Update, |world: &mut World| {
        // The inputs of GGRS's frame `f` lead to tick `f + 1`, once any rollback has been run.
        let settled = world.resource::<bevy_ggrs::ConfirmedFrameCount>().0 + 1;
        confirm(world, ochre_core::Tick(settled as u32));
    });
    app
}

#[test]
fn a_mispredicted_touch_of_the_exit_leaves_no_trace() {
    let prepared = Sketch::new("......... 01.....E. #########")
        .players(2)
        .prepare();
    let inboxes = Default::default();
    let mut peers = [
        peer(0, "", &prepared, &inboxes),
        peer(1, RUNNER, &prepared, &inboxes),
    ];
    for _ in 0..400 {
        peers.iter_mut().for_each(App::update);
        if SILENCE.contains(&peers[1].world().resource::<Now>().0.0) {
            inboxes[0].lock().unwrap().clear();
        }
    }
    let mut offline = watched(&RUNNER.replace(" 0", " 1"));
    start_local(offline.world_mut(), prepared);
    (0..400).for_each(|_| offline.update());

    let [watcher, runner, offline] =
        [&peers[0], &peers[1], &offline].map(|app| app.world().resource::<Observed>());
    assert!(
        watcher
            .predicted
            .iter()
            .any(|scene| scene.phase == LevelPhase::SeekExit && !scene.news.is_empty()),
        "nothing was mispredicted"
    );
    for peer in [watcher, runner] {
        assert!(peer.confirmed.len() > 200);
        for ((digest, scene), (expected, _)) in peer.confirmed.iter().zip(&offline.confirmed) {
            assert_eq!(
                (digest, scene.phase, scene.news.len(), scene.status.finish),
                (expected, LevelPhase::Playing, 0, None)
            );
        }
    }
}

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{CueKind, SimId, V2};
use ochre_exits::cue::EXIT_TOUCHED;
use ochre_scene::{Confirmed, Cue, Overstep, Scene};
use ochre_sprites::{FreshCue, Stage};

use super::FrontApp;

fn with_cues(front: &FrontApp, tick: u32, kinds: &[CueKind]) -> Scene {
    let cues = kinds
        .iter()
        .map(|kind| Cue::new(*kind, SimId(0), V2::ZERO))
        .collect();
    Scene {
        cues,
        ..front.scene(tick, &[[100.0, 100.0]])
    }
}

fn shown(front: &mut FrontApp) -> Vec<CueKind> {
    let mut cues = front.app.world_mut().resource_mut::<Messages<FreshCue>>();
    cues.drain().map(|cue| cue.kind).collect()
}

#[test]
fn motion_is_drawn_between_ticks_but_a_respawn_is_not() {
    let mut front = FrontApp::new([640, 360], 1);
    front.app.insert_resource(Overstep(0.25));
    front.hold(1, &[[100.0, 100.0]]);
    front.hold(1, &[[108.0, 100.0]]);
    assert_eq!(front.drawn_at(0).x, 102.0);
    front.hold(1, &[[900.0, 100.0]]);
    assert_eq!(front.drawn_at(0).x, 900.0);
}

#[test]
fn corrections_of_2_to_30_pixels_are_eased_and_others_snap() {
    for (error, is_eased) in [(1.5, false), (2.0, true), (30.0, true), (31.0, false)] {
        let mut front = FrontApp::new([640, 360], 1);
        front.hold(10, &[[100.0, 100.0]]);
        let truth = [[100.0 + error, 100.0]];
        front.frame([8, 9, 10].map(|tick| front.scene(tick, &truth)));
        let behind = truth[0][0] - front.drawn_at(0).x;
        assert_eq!(
            behind > error / 2.0,
            is_eased,
            "{error} px was drawn {behind} px behind"
        );
        assert_eq!(front.app.world().resource::<Stage>().correction(), error);
        front.hold(30, &truth);
        assert_eq!(front.drawn_at(0).x, truth[0][0]);
    }
}

#[test]
fn a_cue_is_shown_once_however_often_its_tick_is_run() {
    let (shot, hit) = (CueKind::SHOT, CueKind::HIT);
    let mut front = FrontApp::new([640, 360], 1);
    front.frame([with_cues(&front, 5, &[shot, hit])]);
    assert_eq!(shown(&mut front), [shot, hit]);
    front.frame([
        with_cues(&front, 5, &[shot, hit, hit]),
        with_cues(&front, 6, &[shot]),
    ]);
    assert_eq!(shown(&mut front), [hit, shot]);
    front.frame([
        with_cues(&front, 5, &[shot, hit, hit]),
        with_cues(&front, 6, &[shot]),
    ]);
    assert_eq!(shown(&mut front), []);
}

#[test]
fn a_death_or_an_exit_is_shown_only_once_confirmed() {
    let mut front = FrontApp::new([640, 360], 1);
    let kinds = [CueKind::DIED, EXIT_TOUCHED];
    let mut scene = with_cues(&front, 5, &kinds);
    scene.cues.iter_mut().for_each(|cue| *cue = cue.verdict());
    front.frame([scene.clone()]);
    assert_eq!(shown(&mut front), []);
    front
        .app
        .world_mut()
        .write_message(Confirmed(Arc::new(scene)));
    front.frame([]);
    assert_eq!(shown(&mut front), kinds);
}

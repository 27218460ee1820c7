use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{SimId, V2};
use ochre_scene::{Confirmed, Cue, CueKind, Overstep, Scene};
use ochre_sprites::{FreshCue, Stage};

use super::Theatre;

fn with_cues(theatre: &Theatre, tick: u32, kinds: &[CueKind]) -> Scene {
    let cues = kinds
        .iter()
        .map(|kind| Cue::new(*kind, SimId(0), V2::ZERO))
        .collect();
    Scene {
        cues,
        ..theatre.scene(tick, &[[100.0, 100.0]])
    }
}

fn shown(theatre: &mut Theatre) -> Vec<CueKind> {
    let mut cues = theatre.app.world_mut().resource_mut::<Messages<FreshCue>>();
    cues.drain().map(|cue| cue.kind).collect()
}

#[test]
fn motion_is_drawn_between_ticks_but_a_respawn_is_not() {
    let mut theatre = Theatre::new([640, 360], 1);
    theatre.app.insert_resource(Overstep(0.25));
    theatre.hold(1, &[[100.0, 100.0]]);
    theatre.hold(1, &[[108.0, 100.0]]);
    assert_eq!(theatre.drawn_at(0).x, 102.0);
    theatre.hold(1, &[[900.0, 100.0]]);
    assert_eq!(theatre.drawn_at(0).x, 900.0);
}

#[test]
fn corrections_of_2_to_30_pixels_are_eased_and_others_snap() {
    for (error, is_eased) in [(1.5, false), (2.0, true), (30.0, true), (31.0, false)] {
        let mut theatre = Theatre::new([640, 360], 1);
        theatre.hold(10, &[[100.0, 100.0]]);
        let truth = [[100.0 + error, 100.0]];
        theatre.frame([8, 9, 10].map(|tick| theatre.scene(tick, &truth)));
        let behind = truth[0][0] - theatre.drawn_at(0).x;
        assert_eq!(
            behind > error / 2.0,
            is_eased,
            "{error} px was drawn {behind} px behind"
        );
        assert_eq!(theatre.app.world().resource::<Stage>().correction(), error);
        theatre.hold(30, &truth);
        assert_eq!(theatre.drawn_at(0).x, truth[0][0]);
    }
}

#[test]
fn a_cue_is_shown_once_however_often_its_tick_is_run() {
    use CueKind::*;
    let mut theatre = Theatre::new([640, 360], 1);
    theatre.frame([with_cues(&theatre, 5, &[Shot, Hit])]);
    assert_eq!(shown(&mut theatre), [Shot, Hit]);
    theatre.frame([
        with_cues(&theatre, 5, &[Shot, Hit, Hit]),
        with_cues(&theatre, 6, &[Shot]),
    ]);
    assert_eq!(shown(&mut theatre), [Hit, Shot]);
    theatre.frame([
        with_cues(&theatre, 5, &[Shot, Hit, Hit]),
        with_cues(&theatre, 6, &[Shot]),
    ]);
    assert_eq!(shown(&mut theatre), []);
}

#[test]
fn a_death_or_an_exit_is_shown_only_once_confirmed() {
    let mut theatre = Theatre::new([640, 360], 1);
    let kinds = [CueKind::Died, CueKind::ExitTouched];
    let scene = with_cues(&theatre, 5, &kinds);
    theatre.frame([scene.clone()]);
    assert_eq!(shown(&mut theatre), []);
    theatre
        .app
        .world_mut()
        .write_message(Confirmed(Arc::new(scene)));
    theatre.frame([]);
    assert_eq!(shown(&mut theatre), kinds);
}

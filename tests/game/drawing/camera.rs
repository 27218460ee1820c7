use bevy::prelude::*;
use ochre_sprites::CameraOptions;
use ochre_testkit::slot;

use super::FrontApp;

#[test]
fn every_screen_shows_the_whole_view_at_a_whole_scale() {
    for (screen, scale) in [
        ([640, 360], 1.0),
        ([1366, 768], 2.0),
        ([1920, 1080], 3.0),
        ([3440, 1440], 4.0),
    ] {
        let mut front = FrontApp::new(screen, 1);
        front.hold(2, &[[1000.3, 800.7]]);
        let view = front.views()[0];
        assert_eq!(view.scale, scale);
        assert_eq!(view.area().min, view.area().min.round());
        assert_eq!(
            view.to_world(view.to_screen(Vec2::new(990.0, 790.0))),
            Vec2::new(990.0, 790.0)
        );
    }
}

#[test]
fn the_camera_stays_in_the_level_at_any_zoom() {
    let level = Rect::new(0.0, 0.0, 3200.0, 1600.0);
    for (zoom, scale) in [(-9, 1.0), (0, 3.0), (2, 5.0), (99, 12.0)] {
        let mut front = FrontApp::new([1920, 1080], 1);
        front.app.world_mut().resource_mut::<CameraOptions>().zoom = zoom;
        for corner in [[5.0, 22.0], [3195.0, 1600.0]] {
            front.hold(40, &[corner]);
            let view = front.views()[0];
            assert_eq!(view.scale, scale);
            assert_eq!(view.area().union(level), level);
            assert!(view.area().contains(corner.into()));
        }
    }
}

#[test]
fn a_steady_runner_does_not_jitter_on_screen() {
    let mut front = FrontApp::new([1280, 720], 1);
    let on_screen: Vec<_> = (0..300)
        .map(|tick| {
            front.hold(1, &[[600.0 + 2.2 * tick as f32, 800.0]]);
            front.views()[0].to_screen(front.drawn_at(0).round())
        })
        .collect();
    assert!(
        on_screen[150..].iter().all(|at| *at == on_screen[150]),
        "{on_screen:?}"
    );
}

#[test]
fn a_couch_shares_one_view_until_its_players_part() {
    for count in 2..=4 {
        let mut front = FrontApp::new([1280, 720], count);
        let mut splits = Vec::new();
        for step in (0..200).chain((0..200).rev()) {
            let ways = [[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
            let places = ways.map(|way| {
                (Vec2::new(1600.0, 800.0) + Vec2::from(way) * 3.0 * step as f32).to_array()
            });
            front.hold(1, &places[..count]);
            let views = front.views();
            for player in 0..count {
                let view = views
                    .iter()
                    .find(|view| view.slots.contains(slot(player)))
                    .unwrap();
                assert!(
                    view.area().contains(front.drawn_at(player)),
                    "player {player} is out of sight"
                );
            }
            splits.push(views.len());
        }
        splits.dedup();
        assert_eq!(splits, [1, count, 1]);
    }
}

#[test]
fn a_view_keeps_within_a_camera_zone_while_its_player_is_inside() {
    let mut front = FrontApp::new([640, 360], 1);
    let zone = ochre_scene::Thing {
        size: ochre_core::V2::px(800, 400),
        marks: ochre_scene::Marks::CAMERA,
        ..super::thing(99, "camera", [1400.0, 900.0])
    };
    let mut left_edge = |x: f32| {
        for _ in 0..180 {
            front.tick += 1;
            let mut scene = front.scene(front.tick, &[[x, 800.0]]);
            scene.things.push(zone);
            front.frame([scene]);
        }
        front.views()[0].area().min.x
    };
    assert_eq!(
        [990.0, 1010.0, 1790.0].map(&mut left_edge),
        [670.0, 1000.0, 1160.0]
    );
}

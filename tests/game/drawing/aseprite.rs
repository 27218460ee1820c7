//! Sheets as Aseprite exports them.

use std::{fs, sync::Arc};

use image::{Rgba, RgbaImage};
use ochre_core::Tick;
use ochre_scene::{Pose, Scene, Simulated, Thing};
use serde_json::json;

use super::{map_in, pictures::show, thing};

#[test]
fn a_trimmed_export_plays_its_tags_with_each_frames_own_time() {
    let folder = tempfile::tempdir().unwrap();
    let sprites = folder.path().join("sprites");
    fs::create_dir(&sprites).unwrap();
    RgbaImage::from_fn(48, 4, |x, _| Rgba([x as u8 / 4 * 20, 255, 0, 255]))
        .save(sprites.join("ant.png"))
        .unwrap();
    // Twelve frames, so that their names do not sort into their order.
    let frame = |index: u32| {
        json!({
            "frame": {"x": index * 4, "y": 0, "w": 4, "h": 4}, "rotated": false, "trimmed": true,
            "spriteSourceSize": {"x": 10, "y": 12, "w": 4, "h": 4}, "sourceSize": {"w": 16, "h": 16},
            "duration": if index == 10 { 1000 } else { 100 },
        })
    };
    let frames =
        Vec::from_iter((0..12).map(|index| format!("\"ant {index}.aseprite\": {}", frame(index))))
            .join(",");
    let tags = json!([{"name": "Idle", "from": 2, "to": 2, "direction": "forward"}, {"name": "run", "from": 9, "to": 11, "direction": "pingpong"}]);
    fs::write(
        sprites.join("ant.json"),
        format!(
            r#"{{"frames": {{{frames}}}, "meta": {{"image": "ant.png", "frameTags": {tags}}}}}"#
        ),
    )
    .unwrap();

    let map = map_in(folder.path(), [20, 12], "");
    let mut screen = show(folder.path(), map.clone(), Vec::new());
    let mut shown = |pose, tick| {
        let things = vec![Thing {
            pose,
            ..thing(64, "ant", [40.0, 40.0])
        }];
        screen
            .app
            .world_mut()
            .write_message(Simulated(Arc::new(Scene {
                tick: Tick(tick),
                things,
                ..Scene::empty(map.clone())
            })));
        screen.settle();
        let picture = screen.picture().unwrap();
        assert_eq!(
            [(41, 37), (42, 36), (45, 39), (43, 40)]
                .map(|(x, y)| picture.get_pixel(x, y)[1] == 255),
            [false, true, true, false]
        );
        (picture.get_pixel(43, 37)[0] + 10) / 20
    };
    assert_eq!(shown(Pose::Idle, 0), 2);
    assert_eq!(
        [2, 8, 60, 68, 100, 134].map(|tick| shown(Pose::Run, tick)),
        [9, 10, 10, 11, 10, 9]
    );
}

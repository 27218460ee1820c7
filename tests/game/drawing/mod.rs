//! What the front makes of scenes. They are written out here, so no rule is involved.

mod as_tiled;
mod aseprite;
mod camera;
mod effects;
mod pictures;
mod stage;

use std::{fs, path::Path, sync::Arc};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use ochre_core::{Name, SimId, Tick, V2};
use ochre_level::inspect;
use ochre_runner::{LocalSeats, Pilot, TICK};
use ochre_scene::{Overstep, PlayerView, Scene, Simulated, Thing};
use ochre_sprites::{Stage, StagePlugin, View, Views};
use ochre_testkit::{assets, registry, slot};
use ochre_tiled::Map;

/// Saves a map of 16 px tiles whose tilesets and layers are `body`, and reads it back.
fn map_in(folder: &Path, [columns, rows]: [u32; 2], body: &str) -> Arc<Map> {
    let file = folder.join("level.tmx");
    let size = format!(r#"width="{columns}" height="{rows}" tilewidth="16" tileheight="16""#);
    fs::write(
        &file,
        format!(r#"<map orientation="orthogonal" {size}>{body}</map>"#),
    )
    .unwrap();
    let level = assets().find_level(file.to_str().unwrap()).unwrap();
    inspect(&assets(), registry(), &level).unwrap().level.map
}

fn thing(id: u32, look: &'static str, [x, y]: [f32; 2]) -> Thing {
    let at = V2::new(ochre_core::Fx::from_num(x), ochre_core::Fx::from_num(y));
    Thing {
        id: SimId(id),
        look: Name::known(look),
        at,
        size: V2::px(10, 22),
        ..default()
    }
}

/// The stage and the cameras, over an empty level of 3,200 × 1,600 px.
struct FrontApp {
    app: App,
    map: Arc<Map>,
    tick: u32,
}

impl FrontApp {
    fn new(screen: [u32; 2], players: usize) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StagePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
            .insert_resource(Overstep(1.0))
            .insert_resource(LocalSeats(
                (0..players)
                    .map(|index| (slot(index), Pilot::Person))
                    .collect(),
            ));
        app.world_mut()
            .resource_mut::<Views>()
            .resize(screen.into());
        let map = map_in(tempfile::tempdir().unwrap().path(), [200, 100], "");
        Self { app, map, tick: 0 }
    }

    fn scene(&self, tick: u32, players: &[[f32; 2]]) -> Scene {
        Scene {
            tick: Tick(tick),
            things: (0..)
                .zip(players)
                .map(|(id, at)| thing(id, "player", *at))
                .collect(),
            players: (0..players.len())
                .map(|index| PlayerView {
                    slot: slot(index),
                    ..default()
                })
                .collect(),
            ..Scene::empty(self.map.clone())
        }
    }

    /// One frame, in which these ticks were run.
    fn frame(&mut self, scenes: impl IntoIterator<Item = Scene>) {
        self.app
            .world_mut()
            .write_message_batch(scenes.into_iter().map(Arc::new).map(Simulated));
        self.app.update();
    }

    /// The players stand at these places for that many ticks.
    fn hold(&mut self, ticks: u32, players: &[[f32; 2]]) {
        for _ in 0..ticks {
            self.tick += 1;
            self.frame([self.scene(self.tick, players)]);
        }
    }

    fn drawn_at(&self, player: usize) -> Vec2 {
        self.app
            .world()
            .resource::<Stage>()
            .at(slot(player).into())
            .unwrap()
    }

    fn views(&self) -> Vec<View> {
        self.app
            .world()
            .resource::<Views>()
            .iter()
            .copied()
            .collect()
    }
}

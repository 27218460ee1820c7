//! A walled level full of zombies and shots, and rollback frames timed in it.

mod stock;

use std::{collections::BTreeMap, path::Path, sync::Arc, time::Instant};

use bevy::{
    ecs::message::{MessageRegistry, ShouldUpdateMessages},
    prelude::*,
};
use bevy_ggrs::{
    ConfirmedFrameCount, LoadWorld, MaxPredictionWindow, RollbackFrameCount, SaveWorld,
};
use ochre::Ochre;
use ochre_core::{Angle, Buttons, Command, MAX_PLAYERS, Tick};
use ochre_enemies::Enemy;
use ochre_files::GameAssets;
use ochre_modes::HORDE;
use ochre_records::Records;
use ochre_runner::MatchPlan;
use ochre_shooting::Shot;
use ochre_sim::{GgrsSchedule, Now, TickInput, TickSet, confirm, digest, run_tick};
use ochre_testkit::{Monkey, Sketch, TestRng, registry};

/// How many ticks each frame goes back.
pub const DEPTH: i32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Snapshots {
    Ours,
    /// As in a window, where each tick also makes a whole scene.
    OursWithScenes,
    Stock,
}

/// In milliseconds.
#[derive(Clone, Copy, Default)]
pub struct CrowdFrame {
    /// One load, and each tick's hash and save.
    pub snapshots: f64,
    /// Those and the ticks themselves.
    pub whole: f64,
}

pub struct Crowd {
    app: App,
    snapshots: Snapshots,
    monkey: Monkey,
    /// The latest ticks' inputs, oldest first.
    inputs: Vec<TickInput>,
}

impl Crowd {
    /// 32 players who run about firing every `interval` ticks, among `zombies` that hunt them.
    /// Nothing does damage and shots pierce, so that the numbers hold for as long as it runs.
    pub fn new(snapshots: Snapshots, zombies: usize, interval: u32, range: u32) -> Self {
        let assets = harmless_library(interval, range);
        let folder = tempfile::tempdir().unwrap();
        let level = assets
            .find_level(level(zombies).save(folder.path()).to_str().unwrap())
            .unwrap();
        let mut plan = MatchPlan {
            players: vec![None; MAX_PLAYERS],
            ..MatchPlan::solo(level)
        };
        plan.settings.mode = HORDE;
        let prepared = plan
            .prepare(&assets, registry(), &Records::default())
            .unwrap();

        let mut app = if snapshots == Snapshots::Stock {
            stock::app()
        } else {
            Ochre::new(assets).headless()
        };
        if snapshots != Snapshots::OursWithScenes {
            // The hash is taken and timed beside each save instead.
            app.configure_sets(GgrsSchedule, TickSet::Record.run_if(|| false));
        }
        // With no session to say otherwise, bevy_ggrs would keep no snapshots at all.
        app.world_mut().remove_resource::<MaxPredictionWindow>();
        prepared.start(app.world_mut());
        let mut crowd = Self {
            app,
            snapshots,
            monkey: Monkey::new(1),
            inputs: Vec::new(),
        };
        crowd.play(300);
        if snapshots == Snapshots::Stock {
            stock::assert_complete(crowd.app.world_mut());
        }
        crowd
    }

    /// Plays on, saving only the last few ticks.
    pub fn play(&mut self, ticks: u32) {
        for left in (0..ticks).rev() {
            let input = self.next_input();
            self.step(input);
            if left <= DEPTH as u32 {
                self.save();
            }
        }
    }

    /// Goes back [`DEPTH`] ticks, and runs them again with a corrected aim, as after a late packet.
    pub fn frame(&mut self) -> CrowdFrame {
        self.play(1);
        let world = self.app.world_mut();
        let back_to = world.resource::<RollbackFrameCount>().0 - DEPTH;
        world.insert_resource(ConfirmedFrameCount(back_to));
        world.insert_resource(RollbackFrameCount(back_to));
        let began = Instant::now();
        world.run_schedule(LoadWorld);
        let mut snapshots = began.elapsed();
        assert_eq!(world.resource::<Now>().0, Tick(back_to as u32));
        for mut input in self.inputs.clone() {
            let late = &mut input.commands[1];
            *late = Command::new(late.held(), late.aim().map(|aim| aim.turned(9)));
            self.step(input);
            let saving = Instant::now();
            self.save();
            snapshots += saving.elapsed();
        }
        let whole = began.elapsed();
        confirm(self.app.world_mut(), Tick(back_to as u32));
        // Nobody reads the scenes, and no clock is running that would drop them.
        self.app
            .world_mut()
            .resource_mut::<MessageRegistry>()
            .should_update = ShouldUpdateMessages::Always;
        self.app.world_mut().run_schedule(First);
        CrowdFrame {
            snapshots: snapshots.as_secs_f64() * 1e3,
            whole: whole.as_secs_f64() * 1e3,
        }
    }

    /// How many zombies and shots there are.
    pub fn census(&mut self) -> (usize, usize) {
        let world = self.app.world_mut();
        (
            world.query::<&Enemy>().iter(world).len(),
            world.query::<&Shot>().iter(world).len(),
        )
    }

    fn next_input(&mut self) -> TickInput {
        let moves = Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN;
        let commands = self.monkey.commands().map(|command| {
            // Turning the keys about now and then keeps the players from drifting into one corner.
            let held = if self.monkey.dice.one_in(3) {
                moves - command.held()
            } else {
                moves & command.held()
            };
            Command::new(
                held | Buttons::FIRE,
                Some(command.aim().unwrap_or(Angle::UP)),
            )
        });
        self.inputs.push(TickInput {
            commands,
            ..default()
        });
        self.inputs
            .drain(..self.inputs.len().saturating_sub(DEPTH as usize));
        self.inputs[self.inputs.len() - 1].clone()
    }

    fn step(&mut self, input: TickInput) {
        self.app.world_mut().resource_mut::<RollbackFrameCount>().0 += 1;
        run_tick(self.app.world_mut(), input);
    }

    fn save(&mut self) {
        if self.snapshots == Snapshots::Ours {
            digest(self.app.world_mut());
        }
        self.app.world_mut().run_schedule(SaveWorld);
    }
}

/// The value that `share` of the samples do not exceed.
pub fn percentile(samples: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut sorted: Vec<_> = samples.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share).ceil() as usize - 1]
}

/// 128 by 96 tiles with a pillar in every 12 by 12.
fn level(zombies: usize) -> Sketch {
    let pillar = |x: usize, y: usize| {
        if x % 12 >= 10 && y % 12 >= 10 {
            '#'
        } else {
            '.'
        }
    };
    let mut rows: Vec<Vec<char>> = (0..96)
        .map(|y| (0..128).map(|x| pillar(x, y)).collect())
        .collect();
    let mut dice = TestRng::new(2);
    let starts = ('\u{410}'..).take(MAX_PLAYERS);
    for (mark, margin) in starts
        .clone()
        .map(|mark| (mark, 24))
        .chain(std::iter::repeat_n(('z', 0), zombies))
    {
        let mut places = std::iter::repeat_with(|| {
            (
                dice.roll(margin..128 - margin) as usize,
                dice.roll(margin..96 - margin) as usize,
            )
        });
        let (x, y) = places.find(|(x, y)| rows[*y][*x] == '.').unwrap();
        rows[y][x] = mark;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    let sketch = Sketch::new(&rows.join(" "))
        .top_down()
        .set("waves", "zombie 1");
    (0..).zip(starts).fold(sketch, |sketch, (slot, mark)| {
        sketch.with(mark, &format!("start slot={slot}"))
    })
}

fn harmless_library(interval: u32, range: u32) -> GameAssets {
    let assets = GameAssets {
        folder: Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")),
        ..default()
    };
    let weapons = String::from_utf8(assets.read("tuning/weapons.ron").unwrap().to_vec()).unwrap();
    // A later entry replaces an earlier one of the same name.
    let harmless = format!(
        r#"{} "rifle": (interval: {interval}, range: {range}, speed: 150, pierces: true), "claw": (interval: 16, range: 16) }}"#,
        weapons.trim_end().trim_end_matches('}'),
    );
    GameAssets {
        overlay: Arc::new(BTreeMap::from([(
            "tuning/weapons.ron".into(),
            harmless.as_bytes().into(),
        )])),
        ..assets
    }
}

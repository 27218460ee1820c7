//! Deathmatches between bots. `benches/bots` plays them too.

use bevy::prelude::*;
use ochre_bots::Bots;
use ochre_core::{LevelPhase, MAX_PLAYERS, Skill, Slot, Tick, Ticks, V2, px};
use ochre_files::GameAssets;
use ochre_modes::DEATHMATCH;
use ochre_records::Records;
use ochre_runner::{MatchPlan, start_local};
use ochre_scene::Attention;
use ochre_sim::{MatchSettings, Now, Scores, Space};
use ochre_testkit::{mode_of, registry};

use crate::app::with_bots;

pub fn arenas(assets: &GameAssets) -> Vec<String> {
    assets
        .levels()
        .into_iter()
        .filter(|name| mode_of(name) == DEATHMATCH)
        .collect()
}

pub struct Bout {
    pub app: App,
    /// The longest that a living bot has stayed within a tile of one spot.
    pub longest_stay: Ticks,
    stays: [Option<(V2, Tick)>; MAX_PLAYERS],
}

impl Bout {
    pub fn new(
        assets: &GameAssets,
        arena: &str,
        seed: u64,
        skills: &[Skill],
        point_limit: Option<u16>,
    ) -> Self {
        let settings = MatchSettings {
            mode: DEATHMATCH,
            seed,
            point_limit,
            time_limit: Some(Ticks::seconds(300)),
            ..default()
        };
        let plan = MatchPlan {
            settings,
            players: Vec::new(),
            bots: skills.len(),
            ..MatchPlan::solo(assets.find_level(arena).unwrap())
        };
        let mut app = with_bots(assets.clone());
        let world = app.world_mut();
        world.resource_mut::<Attention>().things = false;
        world.resource_mut::<Bots>().skills = Slot::all().zip(skills.iter().copied()).collect();
        start_local(
            world,
            plan.prepare(assets, registry(), &Records::default())
                .unwrap(),
        );
        Self {
            app,
            longest_stay: Ticks::ZERO,
            stays: default(),
        }
    }

    /// Returns whether the match goes on.
    pub fn tick(&mut self) -> bool {
        self.app.update();
        let world = self.app.world();
        let now = world.resource::<Now>().0;
        for slot in Slot::all() {
            let at = world
                .resource::<Space>()
                .player(slot)
                .map(|bot| bot.bounds.foot());
            let stay = &mut self.stays[slot];
            *stay = at.map(|at| {
                stay.filter(|(spot, _)| (at - *spot).is_within(px(16)))
                    .unwrap_or((at, now))
            });
            self.longest_stay = self
                .longest_stay
                .max(stay.map_or(Ticks::ZERO, |(_, since)| now - since));
        }
        **world.resource::<State<LevelPhase>>() == LevelPhase::Playing
    }

    pub fn points(&self, index: usize) -> i32 {
        self.app.world().resource::<Scores>()[Slot::new(index).unwrap()].points
    }
}

/// One against one, to five frags. The seed picks the arena and who has the first slot. Returns
/// whether `better` won outright, and the longest stay.
pub fn duel(assets: &GameAssets, better: Skill, worse: Skill, seed: u64) -> (bool, Ticks) {
    let (arenas, index) = (arenas(assets), seed as usize);
    let side = index / arenas.len() % 2;
    let mut skills = [worse; 2];
    skills[side] = better;
    let mut bout = Bout::new(
        assets,
        &arenas[index % arenas.len()],
        seed,
        &skills,
        Some(5),
    );
    while bout.tick() {}
    (bout.points(side) > bout.points(1 - side), bout.longest_stay)
}

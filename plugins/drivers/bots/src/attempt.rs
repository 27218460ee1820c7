//! Has a bot play a level to its exit, or say what stopped it.

use std::collections::BTreeSet;

use bevy_app::App;
use ochre_core::{Cell, LevelPhase, Slot, Tick, Ticks, V2};
use ochre_files::LevelRef;
use ochre_level::{BotAim, Level, Registry};
use ochre_runner::{MatchPlan, Prepared, start_local};
use ochre_scene::Attention;
use ochre_sim::{MatchSettings, Scores, Space, Timeline};

use crate::{Bots, Technique, plan::Hindrance};

/// The bot gives up after this long with no new place seen, enemy killed or key found.
const PATIENCE: Ticks = Ticks::seconds(120);
const LONGEST: Ticks = Ticks::seconds(3600);
/// The size of a place.
const PLACE: V2 = V2::px(64, 64);

/// One bot's go at one level.
#[derive(Clone, Debug)]
pub struct Attempt {
    aim: BotAim,
    /// It reached the exit, or in an arena someone scored, or it cleared a horde's first wave.
    pub solved: bool,
    /// The tick on which it succeeded or gave up.
    pub ticks: Tick,
    /// How often the bot died on the way.
    pub deaths: u32,
    /// Where it was on each tick of each life.
    pub route: Vec<Vec<V2>>,
    /// What stood in its way when it last searched for the exit.
    pub hindrance: Option<Hindrance>,
}

impl Attempt {
    /// The match in which a bot plays `level`, in the mode that it is made for.
    pub fn plan(reference: LevelRef, level: &Level, registry: &Registry) -> MatchPlan {
        let mode = level.modes[0];
        let is_for_points = registry.mode(mode).results.unit().is_some();
        MatchPlan {
            settings: MatchSettings {
                mode,
                point_limit: is_for_points.then_some(1),
                ..MatchSettings::default()
            },
            bots: usize::from(is_for_points),
            autopilot: true,
            ..MatchPlan::solo(reference)
        }
    }

    /// Plays a match of [`Attempt::plan`], in an app that has the bots and runs a tick an update.
    pub fn make(mut app: App, prepared: Prepared, technique: Technique) -> Self {
        let aim = prepared
            .content
            .registry()
            .mode(prepared.settings.mode)
            .bots;

        let world = app.world_mut();
        world.resource_mut::<Attention>().things = false;
        world.resource_mut::<Bots>().technique = technique;
        start_local(world, prepared);

        let mut attempt = Attempt {
            aim,
            solved: false,
            ticks: Tick(0),
            deaths: 0,
            route: Vec::new(),
            hindrance: None,
        };
        let (mut places, mut tallies, mut last_news) = (BTreeSet::new(), BTreeSet::new(), Tick(0));
        while !attempt.solved && attempt.ticks - last_news < PATIENCE && attempt.ticks.0 < LONGEST.0
        {
            app.update();
            let world = app.world();
            let Some(scene) = world
                .resource::<Timeline>()
                .confirmed()
                .map(|record| &record.scene)
            else {
                break;
            };
            attempt.ticks = scene.tick;
            attempt.solved = match scene.status.wave {
                Some(wave) => wave.number > 1,
                None => scene.phase != LevelPhase::Playing,
            };
            attempt.deaths = world.resource::<Scores>()[Slot::FIRST].deaths;
            attempt.hindrance = world.resource::<Bots>().hindrance(Slot::FIRST);
            let Some(at) = world
                .resource::<Space>()
                .player(Slot::FIRST)
                .map(|bot| bot.bounds.foot())
            else {
                continue;
            };
            attempt
                .route
                .resize(attempt.deaths as usize + 1, Vec::new());
            attempt.route[attempt.deaths as usize].push(at);
            let keys = scene.status.keys.len();
            if places.insert((Cell::at(at, PLACE), keys)) | tallies.insert(scene.status.enemies) {
                last_news = scene.tick;
            }
        }
        attempt
    }

    /// Where the bot got to and what blocked it, in the map's own coordinates.
    pub fn failure(&self, origin: V2) -> Option<String> {
        let place = |at: V2| {
            format!(
                "({}, {})",
                (at.x + origin.x).round(),
                (at.y + origin.y).round()
            )
        };
        let last = self
            .route
            .iter()
            .flatten()
            .next_back()
            .copied()
            .unwrap_or_default();
        let cause = match self.hindrance {
            Some(Hindrance::NoExit) => "the level has no exit".into(),
            Some(Hindrance::Enemies(left)) => {
                format!("the exit stays locked by {left} more enemies than it could find and kill")
            }
            Some(Hindrance::Key { door, colour }) => format!(
                "it cannot reach a {colour} key for the door at {}",
                place(door)
            ),
            Some(Hindrance::Switch { door }) => format!(
                "it cannot get through the door at {} by its switch",
                place(door)
            ),
            Some(Hindrance::Soil(at)) => {
                format!("it cannot reach an explosive for the soil at {}", place(at))
            }
            Some(Hindrance::NoWay { nearest, exit }) => format!(
                "no way leads nearer to the exit at {} than {}",
                place(exit),
                place(nearest)
            ),
            None if let BotAim::Hold(class) = self.aim => format!("nobody scored at a `{class}`"),
            None if self.aim == BotAim::Rivals => "it never met its rival".into(),
            None if self.aim == BotAim::Survive => "it did not clear the first wave".into(),
            None if self.deaths > 0 => {
                format!("it knows a way, but died {} times on it", self.deaths)
            }
            None => "it knows a way, but is stuck on it".into(),
        };
        (!self.solved).then(|| format!("the bot got to {}: {cause}", place(last)))
    }
}

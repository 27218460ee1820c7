//! The JSON report of one confirmed tick, as `docs/command-line.md` describes it.

use std::{collections::BTreeMap, fmt};

use ochre_core::{LevelPhase, PlayerName, Slot, Tick, V2};
use ochre_level::Content;
use ochre_scene::{Marks, Scene, Thing};
use ochre_sim::TickRecord;
use serde::Serialize;

/// One tick's state, as the command line prints it in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// Counted from the start of the match.
    pub tick: Tick,
    /// The name of the level being played.
    pub level: String,
    /// Whether the level is being played or is over.
    pub phase: LevelPhase,
    /// Of the whole state. Machines that agree have the same.
    pub hash: String,
    /// A hash of each section of the state, to tell where two differ.
    pub sections: BTreeMap<&'static str, String>,
    /// Everyone in the match, dead or alive.
    pub players: Vec<PlayerReport>,
    /// The enemies in the level, and whom each sees.
    pub enemies: Vec<EnemyReport>,
    /// How many are in flight.
    pub shots: u32,
    /// Who has the most points, ties going to the lowest slot.
    pub leader: Option<Slot>,
    /// None until someone has won.
    pub winner: Option<Slot>,
    /// Its number, in a mode that has waves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<u16>,
    /// What the connection measured, in an online match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerReport {
    pub slot: Slot,
    pub name: PlayerName,
    #[serde(flatten)]
    pub place: Position,
    pub health: u16,
    pub frags: i32,
    pub deaths: u32,
    pub ready: bool,
    pub away: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EnemyReport {
    pub name: String,
    pub kind: String,
    #[serde(flatten)]
    pub place: Position,
    pub health: u16,
    pub los: Vec<Slot>,
}

/// In Tiled's pixels. `x` and `y` are the bottom centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Position {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    pub eye: [f64; 2],
}

impl Position {
    fn of(thing: &Thing, scene: &Scene) -> Self {
        let floats = |pair: V2| [pair.x.to_num(), pair.y.to_num()];
        let ([x, y], [w, h]) = (floats(thing.at + scene.map.origin), floats(thing.size));
        Self {
            x,
            y,
            w,
            h,
            eye: floats(thing.body().eye() + scene.map.origin),
        }
    }
}

impl Report {
    /// The tick's scene must have been given its sight lines, by [`ochre_scene::Attention`].
    pub fn new(record: &TickRecord, content: &Content) -> Self {
        let scene = &*record.scene;
        let level = content.find(&scene.map.path).map(|id| content.level(id));
        let players = scene.players.iter().map(|player| PlayerReport {
            slot: player.slot,
            name: player.name,
            place: scene
                .thing(player.slot.into())
                .map(|thing| Position::of(thing, scene))
                .unwrap_or_default(),
            health: player.health,
            frags: player.score.points,
            deaths: player.score.deaths,
            ready: player.ready,
            away: player.command.is_away(),
        });
        let enemies = scene
            .things
            .iter()
            .filter(|thing| thing.marks.contains(Marks::ENEMY))
            .map(|enemy| {
                let sight = scene
                    .sight
                    .binary_search_by_key(&enemy.id, |sight| sight.enemy);
                let object = level
                    .zip(enemy.id.object())
                    .and_then(|(level, id)| level.object(id));
                EnemyReport {
                    name: object.map(|object| object.name.clone()).unwrap_or_default(),
                    kind: enemy.look.to_string(),
                    place: Position::of(enemy, scene),
                    health: enemy.health,
                    los: sight
                        .into_iter()
                        .flat_map(|index| scene.sight[index].sees.iter())
                        .collect(),
                }
            });
        let hex = |hash: u64| format!("{hash:016x}");
        Self {
            tick: scene.tick,
            level: scene.map.name().into(),
            phase: scene.phase,
            hash: hex(record.digest.whole()),
            sections: record
                .digest
                .sections()
                .map(|(section, hash)| (section.into(), hex(hash)))
                .collect(),
            players: players.collect(),
            enemies: enemies.collect(),
            shots: scene.status.shots,
            leader: scene.status.leader,
            winner: scene.status.winner,
            wave: scene.status.wave.map(|wave| wave.number),
            net: None,
        }
    }
}

/// One line for a person to read.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            tick,
            level,
            phase,
            hash,
            ..
        } = self;
        let alive = self
            .players
            .iter()
            .filter(|player| player.health > 0)
            .count();
        let (players, enemies) = (self.players.len(), self.enemies.len());
        write!(
            formatter,
            "tick {tick}: {level}, {phase}; players alive: {alive} of {players}; enemies: {enemies}; hash {hash}"
        )
    }
}

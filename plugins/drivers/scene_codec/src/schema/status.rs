//! The values of the HUD, each player's command, and the checks on the state.

use std::sync::Arc;

use ochre_core::{Command, LevelPhase, Name, Results, Team, Tick, Ticks, V2};
use ochre_scene::{Finish, NextChoice, PlayerView, Scene, Score, Status, WaveStatus};
use ochre_tiled::Map;

use crate::{
    columns::{ColumnVisitor, TableRow},
    spell_path,
    table::Rule,
};

/// The one row that says where and when a scene is.
#[derive(Default)]
pub struct Moment {
    pub map: String,
    tick: Tick,
    visit: u32,
    results: Option<Results>,
    /// Empty but in the replays that have neither results nor teams, and name a mode instead.
    mode: Name,
    phase: LevelPhase,
    phase_age: Ticks,
    status: Status,
}

impl Moment {
    pub fn new(scene: &Scene) -> Self {
        let &Scene {
            tick,
            visit,
            results,
            phase,
            phase_age,
            ..
        } = scene;
        Self {
            map: spell_path(&scene.map.path),
            tick,
            visit,
            results: Some(results),
            mode: Name::default(),
            phase,
            phase_age,
            status: scene.status.clone(),
        }
    }

    pub fn scene(self, map: Arc<Map>, mut players: Vec<PlayerView>) -> Scene {
        let Self {
            tick,
            visit,
            results,
            mode,
            phase,
            phase_age,
            status,
            ..
        } = self;
        let results = match &*mode {
            "deathmatch" => {
                players
                    .iter_mut()
                    .for_each(|player| player.team = Team(player.slot.into()));
                Results::Points(Name::known("frag"))
            }
            "horde" => Results::Waves,
            _ => results.unwrap_or_default(),
        };
        Scene {
            tick,
            visit,
            results,
            phase,
            phase_age,
            status,
            players,
            ..Scene::empty(map)
        }
    }
}

impl TableRow for Moment {
    const TABLE: &'static str = "moment";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        let Status {
            clock,
            par,
            keys,
            coins,
            secrets,
            enemies,
            shots,
            boss,
            leader,
            winner,
            point_limit,
            time_left,
            wave,
            finish,
        } = &mut self.status;
        to.word("map", &mut self.map);
        to.trend("tick", &mut self.tick);
        to.level("visit", &mut self.visit);
        to.word("mode", &mut self.mode);
        to.word("results", &mut self.results);
        to.word("phase", &mut self.phase);
        to.trend("phase_age", &mut self.phase_age);
        to.trend("clock", clock);
        to.level("par", par);
        to.word("keys", keys);
        to.level("coins_found", &mut coins.found);
        to.level("coins_total", &mut coins.total);
        to.level("secrets_found", &mut secrets.found);
        to.level("secrets_total", &mut secrets.total);
        to.level("enemies", enemies);
        to.level("shots", shots);
        to.optional("boss", boss, Default::default(), |to, (name, health)| {
            to.word("boss_name", name);
            to.level("boss_health", health);
        });
        to.level("leader", leader);
        to.level("winner", winner);
        to.level("frag_limit", point_limit);
        to.trend("time_left", time_left);
        let no_wave = WaveStatus {
            number: 0,
            remaining: 0,
            starts_in: None,
        };
        to.optional("wave", wave, no_wave, |to, wave| {
            to.level("wave_number", &mut wave.number);
            to.level("wave_remaining", &mut wave.remaining);
            to.trend("wave_starts_in", &mut wave.starts_in);
        });
        let no_finish = Finish {
            by: None,
            at: V2::ZERO,
            tick: Tick(0),
            next: None,
        };
        to.optional("finish", finish, no_finish, |to, finish| {
            to.level("finish_by", &mut finish.by);
            to.point(["finish_x", "finish_y"], &mut finish.at);
            to.level("finish_tick", &mut finish.tick);
            to.level("finish_next", &mut finish.next);
        });
    }
}

impl TableRow for PlayerView {
    const TABLE: &'static str = "players";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        // The slot is the key.
        let PlayerView {
            slot: _,
            name,
            colour,
            bot,
            team,
            command,
            health,
            max_health,
            armour,
            weapon,
            rounds,
            magazine,
            reserve,
            reloading,
            fuel,
            returns_in,
            ready,
            vote,
            score,
        } = self;
        let Score {
            time,
            points,
            deaths,
            shots,
            hits,
            kills,
        } = score;
        let (mut buttons, mut aim, mut away) = (command.held(), command.aim(), command.is_away());
        to.level("bot", bot);
        to.word("name", name);
        to.level("colour", colour);
        to.level("team", team);
        to.word("buttons", &mut buttons);
        to.level("aim", &mut aim);
        to.level("health", health);
        to.level("max_health", max_health);
        to.level("armour", armour);
        to.word("weapon", weapon);
        to.level("magazine", magazine);
        to.level("reserve", reserve);
        to.level("rounds", rounds);
        to.level("shots", shots);
        to.trend("reloading", reloading);
        to.trend("fuel", fuel);
        to.trend("returns_in", returns_in);
        to.level("ready", ready);
        to.trend("time", time);
        to.level("frags", points);
        to.level("deaths", deaths);
        to.level("hits", hits);
        to.level("kills", kills);
        to.level("away", &mut away);
        to.optional("vote", vote, NextChoice::End, |to, vote| {
            let mut level = vote.level();
            to.level("vote_level", &mut level);
            *vote = level.into();
        });
        *command = if away {
            Command::AWAY
        } else {
            Command::new(buttons, aim)
        };
    }
}

/// One byte of the hash of one section of the state, whose number is the key.
#[derive(Default)]
pub struct HashByte(pub u8);

impl TableRow for HashByte {
    const TABLE: &'static str = "checks";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        to.number("hash", Rule::Noise, &mut self.0);
    }
}

//! Scenes go into the mixer, and samples come out.

use std::{fs, ops::Range};

use bevy::math::Vec2;
use ochre_audio::{Listeners, MAX_VOICES, OfflineMixer, Volumes};
use ochre_core::{CueKind, LevelPhase, Name, SimId, Tick, V2};
use ochre_files::GameAssets;
use ochre_scene::{Cue, Pose, Scene, Thing};
use ochre_testkit::{assets, registry};

use super::{assets_in, files::wav, peak};

const ENEMY: SimId = SimId(100);

/// A mixer that listens at the origin, and the empty scene that it is shown.
struct SoundRig {
    mixer: OfflineMixer,
    blank: Scene,
}

impl SoundRig {
    fn new(assets: &GameAssets, music: f32) -> Self {
        let shipped = ochre_testkit::assets();
        let level =
            ochre_level::inspect(&shipped, registry(), &shipped.find_level("dock").unwrap());
        let mut rig = Self {
            mixer: OfflineMixer::new(assets),
            blank: Scene::empty(level.unwrap().level.map),
        };
        rig.mixer.set_volumes(Volumes {
            music,
            ..Volumes::default()
        });
        rig.hear(0..2, &[]);
        rig
    }

    fn scene(&self, tick: u32, cues: &[Cue]) -> Scene {
        Scene {
            tick: Tick(tick),
            cues: cues.into(),
            ..self.blank.clone()
        }
    }

    /// The samples of these ticks, with `cues` on the first.
    fn hear(&mut self, ticks: Range<u32>, mut cues: &[Cue]) -> Vec<f32> {
        let mut samples = Vec::new();
        for tick in ticks {
            let scene = self.scene(tick, std::mem::take(&mut cues));
            samples.extend(self.mixer.tick(&scene, &Listeners(vec![Vec2::ZERO])));
        }
        samples
    }

    /// The effects that start when these ticks are run, or run again, with `cue` on one.
    fn predict(&mut self, ticks: Range<u32>, on: u32, cue: Cue) -> Vec<String> {
        let scenes: Vec<_> = ticks
            .map(|tick| self.scene(tick, &[cue][..usize::from(tick == on)]))
            .collect();
        self.mixer
            .frame(&Vec::from_iter(&scenes), &[], &Listeners::default());
        self.mixer.started().into()
    }
}

fn shot(x: i32) -> Cue {
    Cue::new(CueKind::SHOT, ENEMY, V2::px(x, 0)).about(Name::known("rifle"))
}

fn power(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

#[test]
fn a_cue_plays_once_even_if_rollbacks_repeat_or_move_it() {
    let mut rig = SoundRig::new(&assets(), 0.0);
    assert_eq!(rig.predict(2..6, 4, shot(0)), ["shot-rifle"]);
    assert!(rig.predict(2..7, 4, shot(0)).is_empty());
    assert!(rig.predict(3..8, 6, shot(30)).is_empty());
    assert_eq!(
        rig.predict(8..10, 9, shot(30)),
        ["shot-rifle"],
        "the next shot is another"
    );
}

#[test]
fn an_exit_or_a_players_death_is_heard_only_once_it_is_confirmed() {
    for kind in [ochre_exits::cue::EXIT_TOUCHED, CueKind::DIED] {
        let mut rig = SoundRig::new(&assets(), 0.0);
        let cue = Cue::new(kind, SimId(0), V2::ZERO).verdict();
        assert!(rig.predict(2..3, 2, cue).is_empty());
        rig.mixer
            .frame(&[], &[&rig.scene(2, &[cue])], &Listeners::default());
        assert_eq!(rig.mixer.started(), [kind.to_string()]);
    }
}

#[test]
fn a_shot_starts_on_its_tick_and_is_panned_and_faded_by_where_it_is() {
    let sides = |x| {
        let samples = SoundRig::new(&assets(), 0.0).hear(2..3, &[shot(x)]);
        [0, 1].map(|side| {
            power(
                &samples
                    .iter()
                    .copied()
                    .skip(side)
                    .step_by(2)
                    .collect::<Vec<_>>(),
            )
        })
    };
    let [middle, left, right, far, beyond] = [0, -300, 300, 700, 1000].map(sides);
    assert!(middle[0] > 1.0 && middle[0] == middle[1]);
    assert!(left[0] > 4.0 * left[1] && right[1] > 4.0 * right[0]);
    assert!(far[1] > 0.0 && far[1] < right[1] / 10.0);
    assert_eq!(beyond, [0.0; 2]);
}

#[test]
fn shots_vary_in_pitch_and_the_same_way_every_time() {
    let length = |tick| {
        let samples = SoundRig::new(&assets(), 0.0).hear(tick..tick + 20, &[shot(0)]);
        samples.iter().rposition(|sample| *sample != 0.0).unwrap() as f32
    };
    let lengths = [10, 18, 26, 34, 42].map(length);
    let spread = peak(&lengths) / lengths.into_iter().fold(f32::MAX, f32::min);
    assert!((1.02..1.1).contains(&spread), "{spread}");
    assert_eq!(length(10), lengths[0]);
}

#[test]
fn a_running_player_makes_footsteps() {
    let mut rig = SoundRig::new(&assets(), 0.0);
    rig.blank.things.push(Thing {
        pose: Pose::Run,
        velocity: V2::px(2, 0),
        ..Thing::default()
    });
    let steps = (2..62).filter(|&tick| rig.predict(tick..tick + 1, 0, shot(0)) == ["step"]);
    assert_eq!(steps.count(), 4);
}

#[test]
fn a_horde_neither_clips_nor_takes_more_than_its_voices() {
    let mut rig = SoundRig::new(&assets(), 1.0);
    let uproar: Vec<_> = (100..2100)
        .zip(registry().cues().iter().cycle())
        .map(|(id, kind)| Cue::new(*kind, SimId(id), V2::px(id as i32 % 300, 0)))
        .collect();
    let (mut loudest, mut voices) = (0.0_f32, 0);
    for tick in 2..62 {
        loudest = loudest.max(peak(&rig.hear(tick..tick + 1, &uproar)));
        voices = voices.max(rig.mixer.voices());
    }
    assert!((0.8..0.9).contains(&loudest), "{loudest}");
    assert_eq!(voices, MAX_VOICES);
}

#[test]
fn music_is_ducked_when_a_level_ends() {
    let [playing, ended] = [LevelPhase::Playing, LevelPhase::SeekExit].map(|phase| {
        let mut rig = SoundRig::new(&assets(), 1.0);
        rig.blank.phase = phase;
        rig.hear(2..40, &[]);
        power(&rig.hear(40..70, &[]))
    });
    let drop = 10.0 * (playing / ended).log10();
    assert!((11.5..12.5).contains(&drop), "{drop} dB");
}

#[test]
fn a_changed_sound_is_heard_and_a_broken_one_keeps_the_last_good_version() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sounds")).unwrap();
    let assets = assets_in(folder.path());
    let mut rig = SoundRig::new(&assets, 0.0);
    let mut save_and_hear = |tick, bytes: &[u8]| {
        fs::write(folder.path().join("sounds/shot.wav"), bytes).unwrap();
        let errors = rig.mixer.reload();
        (errors.is_empty(), rig.hear(tick..tick + 5, &[shot(0)])[200])
    };
    assert_eq!(save_and_hear(10, &wav(48_000, 800, 1 << 13)), (true, 0.25));
    assert_eq!(save_and_hear(20, b"RIFF"), (false, 0.25));
    assert_eq!(save_and_hear(30, &wav(48_000, 800, 1 << 14)), (true, 0.5));
}

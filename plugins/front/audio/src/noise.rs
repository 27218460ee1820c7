//! What there is to hear in a scene.

use bevy::math::Vec2;
use ochre_core::{CueKind, Name, SimId, Tick, V2};
use ochre_scene::{Cue, Marks, Pose, Scene, Thing};

/// Something that makes a sound, before it is known which file plays or how loudly.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub identity: NoiseKey,
    pub tick: Tick,
    pub at: Vec2,
}

/// What a noise keeps when a rollback moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoiseKey {
    pub kind: Name,
    pub subject: Name,
    pub source: SimId,
}

impl NoiseKey {
    pub fn variant(&self) -> String {
        format!("{}-{}", self.kind, self.subject)
    }
}

impl Noise {
    fn new(tick: Tick, kind: Name, subject: Name, source: SimId, at: V2) -> Self {
        let at = Vec2::new(at.x.to_num(), at.y.to_num());
        Self {
            identity: NoiseKey {
                kind,
                subject,
                source,
            },
            tick,
            at,
        }
    }

    fn of(scene: &Scene, cue: &Cue) -> Self {
        // A hit is about a weapon, but it sounds like what was hit.
        let by_look = cue.kind == CueKind::HIT || cue.subject.is_empty();
        let source = if by_look {
            scene.thing(cue.source)
        } else {
            None
        };
        let subject = source.map_or(cue.subject, |thing| thing.look);
        Self::new(scene.tick, cue.kind.0, subject, cue.source, cue.at)
    }

    /// A noise from no place in the world.
    pub fn menu(kind: &'static str) -> Self {
        Self::new(
            Tick(0),
            Name::known(kind),
            Name::default(),
            SimId(0),
            V2::ZERO,
        )
    }
}

/// The noises that are played as soon as they are predicted.
pub fn immediate(scene: &Scene) -> impl Iterator<Item = Noise> {
    let cues = scene.cues.iter().filter(|cue| !cue.is_verdict);
    let motions = scene.things.iter().filter_map(|thing| motion(scene, thing));
    cues.map(|cue| Noise::of(scene, cue)).chain(motions)
}

/// The noises that wait until their tick is confirmed.
pub fn verdicts(scene: &Scene) -> impl Iterator<Item = Noise> {
    let cues = scene.cues.iter().filter(|cue| cue.is_verdict);
    cues.map(|cue| Noise::of(scene, cue))
}

/// Steps, rungs and engines have no cues. They repeat on the clock while the motion lasts.
fn motion(scene: &Scene, thing: &Thing) -> Option<Noise> {
    let moving = thing.id.slot().is_some() && thing.velocity != V2::ZERO;
    let (kind, period) = match thing.pose {
        _ if thing.marks.contains(Marks::THRUST) && !thing.marks.contains(Marks::ENEMY) => {
            ("thrust", 6)
        }
        Pose::Run if moving => ("step", 15),
        Pose::Climb if moving => ("climb", 16),
        _ => return None,
    };
    // The world is frozen in the other phases, whatever its poses.
    let playing = scene.phase == ochre_core::LevelPhase::Playing;
    let beat = scene.tick.0.wrapping_add(thing.id.0.wrapping_mul(7));
    (playing && beat.is_multiple_of(period)).then(|| {
        Noise::new(
            scene.tick,
            Name::known(kind),
            thing.look,
            thing.id,
            thing.at,
        )
    })
}

//! Turns cues into particles and shake, by the recipes of `assets/sprites/effects.ron`.

mod particle;
mod recipe;

use bevy::prelude::*;
use ochre_core::{CueKind, Name, SimId};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub(crate) use recipe::{RecipeFile, Recipes};

use crate::{
    Comfort, FreshCue, Stage, Views,
    art::{Art, Folder},
    painter::{Painter, heading},
    things::Memories,
    units::{point, radians},
};
use particle::Particle;

/// Beyond this many, the oldest go.
const MAX_PARTICLES: usize = 1500;
/// Effects farther than this outside every view are not played.
const EARSHOT: f32 = 160.0;
/// From where a shot begins to the end of a gun that has not been drawn yet.
const USUAL_BARREL: f32 = 12.0;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Effects {
        waiting: Vec::new(),
        particles: Vec::new(),
        rng: ChaCha8Rng::seed_from_u64(0),
    });
}

/// Where and how an effect happens.
#[derive(Clone, Copy)]
pub(crate) struct EffectCue {
    pub recipe: Name,
    pub subject: Name,
    pub source: Option<SimId>,
    pub at: Vec2,
    pub to: Vec2,
    pub muzzle: Vec2,
    pub body: Rect,
    pub angle: f32,
}

impl EffectCue {
    pub fn new(recipe: Name, at: Vec2, angle: f32) -> Self {
        let body = Rect::from_center_size(at, Vec2::splat(12.0));
        Self {
            recipe,
            subject: default(),
            source: None,
            at,
            to: at,
            muzzle: at,
            body,
            angle,
        }
    }
}

#[derive(Resource)]
pub(crate) struct Effects {
    waiting: Vec<EffectCue>,
    particles: Vec<Particle>,
    /// Seeded, so that a screenshot or a movie comes out the same each time.
    rng: ChaCha8Rng,
}

impl Effects {
    pub fn play(&mut self, moment: EffectCue) {
        self.waiting.push(moment);
    }
}

/// Runs before the things are drawn, while those that have just died are still remembered.
pub(crate) fn launch(
    mut cues: MessageReader<FreshCue>,
    memories: Res<Memories>,
    mut effects: ResMut<Effects>,
) {
    for FreshCue(cue) in cues.read() {
        let mut moment = EffectCue {
            subject: cue.subject,
            source: Some(cue.source),
            to: point(cue.to),
            ..EffectCue::new(cue.kind.0, point(cue.at), radians(cue.angle.steps()))
        };
        moment.muzzle += heading(moment.angle) * USUAL_BARREL;
        moment.body = memories.body(cue.source).unwrap_or(moment.body);
        match cue.kind {
            CueKind::DIED | CueKind::BOSS_PHASE | CueKind::RESPAWN => {
                moment.at = moment.body.center()
            }
            CueKind::HIT => moment.subject = memories.look(cue.source).unwrap_or_default(),
            _ => {}
        }
        effects.play(moment);
    }
}

pub(crate) fn paint(
    (stage, comfort, memories): (Res<Stage>, Res<Comfort>, Res<Memories>),
    mut effects: ResMut<Effects>,
    mut views: ResMut<Views>,
    mut art: Art,
    mut painter: ResMut<Painter>,
) {
    let Effects {
        waiting,
        particles,
        rng,
    } = &mut *effects;
    if stage.is_cut() {
        particles.clear();
    }
    let (Some(scene), Some(recipes)) = (stage.scene(), art.recipes()) else {
        return waiting.clear();
    };
    particles.retain_mut(|particle| particle.fly(stage.elapsed(), &scene.map));
    for mut moment in waiting.drain(..) {
        if !views.see(Rect::from_corners(moment.at, moment.to).inflate(EARSHOT)) {
            continue;
        }
        let Some(recipe) = recipes.find(&moment.recipe, &moment.subject) else {
            continue;
        };
        moment.muzzle = moment
            .source
            .and_then(|id| memories.muzzle(id))
            .unwrap_or(moment.muzzle);
        views.shake(moment.at, recipe.shake.min(32.0));
        for burst in recipe
            .bursts
            .iter()
            .filter(|burst| comfort.flashes || !burst.flash)
        {
            if let Some(sheet) = art.sheet(Folder::Effects, burst.sheet) {
                let count = burst.count.unwrap_or(1);
                particles
                    .extend((0..count).map(|_| Particle::new(*burst, sheet.clone(), &moment, rng)));
            }
        }
    }
    particles.drain(..particles.len().saturating_sub(MAX_PARTICLES));

    for particle in particles {
        particle.at = particle
            .pinned
            .and_then(|id| memories.muzzle(id))
            .unwrap_or(particle.at);
        if views.see(particle.reach()) {
            particle.draw(&mut painter);
        }
    }
}

//! Draws the things of the scene that are in view.

mod aura;
mod fallen;
mod figure;
mod memory;
mod sliced;

use bevy::prelude::*;
use ochre_core::{CueKind, LevelPhase, SimId};
use ochre_scene::{Ghost, Marks, Scene, Thing, Tint};

use crate::{
    Comfort, FreshCue, Stage, Views,
    art::Art,
    camera::is_over,
    colour::tint_colour,
    effects::{EffectCue, Effects},
    painter::{Depth, Painter},
    stage::Placed,
    units::{point, standing},
};
use fallen::Fallen;
use figure::{Figure, FigureContext};
use memory::Memory;

pub(crate) use memory::Memories;

/// The farthest that a picture or its glow reaches beyond its thing's body.
const REACH: f32 = 64.0;
/// How strongly a level's light shows at full brightness.
const LIGHT: f32 = 0.42;
/// Stands in for a look that has no sheet.
const UNKNOWN: LinearRgba = LinearRgba::rgb(1.0, 0.0, 1.0);
/// No thing of a scene has it.
const GHOST_ID: SimId = SimId(u32::MAX);
const GHOST_OPACITY: f32 = 0.35;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Ghost>()
        .init_resource::<Memories>()
        .init_resource::<Fallen>();
}

pub(crate) fn paint(
    (stage, views, comfort, ghost): (Res<Stage>, Res<Views>, Res<Comfort>, Res<Ghost>),
    (mut memories, mut fallen): (ResMut<Memories>, ResMut<Fallen>),
    mut cues: MessageReader<FreshCue>,
    mut art: Art,
    mut painter: ResMut<Painter>,
    mut effects: ResMut<Effects>,
) {
    let mut known = std::mem::take(&mut memories.0);
    if stage.is_cut() {
        known.clear();
        fallen.0.clear();
    }
    let Some(scene) = stage.scene() else { return };
    let (clock, from_above) = (stage.clock(), !scene.map.gravity);
    let studio = &mut FigureContext {
        art: &mut art,
        painter: &mut painter,
        effects: &mut effects,
        views: &views,
    };
    for FreshCue(cue) in cues.read() {
        if cue.kind == CueKind::SPRING {
            // Its source is whoever was thrown, so the spring is found by where it is.
            let underfoot = known.values_mut().filter(|memory| {
                &*memory.thing.look == "spring" && memory.body.inflate(12.0).contains(point(cue.at))
            });
            underfoot.for_each(|memory| memory.cue = Some((cue.kind, clock)));
        }
        let Some(memory) = known.get_mut(&cue.source) else {
            continue;
        };
        memory.notice(cue.kind, clock);
        if cue.kind == CueKind::DIED
            && let Some(sheet) = studio.art.look(memory.thing.look, from_above)
        {
            if let Some(recipe) = sheet.death {
                studio.effects.play(EffectCue {
                    body: memory.body,
                    ..EffectCue::new(recipe, memory.body.center(), 0.0)
                });
            }
            if sheet.clip("dead").is_some() {
                fallen.add(*memory, &scene.map, clock);
            }
        }
    }

    let figure = |memory: Memory, placed: Placed, art: &mut Art| {
        let thing = memory.thing;
        Some(Figure {
            sheet: art.look(thing.look, from_above)?,
            body: standing(placed.foot, point(thing.size)),
            depth: thing.layer.into(),
            gone: if thing.id.slot().is_some() {
                gone(scene, stage.phase_age())
            } else {
                0.0
            },
            outline: (thing
                .id
                .object()
                .and_then(|id| scene.map.scenery.outlines.get(&id)))
            .filter(|outline| outline.hull() == thing.bounds())
            .cloned(),
            opacity: 1.0,
            comfort: *comfort,
            thing,
            memory,
            placed,
            clock,
            from_above,
        })
    };
    fallen.settle(scene, stage.elapsed());
    for corpse in &fallen.0 {
        let figure = figure(corpse.memory, corpse.placed, studio.art);
        if let Some(figure) = figure.filter(|figure| views.see(figure.body.inflate(REACH))) {
            Figure {
                depth: Depth::Floor,
                opacity: corpse.opacity(),
                ..figure
            }
            .draw(studio);
        }
    }

    if let Some(thing) = ghost.0.map(|thing| Thing {
        id: GHOST_ID,
        ..thing
    }) {
        let mut memory = known
            .remove(&GHOST_ID)
            .unwrap_or_else(|| Memory::new(&thing, clock));
        memory.update(&thing, clock);
        memories.0.insert(GHOST_ID, memory);
        let mut placed = stage.place(&thing);
        placed.foot -= point(thing.velocity) * (1.0 - clock.fract() as f32);
        if let Some(figure) = figure(memory, placed, studio.art) {
            Figure {
                opacity: GHOST_OPACITY,
                ..figure
            }
            .draw(studio);
        }
    }

    let is_in_view = |thing: &&Thing| {
        thing.marks.contains(Marks::LASER)
            || views.see(standing(point(thing.at), point(thing.size)).inflate(REACH))
    };
    let drawn = scene
        .things
        .iter()
        .filter(|thing| !thing.marks.contains(Marks::CAMERA));
    let mut things: Vec<_> = drawn.filter(is_in_view).collect();
    // Players go over enemies, and those over props. Things of one look are drawn in one batch.
    things.sort_by_key(|thing| {
        (
            thing.id.slot().is_some(),
            thing.marks.contains(Marks::ENEMY),
            thing.look,
        )
    });
    for thing in things {
        let placed = stage.place(thing);
        let remembered = known
            .remove(&thing.id)
            .filter(|memory| memory.thing.look == thing.look);
        let mut memory = remembered.unwrap_or_else(|| Memory::new(thing, clock));
        memory.update(thing, clock);
        memory.body = standing(placed.foot, point(thing.size));
        if let Some(light @ Tint::Rgb(_)) = thing.tint {
            let brightness = if comfort.flashes {
                placed.amount
            } else {
                placed.amount.ceil() * 0.8
            };
            aura::glow(memory.body, tint_colour(light), LIGHT * brightness, studio);
        } else if let Some(figure) = figure(memory, placed, studio.art) {
            if figure.gone < 1.0 {
                memory.muzzle = figure.draw(studio);
                aura::draw(&figure, memory.muzzle, &scene.map, studio);
                aura::trail(&figure, stage.elapsed(), studio);
            }
        } else {
            studio
                .painter
                .fill(memory.body.inflate(0.5), UNKNOWN, thing.layer.into());
        }
        memories.0.insert(thing.id, memory);
    }
}

/// How far the players have shrunk into the exit or the rocket, from 0 to 1.
fn gone(scene: &Scene, age: f32) -> f32 {
    let ticks = |phase: LevelPhase| phase.length().map_or(0.0, |length| length.0 as f32);
    let shrinking = ticks(LevelPhase::EnterExit);
    match scene.phase {
        LevelPhase::Playing | LevelPhase::SeekExit => 0.0,
        LevelPhase::EnterExit | LevelPhase::Boarding => {
            (1.0 - (ticks(scene.phase) - age) / shrinking).clamp(0.0, 1.0)
        }
        _ => f32::from(is_over(scene) && !scene.results.is_round()),
    }
}

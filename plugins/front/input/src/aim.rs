//! Aiming by mouse and by stick. Without either, the rules aim by the direction buttons.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::{Angle, Segment, Slot, V2, px};
use ochre_scene::{Marks, Scene, Thing};
use ochre_sprites::{Stage, Views};

use crate::{Device, Devices};

/// Aim assist ignores targets further off than this, which may be out of view.
const ASSIST_RANGE: i32 = 300;

/// Where the mouse last was in the window, in physical pixels.
#[derive(Resource, Default)]
pub(crate) struct MousePosition(Option<Vec2>);

pub(crate) fn follow_cursor(window: Single<&Window>, mut cursor: ResMut<MousePosition>) {
    cursor.0 = window.physical_cursor_position().or(cursor.0);
}

#[derive(SystemParam)]
pub(crate) struct Aiming<'w, 's> {
    devices: Devices<'w, 's>,
    cursor: Res<'w, MousePosition>,
    stage: Res<'w, Stage>,
    views: Res<'w, Views>,
}

fn steps(radians: f32) -> i32 {
    (radians / TAU * Angle::STEPS as f32).round() as i32
}

impl Aiming<'_, '_> {
    pub(crate) fn aim(&self, place: usize, slot: Slot) -> Option<Angle> {
        let (scene, controls) = (self.stage.scene()?, &self.devices.controls);
        let player = scene.thing(slot.into())?;
        if let Some(push) = self
            .devices
            .stick(place, Gamepad::right_stick, controls.aim_dead_zone)
        {
            let aim = Angle::from_steps(steps(push.to_angle()));
            return Some(assisted(aim, steps(controls.aim_assist), player, scene));
        }
        if self.devices.couch.places().get(place)?.device != Device::Mouse {
            return None;
        }
        let target = self.views.of(slot)?.to_world(self.cursor.0?);
        let gun_height: f32 = (player.at.y - player.body().gun().y).to_num();
        let towards = target - self.stage.at(player.id)? + Vec2::Y * gun_height;
        Some(Angle::from_steps(-steps(towards.to_angle())))
    }
}

/// The direction of the visible target nearest to `aim`, if one is within `reach` steps of it.
fn assisted(aim: Angle, reach: i32, player: &Thing, scene: &Scene) -> Angle {
    let gun = player.body().gun();
    let is_rival = |thing: &Thing| scene.are_rivals(player.id, thing.id);
    let error = |target: &V2| aim.steps_to(Angle::of(*target - gun)).abs();
    (scene.things.iter())
        .filter(|thing| thing.health > 0 && (thing.marks.contains(Marks::ENEMY) || is_rival(thing)))
        .map(|thing| thing.bounds().centre())
        .filter(|target| (*target - gun).is_within(px(ASSIST_RANGE)) && error(target) < reach)
        .filter(|target| {
            scene
                .map
                .terrain
                .first_wall(Segment::new(gun, *target))
                .is_none()
        })
        .min_by_key(error)
        .map_or(aim, |target| Angle::of(target - gun))
}

//! When a bot holds `use`.

use ochre_core::{Buttons, Fx, ObjectId, SimId, Tick, Ticks};
use ochre_exits::GateClass;
use ochre_level::Object;
use ochre_props::{Door, HazardClass, Lander, SwitchClass, Switches};

use super::{Turn, journey::Journey};
use crate::{
    plan::{BotRole, Purpose},
    props::{Passage, PropForecast},
    sim_body::SimBody,
};

/// The time between two presses that board or leave a lander.
const PRESS_INTERVAL: Ticks = Ticks(4);
/// The ticks between two presses of a switch that toggles, in which it sees what the first did.
const TOGGLE_INTERVAL: u32 = 29;

#[derive(Default)]
pub struct UseKey {
    /// A press boards or leaves a lander, and a second would undo it before the first has shown.
    next_press: Tick,
}

impl UseKey {
    pub fn uses(
        &mut self,
        journey: &Journey,
        role: BotRole,
        sim: &SimBody,
        obstacles: &[SimId],
        props: &PropForecast,
        turn: &Turn,
    ) -> Buttons {
        let (rules, body) = (turn.rules, sim.body.bounds());
        let within = |object: &Object, reach: Fx| body.gap_to(object.bounds).is_within(reach);
        let by_lander = props
            .parked_landers
            .iter()
            .any(|lander| body.gap_to(*lander).is_within(Lander::REACH));
        let toggles = if sim.motor.is_piloting() {
            sim.motor.grounded
        } else {
            by_lander
        };
        let teleports = journey.is_at_teleporter();
        if teleports
            || journey
                .wants_lander()
                .is_some_and(|wanted| wanted != sim.motor.is_piloting())
        {
            let presses = (toggles || teleports) && rules.now.0 >= self.next_press;
            if presses {
                self.next_press = turn.tick + PRESS_INTERVAL;
            }
            return if presses {
                Buttons::USE
            } else {
                Buttons::empty()
            };
        }

        let doors = obstacles
            .iter()
            .filter(|id| props.passage(**id) == Passage::Shut);
        let at_door = doors
            .filter_map(|id| rules.context.object(*id))
            .any(|door| within(door, Door::reach(&rules.context)));
        let at_goal = journey.goal().is_some_and(|goal| {
            rules
                .context
                .object(goal.subject)
                .is_some_and(|object| match goal.purpose {
                    Purpose::Unlock => {
                        // One that toggles answers only a fresh press.
                        let waits = |switch: &SwitchClass| {
                            switch.toggles && !turn.tick.0.is_multiple_of(TOGGLE_INTERVAL)
                        };
                        object.get().is_some_and(|switch| !waits(switch))
                            && within(object, Switches::REACH)
                    }
                    Purpose::Leave => object.is::<GateClass>() && body.overlaps(object.bounds),
                    _ => false,
                })
        });
        // A switch that puts a hazard out is worth pressing on the way past.
        let disarms = role == BotRole::Leader
            && !toggles
            && rules.context.objects().any(|(_, object)| {
                let is_hazard = |target: &ObjectId| {
                    rules
                        .context
                        .object_of::<HazardClass>((*target).into())
                        .is_some_and(|(hazard, _)| !hazard.inverted)
                };
                object.targets.iter().any(is_hazard)
                    && object
                        .get()
                        .is_some_and(|switch: &SwitchClass| !switch.toggles)
                    && within(object, Switches::REACH)
            });
        if at_door || at_goal || disarms {
            Buttons::USE
        } else {
            Buttons::empty()
        }
    }
}

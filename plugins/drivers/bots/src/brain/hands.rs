//! When a bot holds `use`.

use ochre_core::{Buttons, Fx, SimId, Tick, Ticks};
use ochre_level::{Class, Object};
use ochre_props::{Door, Lander, Switches};

use super::{Turn, journey::Journey};
use crate::{
    plan::{BotRole, Purpose},
    props::{Passage, PropForecast},
    puppet::Puppet,
};

#[derive(Default)]
pub struct Hands {
    /// A press boards or leaves a lander, and a second would undo it before the first has shown.
    next_press: Tick,
}

impl Hands {
    pub fn uses(
        &mut self,
        journey: &Journey,
        role: BotRole,
        puppet: &Puppet,
        obstacles: &[SimId],
        props: &PropForecast,
        turn: &Turn,
    ) -> Buttons {
        let (rules, body) = (turn.rules, puppet.body.bounds());
        let within = |object: &Object, reach: Fx| body.gap_to(object.bounds).is_within(reach);
        let by_lander = props
            .parked_landers
            .iter()
            .any(|lander| body.gap_to(*lander).is_within(Lander::REACH));
        let toggles = if puppet.motor.is_piloting() {
            puppet.motor.grounded
        } else {
            by_lander
        };
        if journey
            .wants_lander()
            .is_some_and(|wanted| wanted != puppet.motor.is_piloting())
        {
            let presses = toggles && rules.now.0 >= self.next_press;
            if presses {
                self.next_press = turn.tick + Ticks(4);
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
        let at_errand = journey.goal().is_some_and(|goal| {
            rules
                .context
                .object(goal.subject)
                .is_some_and(|object| match object.class {
                    Class::Switch { .. } => {
                        goal.purpose == Purpose::Unlock && within(object, Switches::REACH)
                    }
                    Class::Gate { .. } => {
                        goal.purpose == Purpose::Leave && body.overlaps(object.bounds)
                    }
                    _ => false,
                })
        });
        // A switch that puts a hazard out is worth pressing on the way past.
        let disarms = role == BotRole::Leader && !toggles && rules.context.objects().any(|(_, object)| {
            matches!(object.class, Class::Switch { target: Some(target), .. }
                if within(object, Switches::REACH) && matches!(rules.context.class(target.into()), Some(Class::Hazard { .. })))
        });
        if at_door || at_errand || disarms {
            Buttons::USE
        } else {
            Buttons::empty()
        }
    }
}

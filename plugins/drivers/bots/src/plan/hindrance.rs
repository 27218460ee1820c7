//! Why a bot cannot get to the exit.

use ochre_core::{Aabb, Name, SimId, V2};
use ochre_props::{DoorClass, SoilClass};

use super::Router;
use crate::{
    atlas::{Atlas, AtlasNode, Mark},
    props::{Passage, PropForecast},
    rules::Rules,
};

/// What keeps a bot from the exit. Positions are bottom centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// The level has none.
    NoExit,
    /// The exit is locked until this many more are dead.
    Enemies(u32),
    /// A door is locked, and its key is out of reach.
    Key {
        /// Of the locked doors that it got to, the nearest to the exit.
        door: V2,
        /// The key that the door needs.
        colour: Name,
    },
    /// A door is locked, and its switch does not get the bot through.
    Switch {
        /// Of the locked doors that it got to, the nearest to the exit.
        door: V2,
    },
    /// Soft ground is in the way, and it has nothing to blast it with.
    Soil(V2),
    /// No move leads nearer to the exit than this.
    NoWay {
        /// Of the places that it can reach, the nearest to the exit.
        nearest: V2,
        /// The exit that it was measured to.
        exit: V2,
    },
}

impl Hindrance {
    /// Reads a finished search that found no way out.
    pub(crate) fn of(
        router: Option<&Router>,
        atlas: &Atlas,
        props: &PropForecast,
        rules: &Rules,
    ) -> Self {
        let exits = rules.props.exits.iter().filter_map(|(id, exit)| {
            Some((exit.remaining, rules.context.object(*id)?.bounds.foot()))
        });
        let exit = match exits.min() {
            None => return Hindrance::NoExit,
            Some((remaining @ 1.., _)) => return Hindrance::Enemies(remaining),
            Some((_, exit)) => exit,
        };
        let reached = (0..).zip(atlas.places()).filter(|(id, place)| {
            router.is_some_and(|router| router.reached(*id))
                && !matches!(place.node, AtlasNode::Touching(_))
        });
        let marks = reached
            .clone()
            .flat_map(|(id, _)| atlas.edges(id))
            .flat_map(|edge| &edge.marks);
        let locked = marks.filter_map(|mark| match *mark {
            Mark::Through(id, _) if props.passage(id) == Passage::Locked => Some(id),
            _ => None,
        });
        let door = |id: SimId| rules.context.object(id);
        let distance = |bounds: Aabb| (bounds.foot() - exit).length_squared();
        match locked
            .filter_map(door)
            .min_by_key(|door| distance(door.bounds))
        {
            Some(soil) if soil.is::<SoilClass>() => Hindrance::Soil(soil.bounds.foot()),
            Some(door) => match door.get() {
                Some(&DoorClass {
                    key: Some(colour), ..
                }) if door.switched_by.is_empty() => Hindrance::Key {
                    door: door.bounds.foot(),
                    colour,
                },
                _ => Hindrance::Switch {
                    door: door.bounds.foot(),
                },
            },
            None => {
                let nearest = reached
                    .map(|(_, place)| place.at)
                    .min_by_key(|at| distance(Aabb::point(*at)));
                Hindrance::NoWay {
                    nearest: nearest.unwrap_or(exit),
                    exit,
                }
            }
        }
    }
}

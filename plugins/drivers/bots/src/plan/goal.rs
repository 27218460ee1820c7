//! A reason to go somewhere.

use ochre_core::{Aabb, Fx, SimId, V2};
use ochre_nav::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub purpose: Purpose,
    /// The object, enemy or player that it is about.
    pub subject: SimId,
    pub target: Target,
    /// Added to the way's cost when goals are compared.
    pub reluctance: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// An exit, the orb or a gate.
    Leave,
    /// A key, a switch or a jetpack.
    Unlock,
    Hunt,
    Supply,
    Follow,
    /// A place to stay in.
    Hold,
    Roam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The subject's landmark, which covers this area.
    Touch(Aabb),
    /// Anywhere within `range` of a point, with no wall or door between.
    Sight { at: V2, range: Fx },
}

impl Target {
    /// An area outside which the goal cannot be done.
    #[inline]
    pub fn area(self) -> Aabb {
        match self {
            Target::Touch(area) => area,
            Target::Sight { at, range } => Aabb::point(at).grown(range),
        }
    }
}

impl Goal {
    /// Whether a route for one serves for the other.
    pub fn is_like(&self, other: &Goal, slack: Fx) -> bool {
        let moved = self.target.area().centre() - other.target.area().centre();
        (self.purpose, self.subject) == (other.purpose, other.subject) && moved.is_within(slack)
    }
}

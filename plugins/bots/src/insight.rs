//! What a bot is thinking, as plain data for an overlay to draw.

use ochre_core::{Angle, Slot, V2};

/// Positions are bottom centres.
#[derive(Clone, Debug)]
pub struct Insight {
    pub slot: Slot,
    pub at: V2,
    /// In pixels a tick.
    pub velocity: V2,
    /// The rest of the present leg. The current segment ends at the first of them.
    pub path: Vec<V2>,
    /// Where each move that it last tried would lead, the one that it took first.
    pub candidates: Vec<Vec<V2>>,
}

impl Insight {
    /// The turn, in steps anticlockwise, from the way it is moving to the way it should.
    pub fn heading_error(&self) -> Option<i32> {
        let wanted = *self.path.first()? - self.at;
        (self.velocity != V2::ZERO).then(|| Angle::of(self.velocity).steps_to(Angle::of(wanted)))
    }
}

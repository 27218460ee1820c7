//! Where a lift is on each tick of its lap.

use ochre_core::{Aabb, Fx, SimId, V2, px};
use ochre_props::{Lift, LiftRoute};

/// The ticks of a lap that one node stands for.
pub const STAGE: usize = 30;
/// Ten minutes. A longer lap is taken to begin again there.
const MAX_LAP: usize = 36_000;
/// How far in from each end of a lift a rider stands.
const SEAT_INSET: Fx = px(8);

#[derive(Clone, Debug)]
pub struct Lap {
    pub id: SimId,
    pub solid: bool,
    pub speed: Fx,
    /// All the room that it ever takes.
    pub sweep: Aabb,
    home: Aabb,
    /// From its first step away from home. Never empty.
    offsets: Vec<V2>,
}

impl Lap {
    pub fn new(id: SimId, home: Aabb, route: &LiftRoute, solid: bool) -> Self {
        let mut lift = Lift::default();
        let mut offsets = vec![V2::ZERO];
        if let Some(rest) = until_departure(&mut lift, V2::ZERO, route) {
            let first = rest[rest.len() - 1];
            offsets = until_departure(&mut lift, first, route).unwrap_or(offsets);
            offsets.rotate_right(1);
        }
        let sweep = offsets
            .iter()
            .fold(home, |sweep, offset| sweep.union(home.shifted(*offset)));
        Self {
            id,
            solid,
            speed: route.speed.0,
            sweep,
            home,
            offsets,
        }
    }

    pub fn ticks(&self) -> usize {
        self.offsets.len()
    }

    pub fn stages(&self) -> u16 {
        self.ticks().div_ceil(STAGE) as u16
    }

    #[inline]
    pub fn bounds(&self, phase: usize) -> Aabb {
        self.home.shifted(self.offsets[phase % self.ticks()])
    }

    /// How far through its lap a lift is.
    pub fn phase_of(&self, mut lift: Lift, bounds: Aabb, route: &LiftRoute) -> usize {
        let rest = until_departure(&mut lift, bounds.min - self.home.min, route);
        rest.map_or(0, |rest| self.ticks().saturating_sub(rest.len()))
    }

    /// Where a rider stands.
    pub fn seat(&self, stage: u16, part: i8) -> V2 {
        let bounds = self.bounds(usize::from(stage) * STAGE);
        V2::new(
            bounds.centre().x + self.reach() * i32::from(part),
            bounds.min.y,
        )
    }

    /// The part that is nearest to a point that far right of the middle.
    pub fn part(&self, offset: Fx) -> i8 {
        if offset.abs() * 2 > self.reach() {
            offset.signum().to_num()
        } else {
            0
        }
    }

    fn reach(&self) -> Fx {
        (self.home.size().x / 2 - SEAT_INSET).max(px(1))
    }
}

/// Runs a lift from `offset` up to and including its next step away from home.
fn until_departure(lift: &mut Lift, mut offset: V2, route: &LiftRoute) -> Option<Vec<V2>> {
    let mut offsets = Vec::new();
    while offsets.len() < MAX_LAP {
        let before = std::mem::replace(&mut offset, lift.advance(route));
        offsets.push(offset);
        if before == V2::ZERO && offset != V2::ZERO {
            return Some(offsets);
        }
    }
    (offset != V2::ZERO).then_some(offsets)
}

//! What a move would cost in health: hazards, shots on their way, and standing too near an enemy.

use ochre_core::{Aabb, Fx, Segment, V2, px};
use ochre_nav::Cost;

use super::NavContext;
use crate::{
    fight::{Foe, Threat},
    props::Passage,
    units::TICK,
};

/// The delay that a point of health is worth.
const HEALTH: Cost = 9 * TICK;
/// Beyond this, nothing matters to a move that is tried.
const RELEVANT: Fx = px(420);
/// Enemies are taken to keep their course, and to be worth avoiding, for this many ticks.
const FORESEEN: usize = 24;
/// Enemies are checked on one tick of a trial in this many.
const FOE_CHECK_INTERVAL: usize = 3;
/// An enemy this near counts as touching.
const TOUCH_RANGE: Fx = px(3);
/// The steps of boldness that leave the weight of hazards as it is.
const HAZARD_CAUTION: u32 = 3;

#[derive(Default)]
pub struct Danger {
    pits: Vec<Aabb>,
    hazards: Vec<(Aabb, Cost)>,
    threats: Vec<Threat>,
    foes: Vec<Foe>,
    /// Each step of boldness halves the weight of shots and enemies.
    boldness: u32,
    delay: usize,
}

/// The danger met so far in one trial.
pub struct Exposure<'a> {
    danger: &'a Danger,
    struck_by: u64,
    touched: bool,
}

impl Danger {
    pub fn new(
        me: Aabb,
        nav: NavContext,
        threats: Vec<Threat>,
        foes: Vec<Foe>,
        boldness: u32,
    ) -> Self {
        let near = me.grown(RELEVANT);
        let pits = nav.atlas.pits().iter().map(|pit| pit.bounds);
        let hazards = nav.atlas.obstacles().iter().filter_map(|obstacle| {
            match nav.props.passage(obstacle.id) {
                Passage::Harmful(cost) if obstacle.bounds.overlaps(near) => Some((
                    obstacle.bounds,
                    cost >> boldness.saturating_sub(HAZARD_CAUTION),
                )),
                _ => None,
            }
        });
        Self {
            pits: pits
                .filter(|pit| pit.overlaps_along(ochre_core::Axis::X, near))
                .collect(),
            hazards: hazards.collect(),
            threats,
            foes,
            boldness,
            delay: nav.delay,
        }
    }

    /// Keeps a bot out of an area, at a cost for each tick inside it.
    pub fn forbid(&mut self, area: Aabb, cost: Cost) {
        self.hazards.push((area, cost));
    }

    pub fn is_present(&self) -> bool {
        !self.threats.is_empty() || !self.foes.is_empty()
    }

    #[inline]
    pub fn is_fatal(&self, body: Aabb) -> bool {
        self.pits.iter().any(|pit| pit.overlaps(body))
    }

    pub fn exposure(&self) -> Exposure<'_> {
        Exposure {
            danger: self,
            struck_by: 0,
            touched: false,
        }
    }
}

impl Exposure<'_> {
    /// The cost of being at `body` on the tick that is `ahead`, having just taken `crash` damage.
    #[inline]
    pub fn cost(&mut self, body: Aabb, crash: u16, ahead: usize) -> Cost {
        let danger = self.danger;
        let hazards = danger
            .hazards
            .iter()
            .filter(|(area, _)| area.overlaps(body));
        let certain = hazards.map(|(_, cost)| cost).sum::<Cost>() + Cost::from(crash) * HEALTH;

        let (mut feared, tick) = (0, (ahead + danger.delay) as i32);
        for (index, threat) in danger.threats.iter().enumerate().take(u64::BITS as usize) {
            if self.struck_by >> index & 1 == 0 && threat.ticks.contains(&tick) {
                let from = threat.at + threat.velocity * (tick - threat.ticks.start);
                if Segment::new(from, from + threat.velocity)
                    .touches(body.grown(threat.radius))
                    .is_some()
                {
                    self.struck_by |= 1 << index;
                    feared += Cost::from(threat.damage) * HEALTH;
                }
            }
        }
        if ahead.is_multiple_of(FOE_CHECK_INTERVAL) {
            for foe in &danger.foes {
                let drift = V2::new(
                    foe.velocity.x,
                    if foe.falls { Fx::ZERO } else { foe.velocity.y },
                );
                let gap = body.gap_to(foe.bounds.shifted(drift * ahead.min(FORESEEN) as i32));
                if gap.is_within(TOUCH_RANGE) && !std::mem::replace(&mut self.touched, true) {
                    feared += Cost::from(foe.touch_damage) * HEALTH;
                }
                if ahead <= FORESEEN && gap.is_within(foe.berth) {
                    feared += (foe.berth - gap.length()).to_num::<Cost>() * TICK / 4;
                }
            }
        }
        certain + (feared >> danger.boldness)
    }
}

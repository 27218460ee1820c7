//! Tries each candidate move on the real movement function, lets the route's own steering carry on
//! from there, and scores the result by progress and by danger.

use ochre_core::{Buttons, V2};
use ochre_nav::Cost;

use super::{Danger, Ground};
use crate::{
    atlas::NodeId,
    props::FORECAST,
    puppet::Puppet,
    units::{StepBudget, TICK},
};

/// The cost from a place that is on no known way.
pub const LOST: Cost = 4_000_000 * TICK;
const DEATH: Cost = 2 * LOST;
/// A move must be this much better than the one under way to replace it.
const LOYALTY: Cost = TICK;
/// Keeps a bot from jumping when that gains next to nothing.
const JUMP: Cost = 5 * TICK;
const LONGEST: usize = FORECAST - 24;

/// What steers along one leg. `ahead` is how many ticks into a trial the puppet is.
pub trait Guide {
    /// A move under way, and all else that steering carries from tick to tick.
    type Plan: Copy;

    /// The least time for which a move is tried.
    fn horizon(&self) -> usize;
    /// The first is to carry on.
    fn candidates(
        &self,
        plan: &Self::Plan,
        puppet: &Puppet,
        ground: Ground,
        threatened: bool,
    ) -> Vec<Self::Plan>;
    fn keys(&self, plan: &mut Self::Plan, puppet: &Puppet, ground: Ground, ahead: usize)
    -> Buttons;
    /// The cost to the leg's end. It is unknown in the middle of a jump.
    fn remaining(
        &self,
        plan: &Self::Plan,
        puppet: &Puppet,
        ground: Ground,
        ahead: usize,
    ) -> Option<Cost>;
    /// Whether it touches the landmark that the leg ends at.
    fn touches(&self, puppet: &Puppet) -> bool;
    fn has_ended(&self, puppet: &Puppet, ground: Ground) -> bool;
    /// The node that it is at, and up to `count` in all.
    fn upcoming(&self, puppet: &Puppet, ground: Ground, count: usize) -> Vec<NodeId>;
}

/// A move that was tried, for the overlay.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub trail: Vec<V2>,
    pub cost: Cost,
}

pub fn choose<G: Guide>(
    guide: &G,
    plan: &G::Plan,
    puppet: &Puppet,
    ground: Ground,
    danger: &Danger,
    budget: &mut StepBudget,
    mut shown: Option<&mut Vec<Candidate>>,
) -> G::Plan {
    shown.iter_mut().for_each(|shown| shown.clear());
    let mut best = (Cost::MAX, *plan);
    for (index, candidate) in guide
        .candidates(plan, puppet, ground, danger.is_present())
        .into_iter()
        .enumerate()
    {
        let mut trail = Vec::new();
        let cost = try_out(guide, candidate, *puppet, ground, danger, |at| {
            budget.spend(2);
            trail.extend(shown.is_some().then_some(at));
        });
        let cost = cost.saturating_add(if index == 0 { 0 } else { LOYALTY });
        if cost < best.0 {
            best = (cost, candidate);
        }
        shown.iter_mut().for_each(|shown| {
            shown.push(Candidate {
                trail: trail.clone(),
                cost,
            })
        });
    }
    best.1
}

fn try_out<G: Guide>(
    guide: &G,
    mut plan: G::Plan,
    mut puppet: Puppet,
    ground: Ground,
    danger: &Danger,
    mut visit: impl FnMut(V2),
) -> Cost {
    let (mut harm, mut progress, mut touched) = (0, None, None);
    let mut exposure = danger.exposure();
    for ahead in 1..LONGEST {
        let held = guide.keys(&mut plan, &puppet, ground, ahead - 1);
        let moved = puppet.step(held, ground.physics.tuning, &ground.around(ahead));
        let bounds = puppet.body.bounds();
        visit(puppet.body.at);
        if moved.crushed || danger.is_fatal(bounds) {
            return DEATH - ahead as Cost * TICK;
        }
        if progress.is_none() {
            harm = exposure
                .cost(bounds, moved.crash, ahead)
                .saturating_add(harm);
            harm = harm.saturating_add(if moved.jumped { JUMP } else { 0 });
            touched = touched.or_else(|| guide.touches(&puppet).then_some(ahead as Cost * TICK));
            let remaining =
                (ahead >= guide.horizon()).then(|| guide.remaining(&plan, &puppet, ground, ahead));
            progress = remaining
                .flatten()
                .map(|remaining| touched.unwrap_or(remaining + ahead as Cost * TICK));
        }
        // Under a lift the score is settled, but the trial goes on to see whether it survives.
        let under_lift = || {
            ground
                .atlas
                .laps
                .iter()
                .any(|lap| lap.solid && lap.sweep.overlaps(bounds))
        };
        if progress.is_some() && !under_lift() {
            break;
        }
    }
    progress
        .unwrap_or(LOST)
        .saturating_add(harm)
        .min(DEATH - LONGEST as Cost * TICK)
}

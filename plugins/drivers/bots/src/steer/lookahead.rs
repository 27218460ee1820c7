//! Tries each candidate move on the real movement function, lets the route's own steering carry on
//! from there, and scores the result by progress and by danger.

use ochre_core::{Buttons, V2};
use ochre_nav::Cost;

use super::{Danger, NavContext};
use crate::{
    atlas::NodeId,
    props::FORECAST,
    sim_body::SimBody,
    units::{StepBudget, TICK},
};

/// The cost from a place that is on no known way.
pub const LOST: Cost = 4_000_000 * TICK;
const DEATH: Cost = 2 * LOST;
/// A move must be this much better than the one under way to replace it.
const LOYALTY: Cost = TICK;
/// Keeps a bot from jumping when that gains next to nothing.
const JUMP: Cost = 5 * TICK;
/// What a trial leaves of the forecast, for the input delay.
const DELAY_ROOM: usize = 24;
const LONGEST: usize = FORECAST - DELAY_ROOM;

/// What steers along one leg. `ahead` is how many ticks into a trial the body is.
pub trait Guide {
    /// A move under way, and all else that steering carries from tick to tick.
    type Plan: Copy;

    /// The least time for which a move is tried.
    fn horizon(&self) -> usize;
    /// The first is to carry on.
    fn candidates(
        &self,
        plan: &Self::Plan,
        sim: &SimBody,
        nav: NavContext,
        threatened: bool,
    ) -> Vec<Self::Plan>;
    fn keys(&self, plan: &mut Self::Plan, sim: &SimBody, nav: NavContext, ahead: usize) -> Buttons;
    /// The cost to the leg's end. It is unknown in the middle of a jump.
    fn remaining(
        &self,
        plan: &Self::Plan,
        sim: &SimBody,
        nav: NavContext,
        ahead: usize,
    ) -> Option<Cost>;
    /// Whether it touches the landmark that the leg ends at.
    fn touches(&self, sim: &SimBody) -> bool;
    fn has_ended(&self, sim: &SimBody, nav: NavContext) -> bool;
    /// The node that it is at, and up to `count` in all.
    fn upcoming(&self, sim: &SimBody, nav: NavContext, count: usize) -> Vec<NodeId>;
}

/// A move that was tried, for the overlay.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub path_ahead: Vec<V2>,
    pub cost: Cost,
}

pub fn choose<G: Guide>(
    guide: &G,
    plan: &G::Plan,
    sim: &SimBody,
    nav: NavContext,
    danger: &Danger,
    budget: &mut StepBudget,
    mut shown: Option<&mut Vec<Candidate>>,
) -> G::Plan {
    shown.iter_mut().for_each(|shown| shown.clear());
    let mut best = (Cost::MAX, *plan);
    for (index, candidate) in guide
        .candidates(plan, sim, nav, danger.is_present())
        .into_iter()
        .enumerate()
    {
        let mut path_ahead = Vec::new();
        let cost = try_out(guide, candidate, *sim, nav, danger, |at| {
            budget.spend(2);
            path_ahead.extend(shown.is_some().then_some(at));
        });
        let cost = cost.saturating_add(if index == 0 { 0 } else { LOYALTY });
        if cost < best.0 {
            best = (cost, candidate);
        }
        shown.iter_mut().for_each(|shown| {
            shown.push(Candidate {
                path_ahead: path_ahead.clone(),
                cost,
            })
        });
    }
    best.1
}

fn try_out<G: Guide>(
    guide: &G,
    mut plan: G::Plan,
    mut sim: SimBody,
    nav: NavContext,
    danger: &Danger,
    mut visit: impl FnMut(V2),
) -> Cost {
    let (mut harm, mut progress, mut touched) = (0, None, None);
    let mut exposure = danger.exposure();
    for ahead in 1..LONGEST {
        let held = guide.keys(&mut plan, &sim, nav, ahead - 1);
        let moved = sim.step(held, nav.physics.tuning, &nav.around(ahead));
        let bounds = sim.body.bounds();
        visit(sim.body.at);
        if moved.crushed || danger.is_fatal(bounds) {
            return DEATH - ahead as Cost * TICK;
        }
        if progress.is_none() {
            harm = exposure
                .cost(bounds, moved.crash, ahead)
                .saturating_add(harm);
            harm = harm.saturating_add(if moved.jumped { JUMP } else { 0 });
            touched = touched.or_else(|| guide.touches(&sim).then_some(ahead as Cost * TICK));
            let remaining =
                (ahead >= guide.horizon()).then(|| guide.remaining(&plan, &sim, nav, ahead));
            progress = remaining
                .flatten()
                .map(|remaining| touched.unwrap_or(remaining + ahead as Cost * TICK));
        }
        // Under a lift the score is settled, but the trial goes on to see whether it survives.
        let under_lift = || {
            nav.atlas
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

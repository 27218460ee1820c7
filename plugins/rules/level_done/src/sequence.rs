//! When each phase ends, and what follows it.

use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use ochre_core::{Buttons, LevelPhase, Slots, Ticks, V2};
use ochre_scene::Cue;
use ochre_sim::{Controls, Cues, MatchContext, PhaseAge, Roster, enter_level};

use crate::{Outcome, cue, vote::VOTING};

/// A round ends in mid-fight, and those last presses must not skip its results.
pub(crate) const RESULTS_GRACE: Ticks = Ticks(90);

pub(crate) fn clear_readiness(mut outcome: ResMut<Outcome>) {
    outcome.ready = Slots::default();
}

pub(crate) fn take_readiness(
    context: MatchContext,

    controls: Res<Controls>,
    roster: Res<Roster>,
    age: Res<PhaseAge>,
    mut outcome: ResMut<Outcome>,
    mut cues: ResMut<Cues>,
) {
    let is_round = context.rules().results.is_round();
    if is_round && age.0 < RESULTS_GRACE {
        return;
    }
    let ignored = if is_round { VOTING } else { Buttons::empty() };
    for (slot, _) in roster.seats() {
        if !(controls.pressed(slot) - ignored).is_empty() && !outcome.ready.contains(slot) {
            outcome.ready.insert(slot);
            cues.push(Cue::new(
                cue::READY,
                slot.into(),
                outcome.finish.map_or(V2::ZERO, |finish| finish.at),
            ));
        }
    }
}

pub(crate) fn advance(
    phase: Res<State<LevelPhase>>,
    age: Res<PhaseAge>,
    roster: Res<Roster>,
    (outcome, controls): (Res<Outcome>, Res<Controls>),
    mut next: ResMut<NextState<LevelPhase>>,
) {
    use LevelPhase::*;
    // Nobody waits for a player who is away, as long as someone is there to be ready.
    let is_done = |slot| {
        outcome.ready.contains(slot) || controls.is_away(slot) && outcome.ready != Slots::default()
    };
    let all_ready =
        matches!(**phase, Stats | Credits) && roster.seats().all(|(slot, _)| is_done(slot));
    if !all_ready && !phase.is_over_after(age.0) {
        return;
    }
    let following = match **phase {
        SeekExit => EnterExit,
        Boarding => Launch,
        Launch => Arrival,
        EnterExit | Arrival => Stats,
        Stats if outcome.ending => Credits,
        Stats | Credits => Leaving,
        Playing | Leaving => return,
    };
    NextState::set(&mut next, following);
}

/// With no next level the match stays here, and whatever drives it ends it.
pub(crate) fn leave(world: &mut World) {
    let next = world
        .resource::<Outcome>()
        .finish
        .and_then(|finish| finish.next);
    if let Some(next) = next
        && LevelPhase::Leaving.is_over_after(world.resource::<PhaseAge>().0)
    {
        enter_level(world, next);
    }
}

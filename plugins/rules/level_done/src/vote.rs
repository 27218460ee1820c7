//! The vote on what follows a round. Left and right go round the choices, and the most votes win.

use bevy_ecs::prelude::*;
use ochre_core::Buttons;
use ochre_scene::NextChoice;
use ochre_sim::{Control, Controls, MatchContext, PhaseAge, Roster, TickInput};

use crate::{Outcome, sequence::RESULTS_GRACE};

/// On a round's results these vote, and so do not make a player ready.
pub(crate) const VOTING: Buttons = Buttons::LEFT.union(Buttons::RIGHT);

pub(crate) fn take_votes(
    context: MatchContext,
    (input, controls): (Res<TickInput>, Res<Controls>),
    (roster, age): (Res<Roster>, Res<PhaseAge>),
    outcome: ResMut<Outcome>,
) {
    let Outcome {
        finish: Some(finish),
        votes,
        is_overruled,
        ..
    } = outcome.into_inner()
    else {
        return;
    };
    if input.control == Some(Control::Rematch) {
        (finish.next, *is_overruled) = (Some(context.current.id), true);
    }
    if *is_overruled || !context.rules().results.is_round() || age.0 < RESULTS_GRACE {
        return;
    }
    for (slot, _) in roster.seats() {
        let pressed = controls.pressed(slot) & VOTING;
        if !pressed.is_empty() {
            let choices = choices(&context);
            let shown = votes[slot].unwrap_or(finish.next.into());
            let at = choices.iter().position(|it| *it == shown).unwrap_or(0);
            let step = if pressed == Buttons::LEFT {
                choices.len() - 1
            } else {
                1
            };
            votes[slot] = Some(choices[(at + step) % choices.len()]);
        }
    }
    let cast = || roster.seats().filter_map(|(slot, _)| votes[slot]);
    let support = |choice: &NextChoice| std::cmp::Reverse(cast().filter(|it| it == choice).count());
    if let Some(winner) = cast().min_by_key(support) {
        finish.next = winner.level();
    }
}

/// Every level that suits the mode, this one for a rematch, and an end to the match.
fn choices(context: &MatchContext) -> Vec<NextChoice> {
    let levels = context.content.levels();
    let suited = levels.filter(|(id, level)| {
        level.modes.contains(&context.settings.mode) || *id == context.current.id
    });
    suited
        .map(|(id, _)| NextChoice::Level(id))
        .chain([NextChoice::End])
        .collect()
}

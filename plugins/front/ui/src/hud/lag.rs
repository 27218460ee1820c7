//! Says who is lagging, and why.

use ochre_net::{Lag, Online};
use ochre_scene::PlayerView;

use crate::kit::*;

/// The reason, in a colour that tells being away from merely having a poor link.
pub(crate) fn reason(words: &Words, lag: Lag) -> Element {
    let (id, colour) = match lag {
        Lag::Silent => ("lag-silent", theme::DANGER),
        Lag::Busy => ("lag-busy", theme::DANGER),
        Lag::CatchingUp => ("lag-catching-up", theme::WARNING),
        Lag::Lossy => ("lag-lossy", theme::GOLD),
        Lag::Far => ("lag-far", theme::GOLD),
    };
    text(words.get(id)).tint(colour)
}

/// What holds a player back. A spectator or a replay knows only that they are away.
pub(super) fn of_player(
    words: &Words,
    online: Option<&Online>,
    player: &PlayerView,
) -> Option<Element> {
    let mut machines = online.into_iter().flat_map(|online| &online.machines);
    let machine = machines.find(|it| it.players.iter().any(|(slot, _)| *slot == player.slot));
    match machine.and_then(|machine| machine.lag) {
        Some(lag) => Some(reason(words, lag)),
        None => away_mark(words, player),
    }
}

pub(super) fn away_mark(words: &Words, player: &PlayerView) -> Option<Element> {
    player
        .command
        .is_away()
        .then(|| text(words.get("away")).tint(theme::WARNING))
}

//! What follows a round, and who has voted for what.

use ochre_scene::{NextChoice, Scene};

use super::MatchView;
use crate::kit::*;

/// The most choices that are shown with their voters, and the most voters of each.
const MAX_CHOICES: usize = 4;
const MAX_MARKS: usize = 6;

pub(super) fn ballot(ui: &Ui, game: &MatchView, scene: &Scene) -> Option<Element> {
    let (content, finish) = (game.content.as_ref()?, scene.status.finish?);
    let name =
        |choice: NextChoice| match content.levels().find(|(id, _)| Some(*id) == choice.level()) {
            Some((_, level)) if level.map.path == scene.map.path => ui.words.get("rematch"),
            Some((_, level)) => level.map.title.to_string(),
            None if game.online.is_some() => ui.words.get("vote-lobby"),
            None => ui.words.get("vote-end"),
        };
    let mut choices = vec![NextChoice::from(finish.next)];
    for vote in scene.players.iter().filter_map(|player| player.vote) {
        if !choices.contains(&vote) {
            choices.push(vote);
        }
    }
    let cells = choices.iter().take(MAX_CHOICES).map(|&choice| {
        let voters = scene
            .players
            .iter()
            .filter(|player| player.vote == Some(choice));
        let label = match choice == choices[0] {
            true => text(ui.words.about("up-next", name(choice))).tint(theme::GOLD),
            false => text(name(choice)).tint(theme::SOFT),
        };
        row([label.clipped(130.0)])
            .with(voters.take(MAX_MARKS).map(|it| mark(it.slot, it.colour)))
            .gap(2.0)
    });
    Some(row(cells).gap(12.0))
}

//! What is written over a match.
//!
//! Gauges and tags follow the scene on screen, which may be a prediction. Deaths, frags and
//! results come only from confirmed scenes, so that nothing is announced and then taken back.

mod banners;
mod cards;
mod credits;
mod dialogue;
mod feed;
mod labels;
pub(crate) mod lag;
mod results;
mod scoreboard;
mod status;
mod tags;
mod vote;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::{LevelPhase, Slot};
use ochre_input::Device;
use ochre_runner::LocalSeats;
use ochre_scene::{Confirmed, MatchEnded, PlayerView, Scene, Tally};
use ochre_sprites::{Stage, View, Views};

use crate::kit::*;

pub use credits::roll;
pub use scoreboard::ScoresWanted;

/// What the person at this machine may do to the match on screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Guest,
    Host,
    Offline,
}

impl Role {
    /// Whether they may restart, skip and pick levels.
    pub fn directs(self) -> bool {
        self != Role::Guest
    }
}

/// The newest scene that no rollback can change.
#[derive(Resource, Default)]
pub struct Settled(pub Option<Arc<Scene>>);

pub fn plugin(app: &mut App) {
    let draw = (
        tags::show_tags,
        labels::show_labels,
        cards::show_cards,
        status::show_status,
        dialogue::show_dialogue,
        feed::show_feed,
        banners::show_banners,
        banners::show_fades,
        results::show_results,
        scoreboard::show_scoreboard,
        credits::show_credits,
    );
    app.init_resource::<Role>()
        .init_resource::<Settled>()
        .init_resource::<ScoresWanted>()
        .init_resource::<feed::Feed>()
        .init_resource::<LocalSeats>()
        .add_systems(Update, (settle, feed::gather).in_set(UiSet::Prepare))
        .add_systems(Update, draw.chain().in_set(UiSet::Draw));
}

fn settle(
    mut confirmed: MessageReader<Confirmed>,
    mut ended: MessageReader<MatchEnded>,
    stage: Res<Stage>,
    mut settled: ResMut<Settled>,
) {
    for Confirmed(scene) in confirmed.read() {
        if settled
            .0
            .replace(scene.clone())
            .is_none_or(|before| before.phase != scene.phase)
        {
            debug!("{} is in its {} phase", scene.map.name(), scene.phase);
        }
    }
    if ended.read().count() > 0 && stage.scene().is_none() {
        settled.0 = None;
    }
}

/// The match, as this machine sees it.
#[derive(SystemParam)]
struct MatchView<'w> {
    stage: Res<'w, Stage>,
    views: Res<'w, Views>,
    settled: Res<'w, Settled>,
    seats: Res<'w, LocalSeats>,
    role: Res<'w, Role>,
    content: Option<Res<'w, ochre_level::Content>>,
    online: Option<Res<'w, ochre_net::Online>>,
}

impl MatchView<'_> {
    /// The scene on screen, while there is play to follow.
    fn playing(&self) -> Option<&Scene> {
        self.stage
            .scene()
            .filter(|scene| scene.phase == LevelPhase::Playing)
    }

    fn settled(&self) -> Option<&Scene> {
        self.stage.scene().and(self.settled.0.as_deref())
    }

    /// How the player in `slot` is playing, if they are at this machine.
    fn device(&self, ui: &Ui, slot: Slot) -> Option<Device> {
        let place = self.seats.players().position(|seated| seated == slot)?;
        // Only the first place can have the keyboard.
        Some(
            ui.couch
                .places()
                .get(place)
                .map_or(Device::Pad, |place| place.device),
        )
    }
}

/// One of the screen's views, in the interface's pixels.
struct Pane<'a> {
    view: &'a View,
    scale: f32,
}

impl<'a> Pane<'a> {
    fn all(views: &'a Views, scale: f32) -> impl Iterator<Item = Self> {
        views.iter().map(move |view| Self { view, scale })
    }

    /// Its own area, from its own corner.
    fn area(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.view.rect.size() / self.scale)
    }

    fn place(&self, world: Vec2) -> Vec2 {
        (self.view.to_screen(world) - self.view.rect.min).round() / self.scale
    }

    fn holding(&self, elements: impl IntoIterator<Item = Element>) -> Element {
        let Rect { min, max } = self.view.rect;
        let area = Rect::from_corners(min / self.scale, max / self.scale);
        row(elements)
            .over(area)
            .style(|node| node.overflow = Overflow::clip())
    }
}

fn player_badge(player: &PlayerView) -> Element {
    badge(player.slot, player.colour, player.name)
}

/// An icon and "2/5", in gold once all are found. Nothing if there are none to find.
fn found(name: &str, Tally { found, total }: Tally) -> Option<Element> {
    let colour = if found >= total {
        theme::GOLD
    } else {
        theme::TEXT
    };
    (total > 0).then(|| row([icon(name), text(format!("{found}/{total}")).tint(colour)]).gap(2.0))
}

fn health_bar(health: u16, most: u16, width: f32, height: f32) -> Element {
    let share = f32::from(health) / f32::from(most.max(1));
    let colour = match share {
        ..=0.25 => theme::DANGER,
        ..=0.5 => theme::WARNING,
        _ => theme::GOOD,
    };
    bar(share, colour, width, height)
}

//! Words at places in the world: signs, locked exits, prompts and the cards of gates.

use bevy::prelude::*;
use ochre_core::Ticks;
use ochre_input::Device;
use ochre_records::Record;
use ochre_scene::{GateStatus, LabelKind, Tally};
use ochre_settings::Action;
use ochre_sprites::{named_colour, point};

use super::{MatchView, Pane, Role, found};
use crate::kit::*;

const SIGN_WIDTH: f32 = 230.0;

fn gate_status(ui: &Ui, status: GateStatus) -> Element {
    let (mark, id, colour) = match status {
        GateStatus::Locked => (Some(icon("lock")), "gate-locked", theme::SOFT),
        GateStatus::Ready => (None, "gate-ready", theme::ARMOUR),
        GateStatus::Complete => (
            Some(text("✓").tint(theme::GOOD)),
            "gate-complete",
            theme::GOOD,
        ),
        GateStatus::Perfect => (Some(icon("star")), "gate-perfect", theme::GOLD),
    };
    row(mark).with([ui.label(id).tint(colour)])
}

fn gate_records(ui: &Ui, record: Record, par: Option<Ticks>, coins: u32) -> Element {
    let best = tally("clock", record.time.map_or("–".into(), stopwatch));
    let par = par.map(|par| text(ui.words.about("par", par.as_clock())).tint(theme::SOFT));
    spread(
        row([best]).gap(6.0).with(par),
        row(found(
            "coin",
            Tally {
                found: record.coins,
                total: coins,
            },
        )),
    )
}

/// A label, and the room that it needs to each side and above.
fn label(
    ui: &Ui,
    game: &MatchView,
    previews: &mut Previews,
    kind: &LabelKind,
    device: Device,
) -> Option<(Element, Vec2)> {
    let small = |element: Element| (element, Vec2::NEG_INFINITY);
    Some(match kind {
        LabelKind::Text(words) => {
            let sign = ui.prose(words, device, SIGN_WIDTH).panel(Panel::Plate);
            (
                stack([sign]).pad(0.0, 20.0),
                Vec2::new(SIGN_WIDTH / 2.0 + 8.0, 90.0),
            )
        }
        LabelKind::Speech { .. } => return None,
        LabelKind::Remaining(count) => small(
            row([icon("lock"), text(ui.words.about("enemies-left", *count))]).panel(Panel::Plate),
        ),
        LabelKind::Usable(slot) => small(ui.prompt(Action::Use, game.device(ui, *slot)?)),
        LabelKind::NeedsKey(key) => {
            let needs = text(ui.words.about("needs-key", ui.words.name("colour", key)));
            small(row([icon("key").tint(named_colour(key)), needs]).panel(Panel::Plate))
        }
        LabelKind::Gate {
            map,
            status,
            record,
            par,
            coins,
        } => {
            let title = text(&map.title).tint(theme::HEADING).clipped(110.0);
            let demo = (*game.role == Role::Offline)
                .then(|| ui.hint(ui.prompt(Action::Reload, device), "gate-demo"));
            let enter = row([ui.hint(ui.prompt(Action::Up, device), "gate-enter")])
                .with(demo)
                .gap(12.0)
                .centred();
            let card = column([spread(title, gate_status(ui, *status)), previews.of(map)])
                .with([gate_records(ui, *record, *par, *coins)])
                .with((*status != GateStatus::Locked).then_some(enter));
            (card.gap(2.0).panel(Panel::Window), Vec2::new(98.0, 128.0))
        }
    })
}

pub(super) fn show_labels(mut ui: Ui, game: MatchView, mut previews: Previews) {
    let Some(scene) = game.playing() else { return };
    for pane in Pane::all(&game.views, ui.canvas.scale) {
        let (area, mut labels) = (pane.area(), Vec::new());
        for shown in &scene.labels {
            if matches!(shown.kind, LabelKind::Usable(slot) if !pane.view.slots.contains(slot)) {
                continue;
            }
            // Prompts are for whichever of this view's players is nearest.
            let readers = pane.view.slots.iter().filter_map(|slot| {
                let distance = (scene.thing(slot.into())?.at - shown.at).length_squared();
                Some((distance, game.device(&ui, slot)?))
            });
            let device = readers
                .min_by_key(|(distance, _)| *distance)
                .map_or(ui.couch.latest_device(), |(_, device)| device);
            let at = pane.place(point(shown.at) - Vec2::Y * 4.0);
            if area.inflate(24.0).contains(at)
                && let Some((element, room)) = label(&ui, &game, &mut previews, &shown.kind, device)
            {
                labels.push(
                    element.above(at.max(room).min(Vec2::new(area.max.x - room.x, area.max.y))),
                );
            }
        }
        ui.draw(Layer::Labels, pane.holding(labels));
    }
}

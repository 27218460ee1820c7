//! Builds a menu a row at a time. Each call draws its row and says what was done to it.

use std::mem;

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_audio::MenuSound;
use ochre_input::Device;
use ochre_settings::Ranged;

use super::{Focus, Gesture, Screen, Screens, TextEntry};
use crate::kit::*;

const ROW_HEIGHT: f32 = 17.0;
/// The room above and below a menu's rows.
const MARGINS: f32 = 124.0;
const VALUE_WIDTH: f32 = 132.0;

#[derive(Default)]
pub struct PendingRows {
    rows: Vec<Element>,
    shape: Vec<usize>,
    /// About the focused row.
    help: Option<String>,
    hints: Vec<Element>,
}

#[derive(SystemParam, Deref, DerefMut)]
pub struct Menu<'w, 's> {
    #[deref]
    pub ui: Ui<'w>,
    pub focus: ResMut<'w, Focus>,
    pub screens: ResMut<'w, Screens>,
    pub entry: ResMut<'w, TextEntry>,
    sounds: MessageWriter<'w, MenuSound>,
    draft: Local<'s, PendingRows>,
}

impl Menu<'_, '_> {
    /// Whether the row about to be added has the focus.
    pub fn next_is_focused(&self) -> bool {
        self.focus.cursor.row == self.draft.rows.len()
    }

    /// Uses up this frame's gesture if it is that one.
    pub fn took(&mut self, gesture: Gesture) -> bool {
        let took = self.focus.take(gesture);
        if took {
            self.sounds.write(match gesture {
                Gesture::Back | Gesture::Clear => MenuSound::Back,
                Gesture::Move(_) => MenuSound::Move,
                _ => MenuSound::Accept,
            });
        }
        took
    }

    /// Offers a second gesture on the row about to be added, and says whether it was made.
    pub fn clears(&mut self, id: &str) -> bool {
        if self.next_is_focused() {
            let hint = self.gesture_hint(Gesture::Clear, id);
            self.draft.hints.push(hint);
        }
        self.next_is_focused() && self.took(Gesture::Clear)
    }

    /// Explains the row about to be added, while it has the focus.
    pub fn explain(&mut self, help: Option<String>) {
        if self.next_is_focused() && help.is_some() {
            self.draft.help = help;
        }
    }

    /// A row of cells after a caption. Returns the one that was pressed.
    pub fn cells(&mut self, caption: Option<Element>, cells: Vec<Element>) -> Option<usize> {
        let (at, count) = (self.draft.rows.len(), cells.len());
        let focused = self
            .next_is_focused()
            .then(|| self.focus.cursor.column.min(count - 1));
        let cells = cells.into_iter().enumerate().map(|(column, cell)| {
            let panel = if focused == Some(column) {
                Panel::Focus
            } else {
                Panel::Button
            };
            let cell = cell
                .panel(panel)
                .pad(6.0, 0.0)
                .grow()
                .hotspot(Hotspot::Cell { row: at, column });
            cell.style(|node| (node.height, node.flex_basis) = (px(ROW_HEIGHT), px(0)))
        });
        self.draft
            .rows
            .push(row(caption.into_iter().chain(cells)).gap(1.0));
        self.draft.shape.push(count);
        let column = focused?;
        self.took(Gesture::Accept).then_some(column)
    }

    /// A row that is pressed as a whole.
    pub fn item(&mut self, content: Element) -> bool {
        self.cells(None, vec![content]).is_some()
    }

    fn caption(&mut self, id: &str) -> Element {
        self.explain(self.words.find(&format!("{id}-help"), None));
        self.label(id)
    }

    pub fn button(&mut self, id: &str) -> bool {
        let caption = self.caption(id);
        self.item(row([caption]).centred())
    }

    /// A button that opens another screen.
    pub fn link(&mut self, id: &str, screen: Screen) {
        if self.button(id) {
            self.screens.open(screen);
        }
    }

    /// A value between two arrows. Returns how far it was stepped.
    pub fn stepper(&mut self, id: &str, value: Element) -> i32 {
        let (at, focused) = (self.draft.rows.len(), self.next_is_focused());
        let arrow = |mark, by| {
            let mark = text(mark).tint(if focused { theme::GOLD } else { theme::FAINT });
            row([mark])
                .pad(3.0, 2.0)
                .hotspot(Hotspot::Step { row: at, by })
        };
        let value = row([arrow("◀", -1), spring(), value, spring(), arrow("▶", 1)]);
        let caption = self.caption(id);
        let pressed = self.item(spread(caption, value.gap(0.0).width(VALUE_WIDTH)));
        let stepped = [-1, 1]
            .into_iter()
            .find(|by| focused && self.took(Gesture::Move(IVec2::X * *by)));
        stepped.unwrap_or(pressed.into())
    }

    /// Cycles through `options`, and says whether `value` changed.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        id: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(&Words, &T) -> String,
    ) -> bool {
        let step = self.stepper(
            id,
            text(name(&self.words, value)).clipped(VALUE_WIDTH - 22.0),
        );
        if step == 0 || options.is_empty() {
            return false;
        }
        let at = options
            .iter()
            .position(|option| option == value)
            .map_or(0, |at| at as i32 + step);
        *value = options[at.rem_euclid(options.len() as i32) as usize].clone();
        true
    }

    pub fn toggle(&mut self, id: &str, value: &mut bool) -> bool {
        self.choice(id, value, &[false, true], |words, on| {
            words.get(if *on { "on" } else { "off" })
        })
    }

    pub fn slider<const MIN: u8, const MAX: u8, const STEP: u8>(
        &mut self,
        id: &str,
        value: &mut Ranged<MIN, MAX, STEP>,
    ) {
        if self.next_is_focused()
            && let Some(share) = self.focus.dragged
        {
            *value = Ranged::at_share(share);
        }
        let gauge = row([bar(value.share(), theme::HEADING, 72.0, 5.0)]).pad(0.0, 4.0);
        let gauge = gauge.hotspot(Hotspot::Track {
            row: self.draft.rows.len(),
        });
        let figure = text(self.words.about("percent", value.get()));
        let figure = row([spring(), figure]).width(28.0);
        *value = value.stepped(self.stepper(id, row([gauge, figure])));
    }

    /// Text of at most `limit` characters, typed on a screen of its own. Says whether it was entered.
    pub fn field(&mut self, id: &str, value: &mut String, limit: usize) -> bool {
        let entered = self
            .next_is_focused()
            .then(|| self.entry.collect())
            .flatten();
        let was_entered = entered.map(|entered| *value = entered).is_some();
        let words = if value.is_empty() {
            self.label("not-set").tint(theme::SOFT)
        } else {
            text(&*value)
        };
        let shown = row([words.clipped(VALUE_WIDTH + 20.0)]).panel(Panel::Field);
        let caption = self.caption(id);
        if self.item(spread(
            caption,
            shown.pad(4.0, 0.0).size(VALUE_WIDTH + 28.0, 13.0),
        )) {
            self.ask(id, value, limit);
        }
        was_entered
    }

    /// Opens the screen for typing.
    pub fn ask(&mut self, id: &str, start: &str, limit: usize) {
        *self.entry = TextEntry::new(self.words.get(id), start, limit, self.couch.latest_device());
        self.screens.open(Screen::Typing);
    }

    /// The rows added so far, scrolled to show the focused one.
    pub fn list(&mut self, width: f32) -> Element {
        self.list_above(width, 0)
    }

    /// The same, leaving room for that many rows of something else.
    pub fn list_above(&mut self, width: f32, spare: u8) -> Element {
        let rows = mem::take(&mut self.draft.rows);
        self.focus.shape = mem::take(&mut self.draft.shape);
        let (count, room) = (
            rows.len(),
            ((self.canvas.size.y - MARGINS) / (ROW_HEIGHT + 1.0) - f32::from(spare)).max(3.0)
                as usize,
        );
        let cursor = &mut self.focus.cursor;
        cursor.row = cursor.row.min(count.saturating_sub(1));
        cursor.top = cursor
            .top
            .clamp((cursor.row + 1).saturating_sub(room), cursor.row);
        cursor.top = cursor.top.min(count.saturating_sub(room));
        let top = cursor.top;
        let more = |mark, to: Option<usize>| {
            let arrow = row(to.map(|_| text(mark).tint(theme::GOLD)))
                .centred()
                .size(width, LINE);
            (count > room).then(|| {
                to.into_iter()
                    .fold(arrow, |arrow, row| arrow.hotspot(Hotspot::Reveal { row }))
            })
        };
        let (up, down) = (
            more("↑", top.checked_sub(1)),
            more("↓", Some(top + room).filter(|row| *row < count)),
        );
        let shown = rows.into_iter().skip(top).take(room);
        column(up).with(shown).with(down).gap(1.0).width(width)
    }

    /// The line about the focused row.
    pub fn help(&mut self) -> Element {
        text(self.draft.help.take().unwrap_or_default())
            .tint(theme::SOFT)
            .style(|node| node.height = px(LINE))
    }

    /// Draws a window over a dimmed game, with prompts below it. Says whether to go back.
    pub fn frame(&mut self, title: String, body: Element) -> bool {
        let back = match self.couch.latest_device() {
            Device::Mouse => row([text("←"), self.label("back")]).panel(Panel::Button),
            _ => self.gesture_hint(Gesture::Back, "back"),
        };
        let back = back
            .hotspot(Hotspot::Back)
            .style(|node| node.height = px(ROW_HEIGHT));
        let select =
            (!self.focus.shape.is_empty()).then(|| self.gesture_hint(Gesture::Accept, "select"));
        let hints = row(select)
            .with(mem::take(&mut self.draft.hints))
            .with([back])
            .gap(14.0);
        let window = stack([heading(title), body]).gap(5.0).panel(Panel::Window);
        let page = stack([window, self.help(), hints]).gap(4.0);
        self.draw(Layer::Menu, fill(theme::INK.with_alpha(0.88)).covering());
        self.draw(Layer::Menu, page.docked(0, 0));
        self.took(Gesture::Back)
    }

    /// Draws `body` in a window that Back closes.
    pub fn window(&mut self, id: &str, body: Element) {
        if self.frame(self.words.get(id), body) {
            self.screens.back();
        }
    }

    /// Draws the rows in a window that Back closes.
    pub fn show(&mut self, id: &str, width: f32) {
        let list = self.list(width);
        self.window(id, list);
    }
}

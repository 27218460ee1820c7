//! Text entry: typed, pasted, or picked from a grid by a pad or the mouse.

use bevy::{clipboard::Clipboard, prelude::*};
use ochre_input::Device;

use super::{Gesture, Menu};
use crate::kit::*;

const WIDTH: f32 = 312.0;
const PAGES: [[&str; 4]; 3] = [
    [
        "1234567890-_",
        "abcdefghijkl",
        "mnopqrstuvwx",
        "yz.,:/!?'@[]",
    ],
    [
        "àáâãäåæçèéêë",
        "ìíîïñòóôõöøù",
        "úûüýßčďěğłńř",
        "śšşťůźżžœąęő",
    ],
    [
        "абвгдеёжзийк",
        "лмнопрстуфхц",
        "чшщъыьэюяєії",
        "ґўђјљњћџ+=()",
    ],
];

/// The text being typed.
#[derive(Resource, Default)]
pub struct TextEntry {
    title: String,
    text: String,
    limit: usize,
    grid: bool,
    page: usize,
    capitals: bool,
    done: bool,
}

impl TextEntry {
    pub(super) fn new(title: String, start: &str, limit: usize, device: Device) -> Self {
        Self {
            title,
            text: start.into(),
            limit,
            grid: device != Device::Keys,
            ..default()
        }
    }

    /// The finished text, once.
    pub fn collect(&mut self) -> Option<String> {
        std::mem::take(&mut self.done).then(|| self.text.trim().into())
    }

    fn add(&mut self, more: &str) {
        let room = self.limit.saturating_sub(self.text.chars().count());
        self.text.extend(
            more.chars()
                .filter(|letter| !letter.is_control())
                .take(room),
        );
    }
}

/// The clipboard's text, if it has any.
pub fn pasted(clipboard: Option<ResMut<Clipboard>>) -> String {
    let text = clipboard.and_then(|mut clipboard| clipboard.fetch_text().poll_result()?.ok());
    text.unwrap_or_default().trim().into()
}

fn key(content: Element) -> Element {
    row([content]).centred()
}

/// Adds the grid's rows, and says whether its Done was pressed.
fn grid(menu: &mut Menu, paste: &mut bool) -> bool {
    for letters in PAGES[menu.entry.page] {
        let cased = |letter: char| {
            if menu.entry.capitals && letter != 'ß' {
                letter.to_uppercase().next().unwrap_or(letter)
            } else {
                letter
            }
        };
        let letters: Vec<_> = letters.chars().map(cased).collect();
        if let Some(at) = menu.cells(None, letters.iter().map(text).map(key).collect()) {
            menu.entry.add(&letters[at].to_string());
        }
    }
    let tools = [
        "type-capitals",
        "type-page",
        "type-space",
        "type-erase",
        "type-paste",
        "type-done",
    ];
    match menu
        .cells(None, tools.map(|id| key(menu.label(id))).into())
        .map(|at| tools[at])
    {
        Some("type-capitals") => menu.entry.capitals ^= true,
        Some("type-page") => menu.entry.page = (menu.entry.page + 1) % PAGES.len(),
        Some("type-space") => menu.entry.add(" "),
        Some("type-erase") => _ = menu.entry.text.pop(),
        Some("type-paste") => *paste = true,
        pressed => return pressed.is_some(),
    }
    false
}

pub(super) fn type_text(mut menu: Menu, clipboard: Option<ResMut<Clipboard>>) {
    if let Some(letter) = menu.focus.stroke.typed {
        menu.entry.add(&letter.to_string());
    }
    if menu.took(Gesture::Clear) {
        menu.entry.text.pop();
    }
    let mut paste = menu.took(Gesture::Paste);
    let mut done =
        menu.took(Gesture::Start) || menu.focus.stroke.from_keyboard && menu.took(Gesture::Accept);
    done |= if menu.entry.grid {
        grid(&mut menu, &mut paste)
    } else {
        menu.button("type-done")
    };
    if paste {
        menu.entry.add(&pasted(clipboard));
    }
    let caret = if menu.blinks(2.0) { "_" } else { "" };
    let typed = paragraph(format!("{}{caret}", menu.entry.text), WIDTH - 12.0);
    let field = row([typed])
        .panel(Panel::Field)
        .width(WIDTH)
        .style(|node| node.min_height = px(16));
    let list = menu.list(WIDTH);
    let cancelled = if menu.screens.cover_play() && !menu.entry.grid {
        // An online match goes on, so it stays in view.
        let line = row([text(&menu.entry.title).tint(theme::HEADING), field]);
        menu.draw(Layer::Menu, line.docked(-1, 1));
        menu.took(Gesture::Back)
    } else {
        menu.frame(menu.entry.title.clone(), stack([field, list]).gap(5.0))
    };
    menu.entry.done = done;
    if cancelled || done {
        menu.screens.back();
    }
}

//! What is on screen, as plain data. Screens build it afresh each frame; lengths are in the
//! pixels of the art.

use bevy::prelude::*;

use super::theme;

/// The height of a line of text.
pub const LINE: f32 = 12.0;
/// Ordinary text takes no more than this for each character.
const WIDE_LETTER: f32 = 6.0;
/// The side of the box in which a pinned element is laid out.
const PIN_BOX: f32 = 400.0;

/// A nine-slice frame of `assets/ui/panels/`.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Panel {
    Window,
    Plate,
    Button,
    Focus,
    Field,
    Alert,
    Key,
}

#[derive(Clone, PartialEq, Default)]
pub(super) enum Paint {
    #[default]
    Nothing,
    Fill,
    Text {
        text: String,
        size: f32,
    },
    /// A file of `assets/ui/`, without its ending.
    Picture(String),
    Image(Handle<Image>),
    Panel(Panel),
}

/// A place that the mouse can point at.
#[derive(Component, Clone, Copy, PartialEq, Debug)]
pub enum Hotspot {
    Cell {
        row: usize,
        column: usize,
    },
    /// An arrow that steps a row's value.
    Step {
        row: usize,
        by: i32,
    },
    /// A bar whose value follows the mouse.
    Track {
        row: usize,
    },
    /// An arrow that scrolls a row into view.
    Reveal {
        row: usize,
    },
    Back,
}

/// An element without its children.
#[derive(Clone, PartialEq, Default)]
pub(super) struct Appearance {
    pub node: Node,
    pub paint: Paint,
    pub tint: Color,
    pub turn: Rot2,
    pub hotspot: Option<Hotspot>,
}

#[derive(Clone, Default)]
pub struct Element {
    pub(super) look: Appearance,
    pub(super) children: Vec<Element>,
}

fn painted(paint: Paint) -> Element {
    let mut element = Element::default();
    element.look.paint = paint;
    element.style(|node| node.flex_shrink = 0.0)
}

pub fn row(children: impl IntoIterator<Item = Element>) -> Element {
    let element = painted(Paint::Nothing).with(children).gap(3.0);
    element.align(AlignItems::Center)
}

pub fn column(children: impl IntoIterator<Item = Element>) -> Element {
    let element = painted(Paint::Nothing).with(children);
    element.style(|node| node.flex_direction = FlexDirection::Column)
}

/// A column whose children are centred.
pub fn stack(children: impl IntoIterator<Item = Element>) -> Element {
    column(children).align(AlignItems::Center).gap(2.0)
}

/// Takes up the room that is left in a row or column.
pub fn spring() -> Element {
    Element::default().grow()
}

/// A row with one thing at each end.
pub fn spread(left: Element, right: Element) -> Element {
    row([left, spring(), right])
}

pub fn text(text: impl ToString) -> Element {
    painted(Paint::Text {
        text: text.to_string(),
        size: LINE,
    })
    .tint(theme::TEXT)
}

/// Words that flow onto more lines beyond `width`.
pub fn flow(words: impl IntoIterator<Item = Element>, width: f32) -> Element {
    row(words).style(|node| node.row_gap = px(0)).wrapped(width)
}

/// Each word as an element, in pieces if it is longer than `width`.
pub fn word_by_word(words: &str, width: f32) -> impl Iterator<Item = Element> {
    let pieces = move |word: &str| {
        let letters: Vec<_> = word.chars().collect();
        let pieces = letters.chunks((width / WIDE_LETTER).ceil() as usize);
        pieces
            .map(|piece| text(String::from_iter(piece)))
            .collect::<Vec<_>>()
    };
    words.split_whitespace().flat_map(pieces)
}

/// Text that wraps at `width`. Bevy's own wrapping gives the panels around it the wrong height.
pub fn paragraph(words: impl ToString, width: f32) -> Element {
    flow(word_by_word(&words.to_string(), width), width)
}

pub fn heading(words: impl ToString) -> Element {
    text(words).magnified(2.0).tint(theme::HEADING)
}

pub fn picture(name: &str) -> Element {
    painted(Paint::Picture(name.into()))
}

pub fn icon(name: &str) -> Element {
    picture(&format!("icons/{name}"))
}

pub fn image(image: Handle<Image>) -> Element {
    painted(Paint::Image(image))
}

pub fn fill(colour: Color) -> Element {
    painted(Paint::Fill).tint(colour)
}

/// An icon and a value.
pub fn tally(name: &str, value: impl ToString) -> Element {
    row([icon(name), text(value)]).gap(2.0)
}

/// An outlined gauge that shows at least a pixel of any `share` above zero.
pub fn bar(share: f32, colour: Color, width: f32, height: f32) -> Element {
    let length = (share.clamp(0.0, 1.0) * width).ceil();
    let shine = fill(colour.lighter(0.15)).size(length, (height / 4.0).floor());
    let level = fill(colour).size(length, height).with([shine]);
    let track = fill(theme::TRACK).size(width, height).with([level]);
    fill(theme::INK).pad(1.0, 1.0).with([track])
}

impl Element {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.look.node);
        self
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    /// Colours this or, if it is a plain row or column, all within it.
    pub fn tint(mut self, colour: Color) -> Self {
        match self.look.paint {
            Paint::Nothing => {
                self.children = self
                    .children
                    .into_iter()
                    .map(|child| child.tint(colour))
                    .collect()
            }
            _ => self.look.tint = colour,
        }
        self
    }

    pub fn turned(mut self, turn: Rot2) -> Self {
        self.look.turn = turn;
        self
    }

    pub fn hotspot(mut self, hotspot: Hotspot) -> Self {
        self.look.hotspot = Some(hotspot);
        self
    }

    /// Enlarges text. Whole factors keep it sharp.
    pub fn magnified(mut self, factor: f32) -> Self {
        if let Paint::Text { size, .. } = &mut self.look.paint {
            *size *= factor;
        }
        self
    }

    /// Frames a row or column.
    pub fn panel(mut self, panel: Panel) -> Self {
        self.look.paint = Paint::Panel(panel);
        match panel {
            Panel::Window => self.pad(10.0, 8.0),
            Panel::Plate | Panel::Alert => self.pad(5.0, 3.0),
            Panel::Button | Panel::Focus | Panel::Field => self.pad(6.0, 2.0),
            Panel::Key => self.pad(3.0, 0.0).style(|node| node.padding.bottom = px(1)),
        }
    }

    /// Makes this and all within it more transparent.
    pub fn faded(mut self, opacity: f32) -> Self {
        let tint = &mut self.look.tint;
        tint.set_alpha(tint.alpha() * opacity.clamp(0.0, 1.0));
        let children = self.children.into_iter();
        self.children = children.map(|child| child.faded(opacity)).collect();
        self
    }

    pub fn gap(self, gap: f32) -> Self {
        self.style(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn width(self, width: f32) -> Self {
        self.style(|node| node.width = px(width))
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).style(|node| node.height = px(height))
    }

    pub fn grow(self) -> Self {
        self.style(|node| node.flex_grow = 1.0)
    }

    pub fn align(self, align: AlignItems) -> Self {
        self.style(|node| node.align_items = align)
    }

    pub fn justify(self, justify: JustifyContent) -> Self {
        self.style(|node| node.justify_content = justify)
    }

    pub fn centred(self) -> Self {
        self.justify(JustifyContent::Center)
    }

    /// Lets a row flow onto more lines beyond `width`.
    pub fn wrapped(self, width: f32) -> Self {
        self.style(|node| (node.flex_wrap, node.max_width) = (FlexWrap::Wrap, px(width)))
    }

    /// Cuts off what does not fit in `width`.
    pub fn clipped(self, width: f32) -> Self {
        row([self]).style(|node| (node.max_width, node.overflow) = (px(width), Overflow::clip_x()))
    }

    /// Covers its parent.
    pub fn covering(self) -> Self {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            (node.width, node.height) = (percent(100), percent(100));
        })
    }

    /// Covers `area` of its parent.
    pub fn over(self, area: Rect) -> Self {
        self.size(area.width(), area.height()).style(|node| {
            node.position_type = PositionType::Absolute;
            (node.left, node.top) = (px(area.min.x), px(area.min.y));
        })
    }

    /// Places this at a side, a corner or the middle of its parent: -1, 0 or 1 on each axis.
    pub fn docked(self, across: i32, down: i32) -> Self {
        let index = |side: i32| (side.signum() + 1) as usize;
        let aligns = [AlignItems::Start, AlignItems::Center, AlignItems::End];
        let justifies = [
            JustifyContent::Start,
            JustifyContent::Center,
            JustifyContent::End,
        ];
        let dock = column([self]).covering().pad(4.0, 4.0);
        dock.align(aligns[index(across)])
            .justify(justifies[index(down)])
    }

    /// Puts this with its middle on `point`.
    pub fn pinned(self, point: Vec2) -> Self {
        let area = Rect::from_center_size(point, Vec2::splat(PIN_BOX));
        stack([self]).centred().over(area)
    }

    /// Stands this on `point`.
    pub fn above(self, point: Vec2) -> Self {
        let pinned = self.pinned(point - Vec2::Y * PIN_BOX / 2.0);
        pinned.justify(JustifyContent::End)
    }
}

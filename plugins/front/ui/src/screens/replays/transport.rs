//! The bar under a replay: its timeline, and the buttons that move along it.

use bevy::prelude::*;
use ochre_core::Ticks;
use ochre_replay::{Note, Playback};

use super::Viewer;
use crate::{
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen},
};

const WIDTH: f32 = 420.0;
const TRACK: f32 = 320.0;
const SKIP: Ticks = Ticks::seconds(5);
/// Seconds without a key or the mouse, after which the bar gets out of the way.
const SHYNESS: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", prefix = "viewer-")]
enum TransportButton {
    StepBack,
    Reverse,
    Play,
    Pause,
    StepOn,
    Slower,
    Faster,
    More,
}

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Viewer, transport);
}

fn timeline(playback: &Playback, viewer: &Viewer) -> Element {
    let length = playback.replay().length();
    let across = |position: Ticks| (position.0 as f32 / length.0.max(1) as f32 * TRACK).floor();
    let block = |colour, [left, right]: [f32; 2], [top, bottom]: [f32; 2]| {
        fill(colour).over(Rect::new(left, top, right, bottom))
    };
    // One mark of each kind to a pixel, however many an hour of deathmatch has.
    let mut marks: Vec<_> = playback
        .replay()
        .notes()
        .iter()
        .filter_map(|(position, note)| match note {
            Note::Kill { .. } => Some((across(*position) as i32, false)),
            Note::Exit { .. } => Some((across(*position) as i32, true)),
            _ => None,
        })
        .collect();
    marks.sort();
    marks.dedup();
    let marks = marks.into_iter().map(|(x, is_exit)| match is_exit {
        true => block(theme::GOOD, [x as f32 - 1.0, x as f32 + 1.0], [1.0, 9.0]),
        false => block(theme::DANGER, [x as f32, x as f32 + 1.0], [1.0, 5.0]),
    });
    let range = [viewer.from.unwrap_or_default(), viewer.to.unwrap_or(length)].map(across);
    let range = viewer
        .from
        .or(viewer.to)
        .map(|_| block(theme::ARMOUR, range, [10.0, 12.0]));
    let now = across(playback.position());
    let track = row([
        block(theme::INK, [-2.0, TRACK + 2.0], [0.0, 13.0]),
        block(theme::TRACK, [0.0, TRACK], [5.0, 9.0]),
        block(theme::HEADING, [0.0, now], [5.0, 9.0]),
    ])
    .with(marks)
    .with(range)
    .with([block(theme::TEXT, [now - 1.0, now + 1.0], [2.0, 12.0])]);
    let time = text(format!(
        "{} / {}",
        playback.position().as_clock(),
        length.as_clock()
    ));
    spread(
        track.size(TRACK, 13.0).hotspot(Hotspot::Track { row: 0 }),
        time,
    )
}

fn press(button: TransportButton, playback: &mut Playback) {
    let pace = playback.speed.abs();
    let shift = |playback: &mut Playback, to: Option<f32>| {
        playback.speed = to.unwrap_or(pace).copysign(playback.speed)
    };
    let mut speeds = Playback::SPEEDS.into_iter();
    match button {
        TransportButton::StepBack => playback.step(-1),
        TransportButton::StepOn => playback.step(1),
        TransportButton::Reverse => (playback.speed, playback.paused) = (-playback.speed, false),
        TransportButton::Pause => playback.paused = true,
        TransportButton::Play => playback.resume(),
        TransportButton::Slower => shift(playback, speeds.rfind(|speed| *speed < pace)),
        TransportButton::Faster => shift(playback, speeds.find(|speed| *speed > pace)),
        TransportButton::More => {}
    }
}

fn transport(
    mut menu: Menu,
    mut playback: If<ResMut<Playback>>,
    viewer: Res<Viewer>,
    mut mouse: MessageReader<CursorMoved>,
    mut idle: Local<(f32, (usize, usize))>,
) {
    let cursor = (menu.focus.cursor.row, menu.focus.cursor.column);
    let stirred = mouse.read().count() > 0
        || menu.focus.stroke.gesture.is_some()
        || cursor != idle.1
        || playback.paused;
    *idle = (
        if stirred {
            0.0
        } else {
            idle.0 + menu.time.delta_secs()
        },
        cursor,
    );

    let toggle = if playback.paused {
        TransportButton::Play
    } else {
        TransportButton::Pause
    };
    if menu.next_is_focused() {
        let (position, length) = (playback.position(), playback.replay().length());
        if let Some(share) = menu.focus.dragged {
            playback.seek(Ticks((share * length.0 as f32) as u32));
        }
        for side in [-1, 1]
            .into_iter()
            .filter(|side| menu.took(Gesture::Move(IVec2::X * *side)))
        {
            playback.seek(Ticks(
                position.0.saturating_add_signed(side * SKIP.0 as i32),
            ));
        }
    }
    if menu.item(timeline(&playback, &viewer)) {
        press(toggle, &mut playback);
    }
    let buttons = [
        TransportButton::StepBack,
        TransportButton::Reverse,
        toggle,
        TransportButton::StepOn,
        TransportButton::Slower,
        TransportButton::Faster,
        TransportButton::More,
    ];
    let cells = buttons.map(|button| row([menu.label(button.into())]).centred());
    let speed = format!(
        "{} {}×",
        if playback.speed < 0.0 { "◀" } else { "▶" },
        playback.speed.abs()
    );
    let speed = row([text(speed).tint(theme::GOLD)])
        .panel(Panel::Plate)
        .pad(4.0, 0.0)
        .size(50.0, 17.0);
    let pressed = menu
        .cells(Some(speed), cells.into())
        .map(|column| buttons[column]);
    pressed
        .into_iter()
        .for_each(|button| press(button, &mut playback));
    if pressed == Some(TransportButton::More)
        || menu.took(Gesture::Back)
        || menu.took(Gesture::Start)
    {
        menu.screens.open(Screen::ViewerOptions);
    }

    let error = playback
        .error()
        .map(|error| row([paragraph(error, WIDTH)]).panel(Panel::Alert));
    let bar = stack(error)
        .with([menu.list(WIDTH)])
        .faded((SHYNESS - idle.0) * 3.0);
    menu.draw(Layer::Menu, bar.docked(0, 1));
}

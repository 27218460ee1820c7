//! Short messages that show for a while over whatever else is on screen.

use std::collections::VecDeque;

use bevy::prelude::*;
use ochre_hot_reload::FileWatcher;
use ochre_records::ProgressProblem;

use crate::{kit::*, menu::Screen};

const WIDTH: f32 = 400.0;
const MAX_SHOWN: usize = 4;

/// Something to tell the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Notice {
    /// Shows for a few seconds.
    Info(String),
    /// Stays long enough to be copied down.
    Lasting(String),
    /// Stays as long, in red.
    Problem(String),
}

impl Notice {
    fn seconds(&self) -> f32 {
        match self {
            Notice::Info(_) => 4.0,
            Notice::Lasting(_) | Notice::Problem(_) => 12.0,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .add_message::<ProgressProblem>()
        .add_systems(Update, pass_on_progress.in_set(UiSet::Prepare))
        .add_systems(Update, show_notices.in_set(UiSet::Draw));
}

fn pass_on_progress(
    mut problems: MessageReader<ProgressProblem>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(
        problems
            .read()
            .map(|problem| Notice::Problem(problem.0.to_string())),
    );
}

fn show_notices(
    mut ui: Ui,
    watcher: Res<FileWatcher>,
    screen: Option<Res<State<Screen>>>,
    mut notices: MessageReader<Notice>,
    mut shown: Local<VecDeque<(Notice, f32)>>,
) {
    let now = ui.time.elapsed_secs();
    if screen.is_some_and(|screen| screen.is_changed()) {
        // What has been on show for a moment belongs to the screen that was just left.
        shown.retain(|(notice, until)| {
            matches!(notice, Notice::Lasting(_)) || until - now > notice.seconds() - 1.5
        });
    }
    for notice in notices.read() {
        shown.retain(|(other, _)| other != notice);
        shown.push_back((notice.clone(), now + notice.seconds()));
        if shown.len() > MAX_SHOWN {
            shown.pop_front();
        }
    }
    shown.retain(|(_, until)| now < *until);
    let plates = shown.iter().map(|(notice, until)| {
        let (words, panel) = match notice {
            Notice::Info(words) | Notice::Lasting(words) => (words, Panel::Plate),
            Notice::Problem(words) => (words, Panel::Alert),
        };
        row([paragraph(words, WIDTH).centred()])
            .panel(panel)
            .faded((until - now) * 4.0)
    });
    let errors = watcher
        .errors()
        .take(MAX_SHOWN)
        .map(|error| row([paragraph(error, WIDTH)]).panel(Panel::Alert));
    let plates = stack(errors).with(plates).pad(0.0, 22.0).docked(0, -1);
    ui.draw(Layer::Notices, plates);
}

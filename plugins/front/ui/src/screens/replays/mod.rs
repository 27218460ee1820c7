//! Finding replays, and watching them.

mod browser;
mod camera;
mod movie;
mod options;
mod overlays;
mod transport;

use bevy::prelude::*;
use ochre_core::{Slot, Ticks};
use ochre_replay::{Playback, RaceGhost, Recorder};
use ochre_settings::Settings;

use crate::{Notice, kit::Words};

/// How the replay on screen is being watched.
#[derive(Resource, Default)]
struct Viewer {
    view: Viewpoint,
    hide_inputs: bool,
    /// The part to make a movie of.
    from: Option<Ticks>,
    to: Option<Ticks>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Viewpoint {
    /// The players at the machine that recorded it.
    #[default]
    Recorded,
    Player(Slot),
    Free(Vec2),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewer>()
        .add_plugins((
            browser::plugin,
            camera::plugin,
            movie::plugin,
            options::plugin,
            overlays::plugin,
            transport::plugin,
        ))
        .add_systems(
            Update,
            (
                begin_watching.run_if(resource_added::<Playback>),
                report_failed_recording,
                race_ghost.run_if(resource_changed::<Settings>),
            ),
        );
}

fn begin_watching(
    playback: Res<Playback>,
    words: Res<Words>,
    mut viewer: ResMut<Viewer>,
    mut notices: MessageWriter<Notice>,
) {
    *viewer = Viewer::default();
    if let Some(flaw) = playback.replay().flaw() {
        notices.write(Notice::Lasting(
            words.about("replay-flawed", flaw.to_string()),
        ));
    }
}

fn report_failed_recording(
    recorder: Res<Recorder>,
    words: Res<Words>,
    mut reported: Local<bool>,
    mut notices: MessageWriter<Notice>,
) {
    if !std::mem::replace(&mut *reported, recorder.failure().is_some())
        && let Some((path, cause)) = recorder.failure()
    {
        notices.write(Notice::Problem(words.about(
            "replay-not-recorded",
            format!("{}: {cause}", path.display()),
        )));
    }
}

fn race_ghost(settings: Res<Settings>, mut race: ResMut<RaceGhost>) {
    race.0 = settings.game.ghost;
}

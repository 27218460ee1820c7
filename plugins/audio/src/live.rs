//! The mixer on the sound device.

use bevy::prelude::*;
use kira::DefaultBackend;
use ochre_level::Library;
use ochre_scene::{Confirmed, MatchEnded, Simulated};

use crate::{Ears, MenuSound, Volumes, mixer::Mixer};

type Speakers = Mixer<DefaultBackend>;

/// Needs the [`Library`]. Without a sound device it says so once and stays silent.
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Volumes>()
            .init_resource::<Ears>()
            .add_message::<MenuSound>()
            .add_systems(Startup, open_device)
            .add_systems(PostUpdate, play);
    }
}

fn open_device(world: &mut World) {
    match Speakers::new(world.resource::<Library>()) {
        Ok(mut speakers) => {
            speakers.idle();
            world.insert_non_send(speakers);
        }
        Err(cause) => warn!("playing without sound: {cause}"),
    }
}

fn play(
    speakers: Option<NonSendMut<Speakers>>,
    (volumes, ears): (Res<Volumes>, Res<Ears>),
    mut ended: MessageReader<MatchEnded>,
    mut simulated: MessageReader<Simulated>,
    mut confirmed: MessageReader<Confirmed>,
    mut menu: MessageReader<MenuSound>,
) {
    let Some(mut speakers) = speakers else { return };
    if volumes.is_changed() {
        speakers.set_volumes(*volumes);
    }
    simulated
        .read()
        .for_each(|scene| speakers.simulated(&scene.0));
    confirmed
        .read()
        .for_each(|scene| speakers.confirmed(&scene.0));
    // If another match began in the same frame, its next tick chooses its music again.
    if ended.read().count() > 0 {
        speakers.idle();
    }
    menu.read().for_each(|sound| speakers.menu(*sound));
    speakers.start(&ears, false);
}

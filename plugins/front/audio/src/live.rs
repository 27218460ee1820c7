//! The mixer on the sound device.

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use ochre_files::GameAssets;
use ochre_hot_reload::{Faults, Watch};
use ochre_scene::{Confirmed, MatchEnded, Simulated};
use ochre_sprites::Views;

use crate::{
    Ears, MenuSound, Volumes, changes::Changes, device::DefaultDevice, mixer::Mixer,
    speakers::Speakers,
};

type LiveMixer = Mixer<Speakers<DefaultDevice>>;

/// Needs the [`GameAssets`] and the [`Views`]. Without a sound device it says so once, and waits for one.
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Volumes>()
            .init_resource::<Changes>()
            .init_resource::<Faults>()
            .add_message::<MenuSound>()
            .add_systems(Startup, open_device)
            .add_systems(
                PostUpdate,
                (reload.run_if(on_real_timer(Watch::INTERVAL)), play).chain(),
            );
    }
}

fn open_device(world: &mut World) {
    let assets = world.resource::<GameAssets>().clone();
    world.resource_mut::<Changes>().poll(&assets);
    let Ok(mut speakers) = LiveMixer::new(&assets);
    speakers.idle();
    world.insert_non_send(speakers);
}

fn reload(
    mut speakers: NonSendMut<LiveMixer>,
    mut changes: ResMut<Changes>,
    assets: Res<GameAssets>,
) {
    changes
        .poll(&assets)
        .iter()
        .for_each(|path| speakers.reload(path));
}

fn play(
    mut speakers: NonSendMut<LiveMixer>,
    (volumes, views): (Res<Volumes>, Res<Views>),
    mut faults: ResMut<Faults>,
    mut ended: MessageReader<MatchEnded>,
    mut simulated: MessageReader<Simulated>,
    mut confirmed: MessageReader<Confirmed>,
    mut menu: MessageReader<MenuSound>,
) {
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
    speakers.start(&Ears::of(&views), false);
    for (what, outcome) in speakers.loads.drain(..) {
        faults.report(&what, outcome);
    }
}

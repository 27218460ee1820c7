//! The mixer on the sound device.

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_hot_reload::{AddReloader, FileWatcher};
use ochre_scene::{Confirmed, MatchEnded, Simulated};
use ochre_sprites::Views;

use crate::{
    Listeners, MenuSound, Volumes, device::DefaultDevice, mixer::Mixer, speakers::Speakers,
};

type LiveMixer = Mixer<Speakers<DefaultDevice>>;

/// Needs the [`GameAssets`] and the [`Views`]. Without a sound device it says so once, and waits for one.
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Volumes>()
            .add_message::<MenuSound>()
            .add_systems(Startup, open_device)
            .add_systems(PostUpdate, play)
            .add_reloader(reload);
    }
}

fn open_device(world: &mut World) {
    let assets = world.resource::<GameAssets>().clone();
    let Ok(mut speakers) = LiveMixer::new(assets, &mut world.resource_mut());
    speakers.idle();
    world.insert_non_send(speakers);
}

fn reload(
    mut speakers: NonSendMut<LiveMixer>,
    assets: Res<GameAssets>,
    mut watcher: ResMut<FileWatcher>,
) {
    if assets.is_changed() && !assets.is_added() {
        speakers.use_assets(assets.clone(), &mut watcher);
    }
    speakers.reload(&mut watcher);
}

fn play(
    mut speakers: NonSendMut<LiveMixer>,
    (volumes, views): (Res<Volumes>, Res<Views>),
    mut watcher: ResMut<FileWatcher>,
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
    speakers.start(&Listeners::of(&views), false, &mut watcher);
}

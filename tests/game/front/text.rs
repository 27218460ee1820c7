//! Text that a plugin brings.

use include_dir::{Dir, DirEntry, File};

use super::*;

static PLUGIN: Dir = Dir::new(
    "",
    &[DirEntry::Dir(Dir::new(
        "text/en",
        &[DirEntry::File(File::new(
            "text/en/words.ftl",
            b"settings = Preferences\n",
        ))],
    ))],
);

#[test]
fn a_plugins_own_file_of_text_is_read_with_the_games() {
    let mut front = Front::new();
    front.expect("Settings");
    let mut assets = front.app.world_mut().resource_mut::<GameAssets>();
    assets.add_plugin_folder(&PLUGIN);
    front.wait(2);
    front.expect("Preferences");
    front.expect("Replays");
}

//! Reads levels and tuning again when their files are saved.

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_hot_reload::{AddReloader, FileWatcher};
use ochre_level::Content;
use ochre_records::Records;
use ochre_sim::Now;

use crate::{LocalMatch, MatchPlan, ScheduledChanges, start_local};

/// What the [`FileWatcher`] knows the levels and the tuning as.
const CONTENT: &str = "content";

/// Follows the files of the running match. Offline it swaps the content in by itself.
pub struct ReloadPlugin;

/// The match's files have changed, and this is what they now hold.
#[derive(Message, Clone)]
pub struct ContentSaved(pub Content);

/// A match whose files could not be loaded. It starts as soon as they can.
#[derive(Resource)]
pub struct AwaitedMatch(pub MatchPlan);

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        let reloaders = (
            reload,
            start_awaited.run_if(resource_exists::<AwaitedMatch>),
        );
        let systems = (
            swap_in.run_if(resource_exists::<LocalMatch>),
            follow.run_if(resource_changed_or_removed::<Content>),
        );
        app.add_message::<ContentSaved>()
            .add_reloader(reloaders.chain())
            .add_systems(Last, systems.chain());
    }
}

fn follow(content: Option<Res<Content>>, mut watcher: ResMut<FileWatcher>) {
    match content {
        Some(content) => watcher.watch(CONTENT, content.on_disk()),
        None => watcher.forget(CONTENT),
    }
}

fn reload(
    content: If<Res<Content>>,
    assets: Res<GameAssets>,
    mut watcher: ResMut<FileWatcher>,
    mut saved: MessageWriter<ContentSaved>,
) {
    // What a host or a replay supplied has no files here.
    if content.is_supplied() {
        return watcher.forget(CONTENT);
    }
    // A broken file may need one that is not watched yet, so it is tried again regardless.
    if watcher.is_current(CONTENT) && watcher.error(CONTENT).is_none() {
        return;
    }
    watcher.watch(CONTENT, content.on_disk());
    let fresh = watcher.report(CONTENT, content.reload(&assets));
    if let Some(fresh) = fresh.filter(|fresh| fresh.bundle().files != content.bundle().files) {
        fresh.warnings().for_each(|warning| warn!("{warning}"));
        saved.write(ContentSaved(fresh));
    }
}

fn swap_in(
    mut saved: MessageReader<ContentSaved>,
    mut content: If<ResMut<Content>>,
    now: Res<Now>,
    mut changes: ResMut<ScheduledChanges>,
) {
    if let Some(ContentSaved(fresh)) = saved.read().last() {
        **content = fresh.clone();
        changes.0.entry(now.0).or_default().reloaded = true;
    }
}

fn start_awaited(world: &mut World) {
    // The player has started something else meanwhile.
    if world.contains_resource::<Content>() {
        world.remove_resource::<AwaitedMatch>();
        return;
    }
    let prepared = world.resource::<AwaitedMatch>().0.prepare(
        world.resource(),
        world.resource(),
        world.resource::<Records>(),
    );
    if let Some(prepared) = world
        .resource_mut::<FileWatcher>()
        .report(CONTENT, prepared)
    {
        world.remove_resource::<AwaitedMatch>();
        start_local(world, prepared);
    }
}

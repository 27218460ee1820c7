//! Keeps [`Online`] up to date, and says who came and went.

use bevy::prelude::*;
use ochre_core::LevelId;
use ochre_epochs::Duty;
use ochre_files::GameAssets;

use crate::{
    LinkQuality, Machine, NetNotice, NetSet, Online, Stage,
    content::{ContentId, Contents},
    epochs::Epochs,
    guests::{Guests, Presence},
    history::History,
    play::Playing,
    post::Post,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (describe_match, describe_machines).in_set(NetSet::Publish),
    );
}

fn describe_match(
    mut online: ResMut<Online>,
    (node, guests, contents): (Res<Epochs>, Res<Guests>, Res<Contents>),
    (history, playing): (Res<History>, Option<Res<Playing>>),
    assets: Res<GameAssets>,
    mut described: Local<Option<ContentId>>,
) {
    let Some(charter) = node.terms().map(|terms| &terms.charter) else {
        return;
    };
    let (running, watching) = (history.content.is_some(), guests.own.spectating);
    let was_in = !matches!(online.stage, Stage::Connecting | Stage::Downloading);
    let stage = match node.duty() {
        _ if playing.is_some() => Stage::Playing,
        Duty::Follow(_) if watching && running => Stage::Spectating,
        Duty::Follow(_) if watching && !node.has_started() => Stage::Lobby,
        _ if node.is_member() && !node.has_started() => Stage::Lobby,
        _ if !running && node.has_started() || !was_in => Stage::Downloading,
        _ if node.is_member() => Stage::Regrouping,
        _ => Stage::Rejoining,
    };
    online.stage = stage;
    online.hosting = node.is_host();
    online.bots = charter.bots;
    if online.settings.as_ref() != Some(&charter.settings) {
        online.settings = Some(charter.settings.clone());
    }
    if let Some(content) = contents.get(charter.content)
        && (described.replace(charter.content) != Some(charter.content) || online.level.is_empty())
    {
        let map = &content.level(LevelId::default()).map;
        online.level = map.name().into();
        online.title = crate::chat::tidy(&map.title, 100);
        online.level_here = content.level_ref(LevelId::default(), &assets);
    }
}

fn describe_machines(
    mut online: ResMut<Online>,
    (node, guests, post): (Res<Epochs>, Res<Guests>, Res<Post>),
    mut notices: MessageWriter<NetNotice>,
) {
    let machine = |&Presence {
                       id,
                       name,
                       spectating,
                       ready,
                   }| {
        let station = node.terms().and_then(|terms| terms.station(id));
        let station = station.filter(|it| it.present);
        Machine {
            id,
            name,
            players: station.map(|it| it.people.clone()).unwrap_or_default(),
            spectating,
            ready,
            local: id == node.id(),
            link: post.quality(id).map(|it| LinkQuality {
                ping_ms: it.ping.as_millis() as u32,
                loss: it.loss,
                relayed: it.relayed,
            }),
        }
    };
    let machines: Vec<_> = guests.roll.iter().map(machine).collect();
    if machines == online.machines {
        return;
    }
    let only_in = |these: &[Machine], those: &[Machine]| -> Vec<_> {
        let missing = these
            .iter()
            .filter(|it| !it.local && those.iter().all(|other| other.id != it.id));
        missing
            .filter(|_| !those.is_empty())
            .map(|it| it.name)
            .collect()
    };
    notices.write_batch(
        only_in(&online.machines, &machines)
            .into_iter()
            .map(NetNotice::Left),
    );
    notices.write_batch(
        only_in(&machines, &online.machines)
            .into_iter()
            .map(NetNotice::Joined),
    );
    online.machines = machines;
}

//! Puts a deadline on every wait of a machine without a seat. A member's are in the epoch protocol.

use std::time::Duration;

use bevy::prelude::*;
use ochre_epochs::Activity;

use crate::{
    api::NetError,
    frame::NetSet,
    lobby::Participants,
    peers::{ConnectionFailed, EpochNode, Signalling, Transport},
    sync::{Follower, TickHistory},
};

/// How long a machine without a seat waits when nothing comes: on its way in, and later.
const JOIN_TIMEOUT: Duration = Duration::from_secs(45);
const LOST_TIMEOUT: Duration = Duration::from_secs(80);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, time_out.in_set(NetSet::Publish));
}

/// How long a machine without a seat has been awake since it last got further, and how far.
#[derive(Resource, Default)]
pub(super) struct LastProgress(Duration, Option<ochre_epochs::StateId>);

fn time_out(
    mut progress: ResMut<LastProgress>,
    (node, transport, signalling, time): (
        Res<EpochNode>,
        Res<Transport>,
        Res<Signalling>,
        Res<Time>,
    ),
    (history, follower, participants): (Res<TickHistory>, Res<Follower>, Res<Participants>),
    mut fail: MessageWriter<ConnectionFailed>,
) {
    let (activity, confirmed) = (node.activity(), history.hash_log.last());
    let watching = participants.own.spectating && matches!(activity, Activity::Follow(_));
    let is_well =
        node.is_member() || (watching && (confirmed != progress.1 || !node.has_started()));
    let downloading = transport
        .traffic_by_peer()
        .any(|(_, it)| it.streaming == Some(transport.now));
    // Bevy's clock takes a sleep for one long frame.
    progress.0 += time.delta();
    if is_well || downloading {
        *progress = LastProgress(Duration::ZERO, confirmed);
    }
    let all_left = !node.has_played() && signalling.have_all_left(&node);
    let waited = progress.0;
    let error = match confirmed {
        _ if all_left && follower.is_idle() => NetError::Over,
        None if waited > JOIN_TIMEOUT => NetError::Stalled,
        _ if waited > LOST_TIMEOUT => NetError::Lost,
        _ => return,
    };
    fail.write(ConnectionFailed(error));
}

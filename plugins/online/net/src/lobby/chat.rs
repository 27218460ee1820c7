//! Chat. Lines go through the host, who knows every spectator, signs each line with its speaker's
//! name and limits the rate.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use ochre_epochs::MachineId;
use ochre_mesh::{RateLimit, printable};

use super::participants::Participants;
use crate::{
    api::{ChatLine, MAX_CHAT, NetNotice, NetRequest, Online},
    frame::NetSet,
    peers::{EpochNode, Received, Transport},
    wire::{ChatMessage, Payload},
};

const LINES: RateLimit = RateLimit::new(5, Duration::from_secs(1));
const KEPT: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (speak, listen).chain().in_set(NetSet::Talk));
}

fn speak(
    mut requests: MessageReader<NetRequest>,
    node: Res<EpochNode>,
    transport: Res<Transport>,
    mut to_self: MessageWriter<Received<ChatMessage>>,
) {
    for request in requests.read() {
        if let (NetRequest::Say(text), Some(host)) = (request, node.host()) {
            let message = ChatMessage::Say(printable(text, MAX_CHAT));
            if node.is_host() {
                to_self.write(Received(host, message));
            } else {
                transport.send(host, Payload::Chat(message));
            }
        }
    }
}

fn listen(
    mut messages: MessageReader<Received<ChatMessage>>,
    (node, participants): (Res<EpochNode>, Res<Participants>),
    transport: Res<Transport>,
    mut limits: Local<BTreeMap<MachineId, RateLimit>>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<NetNotice>,
) {
    limits.retain(|id, _| participants.list.iter().any(|it| it.id == *id));
    for &Received(from, ref message) in messages.read() {
        let speaker = participants.list.iter().find(|it| it.id == from);
        let (name, text) = match (message, speaker) {
            (ChatMessage::Say(text), Some(speaker))
                if node.is_host()
                    && limits.entry(from).or_insert(LINES).spend(1, transport.now) =>
            {
                (speaker.name, text)
            }
            (ChatMessage::Said(line), _) if node.host() == Some(from) => (line.name, &line.text),
            _ => continue,
        };
        let line = ChatLine {
            name,
            text: printable(text, MAX_CHAT),
        };
        if line.text.is_empty() {
            continue;
        }
        if node.is_host() {
            for listener in participants.list.iter().filter(|it| it.id != node.id()) {
                transport.send(listener.id, Payload::Chat(ChatMessage::Said(line.clone())));
            }
        }
        if online.chat.len() >= KEPT {
            online.chat.pop_front();
        }
        online.chat.push_back(line.clone());
        notices.write(NetNotice::Chat(line));
    }
}

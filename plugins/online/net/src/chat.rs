//! Chat. Lines go through the host, who knows every spectator, signs each line with its speaker's
//! name and limits the rate.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use ochre_epochs::MachineId;
use ochre_mesh::Budget;
use serde::{Deserialize, Serialize};

use crate::{
    ChatLine, MAX_CHAT, NetNotice, NetRequest, NetSet, Online,
    epochs::Epochs,
    guests::Guests,
    post::{Post, Received},
    wire::Topic,
};

const LINES: Budget = Budget::new(5, Duration::from_secs(1));
const KEPT: usize = 50;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (speak, listen).chain().in_set(NetSet::Talk));
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ChatLetter {
    Say(String),
    Said(ChatLine),
}

/// At most `limit` characters of `text`, without any that would steer a terminal.
pub(crate) fn tidy(text: &str, limit: usize) -> String {
    let printable = text.trim().chars().filter(|it| !it.is_control());
    printable.take(limit).collect()
}

fn speak(
    mut requests: MessageReader<NetRequest>,
    node: Res<Epochs>,
    mut post: ResMut<Post>,
    mut to_self: MessageWriter<Received<ChatLetter>>,
) {
    for request in requests.read() {
        if let (NetRequest::Say(text), Some(host)) = (request, node.host()) {
            let letter = ChatLetter::Say(tidy(text, MAX_CHAT));
            if node.is_host() {
                to_self.write(Received(host, letter));
            } else {
                post.send(host, Topic::Chat(letter));
            }
        }
    }
}

fn listen(
    mut letters: MessageReader<Received<ChatLetter>>,
    (node, guests): (Res<Epochs>, Res<Guests>),
    mut post: ResMut<Post>,
    mut budgets: Local<BTreeMap<MachineId, Budget>>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<NetNotice>,
) {
    budgets.retain(|id, _| guests.roll.iter().any(|it| it.id == *id));
    for &Received(from, ref letter) in letters.read() {
        let speaker = guests.roll.iter().find(|it| it.id == from);
        let (name, text) = match (letter, speaker) {
            (ChatLetter::Say(text), Some(speaker))
                if node.is_host() && budgets.entry(from).or_insert(LINES).spend(1, post.now) =>
            {
                (speaker.name, text)
            }
            (ChatLetter::Said(line), _) if node.host() == Some(from) => (line.name, &line.text),
            _ => continue,
        };
        let line = ChatLine {
            name,
            text: tidy(text, MAX_CHAT),
        };
        if line.text.is_empty() {
            continue;
        }
        for listener in guests
            .roll
            .iter()
            .filter(|it| node.is_host() && it.id != node.id())
        {
            post.send(listener.id, Topic::Chat(ChatLetter::Said(line.clone())));
        }
        if online.chat.len() >= KEPT {
            online.chat.pop_front();
        }
        online.chat.push_back(line.clone());
        notices.write(NetNotice::Chat(line));
    }
}

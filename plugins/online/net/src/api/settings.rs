//! How this machine plays online.

use std::path::PathBuf;

use bevy::prelude::Resource;
use ochre_settings::OnlineSettings;
use serde::{Deserialize, Serialize};

/// The player's choices. The first two take effect during a match, the others at the next one.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NetSettings {
    /// Ticks between a press and its effect, up to [`ochre_settings::MAX_INPUT_DELAY`].
    /// Without one, it follows the link.
    pub input_delay: Option<u8>,
    /// Wait for the others' input, and never predict it.
    pub lockstep: bool,
    /// A signalling server to host on and list matches from, in place of the built-in one.
    pub signal: Option<String>,
    /// `stun:` and `turn:` URLs.
    pub ice_servers: Vec<String>,
    /// The user name for TURN servers.
    pub turn_user: Option<String>,
    /// The password for TURN servers.
    pub turn_password: Option<String>,
}

impl From<&OnlineSettings> for NetSettings {
    fn from(online: &OnlineSettings) -> Self {
        let given = |text: &String| (!text.is_empty()).then(|| text.clone());
        Self {
            input_delay: (!online.adaptive_delay).then_some(online.input_delay.get()),
            lockstep: online.lockstep,
            signal: given(&online.signal),
            ice_servers: online.ice_servers.clone(),
            turn_user: given(&online.turn_user),
            turn_password: given(&online.turn_password),
        }
    }
}

/// The folder for this machine's keys, downloads and desync reports, if there is one.
#[derive(Resource)]
pub(crate) struct DataFolder(pub Option<PathBuf>);

//! Where a match is.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    str::FromStr,
};

use axum::http::Uri;
use serde::{Deserialize, Serialize};

use crate::MeshError;

/// A signalling server, and the code of a room on it.
///
/// ```
/// let invite: ochre_mesh::Invite = "192.168.1.20:3536/K7M2".parse()?;
/// assert_eq!((invite.server(), invite.code()), ("ws://192.168.1.20:3536", "k7m2"));
/// # Ok::<(), ochre_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Invite {
    /// A `ws://` or `wss://` URL without a final slash.
    server: String,
    code: String,
}

/// Who can use an invite, judging by its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only other programs on this machine.
    ThisMachine,
    /// Only machines on the same local network.
    Lan,
    /// Anyone.
    Internet,
}

impl Invite {
    /// The room `code` on `server`, which is a URL or `HOST:PORT`. Letter case counts only in a
    /// URL's path.
    pub fn new(server: &str, code: &str) -> Result<Self, MeshError> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if !(1..=64).contains(&code.len()) || !code.chars().all(plain) {
            return Err(MeshError::BadCode(code.into()));
        }
        let bare = !server.contains("://");
        let scheme = if bare { "ws://" } else { "" };
        let mut url = format!("{scheme}{}", server.trim_end_matches('/'));
        let path = url
            .match_indices('/')
            .nth(2)
            .map_or(url.len(), |(start, _)| start);
        url[..path].make_ascii_lowercase();
        let valid = url.parse::<Uri>().is_ok_and(|uri| {
            matches!(uri.scheme_str(), Some("ws" | "wss"))
                && uri.host().is_some_and(|host| !host.is_empty())
                && (!bare || uri.port().is_some())
        });
        if !valid || url.len() > 256 {
            return Err(MeshError::BadInvite(server.into()));
        }
        Ok(Self {
            server: url,
            code: code.to_ascii_lowercase(),
        })
    }

    /// The room `code` on the server that listens at `address`.
    pub fn at(address: SocketAddr, code: &str) -> Result<Self, MeshError> {
        Self::new(&address.to_string(), code)
    }

    /// The signalling server's URL.
    pub fn server(&self) -> &str {
        &self.server
    }

    /// The room's name.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Who can use this invite.
    pub fn reach(&self) -> Reach {
        let uri = self.server.parse::<Uri>().unwrap_or_default();
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        match host.parse() {
            Ok(address) => Reach::of(address),
            Err(_) if host == "localhost" => Reach::ThisMachine,
            Err(_) if host.ends_with(".local") || !host.contains('.') => Reach::Lan,
            Err(_) => Reach::Internet,
        }
    }

    pub(crate) fn url(&self) -> String {
        format!("{}/{}", self.server, self.code)
    }
}

impl Reach {
    fn of(address: IpAddr) -> Self {
        match address {
            _ if address.is_loopback() || address.is_unspecified() => Self::ThisMachine,
            IpAddr::V4(v4) if v4.is_private() || v4.is_link_local() => Self::Lan,
            // Carriers and VPNs share 100.64.0.0/10 among their customers.
            IpAddr::V4(v4) if matches!(v4.octets(), [100, 64..128, ..]) => Self::Lan,
            IpAddr::V6(v6) if v6.is_unique_local() || v6.is_unicast_link_local() => Self::Lan,
            _ => Self::Internet,
        }
    }
}

impl FromStr for Invite {
    type Err = MeshError;

    fn from_str(text: &str) -> Result<Self, MeshError> {
        let parts = text.trim().trim_end_matches('/').rsplit_once('/');
        let invite = parts.and_then(|(server, code)| Self::new(server, code).ok());
        invite.ok_or_else(|| MeshError::BadInvite(text.into()))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let url = self.url();
        let short = url.strip_prefix("ws://");
        f.write_str(
            short
                .filter(|it| it.parse() == Ok(self.clone()))
                .unwrap_or(&url),
        )
    }
}

impl TryFrom<String> for Invite {
    type Error = MeshError;

    fn try_from(text: String) -> Result<Self, MeshError> {
        text.parse()
    }
}

impl From<Invite> for String {
    fn from(invite: Invite) -> Self {
        invite.to_string()
    }
}

/// A code of 80 random bits, in characters that are not mistaken for each other.
pub fn random_code() -> String {
    const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
    let letter = |byte: u8| char::from(ALPHABET[usize::from(byte % 32)]);
    crate::random::<16>().map(letter).iter().collect()
}

/// The address at which other machines most likely reach this one.
pub fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|it| !it.is_link_local());
    // Home networks use 192.168/16, whereas 172.16/12 is mostly bridges to containers.
    let preference = |ip: &Ipv4Addr| match ip.octets() {
        [192, 168, ..] => 2,
        [172, ..] => 0,
        _ => 1,
    };
    usable
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) => Some(ip),
            IpAddr::V6(_) => None,
        })
        .rev()
        .max_by_key(|ip| (Reach::of((*ip).into()), preference(ip)))
        .unwrap_or(Ipv4Addr::LOCALHOST)
        .into()
}

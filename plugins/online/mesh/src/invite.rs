//! Where a match is.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::Uri;
use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};

use crate::MeshError;

/// The port of a server, unless it was told another. It is also `matchbox_server`'s.
pub const USUAL_PORT: u16 = 3536;
/// The most addresses of one server that an invite names besides its first.
const MAX_OTHERS: usize = 3;

/// A signalling server, and the code of a match on it.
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
    /// Where else the same server is, such as inside its own home. They are written after the
    /// code and a dot, in letters and digits, so that no chat program takes them for markup.
    others: Vec<SocketAddr>,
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
            others: Vec::new(),
        })
    }

    /// The room `code` on the server that listens at `address`.
    pub fn at(address: SocketAddr, code: &str) -> Result<Self, MeshError> {
        Self::new(&address.to_string(), code)
    }

    /// The match `code` on a server that has several addresses, unless it has none.
    pub fn at_any(addresses: &[SocketAddr], code: &str) -> Option<Self> {
        let (first, others) = addresses.split_first()?;
        let others = others.iter().copied().take(MAX_OTHERS).collect();
        Some(Self {
            others,
            ..Self::at(*first, code).ok()?
        })
    }

    /// An invite for each of this one's addresses alone.
    pub fn routes(&self) -> impl Iterator<Item = Self> {
        let first = Self {
            others: Vec::new(),
            ..self.clone()
        };
        let others = self
            .others
            .iter()
            .filter_map(|it| Self::at(*it, &self.code).ok());
        [first].into_iter().chain(others)
    }

    /// The signalling server's URL.
    pub fn server(&self) -> &str {
        &self.server
    }

    /// The secret that lets a machine in.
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

    /// Where the server answers STUN and TURN, if it is Ochre's. A TLS proxy passes on no UDP, so
    /// behind one that is the usual port.
    pub(crate) fn relay(&self) -> Option<String> {
        let uri = self.server.parse::<Uri>().ok()?;
        let port = uri.port_u16().take_if(|_| uri.scheme_str() == Some("ws"));
        (self.reach() != Reach::ThisMachine).then_some(format!(
            "{}:{}",
            uri.host()?,
            port.unwrap_or(USUAL_PORT)
        ))
    }

    pub(crate) fn url(&self) -> String {
        format!("{}/{}", self.server, self.code)
    }
}

impl Reach {
    pub(crate) fn of(address: IpAddr) -> Self {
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
        // What chat programs and sentences put round it.
        let bare = text
            .trim()
            .trim_matches(|c| "<>`\"'“”‘’*(),.!/".contains(c));
        let read = |text: &str| {
            let (server, rest) = text.rsplit_once('/')?;
            let (code, others) = rest.split_once('.').unwrap_or((rest, "aa"));
            let others = BASE32_NOPAD
                .decode(others.to_ascii_uppercase().as_bytes())
                .ok()?;
            let others: Vec<_> = postcard::from_bytes(&others).ok()?;
            (others.len() <= MAX_OTHERS).then_some(Self {
                others,
                ..Self::new(server, code).ok()?
            })
        };
        let invite = read(bare.strip_prefix("http://").unwrap_or(bare));
        invite.ok_or_else(|| MeshError::BadInvite(text.into()))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut url = self.url();
        if !self.others.is_empty() {
            let others = postcard::to_vec(&self.others).expect("addresses are plain data");
            url = format!(
                "{url}.{}",
                BASE32_NOPAD.encode(&others).to_ascii_lowercase()
            );
        }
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

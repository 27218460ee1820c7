//! The STUN and TURN servers that links are made with.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket},
    sync::{Arc, OnceLock},
    time::Duration,
};

use rtc::{
    crypto::default_provider,
    ice::url::{ProtoType, SchemeType, Url},
    stun::{
        attributes::{ATTR_LIFETIME, ATTR_NONCE, ATTR_REALM, ATTR_USERNAME},
        error_code::{CODE_UNAUTHORIZED, ErrorCodeAttribute},
        integrity::MessageIntegrity,
        message::{
            CLASS_REQUEST, Getter, METHOD_ALLOCATE, METHOD_REFRESH, Message, MessageType, Method,
            Setter, TransactionId,
        },
    },
    turn::proto::{PROTO_UDP, reqtrans::RequestedTransport},
};

use crate::{IceServers, Invite, MeshError, RoomKey};

/// The servers that the player chose, checked.
pub(crate) struct ChosenServers {
    servers: IceServers,
    /// Set once one of them has refused the login.
    pub refusal: Arc<OnceLock<MeshError>>,
}

impl ChosenServers {
    /// Refuses any URL that would be skipped or fail, and starts to try the login of each TURN one.
    pub fn new(servers: IceServers) -> Result<Self, MeshError> {
        let (refusal, mut logins) = (Arc::<OnceLock<_>>::default(), Vec::new());
        for text in &servers.urls {
            let url = Url::parse_url(text)
                .ok()
                .filter(|it| !it.host.is_empty() && it.port != 0);
            let url = url.ok_or_else(|| MeshError::BadIceServer(text.clone()))?;
            match (
                url.scheme,
                servers.username.clone().zip(servers.credential.clone()),
            ) {
                _ if url.is_secure() => return Err(MeshError::SecureIceServer(text.clone())),
                (SchemeType::Turn, None) => return Err(MeshError::NoTurnLogin(text.clone())),
                (SchemeType::Turn, Some(login)) if url.proto == ProtoType::Udp => {
                    logins.push((text.clone(), url, login))
                }
                _ => {}
            }
        }
        for (text, url, (user, password)) in logins {
            let refusal = Arc::clone(&refusal);
            std::thread::spawn(move || {
                if is_refused(&url, user, password) == Some(true) {
                    let _ = refusal.set(MeshError::WrongTurnLogin(text));
                }
            });
        }
        Ok(Self { servers, refusal })
    }

    /// These, and the relays of `invites`. matchbox takes one login for all, so a TURN server of
    /// the player's own takes the place of theirs.
    pub fn with_relays(&self, invites: &[Invite], key: Option<&RoomKey>) -> IceServers {
        let mut servers = self.servers.clone();
        let has_turn = servers
            .urls
            .iter()
            .any(|url| url.to_ascii_lowercase().starts_with("turn"));
        for address in invites.iter().filter_map(Invite::relay) {
            servers.urls.push(format!("stun:{address}"));
            if let (false, Some(key)) = (has_turn, key) {
                servers.urls.push(format!("turn:{address}"));
                servers.username = Some(key.ticket().into());
                servers.credential = Some(key.ticket().into());
            }
        }
        servers
    }
}

/// Whether a TURN server turns down a login. None if it does not say.
fn is_refused(url: &Url, user: String, password: String) -> Option<bool> {
    let server = (url.host.as_str(), url.port)
        .to_socket_addrs()
        .ok()?
        .next()?;
    let any = if server.is_ipv4() {
        Ipv4Addr::UNSPECIFIED.into()
    } else {
        Ipv6Addr::UNSPECIFIED.into()
    };
    let socket = UdpSocket::bind(SocketAddr::new(any, 0)).ok()?;
    socket.connect(server).ok()?;
    socket
        .set_read_timeout(Some(Duration::from_millis(700)))
        .ok()?;
    let challenge = exchange(&socket, &request(METHOD_ALLOCATE)?)?;
    let (realm, nonce) = (
        challenge.get(ATTR_REALM).ok()?,
        challenge.get(ATTR_NONCE).ok()?,
    );
    let crypto = default_provider().ok()?;
    let realm_text = String::from_utf8(realm.clone()).ok()?;
    let integrity = MessageIntegrity::new_long_term_integrity_with_provider(
        user.clone(),
        realm_text,
        password,
        crypto.crypto(),
    )
    .ok()?;
    let signed = |method| {
        let mut message = request(method)?;
        message.add(ATTR_USERNAME, user.as_bytes());
        message.add(ATTR_REALM, &realm);
        message.add(ATTR_NONCE, &nonce);
        integrity.add_to(&mut message).ok()?;
        exchange(&socket, &message)
    };
    let mut error = ErrorCodeAttribute::default();
    if error.get_from(&signed(METHOD_ALLOCATE)?).is_err() {
        signed(METHOD_REFRESH);
    }
    Some(error.code == CODE_UNAUTHORIZED)
}

/// A request for an allocation, or for its end.
fn request(method: Method) -> Option<Message> {
    let mut message = Message::new();
    message
        .build(&[
            Box::new(TransactionId::new()),
            Box::new(MessageType::new(method, CLASS_REQUEST)),
        ])
        .ok()?;
    match method {
        METHOD_ALLOCATE => RequestedTransport {
            protocol: PROTO_UDP,
        }
        .add_to(&mut message)
        .ok()?,
        _ => message.add(ATTR_LIFETIME, &[0; 4]),
    }
    Some(message)
}

fn exchange(socket: &UdpSocket, request: &Message) -> Option<Message> {
    let mut buffer = [0; 1500];
    (0..4).find_map(|_| {
        socket.send(&request.raw).ok()?;
        let (length, mut answer) = (socket.recv(&mut buffer).ok()?, Message::new());
        answer.write(&buffer[..length]).ok()?;
        (answer.transaction_id == request.transaction_id).then_some(answer)
    })
}

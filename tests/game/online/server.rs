//! What the server of a host or of `ochre signal` does for strangers, and what it does not.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream, UdpSocket},
    time::Duration,
};

use ochre_mesh::{Room, RoomEvent, RoomKey};
use ochre_net::{Invite, NetSettings, SignalServer};
use rtc::{
    crypto::default_provider,
    stun::{
        attributes::*, error_code::ErrorCodeAttribute, integrity::MessageIntegrity, message::*,
        xoraddr::XorMappedAddress,
    },
};
use serde_json::Value;

use super::machine::{TestMachine, isolated, until};

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("10.77.0.1:0").unwrap();
    socket
        .set_read_timeout(Some(Duration::from_millis(500)))
        .unwrap();
    socket
}

fn shared_server() -> SignalServer {
    SignalServer::bind("10.77.0.1:0".parse().unwrap(), None).unwrap()
}

/// Sits in the room of `code`, as its host would.
fn occupy(server: &SignalServer, code: &str) -> Room<Value> {
    let mut room = Room::enter(&Invite::at(server.address(), &RoomKey::new(code).room()).unwrap());
    until("the room", [], |[]| !room.poll().unwrap().is_empty());
    room
}

struct TurnClient {
    socket: UdpSocket,
    ticket: String,
}

impl TurnClient {
    fn new(server: &SignalServer, code: &str) -> Self {
        let socket = socket();
        socket.connect(server.address()).unwrap();
        Self {
            socket,
            ticket: RoomKey::new(code).ticket().into(),
        }
    }

    fn message(kind: MessageType, peer: Option<SocketAddr>) -> Message {
        let mut message = Message::new();
        message
            .build(&[Box::new(TransactionId::new()), Box::new(kind)])
            .unwrap();
        match peer {
            Some(it) => XorMappedAddress {
                ip: it.ip(),
                port: it.port(),
            }
            .add_to_as(&mut message, ATTR_XOR_PEER_ADDRESS)
            .unwrap(),
            None => message.add(ATTR_REQUESTED_TRANSPORT, &[17, 0, 0, 0]),
        }
        message
    }

    fn receive(&self) -> Option<Message> {
        let (mut bytes, mut message) = ([0; 1500], Message::new());
        let length = self.socket.recv(&mut bytes).ok()?;
        message.write(&bytes[..length]).unwrap();
        Some(message)
    }

    /// The answer to an authenticated request, or its error code.
    fn ask(&self, method: Method, peer: Option<SocketAddr>) -> Result<Message, u16> {
        let request = || Self::message(MessageType::new(method, CLASS_REQUEST), peer);
        self.socket.send(&request().raw).unwrap();
        let (challenge, mut signed, crypto) = (
            self.receive().unwrap(),
            request(),
            default_provider().unwrap(),
        );
        signed.add(ATTR_USERNAME, self.ticket.as_bytes());
        signed.add(ATTR_REALM, b"ochre");
        signed.add(ATTR_NONCE, &challenge.get(ATTR_NONCE).unwrap());
        let [user, realm, password] = [&self.ticket, "ochre", &self.ticket].map(String::from);
        let integrity = MessageIntegrity::new_long_term_integrity_with_provider(
            user,
            realm,
            password,
            crypto.crypto(),
        );
        integrity.unwrap().add_to(&mut signed).unwrap();
        self.socket.send(&signed.raw).unwrap();
        let (answer, mut error) = (self.receive().unwrap(), ErrorCodeAttribute::default());
        error
            .get_from(&answer)
            .map_or(Ok(answer), |()| Err(error.code.0))
    }

    fn allocate(&self) -> Result<SocketAddr, u16> {
        let mut relayed = XorMappedAddress::default();
        relayed
            .get_from_as(&self.ask(METHOD_ALLOCATE, None)?, ATTR_XOR_RELAYED_ADDRESS)
            .unwrap();
        Ok((relayed.ip, relayed.port).into())
    }

    fn permit(&self, peer: SocketAddr) -> Result<(), u16> {
        self.ask(METHOD_CREATE_PERMISSION, Some(peer)).map(drop)
    }

    fn send(&self, peer: SocketAddr) {
        let mut message =
            Self::message(MessageType::new(METHOD_SEND, CLASS_INDICATION), Some(peer));
        message.add(ATTR_DATA, b"hello");
        self.socket.send(&message.raw).unwrap();
    }
}

#[test]
fn a_relay_refuses_a_wrong_code_and_one_that_has_been_changed() {
    isolated(|| {
        let own = SignalServer::bind("10.77.0.1:0".parse().unwrap(), Some("right")).unwrap();
        let shared = shared_server();
        let _host = occupy(&shared, "right");
        for server in [&own, &shared] {
            assert_eq!(TurnClient::new(server, "wrong").allocate(), Err(401));
            assert!(TurnClient::new(server, "right").allocate().is_ok());
        }
        own.set_code("new");
        assert_eq!(TurnClient::new(&own, "right").allocate(), Err(403));
    });
}

#[test]
fn a_relay_reaches_the_machines_of_its_match_and_nothing_else() {
    isolated(|| {
        let server = shared_server();
        let _hosts = ["ours", "theirs"].map(|code| occupy(&server, code));
        let clients = ["ours", "ours", "theirs"].map(|code| TurnClient::new(&server, code));
        let relayed = clients.each_ref().map(|it| it.allocate().unwrap());
        clients.iter().for_each(|it| it.permit(relayed[0]).unwrap());
        let bystander = socket();
        let elsewhere = bystander.local_addr().unwrap();
        assert_eq!(clients[0].permit(elsewhere), Err(403));
        [elsewhere, relayed[2], relayed[1]]
            .into_iter()
            .for_each(|to| clients[0].send(to));
        assert_eq!(
            clients[1].receive().unwrap().get(ATTR_DATA).unwrap(),
            b"hello"
        );
        assert!(clients[2].receive().is_none() && bystander.recv(&mut [0; 100]).is_err());
    });
}

#[test]
fn someone_in_the_room_without_the_code_learns_nothing_and_is_not_taken_for_the_host() {
    isolated(|| {
        let server = shared_server();
        let mut host = TestMachine::new();
        host.app.world_mut().resource_mut::<NetSettings>().signal =
            Some(server.address().to_string());
        let mut host = host.host(false);
        let (invite, mut greeting) = (host.invite(), Vec::new());
        let mut spy = Room::<Value>::enter(
            &Invite::at(server.address(), &RoomKey::new(invite.code()).room()).unwrap(),
        );
        until("the greeting", [&mut host], |_| {
            for event in spy.poll().unwrap() {
                if let RoomEvent::Signal { data, .. } = event {
                    greeting.push(data);
                }
            }
            greeting.len() == 2
        });
        assert!(
            greeting
                .iter()
                .all(|it| !it.to_string().contains(invite.code()))
        );
        drop(host);
        let (mut guest, mut repeats) = (TestMachine::new(), 0);
        guest.join(invite, "Guest", false);
        until("a refusal", [&mut guest], |[it]| {
            for event in spy.poll().unwrap() {
                if let RoomEvent::NewPeer(newcomer) = event {
                    greeting
                        .iter()
                        .for_each(|it| spy.send(newcomer, it.clone()));
                    repeats += 1;
                }
                assert!(
                    !matches!(event, RoomEvent::Signal { .. }),
                    "it was made an offer"
                );
            }
            it.error().is_some()
        });
        assert!(repeats > 0 && guest.error().unwrap().contains("nobody is hosting"));
    });
}

#[test]
fn users_behind_a_trusted_proxy_have_limits_of_their_own_and_empty_rooms_are_removed() {
    isolated(|| {
        let server = shared_server();
        let is_let_in = |user: u8| {
            let mut stream = TcpStream::connect(server.address()).unwrap();
            let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
            write!(stream, "GET /room HTTP/1.1\r\nHost: server\r\n{upgrade}\r\nX-Forwarded-For: 203.0.113.{user}\r\n\r\n").unwrap();
            let mut status = [0; 12];
            stream.read_exact(&mut status).unwrap();
            status.ends_with(b"101")
        };
        assert!(!(0..250).all(is_let_in), "anyone was believed");
        server.trust_proxies(vec![server.address().ip()]);
        assert!((0..250).all(is_let_in) && !(0..250).all(|_| is_let_in(1)));
        let server = shared_server();
        drop(occupy(&server, "over"));
        until("the room to go", [], |[]| {
            TurnClient::new(&server, "over").allocate().is_err()
        });
    });
}

//! The server that a host, or `ochre signal`, runs on its one port: signalling on TCP, and STUN
//! and TURN on UDP.

mod relay;
mod rooms;
mod websocket;

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener, UdpSocket},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use rooms::{Rooms, SharedRooms};
use socket2::{Domain, Socket, Type};
use tokio::sync::oneshot;

use crate::MeshError;

/// How often a free TCP port is drawn before its UDP twin is free too.
const PORT_DRAWS: usize = 16;

/// A running server. Dropping it stops it.
pub struct SignalServer {
    address: SocketAddr,
    rooms: SharedRooms,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl SignalServer {
    /// Serves the one match of `code`, or without one any match. `[::]` takes IPv4 too.
    pub fn bind(address: SocketAddr, code: Option<&str>) -> Result<Self, MeshError> {
        let rooms = SharedRooms(Arc::new(Mutex::new(Rooms::default())));
        code.inspect(|code| rooms.lock().set_code(code));
        Self::start(address, rooms).map_err(|error| MeshError::Listen {
            address,
            cause: error.to_string(),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// From now on, lets in only those who know `code`.
    pub fn set_code(&self, code: &str) {
        self.rooms.lock().set_code(code);
    }

    /// Believes the `X-Forwarded-For` of these addresses, so that their users are told apart.
    pub fn trust_proxies(&self, proxies: Vec<IpAddr>) {
        self.rooms.lock().proxies = proxies;
    }

    fn start(address: SocketAddr, rooms: SharedRooms) -> io::Result<Self> {
        let draws = if address.port() == 0 { PORT_DRAWS } else { 1 };
        let (tcp, udp) = (1..draws)
            .find_map(|_| bind_both(address).ok())
            .map_or_else(|| bind_both(address), Ok)?;
        let address = tcp.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (tcp, udp) = {
            let _inside = runtime.enter();
            (
                tokio::net::TcpListener::from_std(tcp)?,
                tokio::net::UdpSocket::from_std(udp)?,
            )
        };
        let (shared, (running, stopped)) = (rooms.clone(), oneshot::channel());
        let thread = thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    _ = websocket::serve(tcp, shared.clone()) => {}
                    () = relay::serve(udp, address, shared) => {}
                    _ = stopped => {}
                }
            });
        });
        Ok(Self {
            address,
            rooms,
            thread: Some((running, thread)),
        })
    }
}

impl Drop for SignalServer {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.thread.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}

fn bind_both(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let bind = |kind, address: SocketAddr| -> io::Result<Socket> {
        let socket = Socket::new(Domain::for_address(address), kind, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // On Unix this only lets a server start again at once. On Windows it would share the port.
        socket.set_reuse_address(cfg!(unix) && kind == Type::STREAM)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        Ok(socket)
    };
    let tcp = bind(Type::STREAM, address)?;
    tcp.listen(128)?;
    let tcp = TcpListener::from(tcp);
    let udp = bind(Type::DGRAM, tcp.local_addr()?)?;
    // A relay takes bursts from many links at once. The system grants what it can.
    let _ = udp.set_recv_buffer_size(4 << 20);
    Ok((tcp, udp.into()))
}

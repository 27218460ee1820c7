//! The IP bytes that one of eight peers sends, with Ochre's socket and with matchbox's own.
//!
//! Ochre's figures come from the real game. The stock peers are this program again, running only
//! GGRS on the same commands with the same input delay.

use std::{
    env, thread,
    time::{Duration, Instant},
};

use bevy::tasks::IoTaskPool;
use bevy_ggrs::GgrsConfig;
use bevy_matchbox::{
    MatchboxSocket,
    matchbox_socket::{PeerId, RtcIceServerConfig, WebRtcSocketBuilder},
};
use ggrs::{DesyncDetection, GgrsRequest, SessionBuilder};
use ochre_core::{Slot, Tick};
use ochre_lab::{Conditions, Hall, Lab, Process, restless};
use ochre_runner::{Script, TICK};
use serde_json::json;

const PEERS: u8 = 8;

fn main() {
    if let Ok(host) = env::var("STOCK_PEER") {
        return stock_peer(host.parse().expect("a host's number"));
    }
    let stock = measure("stock adapter", |lab| {
        let server = lab.run(1, "signal --listen 10.77.0.1:3536");
        server.line("Signalling");
        let program = env::current_exe().expect("this program has a path");
        let start = |host| {
            Process::start(
                lab.command(host, &program)
                    .env("STOCK_PEER", host.to_string()),
            )
        };
        (1..=PEERS).map(start).chain([server]).collect()
    });
    let [empty, crowded] = [0, 2000].map(|enemies| {
        measure(&format!("Ochre, {enemies} enemies"), |lab| {
            let post =
                |hall: Hall, soldier: u32| hall.with("green_soldier", 2240 + soldier / 2, None);
            lab.write("hall.tmx", (0..enemies).fold(Hall::new(210), post).tmx());
            // Reports are rare, as each lists every enemy's lines of sight.
            let options = |host| format!("--every 300 {}", lab.restless(host));
            let host = lab.host(&format!("hall.tmx --wait-for {PEERS} {}", options(1)));
            let guests = (2..=PEERS).map(|host| lab.join(host, &options(host)));
            [host].into_iter().chain(guests).collect()
        })
    });
    let result = json!({
        "stock_kb_per_s": stock,
        "ochre_kb_per_s": empty,
        "ochre_2000_enemies_kb_per_s": crowded,
        "ratio": empty.max(crowded) / stock,
    });
    println!("{result}");
}

/// The mean kB that a peer sends per 60 ticks, so that running slowly does not flatter it.
fn measure(name: &str, start: impl Fn(&Lab) -> Vec<Process>) -> f64 {
    let lab = Lab::new(env!("CARGO_BIN_EXE_ochre"), PEERS, Conditions::default());
    let peers = start(&lab);
    peers[0].play(120);
    let sent = || (1..=PEERS).map(|host| lab.sent(host)).sum::<u64>() as f64;
    let (before, begun) = (sent(), Instant::now());
    thread::sleep(Duration::from_secs(15));
    let rate = (sent() - before) / f64::from(PEERS) / begun.elapsed().as_secs_f64() / 1000.0;
    let speed = peers[0].speed_since(begun);
    println!("{name}: {rate:.1} kB/s at {speed:.1} ticks a second");
    rate * 60.0 / speed
}

fn stock_peer(host: u8) {
    IoTaskPool::get_or_init(Default::default);
    let no_servers = RtcIceServerConfig {
        urls: Vec::new(),
        username: None,
        credential: None,
    };
    let builder = WebRtcSocketBuilder::new("ws://10.77.0.1:3536/stock").ice_server(no_servers);
    let mut socket = MatchboxSocket::from(builder.add_unreliable_channel());
    while socket.players().len() < usize::from(PEERS) {
        socket.update_peers();
        thread::sleep(TICK);
    }
    let mut builder = SessionBuilder::<GgrsConfig<u32, PeerId>>::new()
        .with_num_players(PEERS.into())
        .expect("there are players")
        .with_max_prediction_window(16)
        .with_input_delay(2)
        .with_disconnect_timeout(Duration::from_secs(60))
        .with_desync_detection_mode(DesyncDetection::On { interval: 15 });
    for (handle, player) in socket.players().into_iter().enumerate() {
        builder = builder
            .add_player(player, handle)
            .expect("the handle is new");
    }
    let channel = socket.take_channel(0).expect("it was added");
    let mut session = builder.start_p2p_session(channel).expect("all are added");
    let (handle, start) = (session.local_player_handles()[0], Instant::now());
    for frame in 0..u32::MAX {
        thread::sleep(start + TICK * frame - Instant::now());
        let tick = session.current_frame() as u32;
        let (held, aim) = restless(host, tick);
        let script: Script = format!("0 0 {held} aim={aim}")
            .parse()
            .expect("it is valid");
        let command = script.command(Slot::FIRST, Tick(0));
        session
            .add_local_input(handle, command.into())
            .expect("the handle is local");
        for request in session.advance_frame().unwrap_or_default() {
            if let GgrsRequest::SaveGameState { cell, frame } = request {
                cell.save(frame, None, Some(0));
            }
        }
        if tick > 0 && tick.is_multiple_of(10) {
            println!("{}", json!({ "tick": tick }));
        }
    }
}

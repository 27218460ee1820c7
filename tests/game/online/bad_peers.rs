//! Machines that send what no honest one would.

use std::time::Instant;

use ochre_mesh::{IceServers, Identity, Mesh, MeshEvent};
use ochre_net::{
    NetRequest,
    wire::{Datagram, NetMessage},
};
use ochre_sim::Now;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    machine::{TestMachine, isolated, until},
    noise::{noise, packed},
};

/// A bare mesh that dials the host's server.
fn stranger(host: &mut TestMachine) -> Mesh {
    let build = ochre_net::build_info(host.app.world_mut());
    let ice = IceServers {
        urls: Vec::new(),
        username: None,
        credential: None,
    };
    let mut mesh = Mesh::new(Identity::temporary(), build, ice).unwrap();
    mesh.dial(&host.invite());
    mesh
}

#[test]
fn nonsense_does_no_harm_and_garbage_gets_its_sender_banned() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let mut guest = host.guest("Guest", false);
        until("a lobby", [&mut host, &mut guest], |[it, _]| {
            it.names().len() == 2
        });
        host.send(NetRequest::Start);
        let mut mesh = stranger(&mut host);
        let (target, mut rng) = (host.online().machines[0].id, ChaCha8Rng::seed_from_u64(2));
        until("a link", [&mut host, &mut guest], |_| {
            mesh.poll(Instant::now());
            mesh.is_direct(target)
        });

        // Well-formed, and slow enough to be read.
        let mut rounds = 0..200;
        until("the nonsense to end", [&mut host, &mut guest], |_| {
            mesh.poll(Instant::now());
            let mut noise = std::iter::repeat_with(|| noise(&mut rng));
            let message = noise.find_map(|it| NetMessage::decode(&packed(&it), false));
            mesh.send(target, &message.unwrap().encode());
            for datagram in noise.filter(|it| Datagram::decode(it).is_some()).take(20) {
                mesh.send_datagram(target, &datagram);
            }
            rounds.next().is_none()
        });
        assert!(mesh.is_direct(target));

        let invite = host.invite();
        mesh.send(target, &vec![0xff; 100_000]);
        until("the ban", [&mut host, &mut guest], |_| {
            mesh.send(target, &[0xff; 100]);

            mesh.dial(&invite);
            let events = mesh.poll(Instant::now());
            events
                .iter()
                .any(|it| matches!(it, MeshEvent::Failed(_, ochre_mesh::MeshError::Banned)))
        });
        let now = |it: &TestMachine| it.app.world().resource::<Now>().0.0;
        let then = now(&guest);
        until("more play", [&mut host, &mut guest], |[_, it]| {
            now(it) > then + 30
        });
        assert_eq!(guest.names()[..2], ["Host", "Guest"]);
    });
}

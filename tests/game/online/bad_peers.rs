//! Machines that send what no honest one would.

use std::time::Instant;

use ochre_mesh::{IceServers, Identity, Mesh, MeshEvent, Packet};
use ochre_net::{
    Invite, NetRequest,
    wire::{Datagram, NetMessage},
};
use ochre_sim::Now;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::machine::{TestMachine, isolated, until};

/// Mostly small bytes, which are valid tags and lengths, so that decoders get far into them.
pub fn noise(rng: &mut ChaCha8Rng) -> Vec<u8> {
    let byte = |rng: &mut ChaCha8Rng| match rng.random_range(0..10) {
        0 => rng.random(),
        1 => 0xff,
        2 | 3 => rng.random_range(0..8),
        _ => rng.random_range(0..2),
    };
    (0..rng.random_range(0..120)).map(|_| byte(rng)).collect()
}

fn packed(plain: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(plain, 1).unwrap()
}

#[test]
fn decoders_survive_noise_and_write_back_what_they_read() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut read = [0; 3];
    for _ in 0..20_000 {
        let bytes = noise(&mut rng);
        let codecs: [fn(&[u8]) -> Option<Vec<u8>>; 3] = [
            |it| Some(Packet::decode(it)?.encode()),
            |it| Some(Datagram::decode(it)?.encode()),
            |it| {
                Some(
                    zstd::decode_all(&NetMessage::decode(&packed(it), false)?.encode()[..])
                        .unwrap(),
                )
            },
        ];
        for (codec, read) in codecs.iter().zip(&mut read) {
            if let Some(written) = codec(&bytes) {
                assert_eq!(codec(&written), Some(written));
                *read += 1;
            }
        }
        assert!(NetMessage::decode(&bytes, false).is_none());
        let _ = String::from_utf8_lossy(&bytes).parse::<Invite>();
    }
    assert!(read.iter().all(|&count| count > 1000), "{read:?}");
}

#[test]
fn a_letter_that_unpacks_to_too_much_is_refused_unless_it_was_asked_for() {
    // The tags of a line of chat, and a length of 2^20.
    let bomb = packed(&[&[2, 0, 0x80, 0x80, 0x40][..], &[b'a'; 1 << 20]].concat());
    assert!(NetMessage::decode(&bomb, true).is_some());
    assert!(NetMessage::decode(&bomb, false).is_none());
}

/// A bare mesh that knocks at the host's server.
fn stranger(host: &TestMachine, version: String) -> Mesh {
    let ice = IceServers {
        urls: Vec::new(),
        username: None,
        credential: None,
    };
    let mut mesh = Mesh::new(Identity::temporary(), version, ice).unwrap();
    mesh.dial(&host.invite());
    mesh
}

#[test]
fn a_machine_with_other_rules_is_refused_with_both_versions() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let ours = ochre_net::version(host.app.world_mut());
        let mut mesh = stranger(&host, "0.0.1 (older)".into());
        until("a refusal", [&mut host], |_| {
            mesh.poll(Instant::now()).iter().any(|event| {
                let MeshEvent::Failed(_, error) = event else {
                    return false;
                };
                error
                    .to_string()
                    .contains(&format!("it runs {ours}, and this is 0.0.1 (older)"))
            })
        });
    });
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
        let version = ochre_net::version(host.app.world_mut());
        let mut mesh = stranger(&host, version);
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
            let letter = noise.find_map(|it| NetMessage::decode(&packed(&it), false));
            mesh.send(target, &letter.unwrap().encode());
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

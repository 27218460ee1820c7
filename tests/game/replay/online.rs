//! Replays of real peers on a bad network.

use ochre::Ochre;
use ochre_lab::{Conditions, Lab};
use ochre_replay::{Note, Replay, verify};

use super::YARD;

#[test]
fn a_joiner_without_a_mod_gets_its_levels_art_and_sound_and_so_does_their_replay() {
    let lab = Lab::new(
        env!("CARGO_BIN_EXE_ochre"),
        2,
        Conditions {
            ping: 20,
            jitter: 0,
            loss: 0,
        },
    );
    let example = crate::mods::EXAMPLE;
    let mut host = lab.host(&format!(
        "beetle_hills --mod {example} --wait-for 2 --autopilot --ticks 400"
    ));
    let mut guest = lab.join(2, "--autopilot --ticks 400 --record guest.ochre");
    assert_eq!([host.finish(), guest.finish()], [Some(0); 2]);
    let mut replay = Replay::open(&lab.folder().join("guest.ochre")).unwrap();
    let (carried, example) = (
        replay.assets(&Ochre::default().assets),
        ochre_files::Mod::open(example.as_ref()).unwrap(),
    );
    for path in [
        "sprites/beetle.json",
        "sprites/held/flak.png",
        "sounds/shot-flak.wav",
        "ui/portraits/keeper.png",
    ] {
        assert!(carried.read(path) == example.read(path).unwrap(), "{path}");
    }
    let last = verify(Ochre::default().headless().world_mut(), &mut replay).unwrap();
    assert_eq!(
        host.reports().pop().unwrap().1["hash"],
        format!("{:016x}", last.digest.whole())
    );
}

#[test]
fn two_peers_of_a_lossy_match_with_a_join_and_a_leave_verify_to_the_same_hash() {
    let lab = Lab::new(
        env!("CARGO_BIN_EXE_ochre"),
        3,
        Conditions {
            ping: 100,
            jitter: 10,
            loss: 5,
        },
    );
    lab.write(
        "wall.png",
        std::fs::read(std::path::Path::new(YARD).with_file_name("wall.png")).unwrap(),
    );
    let endless = std::fs::read_to_string(YARD)
        .unwrap()
        .replace("\"exit\"", "\"coin\"");
    lab.write("yard.tmx", endless);
    let options = |host| format!("{} --ticks 1800 --record {host}.ochre", lab.restless(host));
    let mut host = lab.host(&format!("yard.tmx --wait-for 2 {}", options(1)));
    let mut guest = lab.join(2, &options(2));
    guest.players(2);
    let visitor = lab.join(3, &options(3));
    visitor.players(3);
    visitor.play(90);
    drop(visitor);
    assert_eq!([host.finish(), guest.finish()], [Some(0); 2]);
    let live = host.reports().pop().unwrap().1;

    let open = |host| Replay::open(&lab.folder().join(format!("{host}.ochre"))).unwrap();
    let [first, second] = [1, 2].map(|host| {
        let mut replay = open(host);
        let name = "P3".to_owned().into();
        for note in [Note::Join { name }, Note::Leave { name }] {
            assert!(
                replay.notes().iter().any(|(_, found)| *found == note),
                "{host}: {note:?}"
            );
        }
        verify(Ochre::default().headless().world_mut(), &mut replay)
            .unwrap()
            .digest
    });
    assert_eq!(first, second);
    assert_eq!(live["hash"], format!("{:016x}", first.whole()));
    verify(Ochre::default().headless().world_mut(), &mut open(3))
        .expect("the visitor's starts in mid-match");
}

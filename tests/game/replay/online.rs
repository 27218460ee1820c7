//! Replays of real peers on a bad network.

use ochre::Ochre;
use ochre_lab::{Conditions, Lab};
use ochre_replay::{Note, Replay, verify};

use super::YARD;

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

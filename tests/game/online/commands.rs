//! What `ochre host`, `join` and `signal` say when they cannot do as asked.

use ochre_lab::{Hall, Process};

use super::{assert_together, lab};

/// Asserts that the process ends with status 1 and a single line that holds `cause`.
fn assert_fails(mut process: Process, cause: &str) {
    assert_eq!(process.finish(), Some(1), "{}", process.text());
    let text = process.text();
    assert!(text.lines().count() == 1 && text.contains(cause), "{text}");
}

#[test]
fn a_host_that_cannot_begin_names_the_cause() {
    let lab = lab(1);
    let _first = lab.host("hall.tmx");
    lab.write("script", "0 0 right\n5 0 dance");
    for (options, cause) in [
        (
            "hall.tmx --listen 10.77.0.1:3536",
            "cannot listen on 10.77.0.1:3536",
        ),
        ("nowhere.tmx", "nowhere.tmx"),
        ("hall.tmx --script script", "line 2"),
        ("hall.tmx --room a/b", "cannot be an invite's code"),
        ("hall.tmx --players 5", "at most 4"),
        (
            "hall.tmx --signal ws://10.77.0.1:9",
            "cannot reach ws://10.77.0.1:9",
        ),
        ("hall.tmx --ice 10.77.0.1", "not a STUN or TURN server"),
        (
            "hall.tmx --ice stun:10.77.0.1:port",
            "not a STUN or TURN server",
        ),
        (
            "hall.tmx --ice stun://10.77.0.1",
            "not a STUN or TURN server",
        ),
        ("hall.tmx --ice stuns:10.77.0.1", "needs TLS"),
    ] {
        assert_fails(lab.run(1, &format!("host --headless {options}")), cause);
    }
}

#[test]
fn a_joiner_that_cannot_get_in_is_told_why() {
    let lab = lab(3);
    let _host = lab.host("hall.tmx --bots 29");
    let attempts = [
        (lab.join_at(2, "nonsense", ""), "is not an invite"),
        (
            lab.join_at(2, "10.77.0.1:9/test", ""),
            "cannot reach ws://10.77.0.1:9",
        ),
        (lab.join_at(2, "10.77.0.1:3536/guess", ""), "code is wrong"),
        (
            lab.run(3, "join 10.77.0.1:3536/test --headless --players 3"),
            "the match is full",
        ),
    ];
    attempts
        .into_iter()
        .for_each(|(attempt, cause)| assert_fails(attempt, cause));
}

#[test]
fn guessing_codes_is_slowed_down_for_the_guesser_alone() {
    let lab = lab(3);
    let host = lab.host("hall.tmx");
    let guesses: Vec<_> = (0..12)
        .map(|it| lab.join_at(2, &format!("10.77.0.1:3536/{it}"), ""))
        .collect();
    let answers: Vec<_> = guesses.iter().map(|guess| guess.line("error: ")).collect();
    assert!(
        answers.iter().any(|it| it.contains("too many tries")),
        "{answers:?}"
    );
    assert_together([&host, &lab.join(3, "")], 2);
}

#[test]
fn a_match_on_a_shared_server_keeps_its_invite_when_its_host_goes() {
    let lab = lab(3);
    let server = lab.run(3, "signal --listen 10.77.0.3:4000");
    let url = server.line("Signalling on ");
    let host = lab.run(1, &format!("host hall.tmx --headless --signal {url}"));
    let invite = host.invite();
    assert_eq!(
        invite.strip_prefix("10.77.0.3:4000/").map(str::len),
        Some(16)
    );
    let stray = lab.join_at(3, &format!("{url}/elsewhere"), "");
    let guest = lab.join_at(2, &invite, "");
    guest.sees("P2", false);
    drop(host);
    assert_eq!(guest.invite(), invite);
    assert_together([&guest, &lab.join_at(3, &invite, "")], 2);
    assert_fails(stray, "nobody is hosting");
}

#[test]
fn an_invite_may_be_typed_in_capitals_and_people_are_numbered_without_the_bots() {
    let lab = lab(2);
    let _host = lab.host("hall.tmx --bots 5");
    let guest = lab.run(
        2,
        "join WS://10.77.0.1:3536/TEST --headless --json --every 10",
    );
    assert_eq!(guest.players(7)["players"][6]["name"], "Player 2");
}

#[test]
fn ctrl_c_says_goodbye_and_finishes_the_replay() {
    let lab = lab(2);
    let mut host = lab.host("hall.tmx --record host.ochre");
    let mut spectator = lab.join(2, "--spectate");
    spectator.play(30);
    host.signal("INT");
    assert_eq!((host.finish(), spectator.finish()), (Some(130), Some(1)));
    assert!(
        spectator.text().contains("every player has left"),
        "{}",
        spectator.text()
    );
    let info = lab
        .run(1, "replay info host.ochre --json")
        .report("its facts", |_| true);
    assert!(info["flaw"].is_null(), "{info}");
}

#[test]
fn a_spectator_is_told_when_the_last_player_crashes() {
    let lab = lab(2);
    let mut host = lab.host("hall.tmx");
    let mut spectator = lab.join(2, "--spectate");
    spectator.play(30);
    host.kill();
    assert_eq!(spectator.finish(), Some(1));
    assert!(
        spectator.text().contains("every player has left"),
        "{}",
        spectator.text()
    );
}

#[test]
fn a_guest_keeps_no_shipped_record_from_a_changed_level_or_from_an_autopilot() {
    let lab = lab(2);
    let level = Hall::new(12).with("exit", 120, None).tmx();
    lab.write("mine/levels/dock.tmx", &level);
    lab.write("bots.tmx", &level);
    lab.write("script", "0 0 right");
    for options in ["dock --assets mine --script script", "bots.tmx --autopilot"] {
        let _host = lab.host(&format!("{options} --wait-for 2"));
        let mut guest = lab.join(2, "--ticks 150");
        assert_eq!(guest.finish(), Some(0));
        assert_ne!(guest.report("the end", |_| true)["phase"], "playing");
    }
    let progress = std::fs::read_to_string(lab.home(2).join("progress.toml")).unwrap();
    let levels: Vec<_> = progress
        .lines()
        .filter(|line| line.starts_with("[levels"))
        .collect();
    assert!(
        matches!(levels[..], [only] if only.contains("dock#")),
        "{progress}"
    );
}

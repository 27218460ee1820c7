//! Friends behind home routers, and what they have to download.

use ochre_lab::{
    Conditions, Lab, Mapping, Process,
    Router::{self, *},
    wait_for,
};

use super::{assert_together, lab_with};

fn homes(routers: &[Router]) -> Lab {
    let conditions = Conditions {
        ping: 20,
        ..Conditions::default()
    };
    let lab = Lab::internet(env!("CARGO_BIN_EXE_ochre"), routers, conditions);
    lab.write("hall.tmx", ochre_lab::Hall::new(60).tmx());
    lab
}

fn host(lab: &Lab, options: &str) -> Process {
    lab.run_reporting(1, &format!("host hall.tmx --room test {options}"))
}

#[test]
fn one_forwarded_port_lets_in_guests_from_behind_any_router_and_asks_nothing_of_the_hosts() {
    let mut lab = homes(&[Strict, Strict, Ordinary, Open]);
    lab.allow_mapping(1, Mapping::Pcp, 600);
    lab.forward(1, 3536);
    let host = host(&lab, "");
    assert_eq!(host.invite(), "192.168.1.2:3536/test");
    let guests = [2, 3, 4].map(|guest| lab.join_at(guest, "198.51.100.1:3536/test", ""));
    assert_together([&host].into_iter().chain(&guests), 4);
    assert_eq!(lab.mappings(1), (2, 0));
}

#[test]
fn each_kind_of_router_opens_its_port_for_an_invite_that_works_inside_and_out_and_closes_it() {
    for mapping in [Mapping::Pcp, Mapping::NatPmp, Mapping::Upnp] {
        let mut lab = homes(&[Ordinary, Strict]);
        lab.allow_mapping(1, mapping, if mapping == Mapping::Upnp { 600 } else { 2 });
        let mut host = host(&lab, "--internet");
        let invite = host.invite();
        assert!(
            invite.starts_with("198.51.100.1:3536/test."),
            "{mapping:?}: {}",
            host.text()
        );
        host.play(180);
        let guests = [1, 2].map(|guest| lab.join_at(guest, &invite, ""));
        assert_together([&host].into_iter().chain(&guests), 3);
        assert_eq!(lab.mappings(1).0, 2);
        drop(guests);
        host.signal("INT");
        host.finish();
        assert_eq!(lab.mappings(1).0, 0, "{mapping:?}");
    }
}

#[test]
fn a_host_whose_router_cannot_help_is_told_what_to_do() {
    let mut lab = homes(&[Ordinary]);
    let advice = host(&lab, "--internet").line("did not open port 3536");
    assert!(
        advice.contains("Forward TCP and UDP port 3536 to 192.168.1.2"),
        "{advice}"
    );
    lab.allow_mapping(1, Mapping::Pcp, 600);
    lab.hide_behind_carrier(1);
    let host = host(&lab, "--internet");
    assert!(host.line("behind another").contains("let a friend host"));
    assert_eq!(host.invite(), "192.168.1.2:3536/test");
}

#[test]
fn when_the_host_is_killed_two_other_homes_play_on_and_the_heir_opens_its_own_port() {
    let mut lab = homes(&[Ordinary, Ordinary, Ordinary, Strict]);
    (1..=2).for_each(|home| lab.allow_mapping(home, Mapping::Pcp, 600));
    let first = host(&lab, "--internet");
    let heir = lab.join_at(2, &first.invite(), "");
    heir.players(2);
    let third = lab.join_at(3, &first.invite(), "");
    assert_together([&first, &heir, &third], 3);
    assert_eq!(lab.mappings(2), (0, 0));
    drop(first);
    assert_together([&heir, &third], 2);
    assert!(
        heir.invite().starts_with("198.51.100.2:"),
        "{}",
        heir.text()
    );
    assert_together([&heir, &third, &lab.join_at(4, &heir.invite(), "")], 3);
}

#[test]
fn homes_that_can_open_no_port_meet_on_a_bare_server_and_outlive_their_host_there() {
    let lab = homes(&[Strict, Strict, Strict, Open]);
    let server = lab.run(4, "signal");
    server.line("Signalling on ");
    let host = host(&lab, "--signal ws://198.51.100.4:3536");
    let guests = [2, 3].map(|guest| lab.join_at(guest, &host.invite(), ""));
    assert_together([&host].into_iter().chain(&guests), 3);
    drop(host);
    assert_together(&guests, 2);
}

#[test]
fn a_wrong_turn_password_is_named() {
    let lab = lab_with(2, 20, 0);
    let _host = lab.host("hall.tmx");
    let guest = lab.join(
        2,
        "--ice turn:10.77.0.1:3536 --turn-user me --turn-password wrong",
    );
    assert_eq!(
        guest.line("the TURN server "),
        "turn:10.77.0.1:3536 refuses the user name or the password"
    );
}

#[test]
fn a_large_level_arrives_across_a_break_and_is_kept_for_next_time() {
    let lab = lab_with(2, 100, 2);
    lab.write_heavy_level(4_000_000);
    let host = lab.host("heavy.tmx");
    let guest = lab.join(2, "");
    wait_for("part of the level", || {
        (lab.sent(1) > 1_500_000).then_some(())
    });
    lab.unplug(2);
    host.play(10 * 60);
    lab.heal();
    assert_together([&host, &guest], 2);
    assert!(
        guest.text().contains("fetching the match's files: "),
        "{}",
        guest.text()
    );
    let sent = lab.sent(1);
    assert!(sent < 6_000_000, "it began again: {sent}");
    drop(guest);
    lab.join(2, "").players(2);
    assert!(lab.sent(1) - sent < 500_000);
}

//! Invites as people type them.

use ochre_mesh::{Invite, MeshError, Reach};

#[test]
fn an_invite_is_written_in_its_shortest_form_and_reads_back() {
    for (typed, written) in [
        (" WS://Example.org:3536/CODE/ ", "example.org:3536/code"),
        ("ws://example.org/code", "ws://example.org/code"),
        ("wss://example.org/Path/code", "wss://example.org/Path/code"),
        ("[::1]:3536/code", "[::1]:3536/code"),
    ] {
        let invite: Invite = typed.parse().unwrap();
        assert_eq!(invite.to_string(), written);
        assert_eq!(written.parse(), Ok(invite));
    }
}

#[test]
fn what_is_no_invite_is_refused() {
    for text in [
        "",
        "code",
        "example.org/code",
        "http://example.org/code",
        "example.org:1/a b",
    ] {
        assert_eq!(
            text.parse::<Invite>(),
            Err(MeshError::BadInvite(text.into()))
        );
    }
}

#[test]
fn an_invites_address_says_who_can_use_it() {
    for (host, reach) in [
        ("localhost", Reach::ThisMachine),
        ("[::1]", Reach::ThisMachine),
        ("192.168.1.20", Reach::Lan),
        ("100.64.0.1", Reach::Lan),
        ("attic.local", Reach::Lan),
        ("example.org", Reach::Internet),
    ] {
        let invite = Invite::new(&format!("{host}:3536"), "code").unwrap();
        assert_eq!(invite.reach(), reach, "{host}");
    }
}

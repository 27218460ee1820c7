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
fn an_invite_of_several_addresses_is_one_plain_word_that_survives_a_chat_program() {
    let addresses = [
        "198.51.100.7:3536",
        "192.168.1.20:3536",
        "[2001:db8::7]:3536",
    ]
    .map(|it| it.parse().unwrap());
    let invite = Invite::at_any(&addresses, "code").unwrap();
    let text = invite.to_string();
    assert!(
        text.chars()
            .all(|it| it.is_ascii_alphanumeric() || ".:/".contains(it)),
        "{text}"
    );
    for pasted in [
        format!("<http://{text}>"),
        format!("`{text}`"),
        format!("“{text}”."),
        text.to_uppercase(),
    ] {
        assert_eq!(pasted.parse().as_ref(), Ok(&invite));
    }
    assert!(
        invite
            .routes()
            .eq(addresses.map(|it| Invite::at(it, "code").unwrap()))
    );
    assert!(text[..text.len() - 4].parse::<Invite>().is_err());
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

//! Machines that would play differently refuse each other, and say why.

use bevy::prelude::*;
use ochre_mesh::{Room, RoomEvent};
use ochre_net::{Invite, MachineId, SignalServer, build_info};
use ochre_sim::{RollbackApp, Section};
use serde::{Deserialize, Serialize};

use super::machine::{TestMachine, isolated, until};

#[derive(Resource, Clone, Default, Hash, Serialize, Deserialize)]
struct Tide(u8);

fn tide(app: &mut App) {
    app.rollback_resource::<Tide>(Section::Mode);
}

/// Has `guest` try to join `host`, and returns what it is told.
fn refusal(host: TestMachine, mut guest: TestMachine) -> String {
    let mut host = host.host(false);
    guest.join(host.invite(), "Guest", false);
    until("a refusal", [&mut host, &mut guest], |[_, it]| {
        it.error().is_some()
    });
    assert_eq!(host.names(), ["Host"]);
    guest.error().unwrap()
}

#[test]
fn a_guest_is_told_what_only_the_host_has() {
    isolated(|| {
        let said = refusal(TestMachine::with(tide), TestMachine::new());
        assert!(
            said.contains("other plugins: this one lacks ") && said.contains("Tide"),
            "{said}"
        );
        assert!(!said.contains("the host lacks"), "{said}");
    });
}

#[test]
fn a_guest_is_told_what_only_it_has() {
    isolated(|| {
        let said = refusal(TestMachine::new(), TestMachine::with(tide));
        assert!(
            said.contains("other plugins: the host lacks ") && said.contains("Tide"),
            "{said}"
        );
    });
}

/// A host's greeting, as the releases without a manifest read and write it.
#[derive(Serialize, Deserialize)]
enum OldSignal {
    Here { id: MachineId, version: String },
}

#[test]
fn an_old_release_can_read_the_hosts_version() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let ours = build_info(host.app.world_mut()).version;
        let mut room = Room::enter(&host.invite());
        until("the greeting", [&mut host], |_| {
            room.poll().unwrap().iter().any(|event| match event {
                RoomEvent::Signal {
                    data: OldSignal::Here { version, .. },
                    ..
                } => *version == ours,
                _ => false,
            })
        });
    });
}

#[test]
fn joining_another_release_names_both_versions() {
    isolated(|| {
        let server = SignalServer::bind("127.0.0.1:0".parse().unwrap(), None).unwrap();
        let invite = Invite::at(server.address(), "old").unwrap();
        let room = ochre_mesh::RoomKey::new("old").room();
        let mut room = Room::enter(&Invite::at(server.address(), &room).unwrap());
        until("the room", [], |[]| !room.poll().unwrap().is_empty());

        let mut guest = TestMachine::new();
        guest.join(invite, "Guest", false);
        until("a refusal", [&mut guest], |[it]| {
            for event in room.poll().unwrap() {
                if let RoomEvent::NewPeer(newcomer) = event {
                    let (id, version) = (MachineId([1; 8]), "0.0.1 (older)".into());
                    room.send(newcomer, OldSignal::Here { id, version });
                }
            }
            it.error().is_some()
        });
        let ours = build_info(guest.app.world_mut()).version;
        let versions = format!("it runs 0.0.1 (older), and this is {ours}");
        assert_eq!(
            guest.error(),
            Some(format!("the host's game has other rules: {versions}"))
        );
    });
}

#[test]
fn the_refusal_names_an_outside_mode_before_the_state_that_it_brings() {
    isolated(|| {
        let said = refusal(
            TestMachine::with(king_of_the_hill::plugin),
            TestMachine::new(),
        );
        assert!(
            said.contains("this one lacks mode hill, class hill, gait Charge, "),
            "{said}"
        );
    });
}

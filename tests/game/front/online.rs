//! The online screens, against a stand-in for the network.

use ochre_core::{PlayerName, Slot};
use ochre_modes::DEATHMATCH;
use ochre_net::{ChatLine, Lag, LinkQuality, MachineId, MachineInfo, NetError, NetStage, Online};
use ochre_sim::{MatchSettings, Seat};

use super::*;

const INVITE: &str = "127.0.0.1:3536/test";

/// Every request that the screens have made.
#[derive(Resource, Default)]
pub(super) struct Requests(Vec<NetRequest>);

pub(super) fn note_requests(mut made: MessageReader<NetRequest>, mut requests: ResMut<Requests>) {
    requests.0.extend(made.read().cloned());
}

impl Front {
    /// Puts this machine in a match with one other.
    pub(super) fn go_online(&mut self, stage: NetStage, hosting: bool) {
        let machines = Slot::all().zip(["Host", "Guest"]).map(|(slot, name)| {
            let (name, local) = (PlayerName::new(name), (slot == Slot::FIRST) == hosting);
            MachineInfo {
                id: MachineId([slot.into(); 8]),
                name,
                players: vec![(
                    slot,
                    Seat {
                        name,
                        ..Seat::new(slot, false)
                    },
                )],
                spectating: local && stage == NetStage::Spectating,
                ready: false,
                local,
                link: (!local).then_some(LinkQuality {
                    ping_ms: 42,
                    loss: 0.05,
                    relayed: false,
                }),
                lag: None,
                wins: 0,
            }
        });
        let (invite, settings) = (INVITE.parse().ok(), Some(default()));
        self.app.insert_resource(Online {
            stage,
            hosting,
            invite,
            settings,
            machines: machines.collect(),
            ..default()
        });
        self.wait(3);
    }

    pub(super) fn go_offline(&mut self, error: Option<NetError>) {
        self.app.world_mut().remove_resource::<Online>();
        self.send(NetNotice::Ended(error));
        self.wait(3);
    }

    #[track_caller]
    fn asked(&self, test: impl Fn(&NetRequest) -> bool) {
        let Requests(requests) = self.app.world().resource();
        assert!(requests.iter().any(test), "the requests were {requests:?}");
    }
}

#[test]
fn a_typed_invite_is_joined_and_a_wrong_one_is_explained() {
    let mut front = Front::new();
    front.choose(&["Join a match", "Invite"]);
    front.write("nonsense");
    front.make(ACCEPT);
    front.expect(
        &"nonsense"
            .parse::<ochre_net::Invite>()
            .unwrap_err()
            .to_string(),
    );

    front.make(ACCEPT);
    (0..8).for_each(|_| front.make(CLEAR));
    front.write(INVITE);
    front.make(ACCEPT);
    front.asked(
        |request| matches!(request, NetRequest::Join(join) if join.invite.to_string() == INVITE),
    );
}

#[test]
fn the_host_changes_the_mode_kicks_and_starts() {
    let mut front = Front::with_pad();
    front.go_online(NetStage::Lobby, true);
    front.expect(INVITE);
    front.expect("Guest 42 ms");
    front.choose(&["Mode"]);
    front.asked(|request| matches!(request, NetRequest::Configure(plan) if plan.level.path.stem().starts_with("arena_")));
    front.reach("Copy invite");
    front.make(LEFT);
    front.make(ACCEPT);
    front.reach("Guest");
    front.make(CLEAR);
    front.expect("Press again to kick");
    front.make(CLEAR);
    front.asked(|request| matches!(request, NetRequest::Kick(MachineId([1, ..]))));
    front.make(BACK);
    front.choose(&["Start"]);
    front.asked(|request| matches!(request, NetRequest::Start));
}

#[test]
fn a_guest_gets_ready_and_cannot_change_the_match() {
    let mut front = Front::new();
    front.go_online(NetStage::Lobby, false);
    assert!(!front.shows("Friendly fire"));
    front.choose(&["Ready"]);
    front.asked(|request| matches!(request, NetRequest::SetReady(true)));
}

#[test]
fn chat_in_play_is_sent_and_shown_as_plain_text() {
    let mut front = Front::new();
    front.start_corridor();
    front.go_online(NetStage::Playing, false);
    front.tap(KeyCode::KeyT);
    front.write("Привет");
    front.make(ACCEPT);
    front.asked(|request| matches!(request, NetRequest::Say(line) if line == "Привет"));
    front.send(NetNotice::Chat(ChatLine {
        name: PlayerName::new("Host"),
        text: "{jump} { $it }".into(),
    }));
    front.wait(1);
    front.expect("Host {jump} { $it }");
}

#[test]
fn the_network_panel_shows_each_link() {
    let mut front = Front::new();
    front.start_corridor();
    front.go_online(NetStage::Playing, true);
    front.tap(KeyCode::F2);
    front.expect("Guest 42 ms 5% lost");
}

#[test]
fn the_panel_and_the_scoreboard_say_who_lags_and_why() {
    for (lag, reason) in [
        (Lag::Silent, "Guest no connection"),
        (Lag::Far, "Guest far away 42 ms"),
    ] {
        let mut front = Front::new();
        front.choose(&["Deathmatch", "Start"]);
        front.go_online(NetStage::Playing, true);
        front.app.world_mut().resource_mut::<Online>().machines[1].lag = Some(lag);
        front.tap(KeyCode::F2);
        front.expect(reason);
        front.tap(KeyCode::F2);
        front.key(KeyCode::Tab, bevy::input::ButtonState::Pressed);
        front.wait(3);
        front.expect(&reason.replace("Guest", "Bot 2").replace(" 42 ms", ""));
    }
}

#[test]
fn a_spectator_switches_whom_they_follow() {
    let mut front = Front::new();
    front.choose(&["Deathmatch", "Start"]);
    front.go_online(NetStage::Spectating, false);
    front.expect("Watching Player 1");
    front.tap(KeyCode::KeyA);
    front.expect("Watching Bot 4");
    assert!(
        front
            .app
            .world()
            .resource::<ochre_sprites::Views>()
            .of(Slot::new(3).unwrap())
            .is_some()
    );
}

#[test]
fn a_lobby_shows_the_match_that_it_was_opened_with() {
    for (hosting, shown) in [
        (true, ["Deathmatch", "Bots ◀ 5", "Frag limit ◀ 2"]),
        (false, ["Deathmatch", "Bots 5", "Frag limit 2"]),
    ] {
        let mut front = Front::new();
        front.go_online(NetStage::Connecting, hosting);
        let mut online = front.app.world_mut().resource_mut::<Online>();
        online.settings = Some(MatchSettings {
            mode: DEATHMATCH,
            point_limit: Some(2),
            ..default()
        });
        online.bots = 5;
        online.title = "Crater Rim".into();
        online.stage = NetStage::Lobby;
        front.wait(3);
        shown.into_iter().for_each(|words| front.expect(words));
        assert!(hosting || front.shows("Crater Rim"));
    }
}

#[test]
fn the_chat_key_works_in_the_lobby() {
    let mut front = Front::new();
    front.go_online(NetStage::Lobby, false);
    front.tap(KeyCode::KeyT);
    front.write("hi");
    front.make(ACCEPT);
    front.asked(|request| matches!(request, NetRequest::Say(line) if line == "hi"));
}

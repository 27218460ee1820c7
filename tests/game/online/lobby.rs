//! The lobby and the host's powers, through the requests that the menus send.

use std::fs;

use ochre_core::{LevelId, Tick};
use ochre_lab::Hall;
use ochre_level::Content;
use ochre_modes::DEATHMATCH;
use ochre_net::{NetRequest, NetSettings, NetStage, NetStats, PublicMatches, SignalServer};
use ochre_runner::LocalCommands;
use ochre_sim::{Control, Roster, Timeline};
use ochre_testkit::registry;

use super::machine::{TestMachine, assets, isolated, plan, until};

fn all_at<const N: usize>(stage: NetStage) -> impl Fn([&TestMachine; N]) -> bool {
    move |all| {
        all.iter()
            .all(|it| it.online().stage == stage && it.names().len() == N)
    }
}

fn confirmed(machine: &TestMachine) -> Tick {
    let timeline = machine.app.world().resource::<Timeline>();
    timeline.confirmed().map_or(Tick(0), |record| record.tick())
}

#[test]
fn a_lobby_shows_everyone_the_same_and_starts_what_the_host_chose() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let mut guest = host.guest("Zoë", false);
        until("a lobby", [&mut host, &mut guest], all_at(NetStage::Lobby));
        assert_eq!(guest.names(), ["Host", "Zoë"]);

        let mut chosen = plan("arena_wreck");
        (chosen.settings.mode, chosen.bots) = (DEATHMATCH, 2);
        host.send(NetRequest::Configure(Box::new(chosen)));
        guest.send(NetRequest::Configure(Box::new(plan("dock"))));
        guest.send(NetRequest::Start);
        guest.send(NetRequest::SetReady(true));
        guest.send(NetRequest::SetColour {
            player: 0,
            colour: 7,
        });
        until("the choices to show", [&mut host, &mut guest], |all| {
            all.map(TestMachine::online).iter().all(|it| {
                let zoe = &it.machines[1];
                let measured = it.machines.iter().any(|it| it.link.is_some());
                it.level == "arena_wreck" && zoe.ready && zoe.players[0].1.colour == 7 && measured
            })
        });
        assert_eq!(guest.online().stage, NetStage::Lobby);

        host.send(NetRequest::Start);
        until("play", [&mut host, &mut guest], all_at(NetStage::Playing));
        let roster = guest.app.world().resource::<Roster>();
        let bots: Vec<_> = roster.seats().map(|(_, seat)| seat.bot).collect();
        assert_eq!(bots, [false, false, true, true]);
    });
}

#[test]
fn chat_reaches_spectators_too_and_is_cut_to_size_and_rate() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let (mut guest, mut watcher) = (host.guest("Guest", false), host.guest("Watcher", true));
        until(
            "a lobby",
            [&mut host, &mut guest, &mut watcher],
            all_at(NetStage::Lobby),
        );
        for _ in 0..50 {
            guest.send(NetRequest::Say(format!("\u{1b}{}", "é".repeat(500))));
        }
        let mut all = [&mut host, &mut guest, &mut watcher];
        until(
            "the flood",
            all.each_mut().map(|it| &mut **it),
            |[.., it]| !it.online().chat.is_empty(),
        );
        all[2].send(NetRequest::Say("hush".into()));
        until("the answer", all, |[_, it, _]| {
            it.online().chat.iter().any(|it| it.text == "hush")
        });
        let chat = guest.online().chat;
        assert_eq!((&*chat[0].name, &chat[0].text), ("Guest", &"é".repeat(200)));
        assert!(chat.len() < 10);
    });
}

#[test]
fn a_kicked_machine_is_told_and_the_old_invite_stops_working() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let (mut guest, old) = (host.guest("Guest", false), host.invite());
        until("a lobby", [&mut host, &mut guest], all_at(NetStage::Lobby));
        host.send(NetRequest::Kick(host.online().machines[1].id));
        until("the kick", [&mut host, &mut guest], |[host, guest]| {
            guest.error().is_some() && host.online().invite.is_some_and(|it| it != old)
        });
        assert!(guest.error().unwrap().contains("removed you"));
        assert_eq!(host.names(), ["Host"]);

        for (invite, cause) in [(old, "code is wrong"), (host.invite(), "removed you")] {
            guest.notices.clear();
            guest.join(invite, "Another name", false);
            until("a refusal", [&mut host, &mut guest], |[_, it]| {
                it.error().is_some()
            });
            assert!(
                guest.error().unwrap().contains(cause),
                "{:?}",
                guest.error()
            );
        }
    });
}

#[test]
fn only_public_matches_are_listed_on_the_lan_and_on_the_server() {
    isolated(|| {
        let server = SignalServer::bind("127.0.0.1:0".parse().unwrap(), None).unwrap();
        let on_server = || {
            let mut machine = TestMachine::new();
            let mut settings = machine.app.world_mut().resource_mut::<NetSettings>();
            settings.signal = Some(server.address().to_string());
            machine
        };
        let (mut private, mut public) = (on_server().host(false), on_server().host(true));
        let mut browser = on_server();
        browser.send(NetRequest::Browse(true));
        let found = |it: &TestMachine| it.app.world().resource::<PublicMatches>().clone();
        until(
            "both lists",
            [&mut private, &mut public, &mut browser],
            |[.., it]| !found(it).lan.is_empty() && !found(it).server.is_empty(),
        );
        let PublicMatches { lan, server, .. } = found(&browser);
        assert_eq!((lan.len(), &lan), (1, &server));
        assert_eq!((&lan[0].invite, &*lan[0].level), (&public.invite(), "hall"));
    });
}

#[test]
fn the_hosts_reload_reaches_everyone_and_a_guests_does_not() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let (mut guest, mut watcher) = (host.guest("Guest", false), host.guest("Watcher", true));
        until(
            "a lobby",
            [&mut host, &mut guest, &mut watcher],
            all_at(NetStage::Lobby),
        );
        host.send(NetRequest::Start);
        until("play", [&mut host, &mut guest, &mut watcher], |[.., it]| {
            confirmed(it) > Tick(10)
        });

        let with_coins = |count| {
            let hall = (0..count).fold(Hall::new(60), |hall, _| hall.with("coin", 500, None));
            fs::write("hall.tmx", hall.tmx()).unwrap();
            NetRequest::Reload(plan("hall.tmx").load(&assets(), registry()).unwrap())
        };
        guest.send(with_coins(5));
        host.send(with_coins(2));
        let objects = |it: &TestMachine| {
            it.app
                .world()
                .resource::<Content>()
                .level(LevelId(0))
                .objects()
                .count()
        };
        let before = objects(&host);
        until("the reload", [&mut host, &mut guest, &mut watcher], |all| {
            all.map(objects) == [before + 2; 3]
        });
        let then = confirmed(&host);
        until(
            "more play",
            [&mut host, &mut guest, &mut watcher],
            |[.., it]| confirmed(it).0 > then.0 + 60,
        );
        for machine in [&host, &guest, &watcher] {
            assert_eq!(machine.app.world().resource::<NetStats>().desyncs, 0);
            assert_eq!(objects(machine), before + 2);
        }
    });
}

#[test]
fn the_host_calls_everyone_back_to_the_lobby_which_counts_wins_and_starts_another_mode() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let mut guest = host.guest("Guest", false);
        until("a lobby", [&mut host, &mut guest], all_at(NetStage::Lobby));
        let mut round = plan("arena_wreck");
        (round.settings.mode, round.settings.time_limit) =
            (DEATHMATCH, Some(ochre_core::Ticks(30)));
        host.send(NetRequest::Configure(Box::new(round)));
        host.send(NetRequest::Start);
        let wins = |it: &TestMachine| Vec::from_iter(it.online().machines.iter().map(|it| it.wins));
        until("a win", [&mut host, &mut guest], |[_, it]| {
            wins(it) == [1, 0]
        });
        guest.send(NetRequest::ReturnToLobby);
        let then = confirmed(&guest);
        until("more play", [&mut host, &mut guest], |[_, it]| {
            confirmed(it).0 > then.0 + 30
        });
        host.send(NetRequest::ReturnToLobby);
        until(
            "the lobby",
            [&mut host, &mut guest],
            all_at(NetStage::Lobby),
        );
        host.send(NetRequest::Configure(Box::new(plan("dock"))));
        host.send(NetRequest::Start);
        until("the campaign", [&mut host, &mut guest], |[_, it]| {
            it.online().level == "dock" && confirmed(it) > Tick(30)
        });
        assert_eq!(wins(&guest), [1, 0]);
    });
}

#[test]
fn the_last_level_leads_everyone_back_to_the_lobby_and_on_to_another_match() {
    isolated(|| {
        let mut host = TestMachine::new().host(false);
        let (mut guest, mut watcher) = (host.guest("Guest", false), host.guest("Watcher", true));
        for _ in 0..2 {
            until(
                "a lobby",
                [&mut host, &mut guest, &mut watcher],
                all_at(NetStage::Lobby),
            );
            assert_eq!([&host, &guest, &watcher].map(confirmed), [Tick(0); 3]);
            host.send(NetRequest::Start);
            until("play", [&mut host, &mut guest, &mut watcher], |all| {
                all.iter().all(|it| confirmed(it) > Tick(30))
            });
            host.app.world_mut().resource_mut::<LocalCommands>().control = Some(Control::Skip);
        }
        assert_eq!(
            [&host, &guest].map(|it| it.app.world().resource::<NetStats>().desyncs),
            [0; 2]
        );
    });
}

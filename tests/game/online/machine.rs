//! Copies of the game inside the test's own process, for tests that play the part of the menus.

use std::{any::type_name_of_val, env, path::Path, thread, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use ochre::Ochre;
use ochre_core::PlayerName;
use ochre_files::GameAssets;
use ochre_net::{HostOptions, Invite, JoinOptions, NetNotice, NetPlugin, NetRequest, Online};
use ochre_runner::MatchPlan;

/// Runs the calling test again on a test host, and only there runs its `body`.
pub fn isolated(body: impl FnOnce()) {
    if env::var_os("OCHRE_ISOLATED").is_some() {
        return body();
    }
    let path = type_name_of_val(&body).trim_end_matches("::{{closure}}");
    let (_crate, test) = path.split_once("::").unwrap();
    let lab = super::lab(1);
    let mut command = lab.command(1, env::current_exe().unwrap());
    let run = command
        .args(["--exact", test])
        .env("OCHRE_ISOLATED", "1")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(said.contains("1 passed"), "{said}");
}

pub fn assets() -> GameAssets {
    let folder = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    GameAssets {
        folder,
        ..default()
    }
}

pub fn plan(level: &str) -> MatchPlan {
    let players = vec![Some(PlayerName::new("Host"))];
    MatchPlan {
        players,
        ..MatchPlan::solo(assets().find_level(level).unwrap())
    }
}

pub struct TestMachine {
    pub app: App,
    pub notices: Vec<NetNotice>,
}

impl TestMachine {
    pub fn new() -> Self {
        Self::with(|_: &mut App| {})
    }

    /// A machine that has one more plugin than the game.
    pub fn with(plugin: impl Plugin) -> Self {
        let home = tempfile::tempdir_in(".").unwrap().keep();
        let mut app = Ochre::new(assets()).headless();
        app.insert_resource(TimeUpdateStrategy::Automatic)
            .add_plugins((plugin, NetPlugin { home: Some(home) }));
        app.finish();
        Self {
            app,
            notices: Vec::new(),
        }
    }

    /// Opens a lobby for `hall.tmx`, and waits for its invite.
    pub fn host(mut self, public: bool) -> Self {
        let plan = plan("hall.tmx");
        let options = HostOptions {
            plan,
            listen: None,
            room: None,
            internet: false,
            public,
            wait_for: None,
        };
        self.send(NetRequest::Host(Box::new(options)));
        until("an invite", [&mut self], |[it]| {
            it.online().invite.is_some()
        });
        self
    }

    pub fn join(&mut self, invite: Invite, name: &str, spectate: bool) {
        let players = vec![Some(PlayerName::new(name))];
        self.send(NetRequest::Join(JoinOptions {
            invite,
            players,
            autopilot: false,
            spectate,
        }));
    }

    /// A new machine on its way into this one's match.
    pub fn guest(&self, name: &str, spectate: bool) -> Self {
        let mut guest = Self::new();
        guest.join(self.invite(), name, spectate);
        guest
    }

    pub fn send(&mut self, request: NetRequest) {
        self.app.world_mut().write_message(request);
    }

    pub fn online(&self) -> Online {
        self.app.world().get_resource().cloned().unwrap_or_default()
    }

    pub fn invite(&self) -> Invite {
        self.online().invite.unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        self.online()
            .machines
            .iter()
            .map(|it| it.name.to_string())
            .collect()
    }

    /// Why online play last ended.
    pub fn error(&self) -> Option<String> {
        self.notices.iter().rev().find_map(|notice| match notice {
            NetNotice::Ended(error) => error.as_ref().map(ToString::to_string),
            _ => None,
        })
    }

    pub fn update(&mut self) {
        self.app.update();
        let mut notices = self.app.world_mut().resource_mut::<Messages<NetNotice>>();
        self.notices.extend(notices.drain());
    }
}

/// Runs the machines until `done`.
pub fn until<const N: usize>(
    what: &str,
    mut machines: [&mut TestMachine; N],
    mut done: impl FnMut([&TestMachine; N]) -> bool,
) {
    ochre_lab::wait_for(what, || {
        for _ in 0..3 {
            machines.iter_mut().for_each(|machine| machine.update());
            thread::sleep(Duration::from_millis(2));
        }
        done(machines.each_ref().map(|it| &**it)).then_some(())
    });
}

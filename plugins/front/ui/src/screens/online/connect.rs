//! The ways into an online match: hosting, joining, and the wait that follows.

use bevy::{clipboard::Clipboard, prelude::*};
use ochre_net::{HostOptions, Invite, JoinOptions, Listing, NetRequest, Online, PublicMatches};
use ochre_settings::Settings;

use super::{download_bar, stage_name};
use crate::{
    Notice,
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen, pasted},
    screens::{
        catalogue::Levels,
        options::{edit, name_row},
        players::couch_strip,
        setup::{Setup, players},
    },
};

const WIDTH: f32 = 300.0;
const MAX_INVITE: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let browse = |on| {
        move |mut requests: MessageWriter<NetRequest>| _ = requests.write(NetRequest::Browse(on))
    };
    app.add_screen(Screen::Host, host)
        .add_screen(Screen::Join, join)
        .add_screen(Screen::Connecting, connecting)
        .add_systems(OnEnter(Screen::Join), browse(true))
        .add_systems(OnExit(Screen::Join), browse(false));
}

fn host(
    mut menu: Menu,
    mut settings: ResMut<Settings>,
    (mut setup, mut levels): (ResMut<Setup>, Levels),
    (mut public, mut internet): (Local<bool>, Local<bool>),
    mut requests: MessageWriter<NetRequest>,
) {
    if menu.button("open-lobby") {
        let mode = setup.mode;
        setup.choose(mode, &mut levels);
        let plan = setup.plan(&settings, &menu.couch, &levels.registry);
        requests.write(NetRequest::Host(Box::new(HostOptions {
            plan,
            listen: None,
            room: None,
            internet: *internet,
            public: *public,
            wait_for: None,
        })));
    }
    menu.choice(
        "friends-are",
        &mut *internet,
        &[false, true],
        |words, internet| {
            words.get(if *internet {
                "on-the-internet"
            } else {
                "on-this-network"
            })
        },
    );
    menu.toggle("public", &mut public);
    edit(&mut settings, |settings| name_row(&mut menu, settings));
    menu.link("online-settings", Screen::OnlineSettings);
    let body = stack([menu.list(WIDTH), couch_strip(&menu)]).gap(5.0);
    menu.window("host", body);
}

/// What has been filled in on the join screen.
#[derive(Default)]
struct Form {
    invite: String,
    spectate: bool,
}

fn listing(words: &Words, place: &str, listing: &Listing) -> Element {
    let about = format!("{} · {}", words.name("mode", listing.mode), listing.level);
    let left = row([
        text(words.get(place)).tint(theme::ARMOUR),
        text(listing.host).clipped(80.0),
    ]);
    spread(
        left,
        row([
            text(about).tint(theme::SOFT).clipped(140.0),
            tally("mark_0", listing.players),
        ]),
    )
}

fn join(
    mut menu: Menu,
    mut settings: ResMut<Settings>,
    (public, clipboard): (Res<PublicMatches>, Option<ResMut<Clipboard>>),
    mut form: Local<Form>,
    (mut requests, mut notices): (MessageWriter<NetRequest>, MessageWriter<Notice>),
) {
    let pasting = menu.took(Gesture::Paste) | menu.button("paste-invite");
    if pasting {
        form.invite = pasted(clipboard).chars().take(MAX_INVITE).collect();
    }
    let entered = menu.field("invite", &mut form.invite, MAX_INVITE);
    let mut chosen = (pasting || entered).then(|| form.invite.parse::<Invite>());
    menu.toggle("spectate", &mut form.spectate);
    edit(&mut settings, |settings| name_row(&mut menu, settings));
    let lists = [("on-lan", &public.lan), ("on-server", &public.server)];
    for (place, found) in lists
        .into_iter()
        .flat_map(|(place, list)| list.iter().map(move |found| (place, found)))
    {
        if menu.item(listing(&menu.words, place, found)) {
            chosen = Some(Ok(found.invite.clone()));
        }
    }
    match chosen {
        Some(Ok(invite)) => {
            let players = players(&settings, &menu.couch);
            requests.write(NetRequest::Join(JoinOptions {
                invite,
                players,
                autopilot: false,
                spectate: form.spectate,
            }));
        }
        Some(Err(_)) if form.invite.trim().is_empty() => {
            _ = notices.write(Notice::Info(menu.words.get("no-invite")))
        }
        Some(Err(error)) => _ = notices.write(Notice::Problem(error.to_string())),
        None => {}
    }
    let none = (public.lan.is_empty() && public.server.is_empty())
        .then(|| menu.label("no-public-matches").tint(theme::SOFT));
    let fault = public
        .server_error
        .as_ref()
        .map(|error| paragraph(error, WIDTH).tint(theme::WARNING));
    let body = stack([menu.list(WIDTH)])
        .with(none)
        .with(fault)
        .with([couch_strip(&menu)])
        .gap(5.0);
    menu.window("join", body);
}

fn connecting(
    mut menu: Menu,
    online: Option<Res<Online>>,
    mut requests: MessageWriter<NetRequest>,
) {
    let Some(online) = online else { return };
    let cancelled = menu.button("cancel");
    let dots = ".".repeat((menu.time.elapsed_secs() * 3.0) as usize % 4);
    let stage = row([
        text(stage_name(&menu.words, online.stage)),
        text(dots).width(8.0),
    ])
    .gap(0.0);
    let body = stack([stage])
        .with(download_bar(&menu.words, &online))
        .with([menu.list(200.0)])
        .gap(8.0);
    if menu.frame(menu.words.get("online"), body) || cancelled {
        requests.write(NetRequest::Leave);
    }
}

//! What `ochre host` and `ochre join` share: their options, and how a run reports and ends.

use std::time::Duration;

use bevy::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems};
use clap::{Args, value_parser};
use ochre_core::{Slot, Tick};
use ochre_net::{NetNotice, NetRequest, NetSettings, NetStats, PortState, Reach};
use ochre_scene::MatchEnded;
use ochre_settings::MAX_INPUT_DELAY;
use ochre_sim::{Now, Scores};
use serde_json::json;

use crate::{
    cli::RunOptions,
    reporter::{Reporter, Until},
    terminal,
};

/// How long a machine plays on after its final report, for others who have not got that far.
const LINGER: Duration = Duration::from_secs(5);

#[derive(Args, Clone)]
#[command(next_help_heading = "Network")]
pub struct NetOptions {
    /// A STUN or TURN server, such as stun:HOST:3478 or turn:HOST:3478; repeat it for several
    #[arg(long, value_name = "URL", visible_aliases = ["stun", "turn"])]
    ice: Vec<String>,
    /// The user name for TURN servers
    #[arg(long, value_name = "NAME")]
    turn_user: Option<String>,
    /// The password for TURN servers
    #[arg(long, value_name = "WORD")]
    turn_password: Option<String>,
    /// Ticks between a press and its effect [default: as the link needs]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u8).range(..=i64::from(MAX_INPUT_DELAY)))]
    input_delay: Option<u8>,
    /// Wait for the others' input, and never predict it
    #[arg(long)]
    lockstep: bool,
    /// Damage this machine's state at a tick, to see a desync repaired
    #[arg(long, value_name = "TICK")]
    desync_at: Option<u32>,
    /// From a tick on, run one frame a second as a hidden window may, to see the others play on
    #[arg(long, value_name = "TICK")]
    crawl_at: Option<u32>,
}

impl NetOptions {
    /// Makes `app` carry out `request`. These options override the player's settings.
    pub fn install(
        self,
        app: &mut App,
        run: &RunOptions,
        signal: Option<String>,
        request: NetRequest,
    ) {
        let until = if run.headless {
            Until::MatchEnds
        } else {
            Until::Closed
        };
        let mut reporter = Reporter::new(&run.reports, until);
        reporter.lingers = true;
        app.add_plugins(reporter)
            .insert_resource(OnlineRun {
                json: run.reports.json,
                headless: run.headless,
                met: false,
                has_asked_router: false,
            })
            .add_systems(
                Update,
                (
                    tell,
                    tell_progress,
                    add_figures,
                    linger,
                    end_with_match.run_if(on_message::<MatchEnded>),
                ),
            );
        if let Some(tick) = self.desync_at {
            let damage = move |now: Res<Now>, mut scores: ResMut<Scores>| {
                scores[Slot::FIRST].deaths += u32::from(now.0 == Tick(tick));
            };
            app.add_systems(AdvanceWorld, damage.in_set(AdvanceWorldSystems::Last));
        }

        if let Some(tick) = self.crawl_at {
            let crawl = || std::thread::sleep(Duration::from_secs(1));
            app.add_systems(Last, crawl.run_if(move |now: Res<Now>| now.0 >= Tick(tick)));
        }
        let mut settings = app.world_mut().resource_mut::<NetSettings>();
        if !self.ice.is_empty() {
            settings.ice_servers = self.ice;
        }
        settings.signal = signal.or(settings.signal.take());
        settings.turn_user = self.turn_user.or(settings.turn_user.take());
        settings.turn_password = self.turn_password.or(settings.turn_password.take());
        settings.input_delay = self.input_delay.or(settings.input_delay);
        settings.lockstep |= self.lockstep;
        app.world_mut().write_message(request);
    }
}

#[derive(Resource)]
struct OnlineRun {
    json: bool,
    headless: bool,
    /// The lobby or match was reached. From then on, a window stays open to show what went wrong.
    met: bool,
    has_asked_router: bool,
}

fn tell(
    mut notices: MessageReader<NetNotice>,
    mut run: ResMut<OnlineRun>,
    online: Option<Res<ochre_net::Online>>,
    reporter: Res<Reporter>,
    mut exit: MessageWriter<AppExit>,
) {
    run.met |=
        online.is_some_and(|it| it.invite.is_some() && it.machines.iter().any(|it| it.local));
    for notice in notices.read() {
        match notice {
            NetNotice::Invite(invite) => {
                // With --json, standard output holds nothing but reports.
                if run.json {
                    terminal::err(format!("Invite: {invite}"));
                } else {
                    _ = terminal::out(format!("Invite: {invite}"));
                }
                if invite.reach() != Reach::Internet && !run.has_asked_router {
                    info!(
                        "that invite works only on this network; for other homes, add --internet"
                    );
                }
            }
            NetNotice::Port(state) => {
                run.has_asked_router = true;
                let otherwise = "let a friend host, or meet on a server with --signal";
                match state {
                    PortState::Refused(inside) => warn!(
                        "the router did not open port {0}, so the invite works only on this network. Forward TCP and UDP port {0} to {1} and put your public address in the invite, {otherwise}",
                        inside.port(),
                        inside.ip()
                    ),
                    PortState::BehindAnotherRouter => warn!(
                        "the router is itself behind another, so the invite works only on this network or over IPv6. You can {otherwise}"
                    ),
                    PortState::Asking | PortState::Open(_) => {}
                }
            }
            NetNotice::Joined(name) => info!("{name} joined"),
            NetNotice::Left(name) => info!("{name} left"),
            NetNotice::Chat(line) => info!("{}: {}", line.name, line.text),
            NetNotice::Refused(error) => warn!("{error}"),
            NetNotice::Ended(_) if reporter.ended.is_some() => _ = exit.write(AppExit::Success),
            NetNotice::Ended(Some(error)) if run.headless || !run.met => {
                terminal::err(format!("error: {error}"));
                exit.write(AppExit::error());
            }
            NetNotice::Ended(_) | NetNotice::Desync { .. } => {}
        }
    }
}

fn tell_progress(online: If<Res<ochre_net::Online>>, mut told: Local<Option<usize>>) {
    let tenths = online.download.map(|(done, all)| 10 * done / all.max(1));
    if let (true, Some((done, all))) = (
        std::mem::replace(&mut *told, tenths) != tenths,
        online.download,
    ) {
        info!(
            "fetching the match's files: {:.1} of {:.1} MB",
            done as f64 / 1e6,
            all as f64 / 1e6
        );
    }
}

/// The others have gone back to the lobby, which a machine without a window cannot use.
fn end_with_match(
    run: Res<OnlineRun>,
    online: Option<Res<ochre_net::Online>>,
    mut exit: MessageWriter<AppExit>,
) {
    if run.headless && online.is_some() {
        exit.write(AppExit::Success);
    }
}

fn add_figures(figures: Res<NetStats>, mut reporter: ResMut<Reporter>) {
    reporter.net = Some(json!({
        "peers": figures.peers,
        "rollbacks": figures.rollbacks,
        "stalled_ticks": figures.stalled_ticks,
        "longest_pause_ms": figures.longest_pause_ms,
        "longest_freeze_ms": figures.longest_freeze_ms,
        "input_delay": figures.input_delay.0,
        "sent_per_second": figures.sent_per_second,
        "hub": figures.is_hub,
        "desyncs": figures.desyncs,
    }));
}

fn linger(
    (reporter, figures): (Res<Reporter>, Res<NetStats>),
    time: Res<Time<Real>>,
    mut since: Local<Option<Duration>>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(last) = reporter.ended else { return };
    if figures.confirmed_by_all >= last
        || time.elapsed() > *since.get_or_insert(time.elapsed()) + LINGER
    {
        exit.write(AppExit::Success);
    }
}

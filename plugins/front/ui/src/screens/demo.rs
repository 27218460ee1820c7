//! A bot plays a level: on an idle title screen, and on request at a gate.
//!
//! It plays in an app of its own, and only its scenes come here. So a demo earns no record, leaves
//! no replay, and leaves a paused match as it was.

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{LevelPhase, Mode, Ticks};
use ochre_files::{AssetPath, GameAssets, LevelRef};
use ochre_input::Devices;
use ochre_level::{Content, Registry};
use ochre_runner::{LocalMatch, MatchPlan, OVERWORLD, TICK, start_local};
use ochre_scene::{
    Confirmed, GateStatus, Label, LabelKind, MatchEnded, Overstep, Scene, Simulated,
};
use ochre_settings::Action;
use ochre_sprites::Stage;

use super::catalogue::Levels;
use crate::{
    Notice,
    kit::*,
    menu::{AddScreen, Focus, Menu, Screen, Screens},
};

const IDLE_SECONDS: f32 = 20.0;
const LONGEST: Ticks = Ticks::seconds(120);

/// Makes an app that has the rules and the bots, and runs one tick on each update.
#[derive(Resource, Clone)]
pub struct DemoFactory(pub Arc<dyn Fn() -> App + Send + Sync>);

/// The demo's app, while there is one.
#[derive(Default)]
struct DemoApp(Option<App>);

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<DemoApp>()
        .add_screen(Screen::Title, begin_when_idle)
        .add_screen(Screen::Play, begin_at_gate)
        .add_screen(Screen::Demo, caption)
        .add_screen(Screen::Demo, perform)
        .add_systems(OnExit(Screen::Demo), strike);
}

fn is_touched(devices: &Devices) -> bool {
    devices.fresh_desk_button().is_some() || devices.fresh_pad_button().is_some()
}

fn begin(
    In(level): In<LevelRef>,
    (factory, assets, registry): (Res<DemoFactory>, Res<GameAssets>, Res<Registry>),
    mut demo: NonSendMut<DemoApp>,
    mut screens: ResMut<Screens>,
    mut notices: MessageWriter<Notice>,
) {
    let plan = MatchPlan {
        autopilot: true,
        ..MatchPlan::solo(level)
    };
    match plan.prepare(&assets, &registry, &default()) {
        Ok(prepared) => {
            start_local(demo.0.insert(factory.0()).world_mut(), prepared);
            screens.open(Screen::Demo);
        }
        Err(error) => _ = notices.write(Notice::Problem(error.to_string())),
    }
}

#[derive(Default)]
struct Idle {
    seconds: f32,
    demos: usize,
    /// A stick moves the focus without pressing anything.
    row: usize,
}

fn begin_when_idle(
    mut commands: Commands,
    (devices, mut moves, focus): (Devices, MessageReader<CursorMoved>, Res<Focus>),
    time: Res<Time>,
    mut levels: Levels,
    mut idle: Local<Idle>,
) {
    let is_stirred = is_touched(&devices)
        || moves.read().count() > 0
        || std::mem::replace(&mut idle.row, focus.cursor.row) != focus.cursor.row;
    idle.seconds = if is_stirred {
        0.0
    } else {
        idle.seconds + time.delta_secs()
    };
    if idle.seconds > IDLE_SECONDS {
        let mut campaign = levels.of(Mode::DEFAULT);
        campaign.retain(|level| {
            matches!(level.path, AssetPath::Game(_)) && level.path.stem() != OVERWORLD
        });
        if let Some(level) = campaign.into_iter().cycle().nth(idle.demos) {
            commands.run_system_cached_with(begin, level);
        }
        (idle.seconds, idle.demos) = (0.0, idle.demos + 1);
    }
}

fn begin_at_gate(
    mut commands: Commands,
    devices: Devices,
    stage: Res<Stage>,
    (content, assets): (If<Res<Content>>, Res<GameAssets>),
    _offline: If<Res<LocalMatch>>,
) {
    let open_gate = |label: &Label| match &label.kind {
        LabelKind::Gate { map, status, .. } if *status != GateStatus::Locked => {
            Some(map.path.clone())
        }
        _ => None,
    };
    if devices.anyone_pressed(Action::Reload)
        && let Some(path) = stage
            .scene()
            .and_then(|scene| scene.labels.iter().find_map(open_gate))
        && let Some(level) = content
            .find(&path)
            .and_then(|id| content.level_ref(id, &assets))
    {
        commands.run_system_cached_with(begin, level);
    }
}

fn caption(mut menu: Menu, devices: Devices) {
    if is_touched(&devices) {
        menu.screens.back();
    }
    let words = row([
        menu.label("demo").tint(theme::HEADING),
        menu.label("demo-ends"),
    ])
    .gap(8.0);
    menu.draw(Layer::Menu, words.panel(Panel::Plate).docked(0, 1));
}

fn perform(
    mut demo: NonSendMut<DemoApp>,
    time: Res<Time>,
    mut owed: Local<f32>,
    mut overstep: ResMut<Overstep>,
    (mut simulated, mut confirmed): (MessageWriter<Simulated>, MessageWriter<Confirmed>),
    mut screens: ResMut<Screens>,
) {
    let Some(app) = &mut demo.0 else { return };
    *owed += time.delta().div_duration_f32(TICK);
    for _ in 0..*owed as u32 {
        app.update();
        for Confirmed(scene) in app
            .world_mut()
            .resource_mut::<Messages<Confirmed>>()
            .drain()
        {
            if scene.phase == LevelPhase::Stats || scene.tick.0 > LONGEST.0 {
                return screens.back();
            }
            // The paused match counts its own visits up from zero.
            let scene = Arc::new(Scene {
                visit: !scene.visit,
                ..Arc::unwrap_or_clone(scene)
            });
            simulated.write(Simulated(scene.clone()));
            confirmed.write(Confirmed(scene));
        }
    }
    *owed = owed.fract();
    overstep.0 = *owed;
}

fn strike(
    mut demo: NonSendMut<DemoApp>,
    paused: Option<Res<LocalMatch>>,
    mut ended: MessageWriter<MatchEnded>,
) {
    demo.0 = None;
    if paused.is_none() {
        ended.write(MatchEnded);
    }
}

//! Bots that play on an idle title screen and at gates.

use ochre_core::Slot;
use ochre_runner::{MatchPlan, start_local};
use ochre_testkit::registry;

use super::*;

fn place(front: &Front) -> ochre_core::V2 {
    front.scene().thing(Slot::FIRST.into()).unwrap().at
}

#[test]
fn an_idle_title_shows_a_bot_until_a_press_that_does_nothing_else() {
    let mut front = Front::new();
    front.wait_for("Demo");
    let start = front.scene().tick.0;
    front.wait(60);
    assert_eq!(front.scene().tick.0, start + 60);
    front.make(ACCEPT);
    assert_eq!(front.screen(), Screen::Title);
    assert!(
        front
            .app
            .world()
            .resource::<ReplayFolder>()
            .list()
            .is_empty()
    );
}

#[test]
fn a_gate_shows_its_card_and_a_demo_that_leaves_the_match_as_it_was() {
    let mut front = Front::new();
    let hub = front.home.path().join("hub.tmx");
    let gate = CORRIDOR.replace("\"sign\"", "\"gate\"").replace(
        "\"text\" value=\"{use} opens {doors}",
        "\"level\" value=\"dock",
    );
    fs::write(&hub, gate).unwrap();
    let assets = front.app.world().resource::<GameAssets>();
    let plan = MatchPlan::solo(assets.find_level(hub.to_str().unwrap()).unwrap());
    let prepared = plan.prepare(assets, registry(), &default()).unwrap();
    start_local(front.app.world_mut(), prepared);
    front.wait_for("The Dock Ready");

    let before = (front.scene().tick.0, place(&front));
    front.tap(KeyCode::KeyR);
    front.wait(120);
    assert_eq!(front.scene().map.name(), "dock");
    front.tap(KeyCode::Escape);
    assert_eq!(
        (front.screen(), front.scene().map.name(), place(&front)),
        (Screen::Play, "hub", before.1)
    );
    assert!(front.scene().tick.0 < before.0 + 10);
}

//! What is written over a match.

use std::sync::Arc;

use ochre_core::{LevelPhase, Name, Slot};
use ochre_runner::LocalMatch;
use ochre_scene::{Confirmed, News, Simulated};

use super::*;

#[test]
fn a_sign_prompts_for_the_device_in_use_and_keeps_other_braces() {
    let mut front = Front::new();
    let pad = front.plug();
    front.start_corridor();
    front.expect("E opens {doors}");
    front.press(pad, GamepadButton::North);
    assert!(!front.shows("E opens"));
    assert_eq!(front.showing("icons/pad_east").len(), 1);
}

#[test]
fn a_level_shows_its_lock_and_then_its_stats() {
    let mut front = Front::new();
    front.start_corridor();
    front.expect("100 30 / ∞");
    front.expect("1 enemy left");
    front.key(KeyCode::KeyD, ButtonState::Pressed);
    front.wait(70);
    front.key(KeyCode::KeyD, ButtonState::Released);
    front.tap(KeyCode::KeyE);
    front.key(KeyCode::KeyX, ButtonState::Pressed);
    front.wait_for("The exit is open");
    front.key(KeyCode::KeyD, ButtonState::Pressed);
    front.wait_for("Level complete");
    front.expect("Player 1 found the exit");
    front.expect("Hits 5");
    front.expect("Kills 1");
}

#[test]
fn a_predicted_kill_or_win_is_announced_only_once_it_is_confirmed() {
    let mut front = Front::new();
    front.choose(&["Deathmatch", "Start"]);
    front.app.world_mut().remove_resource::<LocalMatch>();
    let mut killing = front.scene().clone();
    killing.news = vec![News::Killed {
        victim: Slot::FIRST,
        killer: Slot::new(1),
        by: Name::known("beam"),
    }];
    let mut won = front.scene().clone();
    (won.phase, won.status.winner) = (LevelPhase::Stats, Slot::new(1));
    for (scene, words) in [(killing, "Bot 2 beam Player 1"), (won, "Bot 2 wins")] {
        let scene = Arc::new(scene);
        front.send(Simulated(scene.clone()));
        front.wait(3);
        assert!(!front.shows(words));
        front.send(Confirmed(scene));
        front.wait(1);
        front.expect(words);
    }
}

#[test]
fn the_scores_show_while_their_key_is_held() {
    let mut front = Front::new();
    front.choose(&["Deathmatch", "Start"]);
    for state in [ButtonState::Pressed, ButtonState::Released] {
        front.key(KeyCode::Tab, state);
        front.wait(2);
        assert_eq!(
            front.shows("Frags Deaths Aim 1 Player 1"),
            state.is_pressed()
        );
    }
}

#[test]
fn a_sign_prompts_the_second_player_with_their_own_buttons() {
    let mut front = Front::new();
    let pad = front.plug();
    front.start_corridor();
    front.press(pad, GamepadButton::Start);
    front.key(KeyCode::KeyD, ButtonState::Pressed);
    front.wait(30);
    assert!(
        front.shows("opens") && !front.shows("E opens"),
        "{}",
        front.text()
    );
}

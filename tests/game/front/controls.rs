//! What devices make players do.

use bevy::input::{keyboard::KeyboardFocusLost, mouse::MouseButtonInput};
use ochre_core::{Angle, Buttons, Slot};
use ochre_sprites::{Views, point};

use super::*;

fn playing(mut front: Front) -> Front {
    front.start_corridor();
    front
}

fn held_on_next_ticks<const TICKS: usize>(front: &mut Front, button: Buttons) -> [bool; TICKS] {
    std::array::from_fn(|_| {
        front.wait(1);
        front.command(0).holds(button)
    })
}

fn click(front: &mut Front) {
    front.send(MouseButtonInput {
        button: MouseButton::Left,
        state: ButtonState::Pressed,
        window: front.window,
    });
}

#[test]
fn a_tap_shorter_than_a_tick_counts_once() {
    let mut front = playing(Front::new());
    front.flick(KeyCode::Space);
    assert_eq!(held_on_next_ticks(&mut front, Buttons::JUMP), [true, false]);
}

#[test]
fn a_second_press_between_two_ticks_is_a_new_press() {
    let mut front = playing(Front::new());
    front.key(KeyCode::Space, ButtonState::Pressed);
    front.wait(1);
    front.key(KeyCode::Space, ButtonState::Released);
    front.flick(KeyCode::Space);
    assert_eq!(
        held_on_next_ticks(&mut front, Buttons::JUMP),
        [false, true, false]
    );
}

#[test]
fn losing_the_focus_releases_keys_and_mouse_buttons() {
    let mut front = playing(Front::new());
    front.key(KeyCode::ArrowRight, ButtonState::Pressed);
    click(&mut front);
    front.wait(2);
    assert_eq!(front.command(0).held(), Buttons::RIGHT | Buttons::FIRE);
    front.send(KeyboardFocusLost);
    front.wait(1);
    assert_eq!(front.command(0).held(), Buttons::empty());
}

#[test]
fn the_press_that_resumes_does_not_jump() {
    let mut front = playing(Front::new());
    front.make(PAUSE);
    front.key(KeyCode::Space, ButtonState::Pressed);
    assert_eq!(held_on_next_ticks(&mut front, Buttons::JUMP), [false; 6]);
    assert_eq!(front.screen(), Screen::Play);
}

#[test]
fn the_mouse_aims_until_a_key_fires() {
    let mut front = playing(Front::new());
    let gun = point(
        front
            .scene()
            .thing(Slot::FIRST.into())
            .unwrap()
            .body()
            .gun(),
    );
    let view = *front
        .app
        .world()
        .resource::<Views>()
        .of(Slot::FIRST)
        .unwrap();
    let mut window = front
        .app
        .world_mut()
        .get_mut::<Window>(front.window)
        .unwrap();
    window.set_cursor_position(Some(view.to_screen(gun + Vec2::new(40.0, -40.0))));
    click(&mut front);
    front.wait(1);
    assert_eq!(
        front.command(0).aim(),
        Some(Angle::from_steps(Angle::steps_in(45)))
    );
    front.tap(KeyCode::KeyS);
    assert!(front.command(0).aim().is_some());
    front.tap(KeyCode::KeyX);
    assert_eq!(front.command(0).aim(), None);
}

#[test]
fn sticks_count_only_outside_their_dead_zones() {
    let mut front = playing(Front::with_pad());
    let pad = front.pad.unwrap();
    for (push, held, aim) in [
        (0.2, Buttons::empty(), None),
        (0.5, Buttons::RIGHT, Some(Angle::UP)),
    ] {
        front.tilt(pad, GamepadAxis::LeftStickX, push);
        front.tilt(pad, GamepadAxis::RightStickY, push);
        assert_eq!(front.command(0), Command::new(held, aim));
    }
}

#[test]
fn aim_assist_bends_a_near_miss_and_leaves_a_wide_one() {
    let home = home();
    fs::write(
        home.path().join("levels/corridor.tmx"),
        CORRIDOR.replace("x=\"400\"", "x=\"150\""),
    )
    .unwrap();
    let mut front = playing(Front::at(home));
    let pad = front.plug();
    front.press(pad, GamepadButton::East);
    front.tilt(pad, GamepadAxis::RightStickX, 0.8);
    let mut degrees_at = |push| {
        front.tilt(pad, GamepadAxis::RightStickY, push);
        Angle::RIGHT.steps_to(front.command(0).aim().unwrap()) * 360 / Angle::STEPS
    };
    // The soldier's middle is a little below the gun.
    assert_eq!(degrees_at(0.08), -1);
    assert_eq!(degrees_at(0.8), 45);
}

#[test]
fn four_players_join_by_pressing_start_and_each_moves_alone() {
    let mut front = Front::with_pad();
    front.make(DOWN);
    let pads = [(); 4].map(|()| front.plug());
    pads[..3]
        .iter()
        .for_each(|pad| front.press(*pad, GamepadButton::Start));
    front.expect("P1 P2 P3 P4");
    front.start_corridor();
    front.button(pads[1], GamepadButton::DPadRight, 1.0);
    let moving = [0, 1, 2, 3].map(|player| front.command(player).holds(Buttons::RIGHT));
    assert_eq!(moving, [false, false, true, false]);
    front.press(pads[3], GamepadButton::Start);
    assert_eq!(front.scene().players.len(), 4);
}

#[test]
fn a_pad_joins_a_running_match_and_can_be_removed() {
    let mut front = Front::new();
    let pad = front.plug();
    front.start_corridor();
    front.press(pad, GamepadButton::Start);
    assert_eq!(
        (front.screen(), front.scene().players.len()),
        (Screen::Play, 2)
    );
    front.make(PAUSE);
    front.choose(&["Players", "P2"]);
    front.make(BACK);
    front.make(BACK);
    assert_eq!(front.scene().players.len(), 1);
}

#[test]
fn unplugging_pauses_and_another_pad_takes_the_place() {
    let mut front = Front::new();
    let (first, spare) = (front.plug(), front.plug());
    front.start_corridor();
    front.press(first, GamepadButton::Start);
    front.connect(first, GamepadConnection::Disconnected);
    assert_eq!(front.screen(), Screen::Pause);
    front.expect("Player 2's pad is gone");
    front.press(spare, GamepadButton::South);
    front.press(spare, GamepadButton::South);
    front.button(spare, GamepadButton::DPadRight, 1.0);
    assert_eq!(
        [0, 1].map(|player| front.command(player).holds(Buttons::RIGHT)),
        [false, true]
    );
}

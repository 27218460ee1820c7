//! The real window, on a virtual display, under real key presses.

use std::process::Command;

use ochre_lab::Process;

use super::*;

/// Starts an X server on whichever display is free.
fn virtual_display() -> (Process, String) {
    let line =
        "printf 'display '; exec Xvfb -displayfd 1 -nolisten tcp -screen 0 640x360x24 2>/dev/null";
    let server = Process::start(Command::new("sh").args(["-c", line]));
    let display = format!(":{}", server.line("display "));
    (server, display)
}

#[test]
fn keys_lead_from_the_title_through_a_level_to_its_stats() {
    let home = home();
    let (_server, display) = virtual_display();
    let on_display = |program| {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        command
    };
    let xdotool = |line: &str| {
        let status = on_display("xdotool").args(line.split(' ')).status();
        assert!(
            status.is_ok_and(|status| status.success()),
            "xdotool {line}"
        );
    };
    let mut game = on_display(env!("CARGO_BIN_EXE_ochre"));
    let game = Process::start(
        game.env("OCHRE_HOME", home.path())
            .env("RUST_LOG", "ochre_ui=debug"),
    );

    game.line("the screen is Title");
    xdotool("search --sync --onlyvisible --name ^Ochre$ windowfocus --sync");
    xdotool("key Down Down Down Return");
    game.line("the screen is Custom");
    xdotool("key Return");
    game.line("the screen is Play");
    // However slowly the game runs, this opens the door and shoots the soldier.
    xdotool("keydown Right keydown x");
    let reached = (0..600).any(|_| {
        xdotool("key e sleep 0.2");
        game.text().contains("corridor is in its seek_exit phase")
    });
    assert!(reached, "{}", game.text());
    game.line("corridor is in its stats phase");
    xdotool("keyup Right keyup x key space");
    game.line("corridor is in its leaving phase");
}

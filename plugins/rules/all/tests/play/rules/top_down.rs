use ochre_testkit::{Game, Sketch};

fn room() -> Game {
    Sketch::new(&format!(
        ".P{} {}",
        ".".repeat(12),
        format!("{} ", ".".repeat(14)).repeat(13)
    ))
    .top_down()
    .start()
}

#[test]
fn diagonals_are_exactly_as_fast_as_straights() {
    let distance = |keys| {
        let mut game = room();
        let from = game.player(0).at;
        (game.hold(0, keys).run(90).player(0).at - from)
            .length()
            .to_num::<f64>()
    };
    let [right, down, diagonal] = ["right", "down", "right down"].map(distance);
    assert!(
        right > 150.0 && right == down && (diagonal - right).abs() < 0.05,
        "{right} {diagonal}"
    );
}

#[test]
fn nothing_falls() {
    assert_eq!(room().run(30).y(0), 16.0);
}

#[test]
fn a_player_slides_along_a_wall() {
    let mut game = room();
    game.hold(0, "right up").run(60);
    assert!(game.y(0) == 10.0 && game.x(0) > 90.0);
}

#[test]
fn aim_is_free_of_movement() {
    let mut game = room();
    game.hold(0, "right aim=200").run(10);
    assert_eq!(game.player(0).aim.steps(), 2276);
    assert!(game.x(0) > 24.0);
}

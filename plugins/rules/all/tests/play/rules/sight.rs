use bevy::ecs::entity::Entity;
use ochre_core::{Aabb, Cell, Fx, Segment, SimId, V2};
use ochre_los::{Eye, line_is_clear};
use ochre_physics::{Body, Occupant, Presence, Terrain, Tile};
use ochre_sim::Space;
use ochre_testkit::{Sketch, TestRng};

const TILE: V2 = V2::px(16, 16);

#[test]
fn walls_stop_sight_in_every_direction() {
    let level = |ring: char| {
        let rows = "a..c..d ....... ..***.. e.*P*.f ..***.. ....... h..i..j"
            .replace('*', &ring.to_string());
        "acdefhij"
            .chars()
            .fold(Sketch::new(&rows).top_down(), |sketch, mark| {
                sketch.with(mark, "green_soldier")
            })
            .start()
    };
    let (open, walled) = (level('.'), level('#'));
    assert!(
        "acdefhij"
            .chars()
            .all(|soldier| open.sees(soldier, 0) && !walled.sees(soldier, 0))
    );
}

#[test]
fn a_soldier_blocks_the_sight_of_one_behind_but_a_player_does_not() {
    let game = Sketch::new("....... 0.1.g.b #######").players(2).start();
    assert_eq!(
        [game.sees('g', 0), game.sees('g', 1), game.sees('b', 0)],
        [true, true, false]
    );
}

#[test]
fn touching_bodies_see_each_other() {
    let mut game = Sketch::new("... Pg. ###").start();
    assert!(
        game.hold(0, "right")
            .watch(20, |game| game.sees('g', 0))
            .into_iter()
            .all(|seen| seen)
    );
}

#[test]
fn any_object_may_say_whether_it_blocks_sight() {
    let sees_past = |object| {
        Sketch::new("..o.. P.o.g #####")
            .with('o', object)
            .start()
            .sees('g', 0)
    };
    let objects = [
        "door",
        "door blocks_sight=false",
        "sign",
        "sign blocks_sight=true",
        "block",
        "barrel",
    ];
    assert_eq!(
        objects.map(sees_past),
        [false, true, true, false, false, false]
    );
}

/// By separating axes in exact integers, which shares nothing with the game's method.
fn oracle_touches(line: Segment, bounds: Aabb) -> bool {
    let exact = |point: V2| (i128::from(point.x.to_bits()), i128::from(point.y.to_bits()));
    let [(x0, y0), (x1, y1), (left, top), (right, bottom)] =
        [line.from, line.to, bounds.min, bounds.max].map(exact);
    let sides = [(left, top), (right, top), (left, bottom), (right, bottom)]
        .map(|(x, y)| (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
    let apart = x0.max(x1) < left || x0.min(x1) > right || y0.max(y1) < top || y0.min(y1) > bottom;
    !(apart || sides.iter().all(|side| *side > 0) || sides.iter().all(|side| *side < 0))
}

/// Often exactly on an edge or a corner, where mistakes hide.
fn awkward_point(dice: &mut TestRng) -> V2 {
    let grain = [1, 4096, 8 * 4096, 16 * 4096][dice.roll(0..4) as usize];
    let mut part = || Fx::from_bits(dice.roll(1..192 * 4096 / grain) * grain);
    V2::new(part(), part())
}

#[test]
fn sight_agrees_with_a_brute_force_oracle() {
    let mut answers = [0; 2];
    for seed in 0..60 {
        let mut dice = TestRng::new(seed);
        let mut terrain = Terrain::empty(12, 12, TILE);
        let walls: Vec<_> = (0..dice.roll(0..20))
            .map(|_| Cell::new(dice.roll(0..12), dice.roll(0..12)))
            .collect();
        walls.iter().for_each(|wall| terrain.set(*wall, Tile::Wall));
        let bodies: Vec<_> = (0..8)
            .map(|id| {
                let body = Body::new(
                    awkward_point(&mut dice),
                    V2::px(dice.roll(2..40), dice.roll(2..40)),
                );
                Occupant::new(
                    SimId(id),
                    Entity::PLACEHOLDER,
                    &body,
                    Presence {
                        blocks_sight: !dice.one_in(3),
                        ..Presence::default()
                    },
                )
            })
            .collect();
        let mut space = Space::default();
        space.props.rebuild(bodies[..4].iter().copied());
        space.actors.rebuild(bodies[4..].iter().copied());

        for _ in 0..500 {
            let [from, to] = [0; 2].map(|_| Eye {
                owner: SimId(dice.roll(0..12) as u32),
                at: awkward_point(&mut dice),
            });
            let blockers = bodies.iter().filter(|body| {
                body.presence.blocks_sight && body.id != from.owner && body.id != to.owner
            });
            let mut obstacles = walls
                .iter()
                .map(|wall| wall.bounds(TILE))
                .chain(blockers.map(|body| body.bounds));
            let expected =
                !obstacles.any(|bounds| oracle_touches(Segment::new(from.at, to.at), bounds));
            assert_eq!(
                line_is_clear(&terrain, &space, from, to),
                expected,
                "seed {seed}: {from:?} to {to:?}"
            );
            answers[usize::from(expected)] += 1;
        }
    }
    assert!(answers.iter().all(|count| *count > 5000), "{answers:?}");
}

#[test]
fn sight_does_not_leak_between_tiles_that_meet_at_a_corner() {
    let mut terrain = Terrain::empty(2, 2, TILE);
    terrain.set(Cell::new(1, 0), Tile::Wall);
    terrain.set(Cell::new(0, 1), Tile::Wall);
    let [near, far] = [8, 24].map(|pixels| Eye {
        owner: SimId(0),
        at: V2::px(pixels, pixels),
    });
    assert!(!line_is_clear(&terrain, &Space::default(), near, far));
    assert!(!line_is_clear(&terrain, &Space::default(), far, near));
}

#[test]
fn the_cost_of_a_line_follows_its_length() {
    let diagonal = Segment::new(V2::px(3, 5), V2::px(16_003, 16_005));
    assert_eq!(diagonal.cells(TILE).count(), 2001);
}

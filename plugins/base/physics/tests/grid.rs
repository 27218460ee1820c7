//! The spatial index, against a search of everyone.

use bevy_ecs::entity::Entity;
use ochre_core::{SimId, V2, px, stable_hash};
use ochre_physics::{Body, Grid, Occupant, Presence};

fn body(seed: u32) -> Body {
    let roll = |which: u8, bound: u64| (stable_hash(&(seed, which)) % bound) as i32;
    Body::new(
        V2::px(roll(0, 800) - 400, roll(1, 800) - 400),
        V2::px(1 + roll(2, 90), 1 + roll(3, 90)),
    )
}

#[test]
fn it_finds_each_body_that_overlaps_or_is_near_once() {
    let occupant = |id| {
        Occupant::new(
            SimId(id),
            Entity::PLACEHOLDER,
            &body(id),
            Presence::default(),
        )
    };
    let mut grid = Grid::default();
    grid.rebuild((0..300).map(occupant));
    let ids = |found: &mut dyn Iterator<Item = &Occupant>| {
        let mut ids: Vec<_> = found.map(|it| it.id).collect();
        ids.sort();
        ids
    };
    for seed in 1000..1300 {
        let (area, reach) = (body(seed).bounds(), px(seed as i32 - 1000));
        let mut overlapping = grid.all().iter().filter(|it| it.bounds.overlaps(area));
        assert_eq!(
            ids(&mut grid.overlapping(area)),
            ids(&mut overlapping),
            "{area:?}"
        );
        let mut near = grid
            .all()
            .iter()
            .filter(|it| area.gap_to(it.bounds).is_within(reach));
        assert_eq!(ids(&mut grid.near(area, reach)), ids(&mut near), "{area:?}");
    }
}

//! Moves boxes through a level without ever passing through a wall.

use ochre_core::{Aabb, Axis, Cell, Fx, V2, px};

use crate::{Body, Grid, Surface, Terrain, Tile};

/// All that a moving body can run into.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The level's tiles.
    pub terrain: &'a Terrain,
    /// The bodies that may stop, carry or throw it.
    pub props: &'a Grid,
    /// Further solid boxes: other players, where the mode has them collide.
    pub rivals: &'a [Aabb],
    /// False in a top-down level.
    pub gravity: bool,
}

/// Whether one-way platforms hold a falling body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platforms {
    /// It lands on them.
    Hold,
    /// It drops through them.
    Ignore,
}

impl Surroundings<'_> {
    /// Whether a box overlaps no wall, solid prop or rival.
    pub fn is_free(&self, bounds: Aabb) -> bool {
        !self.terrain.overlaps_wall(bounds)
            && !self.props.overlapping(bounds).any(|prop| prop.is_solid())
            && !self.rivals.iter().any(|rival| rival.overlaps(bounds))
    }

    /// How much of `distance` along `axis` a box can travel. Every tile on the way is tested, so
    /// speed makes no difference. What the box already overlaps does not hold it.
    pub fn sweep(&self, bounds: Aabb, axis: Axis, distance: Fx, platforms: Platforms) -> Fx {
        if distance == 0 {
            return distance;
        }
        let forwards = distance > 0;
        let lands = self.gravity && platforms == Platforms::Hold && axis == Axis::Y && forwards;
        let gap_to = |other: Aabb| match forwards {
            true => other.min[axis] - bounds.max[axis],
            false => bounds.min[axis] - other.max[axis],
        };
        let swept = bounds.union(bounds.shifted(V2::along(axis, distance)));
        let mut room = distance.abs();
        let mut meet = |other: Aabb| {
            if gap_to(other) >= 0 {
                room = room.min(gap_to(other));
            }
        };

        let size = self.terrain.tile_size();
        let (first, last) = swept.corner_cells(size);
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let cell = Cell::new(x, y);
                let tile = self.terrain.tile(cell);
                if tile == Tile::Wall || lands && self.terrain.is_platform(cell) {
                    meet(cell.bounds(size));
                } else if tile == Tile::Shaped
                    && let Some(shape) = self.terrain.shape(cell)
                {
                    let platforms = shape.platforms.iter().filter(|_| lands);
                    (shape.walls.iter().chain(platforms))
                        .map(|part| part.shifted(cell.bounds(size).min))
                        .filter(|part| part.overlaps(swept))
                        .for_each(&mut meet);
                }
            }
        }
        self.props
            .overlapping(swept)
            .for_each(|prop| match prop.presence.surface {
                surface if surface.is_solid() => meet(prop.bounds),
                Surface::OneWay if lands => meet(prop.bounds),
                _ => {}
            });
        self.rivals
            .iter()
            .filter(|rival| rival.overlaps(swept))
            .for_each(|rival| meet(*rival));
        if forwards { room } else { -room }
    }

    /// Moves a body as far as it can go, and says whether something stopped it.
    #[inline]
    pub fn shift(&self, body: &mut Body, axis: Axis, distance: Fx, platforms: Platforms) -> bool {
        let travelled = self.sweep(body.bounds(), axis, distance, platforms);
        body.at[axis] += travelled;
        travelled != distance
    }

    /// Moves a body by its velocity, sliding along what it hits, and returns the velocity lost.
    #[inline]
    pub fn slide(&self, body: &mut Body, platforms: Platforms) -> V2 {
        let mut lost = V2::ZERO;
        let swept = body.bounds().union(body.bounds().shifted(body.velocity));
        if self.rivals.is_empty()
            && !self.terrain.any_tile(swept, |tile| tile != Tile::Empty)
            && self.props.overlapping(swept).next().is_none()
        {
            body.at += body.velocity;
            return lost;
        }
        for axis in Axis::BOTH {
            if self.shift(body, axis, body.velocity[axis], platforms) {
                lost[axis] = std::mem::take(&mut body.velocity[axis]);
            }
        }
        lost
    }

    /// Whether something is right under a box.
    pub fn supports(&self, bounds: Aabb, platforms: Platforms) -> bool {
        self.sweep(bounds, Axis::Y, Fx::DELTA, platforms) == 0
    }

    /// Moves a body by its velocity along `axis`. If it clips a corner by at most `reach` pixels
    /// towards one of `sides`, it slips round; otherwise it stops.
    pub(crate) fn shift_round_corners(
        &self,
        body: &mut Body,
        axis: Axis,
        reach: i32,
        sides: &[i32],
    ) {
        let distance = body.velocity[axis];
        let start = *body;
        if !self.shift(body, axis, distance, Platforms::Ignore) {
            return;
        }
        let mut nudges =
            (1..=reach).flat_map(|pixels| sides.iter().map(move |side| px(pixels * side)));
        let slipped = nudges.find_map(|nudge| {
            let mut moved = start;
            let stopped = self.shift(&mut moved, axis.other(), nudge, Platforms::Ignore)
                || self.shift(&mut moved, axis, distance, Platforms::Ignore);
            (!stopped).then_some(moved)
        });
        match slipped {
            Some(moved) => *body = moved,
            None => body.velocity[axis] = Fx::ZERO,
        }
    }

    /// The free place for a body that is nearest to where it is, trying upwards first. It stays
    /// put if there is none within 512 pixels.
    pub fn nearest_free(&self, body: Body) -> Body {
        if self.is_free(body.bounds()) {
            return body;
        }
        const WAYS: [(i32, i32); 8] = [
            (0, -1),
            (-1, 0),
            (1, 0),
            (0, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ];
        let whole = V2::new(body.at.x.floor(), body.at.y.floor());
        (0..=512)
            .flat_map(|pixels| {
                WAYS.map(|(x, y)| Body {
                    at: whole + V2::px(x, y) * pixels,
                    ..body
                })
            })
            .find(|moved| self.is_free(moved.bounds()))
            .unwrap_or(body)
    }
}

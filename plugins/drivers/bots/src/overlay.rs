//! Draws what a bot is thinking into the diagram.

use ochre_core::{Aabb, Angle, Fx, Segment, TICKS_PER_SECOND, V2, px};
use ochre_nav::NavGrid;
use ochre_scene::Stroke;

use crate::steer::Candidate;

const GRID_REACH: Fx = px(112);
const ARC_RADIUS: Fx = px(24);
const ARC_PIECES: i32 = 8;

/// Positions are bottom centres.
pub struct BotOverlay<'a> {
    pub at: V2,
    pub velocity: V2,
    /// The rest of the present leg. The current segment ends at the first of them.
    pub path: Vec<V2>,
    pub candidates: &'a [Candidate],
}

impl BotOverlay<'_> {
    pub fn draw(&self, grid: &NavGrid, tile: V2, lines: &mut Vec<(Stroke, Segment)>) {
        let mut join = |stroke, points: &[V2]| {
            lines.extend(
                points
                    .windows(2)
                    .map(|pair| (stroke, Segment::new(pair[0], pair[1]))),
            );
        };
        for cell in Aabb::point(self.at)
            .grown(GRID_REACH)
            .cells(tile)
            .filter(|cell| grid.is_open(*cell))
        {
            let stroke = if grid.is_beside_wall(cell) {
                Stroke::TileBesideWall
            } else {
                Stroke::OpenTile
            };
            let centre = cell.bounds(tile).centre();
            join(stroke, &[centre - V2::px(1, 0), centre + V2::px(1, 0)]);
        }
        let least = self.candidates.iter().map(|candidate| candidate.cost).min();
        for Candidate { path_ahead, cost } in self.candidates {
            join(
                if Some(*cost) == least {
                    Stroke::ChosenMove
                } else {
                    Stroke::Candidate
                },
                path_ahead,
            );
        }
        join(Stroke::Path, &self.path);
        join(
            Stroke::Velocity,
            &[self.at, self.at + self.velocity * TICKS_PER_SECOND as i32],
        );
        let Some(&next) = self.path.first() else {
            return;
        };
        join(Stroke::CurrentSegment, &[self.at, next]);
        if self.velocity != V2::ZERO {
            let heading = Angle::of(self.velocity);
            let error = heading.steps_to(Angle::of(next - self.at));
            let arc = (0..=ARC_PIECES).map(|piece| {
                self.at
                    + heading
                        .turned(error * piece / ARC_PIECES)
                        .vector(ARC_RADIUS)
            });
            join(Stroke::HeadingError, &Vec::from_iter(arc));
        }
    }
}

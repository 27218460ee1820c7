//! The plan of a level that `ochre check --map` draws: its walls and objects, a ring round each
//! problem, and the bot's route.

use image::{Rgb, RgbImage};
use ochre_bots::Attempt;
use ochre_core::{Aabb, Angle, V2, px};
use ochre_level::{Level, MapSymbol};
use ochre_physics::Tile;

/// A larger level is drawn at a smaller scale.
const LONGEST_SIDE: i32 = 4096;
const AIR: [u8; 3] = [24, 20, 32];
const TROUBLE: [u8; 3] = [255, 60, 200];

struct MapImage {
    image: RgbImage,
    /// Pixels of the level to one of the picture.
    shrink: i32,
}

pub(crate) fn draw(level: &Level, attempt: Option<&Attempt>) -> RgbImage {
    let terrain = &level.map.terrain;
    let [width, height] =
        [terrain.bounds().max.x, terrain.bounds().max.y].map(|side| side.to_num::<i32>());
    let shrink = 1 + (width.max(height) - 1) / LONGEST_SIDE;
    let side = |length: i32| (length / shrink).max(1) as u32;
    let mut sheet = MapImage {
        image: RgbImage::from_pixel(side(width), side(height), Rgb(AIR)),
        shrink,
    };

    for cell in terrain.bounds().cells(terrain.tile_size()) {
        let bounds = cell.bounds(terrain.tile_size());
        match terrain.tile(cell) {
            Tile::Empty => {}
            Tile::Shaped => {
                let shape = terrain.shape(cell).into_iter();
                for part in shape.flat_map(|shape| shape.walls.iter().chain(&shape.platforms)) {
                    sheet.fill(part.shifted(bounds.min), [96, 84, 96]);
                }
            }
            Tile::Wall => sheet.fill(bounds, [96, 84, 96]),
            Tile::OneWay => sheet.fill(
                Aabb {
                    max: V2::new(bounds.max.x, bounds.min.y + px(4)),
                    ..bounds
                },
                [150, 132, 120],
            ),
            Tile::Ladder => sheet.fill(bounds.grown(px(-3)), [150, 132, 120]),
        }
    }
    for (_, object) in level.objects() {
        if let Some(symbol) = object.traits.symbol {
            let Some(outline) = &object.outline else {
                sheet.fill(object.bounds, colour_of(symbol));
                continue;
            };
            let (first, last) = object.bounds.corner_cells(V2::px(shrink, shrink));
            for part in
                (first.x..=last.x).flat_map(|x| outline.strip(px(x * shrink), px((x + 1) * shrink)))
            {
                sheet.fill(part, colour_of(symbol));
            }
        }
    }
    let lives = attempt.map_or(&[][..], |attempt| &attempt.route);
    for (index, life) in lives.iter().enumerate() {
        let is_last = index + 1 == lives.len();
        for at in life {
            sheet.dot(
                *at - V2::px(0, 6),
                if is_last { [255; 3] } else { [130, 130, 170] },
            );
        }
    }
    let failed = attempt.filter(|attempt| !attempt.solved);
    let stopped_at = failed.and_then(|attempt| attempt.route.last()?.last());
    for at in level
        .problems
        .iter()
        .filter_map(|problem| problem.at)
        .chain(stopped_at.copied())
    {
        for step in (0..Angle::STEPS).step_by(16) {
            sheet.dot(
                at + Angle::from_steps(step).vector(px(24 * shrink)),
                TROUBLE,
            );
        }
    }
    sheet.image
}

fn colour_of(symbol: MapSymbol) -> [u8; 3] {
    match symbol {
        MapSymbol::Start => [90, 170, 255],
        MapSymbol::Goal => [80, 230, 120],
        MapSymbol::Lock => [255, 220, 70],
        MapSymbol::Enemy => [240, 70, 60],
        MapSymbol::Danger => [200, 110, 30],
        MapSymbol::Pickup => [70, 150, 150],
        MapSymbol::Machine => [160, 130, 210],
    }
}

impl MapImage {
    fn dot(&mut self, at: V2, colour: [u8; 3]) {
        self.fill(Aabb::point(at).grown(px(self.shrink)), colour);
    }

    fn fill(&mut self, area: Aabb, colour: [u8; 3]) {
        let (first, last) = area.corner_cells(V2::px(self.shrink, self.shrink));
        for y in first.y.max(0)..=last.y.min(self.image.height() as i32 - 1) {
            for x in first.x.max(0)..=last.x.min(self.image.width() as i32 - 1) {
                self.image.put_pixel(x as u32, y as u32, Rgb(colour));
            }
        }
    }
}

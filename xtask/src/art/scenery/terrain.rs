//! The shapes of a terrain: every way in which a tile can border on open space.

pub const TILE: i32 = 16;

/// Clockwise from north, which is the order of Tiled's `wangid`.
const NEIGHBOURS: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// Which way a surface faces.
#[derive(Clone, Copy, PartialEq)]
pub enum SurfaceSide {
    Top,
    Right,
    Bottom,
    Left,
}

/// The surface nearest to a pixel.
#[derive(Clone, Copy)]
pub struct NearestSurface {
    /// 0 for the outermost pixel.
    pub depth: i32,
    pub side: SurfaceSide,
}

/// One tile of a terrain.
#[derive(Clone, Copy)]
pub struct TileOutline {
    /// A bit for each of [`NEIGHBOURS`] that is open space.
    open: u8,
    /// Tells apart tiles of the same outline.
    pub variant: u32,
}

impl TileOutline {
    pub const INNER: Self = Self {
        open: 0,
        variant: 0,
    };
    /// Open above.
    pub const TOP: Self = Self {
        open: 0b1000_0011,
        variant: 0,
    };
    /// Open to both sides.
    pub const UPRIGHT: Self = Self {
        open: 0b1110_1110,
        variant: 0,
    };

    /// The 47 outlines, then variants of the commonest: 64 tiles.
    pub fn all() -> impl Iterator<Item = TileOutline> {
        let sides = 0b0101_0101;
        // An open side opens the corners at its ends.
        let spread =
            move |open: u8| open | (open & sides).rotate_left(1) | (open & sides).rotate_right(1);
        let outlines = (0..=u8::MAX)
            .filter(move |&open| spread(open) == open)
            .map(|open| TileOutline { open, variant: 0 });
        let variants = [(0, 7), (1, 4), (4, 2), (16, 2), (64, 2)]
            .into_iter()
            .flat_map(move |(open, count)| {
                (1..=count).map(move |variant| TileOutline {
                    open: spread(open),
                    variant,
                })
            });
        outlines.chain(variants)
    }

    fn open_neighbours(self) -> impl Iterator<Item = (i32, i32)> {
        (0..)
            .zip(NEIGHBOURS)
            .filter(move |(bit, _)| self.open >> bit & 1 == 1)
            .map(|(_, at)| at)
    }

    pub fn is_inner(self) -> bool {
        self.open == 0
    }

    pub fn wang_id(self) -> String {
        (0..8)
            .map(|bit| (1 - (self.open >> bit & 1)).to_string())
            .collect::<Vec<_>>()
            .join(",")
    }

    /// Inner variants carry details that would be noise on every tile.
    pub fn probability(self) -> f32 {
        if self.is_inner() && self.variant > 0 {
            0.08
        } else {
            1.0
        }
    }

    pub fn edge(self, x: i32, y: i32) -> NearestSurface {
        self.raised_edge(x, y, 0)
    }

    /// The edge of a wall seen from above, whose lowest `face` rows show its front.
    pub fn raised_edge(self, x: i32, y: i32, face: i32) -> NearestSurface {
        let edges = self.open_neighbours().map(|(across, down)| {
            let gap = |step: i32, at: i32, end: i32| match step {
                -1 => at,
                1 => end - 1 - at,
                _ => 0,
            };
            let (wide, tall) = (gap(across, x, TILE), gap(down, y, TILE - face));
            let side = match (across, down) {
                (_, -1) if across == 0 || tall > wide => SurfaceSide::Top,
                (_, 1) if across == 0 || tall > wide => SurfaceSide::Bottom,
                (1, _) => SurfaceSide::Right,
                _ => SurfaceSide::Left,
            };
            let depth = match (across, down) {
                (0, _) => tall,
                (_, 0) => wide,
                _ => wide.max(tall),
            };
            (NearestSurface { depth, side }, across != 0 && down != 0)
        });
        let far = NearestSurface {
            depth: 2 * TILE,
            side: SurfaceSide::Top,
        };
        edges
            .min_by_key(|(edge, corner)| (edge.depth, *corner))
            .map_or(far, |(edge, _)| edge)
    }

    /// How far below an open top the row `y` is, if the top is open.
    pub fn below_top(self, y: i32) -> Option<i32> {
        (self.open & 1 == 1).then_some(y)
    }

    /// The depth once outer corners are cut back by `cut` pixels. It is negative outside.
    pub fn bevelled_depth(self, x: i32, y: i32, cut: i32) -> i32 {
        let gaps = [y, TILE - 1 - x, TILE - 1 - y, x];
        let is_open = |side: usize| self.open >> (side % 4 * 2) & 1 == 1;
        (0..4)
            .filter(|&side| is_open(side) && is_open(side + 1))
            .map(|side| gaps[side] + gaps[(side + 1) % 4] - cut)
            .fold(self.edge(x, y).depth, i32::min)
    }
}

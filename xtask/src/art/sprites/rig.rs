//! Poses anything that walks on two legs, from its head, its torso and the colours of its legs.

use super::{
    brush::{Point, drawn, spell},
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{Colour, INK},
};

const CELL: i32 = 36;
const FEET: Point = (CELL / 2, CELL - 2);
const CELL_ABOVE: i32 = 30;

/// A knee and a foot, forwards and up from the ground beneath the hip.
type LegJoints = [Point; 2];

const STANDING: [LegJoints; 2] = [[(2, 4), (2, 0)], [(-1, 4), (-2, 0)]];
const BRACED: [LegJoints; 2] = [[(3, 4), (3, 0)], [(-2, 4), (-4, 0)]];
const KNEELING: [LegJoints; 2] = [[(4, 3), (4, 0)], [(-1, 1), (-5, 0)]];
const LEAPING: [LegJoints; 2] = [[(4, 7), (3, 3)], [(-1, 4), (-3, 0)]];
const FALLING: [LegJoints; 2] = [[(3, 5), (4, 1)], [(-1, 5), (-4, 3)]];
const TRAILING: [LegJoints; 2] = [[(1, 4), (-1, 1)], [(-2, 4), (-4, 1)]];
const STRIDE: [LegJoints; 8] = [
    [(3, 5), (5, 1)],
    [(3, 4), (2, 0)],
    [(0, 4), (-1, 0)],
    [(-2, 4), (-5, 1)],
    [(-2, 5), (-6, 4)],
    [(0, 4), (-4, 4)],
    [(3, 5), (-1, 3)],
    [(4, 6), (4, 3)],
];

#[derive(Clone, Copy)]
struct RigPose {
    /// The far leg, then the near one.
    legs: [LegJoints; 2],
    /// How far the hip is below its standing height.
    sink: i32,
    /// How far the head is forward of its place, and below it.
    nod: Point,
}

const fn pose(legs: [LegJoints; 2], sink: i32, nod: Point) -> RigPose {
    RigPose { legs, sink, nod }
}

const HURT: RigPose = pose(BRACED, 1, (-2, 0));

/// The pictures are for `spell`, and face right.
pub struct RigParts {
    pub name: &'static str,
    pub head: &'static str,
    /// Centred on the spine.
    pub torso: &'static str,
    /// The left half as seen from above.
    pub above: &'static str,
    /// Held before the body, with its top left corner forwards and up from the hip.
    pub carries: Option<(&'static str, Point)>,
    /// From shadow to light.
    pub trousers: [Colour; 3],
    pub boot: &'static str,
    pub hip: i32,
    /// How far the head always hangs forward and down.
    pub stoop: Point,
    /// The ticks of each frame of a stride.
    pub pace: u32,
}

impl RigParts {
    pub fn side(&self) -> SpriteSheetArt {
        let frame = |pose| self.frame(pose);
        let idle = [(0, 0), (1, -1), (1, 0), (0, 1)];
        let run = (0..8).map(|step| {
            let legs = [STRIDE[(step + 4) % 8], STRIDE[step]];
            pose(legs, [0, 1, 0, -1][step % 4], (1, 0))
        });
        let crawl = [0, 1, 2, 1].map(|step| {
            let legs = [
                [(4 - step, 3), (4 - 2 * step, 0)],
                [(step, 1), (step - 5, 0)],
            ];
            pose(legs, 6, (2, 4 + step % 2))
        });
        let strike = [pose(BRACED, 2, (3, 1)), pose(BRACED, 1, (1, 0))];
        SpriteSheetArt::new(self.name, Origin::At(FEET))
            .looping(
                "idle",
                14,
                idle.map(|(sink, nod)| frame(pose(STANDING, sink, (0, nod)))),
            )
            .looping("run", self.pace, run.map(frame))
            .still("jump", frame(pose(LEAPING, -1, (0, 0))))
            .looping(
                "fall",
                6,
                [FALLING, TRAILING].map(|legs| frame(pose(legs, 0, (0, 0)))),
            )
            .still("fly", frame(pose(TRAILING, 0, (1, 0))))
            .still("crouch", frame(pose(KNEELING, 6, (2, 4))))
            .looping("crawl", 6, crawl.map(frame))
            .still("hurt", frame(HURT))
            .still("windup", frame(pose(BRACED, 1, (-1, 1))))
            .once("attack", 5, strike.map(frame))
            .once("dead", 5, self.toppling())
    }

    pub fn above(&self) -> SpriteSheetArt {
        let body = spell(self.above).reflected();
        let frame = |stride: i32, lunge: i32| {
            let legs = drawn(CELL_ABOVE, CELL_ABOVE, |legs| {
                let middle = CELL_ABOVE / 2;
                for (reach, y) in [(stride, middle - 3), (-stride, middle + 2)] {
                    let [dark, light, _] = self.trousers;
                    legs.limb(&[(middle, y), (middle + reach, y)], 3, dark, light);
                    legs.stamp(middle + reach - 1, y - 1, self.boot);
                }
            });
            let body = body.centred(CELL_ABOVE, CELL_ABOVE).shifted(lunge, 0);
            SpriteFrame {
                legs: Some(legs.outlined(INK)),
                body: body.turned(stride as f32 * -1.5, (15, 15)).outlined(INK),
                grip: Some((lunge + 2, 0)),
                crown: None,
            }
        };
        let sprawled = [0, 2, 3].map(|slide| {
            let mut body = self.legs(pose(FALLING, 0, (0, 0)));
            body.blit(&self.body(HURT), 0, 0);
            let body = body.turned(90.0, (FEET.0, FEET.1 - 12));
            body.shifted(-slide + 2, -4)
                .centred(CELL_ABOVE, CELL_ABOVE)
                .outlined(INK)
        });
        let run = [0, 4, 6, 4, 0, -4, -6, -4].map(|stride| frame(stride, 0));
        SpriteSheetArt::new(format!("above/{}", self.name), Origin::Centre)
            .with("turns: true")
            .looping("idle", 24, [frame(0, 0), frame(1, 0)])
            .looping("run", self.pace, run)
            .still("hurt", frame(2, -2))
            .still("windup", frame(2, -1))
            .once("attack", 5, [frame(4, 3), frame(2, 1)])
            .once("dead", 4, sprawled)
    }

    /// A frame of `back`, a view from behind whose hands and feet are level, climbing.
    pub fn climbing(back: &str, step: i32) -> Pixmap {
        let back = spell(back);
        let moving = Pixmap::from_fn(back.width, back.height + 4, |x, y| {
            let is_limb = x < 2 || x >= back.width - 2 || y > back.height - 7;
            let side = if x < back.width / 2 { step } else { -step };
            back.get(x, y - 2 + if is_limb { side } else { 0 })
        });
        drawn(CELL, CELL, |cell| {
            cell.overlay(&moving, FEET.0 - back.width / 2, FEET.1 - back.height - 2);
        })
    }

    fn frame(&self, pose: RigPose) -> SpriteFrame {
        let (x, top) = self.crown(pose);
        SpriteFrame {
            legs: Some(self.legs(pose).outlined(INK)),
            body: self.body(pose).outlined(INK),
            grip: Some((0, -13 + pose.sink)),
            crown: Some((x - FEET.0, top - FEET.1)),
        }
    }

    fn hip(&self, pose: RigPose) -> Point {
        (FEET.0, FEET.1 - self.hip + pose.sink)
    }

    fn crown(&self, pose: RigPose) -> Point {
        let (x, y) = self.hip(pose);
        let above = spell(self.torso).height + spell(self.head).height;
        (
            x + self.stoop.0 + pose.nod.0,
            y - above + self.stoop.1 + pose.nod.1,
        )
    }

    fn legs(&self, pose: RigPose) -> Pixmap {
        let place = |(x, up): Point| (FEET.0 + x, FEET.1 - 1 - up);
        drawn(CELL, CELL, |legs| {
            for (near, [knee, foot]) in pose.legs.into_iter().enumerate() {
                let (x, y) = place(foot);
                let (hip_x, hip_y) = self.hip(pose);
                let joints = [
                    (hip_x + 1 - 2 * near as i32, hip_y),
                    place(knee),
                    (x, y - 2),
                ];
                legs.limb(&joints, 3, self.trousers[near], self.trousers[near + 1]);
                legs.stamp(x - 1, y - 2, self.boot);
            }
        })
    }

    fn body(&self, pose: RigPose) -> Pixmap {
        let (head, torso) = (spell(self.head), spell(self.torso));
        let ((x, y), (head_x, head_y)) = (self.hip(pose), self.crown(pose));
        drawn(CELL, CELL, |body| {
            body.blit(&torso, x - torso.width / 2, y - torso.height);
            body.blit(&head, head_x - head.width / 2, head_y);
            if let Some((load, (forward, up))) = self.carries {
                body.overlay(&spell(load), x + forward + pose.nod.0, y - up);
            }
        })
    }

    fn toppling(&self) -> [Pixmap; 5] {
        let falls = [(0.0, 0), (30.0, -2), (65.0, 2), (90.0, 6), (90.0, 7)];
        falls.map(|(degrees, drop)| {
            let limp = if degrees < 90.0 { FALLING } else { STANDING };
            let mut whole = self.legs(pose(limp, 0, (0, 0)));
            whole.blit(&self.body(pose(limp, 0, (-1, 0))), 0, 0);
            let turned = whole.turned(degrees, (FEET.0, FEET.1 - 11));
            turned.shifted(0, drop).outlined(INK)
        })
    }
}

//! A run from left to right. Each obstacle is within what the manual promises a player can do.

use ochre_testkit::{Sketch, TestRng};

use super::{LOCKS, Plot};

const HEIGHT: i32 = 44;

struct Course {
    canvas: Plot,
    x: i32,
    /// The top row of the ground.
    ground: i32,
}

impl Course {
    fn floor(&mut self, length: i32) {
        self.canvas
            .fill([self.x, self.ground], [length, HEIGHT - self.ground], '#');
        self.x += length;
    }

    fn pit(&mut self, length: i32) {
        self.canvas.fill([self.x, HEIGHT - 1], [length, 1], 'X');
        self.x += length;
    }

    /// On the ground, that many tiles back.
    fn stand(&mut self, back: i32, mark: char) {
        self.canvas.put([self.x - back, self.ground - 1], mark);
    }

    /// A wall to the sky, with `opening` tiles of `mark` at its foot.
    fn gateway(&mut self, length: i32, opening: i32, mark: char) {
        self.canvas.fill([self.x, 0], [length, self.ground], '#');
        self.canvas
            .fill([self.x, self.ground - opening], [length, opening], mark);
        self.floor(length + 2);
    }
}

pub fn generate(dice: &mut TestRng) -> Sketch {
    let mut course = Course {
        canvas: Plot::new(400, HEIGHT, '.'),
        x: 0,
        ground: 30,
    };
    course.floor(5);
    course.stand(3, 'P');
    let (mut locks, mut has_switch) = (LOCKS.iter(), false);
    for _ in 0..dice.roll(8..14) {
        let can_climb = course.ground > 20;
        match dice.roll(0..12) {
            0 | 1 => {
                for _ in 0..dice.roll(1..4) {
                    let rise = dice
                        .roll(-2..3)
                        .clamp(course.ground - 38, (course.ground - 14).max(0));
                    course.pit(dice.roll(2..if rise > 0 { 4 } else { 5 }));
                    course.ground -= rise;
                    course.floor(dice.roll(1..4));
                }
            }
            2 if can_climb => course.ground -= dice.roll(1..4),
            3 if can_climb => {
                let rise = dice.roll(4..9);
                course
                    .canvas
                    .fill([course.x - 1, course.ground - rise], [1, rise], 'H');
                course.ground -= rise;
            }
            4 if can_climb => {
                course.floor(3);
                course.stand(2, 'J');
                course.ground -= dice.roll(4..7);
            }
            5 => course.gateway(dice.roll(2..6), 1, '.'),
            6 => course.gateway(1, 3, 'B'),
            7 => {
                course.canvas.put([course.x + 2, course.ground], 'M');
                course.pit(13);
            }
            8 if let Some((key, door, _)) = locks.next() => {
                course.floor(6);
                let shelves = dice.roll(1..4);
                for replays in 1..=shelves {
                    course.canvas.fill(
                        [course.x - 5 + replays % 2, course.ground - 3 * replays],
                        [3, 1],
                        '-',
                    );
                }
                course
                    .canvas
                    .put([course.x - 4, course.ground - 3 * shelves - 1], *key);
                course.gateway(1, 3, *door);
            }
            9 if !std::mem::replace(&mut has_switch, true) => {
                course.floor(6);
                course.stand(5, 'W');
                course.gateway(1, 3, 'D');
            }
            10 => {
                course.floor(8);
                course.stand(2, if dice.one_in(2) { 'g' } else { 'b' });
                course.stand(5, '^');
                course.stand(6, '^');
            }
            _ => course.ground = (course.ground + dice.roll(2..8)).min(38),
        }
        course.floor(dice.roll(2..6));
    }
    course.floor(3);
    course.stand(2, 'E');
    let legend = [
        ('J', "spring"),
        ('B', "block"),
        ('M', "platform route=0,0~128,0"),
        ('W', "switch target=@D"),
        ('^', "hazard"),
    ];
    legend
        .iter()
        .fold(course.canvas.sketch(course.x), |sketch, (mark, object)| {
            sketch.with(*mark, object)
        })
}

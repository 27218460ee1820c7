//! Levels that can be finished by construction, from a seed. `benches/bots` plays them too.

mod maze;
mod platforms;
mod tunnel;

use ochre_bots::{Attempt, Technique};
use ochre_files::GameAssets;
use ochre_level::inspect;
use ochre_records::Records;
use ochre_testkit::{Sketch, TestRng, registry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Platforms,
    TopDownMaze,
    JetpackCave,
    LanderCave,
    JetpackTunnel,
    LanderTunnel,
    /// Rooms and ladders, seen from the side, with keys and doors.
    Tower,
}

pub const FAMILIES: [Family; 7] = [
    Family::Platforms,
    Family::TopDownMaze,
    Family::JetpackCave,
    Family::LanderCave,
    Family::Tower,
    Family::JetpackTunnel,
    Family::LanderTunnel,
];
/// The marks of each key and its door.
const LOCKS: [(char, char, &str); 3] =
    [('r', 'R', "red"), ('u', 'U', "blue"), ('y', 'Y', "yellow")];

pub fn generate(family: Family, seed: u64) -> Sketch {
    let mut dice = TestRng::new(seed);
    let sketch = match family {
        Family::Platforms => platforms::generate(&mut dice),
        Family::JetpackTunnel | Family::LanderTunnel => tunnel::generate(family, &mut dice),
        _ => maze::generate(family, &mut dice),
    };
    LOCKS.iter().fold(sketch, |sketch, (key, door, colour)| {
        sketch
            .with(*key, &format!("key color={colour}"))
            .with(*door, &format!("door key={colour}"))
    })
}

pub fn attempt(sketch: &Sketch, assets: &GameAssets, technique: Technique) -> Attempt {
    let folder = tempfile::tempdir().unwrap();
    let level = assets
        .find_level(sketch.save(folder.path()).to_str().unwrap())
        .unwrap();
    let plan = Attempt::plan(
        level.clone(),
        &inspect(assets, registry(), &level).unwrap().level,
        registry(),
    );
    Attempt::make(
        crate::app::with_bots(assets.clone()),
        plan.prepare(assets, registry(), &Records::default())
            .unwrap(),
        technique,
    )
}

struct Plot(Vec<Vec<char>>);

impl Plot {
    fn new(width: i32, height: i32, mark: char) -> Self {
        Self(vec![vec![mark; width as usize]; height as usize])
    }

    fn fill(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], mark: char) {
        for row in &mut self.0[y as usize..(y + height) as usize] {
            row[x as usize..(x + width) as usize].fill(mark);
        }
    }

    fn put(&mut self, at: [i32; 2], mark: char) {
        self.fill(at, [1, 1], mark);
    }

    fn sketch(&self, width: i32) -> Sketch {
        let rows: Vec<String> = self
            .0
            .iter()
            .map(|row| row[..width as usize].iter().collect())
            .collect();
        Sketch::new(&rows.join("\n"))
    }
}

//! A tree of rooms. The exit is in the deepest, and each key lies on the near side of its door.

use ochre_testkit::{Sketch, TestRng};

use super::{Family, LOCKS, Plot};

struct MazeRoom {
    cell: [i32; 2],
    parent: Option<usize>,
}

pub fn generate(family: Family, dice: &mut TestRng) -> Sketch {
    let (cells, size, gap) = match family {
        Family::TopDownMaze => ([dice.roll(5..12), dice.roll(4..9)], [dice.roll(1..5); 2], 1),
        Family::JetpackCave => (
            [dice.roll(3..6), dice.roll(3..5)],
            [dice.roll(8..14), dice.roll(6..12)],
            dice.roll(2..5),
        ),
        Family::LanderCave => (
            [dice.roll(2..5), dice.roll(2..4)],
            [dice.roll(14..20), dice.roll(10..15)],
            dice.roll(4..8),
        ),
        _ => (
            [dice.roll(3..7), dice.roll(3..6)],
            [dice.roll(7..12), dice.roll(4..8)],
            3,
        ),
    };
    let wall = dice.roll(1..4);
    let corner = |room: &MazeRoom| [0, 1].map(|axis| wall + room.cell[axis] * (size[axis] + wall));
    let [width, height] = corner(&MazeRoom {
        cell: cells,
        parent: None,
    });
    let rooms = grow(cells, dice);
    let lineage = |room: usize| std::iter::successors(Some(room), |room| rooms[*room].parent);
    let last = (0..rooms.len())
        .max_by_key(|room| lineage(*room).count())
        .unwrap();

    let mut canvas = Plot::new(width, height, '#');
    rooms
        .iter()
        .for_each(|room| canvas.fill(corner(room), size, '.'));
    // Each room's way in, and whether it is in an upright wall.
    let mut doorways = vec![([0; 2], [0; 2], false)];
    for room in &rooms[1..] {
        let (here, there) = (corner(room), corner(&rooms[room.parent.unwrap()]));
        let ([x, y], upright) = (here.max(there), here[1] == there[1]);
        let (at, extent) = match (upright, family) {
            (true, Family::Tower) => ([x - wall, y + size[1] - gap], [wall, gap]),
            (true, _) => ([x - wall, y + dice.roll(0..size[1] - gap + 1)], [wall, gap]),
            (false, Family::TopDownMaze) => ([x + dice.roll(0..size[0]), y - wall], [gap, wall]),
            (false, Family::Tower) => (
                [x + dice.roll(3..size[0] - 1), y - wall],
                [1, wall + size[1]],
            ),
            // The left of every floor is kept, to land on.
            (false, _) => (
                [
                    x + dice
                        .roll(if family == Family::LanderCave { 6 } else { 3 }..size[0] - gap + 1),
                    y - wall,
                ],
                [gap, wall],
            ),
        };
        canvas.fill(
            at,
            extent,
            if !upright && family == Family::Tower {
                'H'
            } else {
                '.'
            },
        );
        doorways.push((at, extent, upright));
    }

    let spot = |room: usize| {
        [
            corner(&rooms[room])[0] + 1.min(size[0] - 1),
            corner(&rooms[room])[1] + size[1] - 1,
        ]
    };
    let mut taken = vec![0, last];
    let mut lockable: Vec<_> = lineage(last)
        .filter(|room| *room > 0 && (doorways[*room].2 || family != Family::Tower))
        .collect();
    for (key, door, _) in
        &LOCKS[..dice.roll(if family == Family::Tower { 2 } else { 0 }..4) as usize]
    {
        // Each door is nearer to the start than the one before, so no key is behind its own door.
        lockable.drain(..(dice.roll(0..3) as usize).min(lockable.len()));
        let Some(locked) = (!lockable.is_empty()).then(|| lockable.remove(0)) else {
            break;
        };
        let free: Vec<_> = (0..rooms.len())
            .filter(|room| !taken.contains(room) && lineage(*room).all(|up| up != locked))
            .collect();
        if !free.is_empty() {
            taken.push(free[dice.roll(0..free.len() as i32) as usize]);
            canvas.put(spot(taken[taken.len() - 1]), *key);
            let (at, [across, down], upright) = doorways[locked];
            canvas.fill(at, if upright { [1, down] } else { [across, 1] }, *door);
        }
    }
    canvas.put(spot(0), 'P');
    canvas.put(spot(last), 'E');
    for room in (0..rooms.len()).filter(|room| family == Family::LanderCave && room % 3 == 0) {
        let [x, y] = spot(room);
        let (length, mark) = if room == 0 { (1, 'L') } else { (3, '_') };
        canvas.fill([x + 2, y], [length, 1], mark);
    }
    let sketch = canvas.sketch(width).with('L', "lander").with('_', "pad");
    match family {
        Family::TopDownMaze => sketch.top_down(),
        Family::JetpackCave => sketch.set("loadout", "jetpack"),
        _ => sketch,
    }
}

/// A random depth-first walk that visits every cell.
fn grow(cells: [i32; 2], dice: &mut TestRng) -> Vec<MazeRoom> {
    let mut rooms = vec![MazeRoom {
        cell: cells.map(|count| dice.roll(0..count)),
        parent: None,
    }];
    let mut current = Some(0);
    while let Some(index) = current {
        let [x, y] = rooms[index].cell;
        let is_new = |cell: &[i32; 2]| {
            (0..cells[0]).contains(&cell[0])
                && (0..cells[1]).contains(&cell[1])
                && rooms.iter().all(|room| room.cell != *cell)
        };
        let next: Vec<_> = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
            .into_iter()
            .filter(is_new)
            .collect();
        if next.is_empty() {
            current = rooms[index].parent;
        } else {
            rooms.push(MazeRoom {
                cell: next[dice.roll(0..next.len() as i32) as usize],
                parent: current,
            });
            current = Some(rooms.len() - 1);
        }
    }
    rooms
}

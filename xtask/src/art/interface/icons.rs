//! Small pictures, drawn in `icons.txt` with one letter to a colour and outlined here.

use crate::art::{canvas::Pixmap, palette::*};

/// White pictures are tinted by the game.
const KEY: [(char, Colour); 20] = [
    ('#', [255; 4]),
    ('k', INK),
    ('w', WHITE),
    ('1', STEEL[1]),
    ('2', STEEL[2]),
    ('3', STEEL[3]),
    ('4', STEEL[4]),
    ('5', STEEL[5]),
    ('R', FIRE[0]),
    ('r', FIRE[1]),
    ('o', FIRE[2]),
    ('y', FIRE[3]),
    ('B', ICE[1]),
    ('b', ICE[2]),
    ('c', ICE[3]),
    ('G', MOSS[1]),
    ('g', MOSS[2]),
    ('n', OCHRE[2]),
    ('P', DUSK[3]),
    ('p', DUSK[4]),
];

pub fn all() -> Vec<(&'static str, Pixmap)> {
    let mut icons = Vec::new();
    for block in include_str!("icons.txt").split("\n\n") {
        let lines: Vec<Vec<_>> = block.lines().map(|row| row.split(' ').collect()).collect();
        for (column, name) in lines[0].iter().enumerate() {
            let rows: Vec<_> = lines[1..].iter().map(|line| line[column]).collect();
            let picture = Pixmap::from_rows(&rows, &KEY);
            let mut padded = Pixmap::new(picture.width + 2, picture.height + 2);
            padded.blit(&picture, 1, 1);
            icons.push((*name, padded.outlined(INK)));
        }
    }
    icons
}

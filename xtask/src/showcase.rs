//! Makes the README's pictures and clip, by having bots play.

use std::fs;

use anyhow::Result;

use crate::{cargo, root};

const FOLDER: &str = "docs/pictures";
/// Each picture's name, and the match and tick that it shows.
const PICTURES: [(&str, &str); 4] = [
    ("dunes", "dock --autopilot --players 2 --ticks 370"),
    ("mine", "hollow --autopilot --players 2 --ticks 560"),
    (
        "horde",
        "horde_icebox --mode horde --autopilot --bots 3 --skill easy --ticks 7890",
    ),
    ("boss", "warden --autopilot --players 2 --ticks 470"),
];
const CLIP_MATCH: &str = "arena_wreck --mode deathmatch --autopilot --bots 7 --ticks 1500";
const CLIP_RANGE: &str = "--from 11.5 --to 16.5";

pub fn make() -> Result<()> {
    let ochre = |arguments: String| {
        let arguments: Vec<_> = arguments.split_whitespace().map(String::from).collect();
        cargo::run(&["run", "--quiet", "--locked", "--"], &arguments)
    };
    fs::create_dir_all(root().join(FOLDER))?;
    for (name, moment) in PICTURES {
        ochre(format!("screenshot {moment} -o {FOLDER}/{name}.png"))?;
    }
    let replay = format!("{FOLDER}/clip.ochre");
    ochre(format!("sim {CLIP_MATCH} --record {replay}"))?;
    ochre(format!(
        "replay export {replay} {CLIP_RANGE} --size 640x360 --fps 25 --force -o {FOLDER}/clip.gif"
    ))?;
    Ok(fs::remove_file(root().join(replay))?)
}

//! Level files as people really save them, break them and change them.

mod attributes;
mod broken;
mod forms;
mod problems;
mod reload;

use ochre_testkit::Sketch;

/// Its walls, ladder, platform, door and soldier all bear on [`SCRIPT`].
fn sample() -> Sketch {
    Sketch::new(
        "................
         ................
         ........#H#..D..
         ...---...H...D..
         .........H......
         .P.......H..#..g
         ################",
    )
    .with('g', "green_soldier facing=left")
}

const SCRIPT: &str = "0 0 right\n10 0 right jump fire\n40 0 right\n60 0 up\n130 0 right use fire";

#[track_caller]
fn swap(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no `{from}` in {text}");
    text.replace(from, to)
}

/// The part of `text` from the first `start` to the first `end` after it, with both.
fn part<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = &text[text.find(start).unwrap()..];
    &rest[..rest.find(end).unwrap() + end.len()]
}

fn gids(tmx: &str) -> Vec<u32> {
    let csv = part(tmx, "csv\">", "<");
    csv[5..csv.len() - 1]
        .split(',')
        .map(|gid| gid.parse().unwrap())
        .collect()
}

fn with_data(tmx: &str, data: &str) -> String {
    swap(tmx, part(tmx, "<data", "</data>"), data)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    use base64::prelude::*;
    format!(
        "<data encoding=\"base64\" compression=\"{compression}\">\n   {}\n  </data>",
        BASE64_STANDARD.encode(bytes)
    )
}

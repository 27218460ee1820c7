//! `ochre replay export`, judged by ffmpeg's own tools.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A small empty room with no music, so that only shots are seen and heard.
const ROOM: &str = r#"<map orientation="orthogonal" width="6" height="6" tilewidth="16" tileheight="16">
    <properties><property name="gravity" value="false"/><property name="music" value="none"/>
    <property name="backdrop" value="none"/></properties>
    <objectgroup><object id="1" type="start" x="48" y="48"/></objectgroup></map>"#;
/// Makes a shot's flash fill the picture.
const EFFECTS: &str = r#"{"shot": (bursts: [(sheet: "shadow", size: 40, seconds: 0.1)])}"#;

/// A folder that holds `match.ochre`.
struct MovieRig(TempDir);

impl MovieRig {
    /// The player fires once at each of `shots`.
    fn record(ticks: u32, shots: &[u32]) -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        let script: String = shots
            .iter()
            .map(|tick| format!("{tick} 0 fire aim=0\n{} 0\n", tick + 1))
            .collect();
        fs::create_dir_all(studio.0.path().join("art/sprites")).unwrap();
        for (file, text) in [
            ("room.tmx", ROOM),
            ("script", &script),
            ("art/sprites/effects.ron", EFFECTS),
        ] {
            fs::write(studio.0.path().join(file), text).unwrap();
        }
        succeed(&mut studio.ochre(&format!(
            "play room.tmx --headless --script script --ticks {ticks} --record match.ochre"
        )));
        studio
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command
    }

    fn ochre(&self, arguments: &str) -> Command {
        let mut command = self.command(
            env!("CARGO_BIN_EXE_ochre"),
            &format!("{arguments} --assets art"),
        );
        command
            .env("OCHRE_HOME", self.0.path().join("art/home"))
            .env_remove("DISPLAY");
        command
    }

    fn export(&self, arguments: &str) -> Command {
        self.ochre(&format!(
            "replay export match.ochre --size 128x128 {arguments}"
        ))
    }

    fn streams(&self, file: &str) -> Value {
        let facts = succeed(&mut self.command(
            "ffprobe",
            &format!("-count_frames -show_streams -of json {file}"),
        ));
        serde_json::from_slice::<Value>(&facts).unwrap()["streams"].take()
    }

    fn decode(&self, file: &str, how: &str) -> Vec<u8> {
        succeed(&mut self.command("ffmpeg", &format!("-i {file} {how} -")))
    }

    /// All but what it began with.
    fn new_files(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names
            .filter(|name| !["room.tmx", "script", "art", "match.ochre"].contains(&&**name))
            .collect()
    }
}

fn succeed(command: &mut Command) -> Vec<u8> {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert!(
        status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&stderr)
    );
    stdout
}

/// The message of a command that must fail.
fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The seconds at which `levels` first pass `threshold` after a second below it, which
/// leaves out the sound of the player's arrival.
fn onsets(levels: impl Iterator<Item = f64>, rate: f64, threshold: f64) -> Vec<f64> {
    let above = (0..).zip(levels).filter(|(_, level)| *level > threshold);
    let mut last = 0.0;
    above
        .map(|(index, _)| f64::from(index) / rate)
        .filter(|time| time - std::mem::replace(&mut last, *time) > 1.0)
        .collect()
}

fn assert_whole_and_in_step(seconds: u32) {
    let studio = MovieRig::record(60 * seconds, &[120, 60 * seconds - 61]);
    succeed(&mut studio.export("-o movie.mp4"));
    let streams = studio.streams("movie.mp4");
    assert_eq!(
        [
            &streams[0]["codec_name"],
            &streams[0]["pix_fmt"],
            &streams[1]["codec_name"]
        ],
        ["h264", "yuv420p", "aac"]
    );
    assert_eq!(streams[0]["nb_read_frames"], (30 * seconds).to_string());
    assert_eq!(streams[0]["duration"], format!("{seconds}.000000"));
    assert_eq!(streams[1]["duration"], streams[0]["duration"]);

    let brightness = studio.decode("movie.mp4", "-vf scale=1:1 -pix_fmt gray -f rawvideo");
    let flashes = onsets(brightness.into_iter().map(f64::from), 30.0, 160.0);
    let sound = studio.decode("movie.mp4", "-ac 1 -f s16le");
    let levels = sound
        .as_chunks()
        .0
        .iter()
        .map(|sample| f64::from(i16::from_le_bytes(*sample)).abs());
    let bangs = onsets(levels, 48_000.0, 500.0);
    println!("flashes at {flashes:?} s, bangs at {bangs:?} s");
    assert_eq!([flashes.len(), bangs.len()], [2, 2]);
    assert!(
        flashes
            .iter()
            .zip(&bangs)
            .all(|(flash, bang)| (flash - bang).abs() < 1.0 / 30.0)
    );
}

#[test]
fn an_mp4_has_every_frame_and_each_bang_is_on_its_flash() {
    assert_whole_and_in_step(5);
}

#[test]
#[ignore = "it draws 18,000 frames"]
fn sound_and_picture_are_still_in_step_after_ten_minutes() {
    assert_whole_and_in_step(600);
}

#[test]
fn a_range_can_be_a_webm_or_a_gif() {
    let studio = MovieRig::record(180, &[70]);
    for (file, codecs) in [("clip.webm", &["vp9", "opus"][..]), ("clip.gif", &["gif"])] {
        succeed(&mut studio.export(&format!("-o {file} --from 1 --to 1.6 --fps 25")));
        let streams = studio.streams(file);
        assert_eq!(
            streams
                .as_array()
                .unwrap()
                .iter()
                .map(|stream| &stream["codec_name"])
                .collect::<Vec<_>>(),
            codecs
        );
        assert_eq!(streams[0]["nb_read_frames"], "15");
    }
}

#[test]
fn without_ffmpeg_it_says_how_to_get_it_and_can_still_write_frames() {
    let studio = MovieRig::record(30, &[]);
    let message = refusal(studio.export("-o movie.mp4").env("PATH", ""));
    assert!(
        message.contains("apt install ffmpeg") && message.contains("PNG frames"),
        "{message}"
    );
    assert_eq!(studio.new_files(), [""; 0]);

    succeed(studio.export("-o frames --fps 10").env("PATH", ""));
    assert_eq!(studio.streams("frames/%06d.png")[0]["nb_read_frames"], "5");
    assert_eq!(
        studio.streams("frames/sound.wav")[0]["duration"],
        "0.500000"
    );
}

#[test]
fn a_file_is_replaced_only_with_consent_and_a_bad_request_leaves_nothing() {
    let studio = MovieRig::record(30, &[]);
    let file = studio.0.path().join("movie.mp4");
    fs::write(&file, "precious").unwrap();
    for (arguments, cause) in [
        ("-o movie.mp4", "already exists"),
        ("-o art --force", "already exists"),
        ("-o movie.mp4 --force --from 9", "lasts 0.5 s"),
        ("-o movie.mp4 --force --fps 0", "frames a second"),
        ("-o movie.avi", ".webm"),
        ("-o nowhere/movie.mp4", "not found"),
    ] {
        let message = refusal(&mut studio.export(arguments));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(studio.new_files(), ["movie.mp4"]);
    assert_eq!(fs::read(&file).unwrap(), b"precious");
    succeed(&mut studio.export("-o movie.mp4 --force"));
    assert_eq!(studio.streams("movie.mp4")[0]["nb_read_frames"], "15");
}

#[cfg(unix)]
#[test]
fn cancelling_leaves_no_file() {
    let studio = MovieRig::record(3600, &[]);
    let mut export = studio
        .export("-o movie.mp4")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(export.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(
        log.any(|line| line.ends_with(" left")),
        "it shows no progress"
    );
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", export.id())]));
    assert!(log.any(|line| line.contains("cancelled")));
    assert_eq!(export.wait().unwrap().code(), Some(1));
    assert_eq!(studio.new_files(), [""; 0]);
}

#[test]
fn a_video_says_which_colours_it_has() {
    let studio = MovieRig::record(10, &[]);
    for file in ["a.mp4", "a.webm"] {
        succeed(&mut studio.export(&format!("-o {file}")));
        let video = &studio.streams(file)[0];
        let tags = ["color_space", "color_primaries", "color_transfer"].map(|tag| &video[tag]);
        assert_eq!(tags, ["bt709", "bt709", "iec61966-2-1"], "{file}");
    }
}

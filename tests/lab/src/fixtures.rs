//! Files for the hosts to play with.

use std::{fmt::Write, fs};

use crate::Lab;

/// What a restless player holds on a tick, and their aim in degrees. The aim changes every tick.
pub fn restless(host: u8, tick: u32) -> (&'static str, u32) {
    let moves = [
        "right",
        "right jump",
        "left",
        "left fire",
        "left jump",
        "right fire",
    ];
    let phase = tick + 17 * u32::from(host);
    (moves[phase as usize / 23 % moves.len()], phase * 7 % 360)
}

impl Lab {
    /// Writes a file in the lab's folder, where commands run.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder().join(name), contents).expect("the folder is writable");
    }

    /// The option that has `host` move and aim constantly for five minutes.
    pub fn restless(&self, host: u8) -> String {
        let mut script = String::new();
        for tick in 0..5 * 60 * 60 {
            let (held, aim) = restless(host, tick);
            writeln!(script, "{tick} 0 {held} aim={aim}").expect("a string grows");
        }
        self.write(&format!("script{host}"), script);
        format!("--script script{host}")
    }
}

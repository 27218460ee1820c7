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

    /// Writes a bare level: a start on the left, and far to the right `enemies` soldiers. If
    /// there is a `next` level, an exit to it stands 160 px from the start.
    pub fn write_hall(&self, name: &str, enemies: u32, next: Option<&str>) {
        let (width, height) = (150 + enemies, 8);
        let floor = 16 * height;
        let object = |id, class, x| {
            format!(r#"<object id="{id}" type="{class}" x="{x}" y="{floor}"><point/></object>"#)
        };
        let soldiers = (0..enemies).map(|it| object(3 + it, "green_soldier", 16 * (140 + it)));
        let exit = next.map(|_| object(2, "exit", 200));
        let objects: String = soldiers
            .chain(exit)
            .chain([object(1, "start", 40)])
            .collect();
        let cells = vec!["0"; (width * height) as usize].join(",");
        let next = next.map_or(String::new(), |it| {
            format!(r#"<property name="next" value="{it}"/>"#)
        });
        let size = format!(r#"width="{width}" height="{height}""#);
        self.write(
            name,
            format!(
                r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
                 <properties>{next}</properties>
                 <layer name="solid" {size}><data encoding="csv">{cells}</data></layer>
                 <objectgroup>{objects}</objectgroup>
               </map>"#
            ),
        );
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

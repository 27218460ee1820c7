//! The only way out to the terminal. Names from files and peers are part of most lines, and none
//! may be able to command it.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use bevy::{
    log::{LogPlugin, tracing_subscriber::fmt},
    prelude::*,
};
use ochre_core::printable;

/// Prints one line of results. It fails if nobody is reading any more, as after `| head`.
pub fn out(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

/// Prints one line for a person, on standard error.
pub fn err(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Asks a question on standard error, and says whether the answer was yes.
pub fn confirm(question: impl Display) -> io::Result<bool> {
    write!(io::stderr(), "{} [y/N] ", printable(question))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim_start().starts_with(['y', 'Y']))
}

/// Sends warnings, and Ochre's own notes, to standard error. `RUST_LOG` overrides that.
pub fn start_logging() {
    let filter = "warn,ochre=info,wgpu=error,winit=error,bevy_render::renderer=error,naga=error,\
        webrtc=off,rtc=off,matchbox=off,mdns_sd=off";
    App::new().add_plugins(LogPlugin {
        filter: filter.into(),
        fmt_layer: |_| {
            let fields = fmt::format::debug_fn(|line, field, value| match field.name() {
                "message" => write!(line, "{}", printable(format_args!("{value:?}"))),
                name if name.starts_with("log.") => Ok(()),
                name => write!(line, " {name}={}", printable(format_args!("{value:?}"))),
            });
            let layer = fmt::layer()
                .with_writer(io::stderr)
                .with_ansi(io::stderr().is_terminal());
            Some(Box::new(layer.fmt_fields(fields)))
        },
        ..default()
    });
}

//! What a crash leaves behind.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    fs, io,
    panic::{self, PanicHookInfo},
    path::PathBuf,
    process,
    time::UNIX_EPOCH,
};

use crate::{home::Home, terminal};

/// From now on a panic writes a log, and says where that and the replay are.
pub fn log_crashes() {
    let Ok(home) = Home::find() else { return };
    panic::set_hook(Box::new(move |panic| {
        if ochre_mesh::is_panic_contained() {
            return tracing::debug!(
                "a link failed: {}",
                panic.payload_as_str().unwrap_or_default()
            );
        }
        format!("error: Ochre has crashed, which is a fault in the game. It {panic}")
            .lines()
            .for_each(terminal::err);
        match write_log(&home, panic) {
            Ok(log) => terminal::err(format!("The log is {}", log.display())),
            Err(error) => terminal::err(format!("No log could be written: {error}")),
        }
        terminal::err(format!(
            "The replay is the newest in {}, unless --record named a file",
            home.replays().automatic().display()
        ));
    }));
}

/// The arguments are left out, as they may hold an invite or a password.
fn write_log(home: &Home, panic: &PanicHookInfo) -> io::Result<PathBuf> {
    let folder = home.data.join("crashes");
    fs::create_dir_all(&folder)?;
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    let log = folder.join(format!("{now}-{}.log", process::id()));
    let (version, trace) = (env!("CARGO_PKG_VERSION"), Backtrace::force_capture());
    fs::write(
        &log,
        format!("Ochre {version} on {OS} {ARCH} {panic}\n\n{trace}"),
    )?;
    Ok(log)
}

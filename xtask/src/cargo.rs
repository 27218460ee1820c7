//! Runs Cargo on the game. Every task uses the `dev` profile, so they share one build of Bevy.

use std::{env, process::Command};

use anyhow::{Context, Result, ensure};

/// Runs `cargo` with `fixed` and then the user's `extra` arguments.
pub fn run(fixed: &[&str], extra: &[String]) -> Result<()> {
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(fixed)
        .args(extra)
        .current_dir(crate::root())
        .status()
        .context("cannot start cargo")?;
    ensure!(status.success(), "`cargo {}` failed", fixed[0]);
    Ok(())
}

/// Checks the formatting and lints of the game and of these tools.
pub fn lint() -> Result<()> {
    for manifest in [
        "--manifest-path=Cargo.toml",
        "--manifest-path=xtask/Cargo.toml",
    ] {
        run(&["fmt", manifest, "--all", "--check"], &[])?;
        let everything = [
            "clippy",
            manifest,
            "--locked",
            "--workspace",
            "--all-targets",
        ];
        run(&everything, &["--".into(), "--deny=warnings".into()])?;
    }
    Ok(())
}

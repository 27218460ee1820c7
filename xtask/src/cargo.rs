//! Runs Cargo on the game. Every task uses the `dev` profile, so they share one build of Bevy.

use std::{
    env,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// Runs `cargo` with `fixed` and then the user's `extra` arguments.
pub fn run(fixed: &[&str], extra: &[String]) -> Result<()> {
    finish(
        command(fixed).args(extra).stdout(Stdio::inherit()),
        fixed[0],
    )
    .map(drop)
}

/// Runs `cargo`, and returns what it prints.
pub fn output(args: &[&str]) -> Result<String> {
    finish(&mut command(args), args[0])
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command
        .args(args)
        .current_dir(crate::root())
        .stderr(Stdio::inherit());
    command
}

fn finish(command: &mut Command, task: &str) -> Result<String> {
    let output = command.output().context("cannot start cargo")?;
    ensure!(output.status.success(), "`cargo {task}` failed");
    Ok(String::from_utf8(output.stdout)?)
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

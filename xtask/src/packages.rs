//! Installs the system packages that are missing. Only Linux needs any.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// What a group of packages is for.
#[derive(Clone, Copy)]
pub enum Need {
    Build,
    Window,
    /// A virtual display with software drawing, private networks, and Tiled to compare with.
    Test,
}

impl Need {
    /// The Debian and Ubuntu package names.
    fn packages(self) -> &'static str {
        match self {
            Need::Build => {
                "build-essential pkg-config libasound2-dev libudev-dev libwayland-dev \
                 libxkbcommon-dev"
            }
            Need::Window => {
                "libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libvulkan1 mesa-vulkan-drivers"
            }
            Need::Test => "ffmpeg iproute2 socat tiled time util-linux xvfb xdotool",
        }
    }
}

/// Installs what `needs` lack, saying what it does.
pub fn install(needs: &[Need]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let wanted = needs
        .iter()
        .flat_map(|need| need.packages().split_whitespace());
    if output("apt-get", &["--version"]).is_none() {
        let names = wanted.collect::<Vec<_>>().join(" ");
        eprintln!(
            "This system has no apt-get. If the build fails, install its equivalents of: {names}"
        );
        return Ok(());
    }
    let missing: Vec<_> = wanted.filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing missing system packages: {}", missing.join(" "));
    apt_get(&["update"])?;
    apt_get(
        &[
            &["install", "--yes", "--no-install-recommends"],
            &missing[..],
        ]
        .concat(),
    )
}

fn is_installed(package: &str) -> bool {
    output(
        "dpkg-query",
        &["--show", "--showformat=${db:Status-Status}\n", package],
    )
    .is_some_and(|states| states.lines().any(|state| state == "installed"))
}

fn apt_get(args: &[&str]) -> Result<()> {
    let is_root = output("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let sudo: &[&str] = if is_root { &[] } else { &["sudo"] };
    let line = [
        sudo,
        &["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"],
        args,
    ]
    .concat();
    let shown = line.join(" ");
    eprintln!("Running: {shown}");
    let status = Command::new(line[0])
        .args(&line[1..])
        .stdout(std::io::stderr())
        .status()
        .with_context(|| format!("cannot run `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed");
    Ok(())
}

fn output(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program)
        .args(args)
        .stderr(Stdio::null())
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

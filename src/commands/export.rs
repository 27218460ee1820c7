//! `ochre replay export`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
    sync::mpsc,
    time::Duration,
};

use anyhow::{Result, bail};
use bevy::math::UVec2;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_movie::{Destination, MovieError, MovieSettings, Progress};

use super::screenshot::size;
use crate::{Ochre, app, terminal};

const REFRESH: Duration = Duration::from_millis(100);

/// Make a movie of a replay. It needs ffmpeg, and no display or sound device
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre replay export run.ochre -o run.mp4\n  ochre replay export run.ochre -o jump.gif --from 12 --to 16.5 --size 640x360"
)]
pub struct ExportArgs {
    file: PathBuf,
    /// An .mp4, .webm or .gif; or, with no extension, a new folder of PNG frames and a WAV
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long, default_value = "0", value_name = "SECONDS", value_parser = seconds)]
    from: Ticks,
    /// [default: the end]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    to: Option<Ticks>,
    #[arg(long, default_value_t = MovieSettings::default().fps, value_name = "N")]
    fps: u32,
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = size)]
    size: UVec2,
    /// Replace OUT if it exists
    #[arg(short = 'y', long)]
    force: bool,
}

impl ExportArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let replay = super::replay::open(&self.file)?;
        let replace = self.output.is_file() && (self.force || self.ask_to_replace()?);
        let (interrupt, interrupted) = mpsc::channel();
        // This fails, as it should, where `nohup` or a shell has had a signal ignored.
        let handler = interrupt.clone();
        _ = ctrlc::try_set_handler(move || _ = handler.send(()));
        let Self {
            from,
            to,
            fps,
            size,
            ..
        } = self;
        let destination = Destination {
            path: self.output.clone(),
            replace,
        };
        let mut export = ochre_movie::Export::start(
            replay,
            game.assets.clone(),
            MovieSettings {
                from,
                to,
                fps,
                size,
            },
            destination,
            app::overlay,
        )?;

        let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template(
            "{wide_bar} {pos}/{len} frames {msg}",
        )?);
        let mut told = 0;
        let outcome = loop {
            // Ctrl-C stops ffmpeg too, so its failure must not be taken for the cause.
            let outcome = export.outcome();
            match (interrupted.recv_timeout(REFRESH), outcome) {
                (_, Some(Ok(()))) => break Ok(()),
                (Ok(()), _) => break Err(MovieError::Cancelled),
                (_, Some(failure)) => break failure,
                (_, None) => show(export.progress(), &bar, &mut told),
            }
        };
        bar.finish_and_clear();
        outcome?;
        terminal::out(format!(
            "{}: {} frames",
            self.output.display(),
            export.progress().frames
        ))?;
        Ok(ExitCode::SUCCESS)
    }

    fn ask_to_replace(&self) -> Result<bool> {
        if !io::stdin().is_terminal() {
            bail!(
                "{}: it already exists; --force replaces it",
                self.output.display()
            );
        }
        Ok(terminal::confirm(format!(
            "{} exists. Replace it?",
            self.output.display()
        ))?)
    }
}

/// A log has no bar, and gets a line for each tenth beyond those that it was `told` of.
fn show(Progress { done, frames, left }: Progress, bar: &ProgressBar, told: &mut u32) {
    let Some(left) = left else { return };
    let left = format!("{} left", Ticks::seconds(left.as_secs() as u32).as_clock());
    if bar.is_hidden() && done * 10 / frames > *told {
        *told = done * 10 / frames;
        terminal::err(format!("{done}/{frames} frames, {left}"));
    }
    bar.set_length(frames.into());
    bar.set_position(done.into());
    bar.set_message(left);
}

fn seconds(text: &str) -> Result<Ticks, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| (0.0..1e7).contains(seconds));
    let seconds = seconds.ok_or("it must be a number of seconds, from 0")?;
    Ok(Ticks((seconds * f64::from(TICKS_PER_SECOND)).round() as u32))
}

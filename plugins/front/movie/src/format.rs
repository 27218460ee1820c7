//! The kinds of movie, and what ffmpeg is told for each.

use std::path::Path;

use crate::{MovieError, MovieSettings};

/// Players assume these colours of a video that does not say, only at some sizes. So say, in the
/// filters too: newer versions of ffmpeg take the tags from the frames alone.
const VIDEO_COLOURS: &str = "-vf scale=out_color_matrix=bt709:flags=neighbor,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

/// The kinds of movie that can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An `.mp4` video, with sound.
    Mp4,
    /// A `.webm` video, with sound.
    WebM,
    /// An animated `.gif`, which is silent.
    Gif,
    /// A folder of numbered PNGs and a WAV, which needs no ffmpeg.
    Frames,
}

/// Two runs of ffmpeg in the work folder. The first takes the frames as they are drawn. The second
/// writes `movie`: it adds the sound, or applies the one palette that suits a whole GIF.
pub(crate) struct Passes {
    pub stream: String,
    pub finish: &'static str,
}

impl Format {
    /// The format that a name's extension asks for. With none, it is [`Format::Frames`].
    pub fn of(path: &Path) -> Result<Self, MovieError> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            None => Ok(Format::Frames),
            Some("mp4") => Ok(Format::Mp4),
            Some("webm") => Ok(Format::WebM),
            Some("gif") => Ok(Format::Gif),
            Some(_) => Err(MovieError::UnknownFormat(path.into())),
        }
    }

    pub(crate) fn check(self, settings: &MovieSettings) -> Result<(), MovieError> {
        // Browsers slow a GIF down if its frames last under two hundredths of a second.
        let fastest = if self == Format::Gif { 50 } else { 240 };
        let is_even = settings.size.x.is_multiple_of(2) && settings.size.y.is_multiple_of(2);
        match self {
            _ if !(1..=fastest).contains(&settings.fps) => Err(MovieError::Rate(fastest)),
            Format::Mp4 | Format::WebM if !is_even => Err(MovieError::OddSize),
            _ => Ok(()),
        }
    }

    pub(crate) fn passes(self) -> Option<Passes> {
        let (stream, finish) = match self {
            Format::Mp4 => (
                format!("{VIDEO_COLOURS} -c:v libx264 -preset veryfast -crf 18 -f mp4 picture"),
                "-i picture -i sound.wav -c:v copy -c:a aac -aac_coder fast -b:a 192k \
                 -movflags +faststart -f mp4 movie",
            ),
            Format::WebM => (
                format!(
                    "{VIDEO_COLOURS} -c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 26 -b:v 0 -f webm picture"
                ),
                "-i picture -i sound.wav -c:v copy -c:a libopus -b:a 128k -f webm movie",
            ),
            Format::Gif => (
                "-c:v qtrle -pix_fmt rgb24 -f mov picture -vf palettegen -update 1 palette.png"
                    .into(),
                "-i picture -i palette.png -lavfi paletteuse=dither=none:diff_mode=rectangle -f gif movie",
            ),
            Format::Frames => return None,
        };
        Some(Passes { stream, finish })
    }
}

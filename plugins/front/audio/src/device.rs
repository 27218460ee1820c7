//! The system's default sound device.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use kira::backend::cpal::cpal::{
    self, DeviceId, ErrorKind, Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::speakers::{SoundDevice, SoundSource};

pub struct DefaultDevice {
    id: Option<DeviceId>,
    failed: Arc<AtomicBool>,
    _stream: Stream,
}

impl SoundDevice for DefaultDevice {
    fn open(source: SoundSource) -> Result<Self, String> {
        // ALSA would print several lines for each attempt.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let device = cpal::default_host()
            .default_output_device()
            .ok_or("there is no sound device")?;
        let config = device
            .default_output_config()
            .map_err(|cause| cause.to_string())?
            .config();
        source.set_sample_rate(config.sample_rate);
        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        let stream = device.build_output_stream(
            config,
            move |samples: &mut [f32], _| source.fill(samples, config.channels),
            move |error| {
                if matches!(
                    error.kind(),
                    ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated
                ) {
                    flag.store(true, Ordering::Relaxed);
                }
            },
            None,
        );
        let stream = stream.and_then(|stream| stream.play().map(|()| stream));
        Ok(Self {
            id: device.id().ok(),
            failed,
            _stream: stream.map_err(|cause| cause.to_string())?,
        })
    }

    fn is_current(&self) -> bool {
        // On macOS, asking about devices makes the sound crackle.
        let is_default = || {
            cpal::default_host()
                .default_output_device()
                .and_then(|device| device.id().ok())
                == self.id
        };
        !self.failed.load(Ordering::Relaxed) && (cfg!(target_os = "macos") || is_default())
    }
}

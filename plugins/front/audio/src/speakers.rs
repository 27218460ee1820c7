//! Keeps the mixer on a sound device while devices come and go.
//!
//! kira's own backend gives up for good once no device is left, and panics if one fails to open.

use std::{
    convert::Infallible,
    marker::PhantomData,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use bevy::log::{info, warn};
use kira::backend::{Backend, Renderer};

const CHECK_EVERY: Duration = Duration::from_millis(500);
/// The mixer's rate until a device has another.
const USUAL_RATE: u32 = 48_000;

/// Something that plays a [`SoundSource`] until it is dropped.
pub trait SoundDevice: Sized {
    fn open(source: SoundSource) -> Result<Self, String>;

    /// Whether it works, and is still the one to use.
    fn is_current(&self) -> bool;
}

/// The mixer's output. Only the open device reads it, so its lock is not waited for.
#[derive(Clone)]
pub struct SoundSource(Arc<Mutex<Renderer>>);

impl SoundSource {
    pub fn set_sample_rate(&self, rate: u32) {
        self.renderer().on_change_sample_rate(rate);
    }

    pub fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.renderer();
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }

    fn renderer(&self) -> MutexGuard<'_, Renderer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A backend whose thread ends when it is dropped.
pub struct Speakers<D>(Option<Sender<Infallible>>, PhantomData<fn(D)>);

impl<D: SoundDevice> Backend for Speakers<D> {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None, PhantomData), USUAL_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        let source = SoundSource(Arc::new(Mutex::new(renderer)));
        let (alive, dropped) = mpsc::channel();
        self.0 = Some(alive);
        thread::spawn(move || {
            let (mut device, mut is_silent) = (None::<D>, false);
            loop {
                device.take_if(|device| !device.is_current());
                if device.is_none() {
                    device = reopen(&source, &mut is_silent);
                }
                if dropped.recv_timeout(CHECK_EVERY) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Ok(())
    }
}

fn reopen<D: SoundDevice>(source: &SoundSource, is_silent: &mut bool) -> Option<D> {
    let opened = D::open(source.clone());
    match (&opened, std::mem::replace(is_silent, opened.is_err())) {
        (Ok(_), true) => info!("the sound is back"),
        (Err(cause), false) => warn!("playing without sound: {cause}"),
        _ => {}
    }
    if opened.is_err() {
        // Time passes for the mixer too, or all that was missed would sound at once.
        source.set_sample_rate(USUAL_RATE);
        source.fill(
            &mut vec![0.0; (CHECK_EVERY * USUAL_RATE).as_secs() as usize],
            1,
        );
    }
    opened.ok()
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use kira::{AudioManager, Frame, sound::static_sound::StaticSoundData};

    use super::*;

    /// The device's socket, and what it plays while one is open.
    static PLUGGED: Mutex<(bool, Option<SoundSource>)> = Mutex::new((false, None));

    struct Headphones;

    impl SoundDevice for Headphones {
        fn open(source: SoundSource) -> Result<Self, String> {
            let mut plugged = PLUGGED.lock().unwrap();
            plugged.1 = plugged.0.then_some(source);
            plugged.0.then_some(Self).ok_or("unplugged".into())
        }

        fn is_current(&self) -> bool {
            PLUGGED.lock().unwrap().1.is_some()
        }
    }

    fn hears_something() -> bool {
        let (start, mut samples) = (Instant::now(), [0.0; 64]);
        while start.elapsed() < Duration::from_secs(30) && samples == [0.0; 64] {
            thread::sleep(Duration::from_millis(10));
            PLUGGED
                .lock()
                .unwrap()
                .1
                .iter()
                .for_each(|source| source.fill(&mut samples, 2));
        }
        samples != [0.0; 64]
    }

    #[test]
    fn sound_returns_whenever_a_device_does() {
        let Ok(mut manager) = AudioManager::<Speakers<Headphones>>::new(Default::default());
        let frames = vec![Frame::from_mono(0.5); 100].into();
        let hum = StaticSoundData {
            sample_rate: USUAL_RATE,
            frames,
            settings: Default::default(),
            slice: None,
        };
        manager.play(hum.loop_region(..)).unwrap();
        for _ in 0..2 {
            *PLUGGED.lock().unwrap() = (false, None);
            thread::sleep(CHECK_EVERY * 2);
            PLUGGED.lock().unwrap().0 = true;
            assert!(hears_something());
        }
    }
}

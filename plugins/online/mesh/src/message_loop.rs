//! Runs a matchbox socket's message loop on whichever thread uses the link. On a thread of its
//! own it would cost every packet two more wake-ups, which is most of what a packet costs.
//!
//! matchbox panics on a malformed offer, or when a handshake fails late. Only the link may end.

use std::{
    cell::Cell,
    panic::AssertUnwindSafe,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Wake, Waker},
};

use bevy_matchbox::matchbox_socket::MessageLoopFuture;
use futures::FutureExt;

/// How often the loop is polled in one go. It may wake itself for as long as packets keep coming.
const MAX_POLLS: usize = 64;

thread_local! {
    static CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would be caught here, and so is no crash to report.
pub fn is_panic_contained() -> bool {
    CONTAINED.get()
}

pub(crate) struct MessageLoop {
    /// The lock is never taken. It only makes this `Sync`.
    work: Mutex<Option<MessageLoopFuture>>,
    woken: Arc<Woken>,
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Release);
    }
}

impl MessageLoop {
    pub fn new(work: MessageLoopFuture) -> Self {
        Self {
            work: Mutex::new(Some(work)),
            woken: Arc::new(Woken(AtomicBool::new(true))),
        }
    }

    /// Does all that can be done without waiting, and tells whether there was anything.
    pub fn run(&mut self) -> bool {
        let Ok(slot) = self.work.get_mut() else {
            return false;
        };
        let mut polls = 0;
        while polls < MAX_POLLS
            && self.woken.0.swap(false, Ordering::Acquire)
            && let Some(work) = slot
        {
            let waker = Waker::from(Arc::clone(&self.woken));
            CONTAINED.set(true);
            let polled = AssertUnwindSafe(work)
                .catch_unwind()
                .poll_unpin(&mut Context::from_waker(&waker));
            CONTAINED.set(false);
            slot.take_if(|_| polled.is_ready());
            polls += 1;
        }
        polls > 0
    }
}

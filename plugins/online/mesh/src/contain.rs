//! matchbox panics on a malformed offer, or when a handshake fails late. Only the link may end.

use std::{cell::Cell, future::poll_fn, panic::AssertUnwindSafe};

use bevy_matchbox::matchbox_socket::MessageLoopFuture;
use futures::FutureExt;

thread_local! {
    static CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would be caught here, and so is no crash to report.
pub fn is_panic_contained() -> bool {
    CONTAINED.get()
}

pub(crate) fn contain(work: MessageLoopFuture) -> MessageLoopFuture {
    let mut work = AssertUnwindSafe(work).catch_unwind();
    Box::pin(poll_fn(move |context| {
        CONTAINED.set(true);
        let polled = work.poll_unpin(context);
        CONTAINED.set(false);
        polled.map(|ended| ended.unwrap_or(Ok(())))
    }))
}

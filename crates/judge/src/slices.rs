//! Lets long work be written from top to bottom, as an `async` function, and yet be done in slices.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work that goes on to its next [`pause`] each time that it is advanced.
pub struct Sliced<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T: 'static> Sliced<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Sliced<T> {
        Sliced(Box::pin(work))
    }

    /// Works for a few milliseconds. Call it until it gives the result, and then no more.
    pub fn advance(&mut self) -> Option<T> {
        resume(self.0.as_mut())
    }

    /// Does all the rest at once.
    pub fn finish(self) -> T {
        finish(self.0)
    }
}

/// Ends the slice.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Does all the slices at once.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

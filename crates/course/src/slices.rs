//! Lets long work be written from top to bottom, as an `async` function, and yet be done in slices.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use gridstep_marking::{Check, Report};

/// A check that works until its next [`pause`] each time that it is advanced.
pub enum Sliced<R = Report> {
    Working(Pin<Box<dyn Future<Output = R> + Send>>),
    Finished(R),
}

impl<R: Clone + Send> Check<R> for Sliced<R> {
    fn advance(&mut self) -> Option<R> {
        let report = match self {
            Sliced::Working(work) => resume(work.as_mut())?,
            Sliced::Finished(report) => report.clone(),
        };
        *self = Sliced::Finished(report.clone());
        Some(report)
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

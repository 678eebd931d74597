//! Does the work that the marks hand out: in a worker for each core, or else in slices of the page's own time.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use futures_channel::mpsc::{Receiver, Sender, channel};
use futures_util::StreamExt;
use futures_util::future::join;
use gridstep_marking::Marked;
use gridstep_workbench::marks::{Marks, Task, Ticket};
use wasm_bindgen::prelude::{Closure, JsValue};
use yew::Callback;
use yew::platform::spawn_local;

use crate::browser::scheduler::{in_slices, next_task};
use crate::browser::worker::Worker;

/// The work stops, and the workers end, when this and the marks are dropped.
pub struct Lanes {
    /// One for each lane.
    bells: Vec<Sender<()>>,
}

/// Does one task after another.
struct Lane {
    marks: Weak<RefCell<Marks>>,
    on_progress: Callback<()>,
}

impl Lanes {
    /// The workers start at once, so that they are ready by the time that the files have been read.
    pub fn new(marks: &Rc<RefCell<Marks>>, on_progress: &Callback<()>) -> Lanes {
        let start_lane = |_| {
            let (bell, rings) = channel(0);
            let (marks, on_progress) = (Rc::downgrade(marks), on_progress.clone());
            spawn_local(async { _ = Lane { marks, on_progress }.run(rings).await });
            bell
        };
        Lanes {
            bells: (0..Worker::cores()).map(start_lane).collect(),
        }
    }

    /// Tells each lane that there may be work.
    pub fn keep_up(&mut self) {
        for bell in &mut self.bells {
            // It fails only where the lane has been told already.
            let _ = bell.try_send(());
        }
    }
}

impl Lane {
    /// Each task is made ready while the worker does the one before it.
    async fn run(self, mut rings: Receiver<()>) -> Option<()> {
        next_task().await;
        let mut when_told = async || {
            rings.next().await?;
            next_task().await;
            Some(self.prepare().await)
        };
        let (mut worker, first) = join(Worker::start(), when_told()).await;
        let mut ready = first?;
        loop {
            let Some((ticket, task)) = ready else {
                ready = when_told().await?;
                continue;
            };
            let marked;
            (marked, ready) = join(mark(worker.as_ref(), task), self.prepare()).await;
            if marked.is_none() {
                worker = Worker::start().await;
            }
            self.with(|marks| marks.finish(ticket, marked))?;
            self.on_progress.emit(());
        }
    }

    async fn prepare(&self) -> Option<(Ticket, Task)> {
        let survey = |marks: &mut Marks| {
            marks.survey();
            marks.is_surveying()
        };
        in_slices(|| (self.with(survey) != Some(true)).then_some(())).await;
        let next = |marks: &mut Marks| Some((marks.next_task()?, marks.terms().clone()));
        let ((ticket, mut reading), terms) = self.with(next)??;
        let parcel = in_slices(|| reading.advance()).await;
        Some((ticket, Task { terms, parcel }))
    }

    fn with<T>(&self, act: impl FnOnce(&mut Marks) -> T) -> Option<T> {
        Some(act(&mut self.marks.upgrade()?.borrow_mut()))
    }
}

async fn mark(worker: Option<&Worker>, task: Task) -> Option<Marked> {
    let Some(worker) = worker else {
        let mut marking = task.start()?;
        return Some(in_slices(|| marking.advance()).await);
    };
    let answer = worker.ask(&postcard::to_allocvec(&task).ok()?).await?;
    serde_json::from_str(&answer).ok()
}

/// What a worker does with each task that [`mark`] sends it.
pub fn answerer() -> JsValue {
    let answer = |task: Vec<u8>| {
        let task: Task = postcard::from_bytes(&task).ok()?;
        serde_json::to_string(&task.start()?.finish()).ok()
    };
    Closure::<dyn Fn(_) -> _>::new(answer).into_js_value()
}

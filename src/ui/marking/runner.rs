//! Does the work that the marks hand out: in a worker for each core, or else in slices of the page's own time.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gridstep_marking::{Marked, Marking};
use gridstep_workbench::marks::{Marks, Task};
use wasm_bindgen::prelude::{Closure, JsValue};
use yew::Callback;
use yew::platform::spawn_local;

use crate::browser::scheduler::{in_slices, next_task};
use crate::browser::worker::Worker;

/// The work stops when this and the marks are dropped.
pub struct Runner {
    marks: Weak<RefCell<Marks>>,
    on_progress: Callback<()>,
    /// Each loop that is running holds a copy.
    loops: Rc<()>,
}

impl Runner {
    pub fn new(marks: &Rc<RefCell<Marks>>, on_progress: Callback<()>) -> Runner {
        Runner {
            marks: Rc::downgrade(marks),
            on_progress,
            loops: Rc::default(),
        }
    }

    /// Starts as many loops as there is work for.
    pub fn keep_up(&self) {
        let wanted = self.with(|marks| match marks.is_surveying() {
            true => Worker::cores().min(marks.progress().1),
            false => Worker::cores().min(marks.tasks_waiting()),
        });
        while Rc::strong_count(&self.loops) <= wanted.unwrap_or(0) {
            let (marks, on_progress) = (self.marks.clone(), self.on_progress.clone());
            let own = Runner {
                marks,
                on_progress,
                loops: self.loops.clone(),
            };
            spawn_local(async move { _ = own.run().await });
        }
    }

    async fn run(&self) -> Option<()> {
        next_task().await;
        // It starts during the survey, since each takes a moment.
        let mut worker = Worker::start().await;
        loop {
            let survey = |marks: &mut Marks| {
                marks.survey();
                marks.is_surveying()
            };
            in_slices(|| (self.with(survey) != Some(true)).then_some(())).await;
            let next = |marks: &mut Marks| Some((marks.next_task()?, marks.options().clone()));
            let ((ticket, mut reading), options) = self.with(next)??;
            let task = Task {
                options,
                parcel: in_slices(|| reading.advance()).await,
            };
            let marked = match &worker {
                Some(worker) => in_worker(worker, &task).await,
                None => in_page(task).await,
            };
            if marked.is_none() {
                worker = Worker::start().await;
            }
            self.with(|marks| marks.finish(ticket, marked))?;
            self.on_progress.emit(());
        }
    }

    fn with<T>(&self, act: impl FnOnce(&mut Marks) -> T) -> Option<T> {
        Some(act(&mut self.marks.upgrade()?.borrow_mut()))
    }
}

async fn in_worker(worker: &Worker, task: &Task) -> Option<Marked> {
    let answer = worker.ask(&postcard::to_allocvec(task).ok()?).await?;
    serde_json::from_str(&answer).ok()
}

async fn in_page(task: Task) -> Option<Marked> {
    let mut marking = task.start()?;
    Some(in_slices(|| marking.advance()).await)
}

/// What a worker does with each task that [`in_worker`] sends it.
pub fn answerer() -> JsValue {
    let answer = |task: Vec<u8>| {
        let task: Task = postcard::from_bytes(&task).ok()?;
        serde_json::to_string(&task.start().map(Marking::finish)?).ok()
    };
    Closure::<dyn Fn(_) -> _>::new(answer).into_js_value()
}

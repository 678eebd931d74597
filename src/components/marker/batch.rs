//! Reads and marks a class in the background, until it is done or dropped.

use std::rc::{Rc, Weak};

use gridstep_course::check::Options;
use gridstep_course::class::{self, Class, Marked, Marking};
use yew::Callback;

use crate::browser::folders::Found;
use crate::browser::pump::{for_one_slice, next_task, now};

pub struct Batch {
    _alive: Rc<()>,
}

pub enum News {
    /// What is new, and how many students are done of how many.
    Marked(Marked, (usize, usize)),
    Refused(String),
}

/// To draw the table for each student would take longer than to mark them.
const MILLISECONDS_BETWEEN_NEWS: f64 = 250.0;

impl Batch {
    pub fn start(found: Rc<Vec<Found>>, options: Options, tell: Callback<News>) -> Self {
        let alive = Rc::new(());
        let owner = Rc::downgrade(&alive);
        yew::platform::spawn_local(async move {
            match read(&found, &owner).await {
                Some(Ok(class)) => mark(class, &options, &tell, &owner).await,
                Some(Err(refusal)) => tell.emit(News::Refused(refusal)),
                None => {}
            }
        });
        Self { _alive: alive }
    }
}

/// `None` if the batch is dropped meanwhile.
async fn read(found: &[Found], owner: &Weak<()>) -> Option<Result<Class, String>> {
    if let Err(refusal) = class::check_size(found.len(), found.iter().map(Found::wanted_size).sum())
    {
        return Some(Err(refusal));
    }
    let mut files = Vec::new();
    for one in found {
        files.push(one.read().await);
        owner.upgrade()?;
    }
    Some(Class::new(files))
}

async fn mark(class: Class, options: &Options, tell: &Callback<News>, owner: &Weak<()>) {
    let (mut done, all) = (0, class.students.len());
    let mut markings = (class.students.into_iter()).map(|student| Marking::new(student, options));
    let mut marking = markings.next();
    let mut fresh = Marked {
        rows: Vec::new(),
        passed_over: class.passed_over,
    };
    let mut told = f64::MIN;
    while done < all && owner.strong_count() > 0 {
        for_one_slice(|| {
            if let Some(marked) = marking.as_mut().and_then(Marking::advance) {
                fresh.rows.extend(marked.rows);
                fresh.passed_over.extend(marked.passed_over);
                (done, marking) = (done + 1, markings.next());
            }
            done < all
        });
        if done == all || now() - told > MILLISECONDS_BETWEEN_NEWS {
            tell.emit(News::Marked(std::mem::take(&mut fresh), (done, all)));
            told = now();
        }
        next_task().await;
    }
}

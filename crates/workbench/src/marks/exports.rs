//! The files that the marks go out as.

use gridstep_marking::gradebook::{self, GradebookError, Import, Request, Results};
use gridstep_marking::sheet::{Footer, Format, Sheet};
use gridstep_marking::{Identity, Mark, feedback, sources, zip};

use super::Marks;
use crate::storage::downloads::Download;

/// The marks, at a moment when they can be exported.
pub struct Export<'a>(&'a Marks);

/// A zip that is being made a file at a time, so that the page does not freeze.
pub struct Zipping {
    name: String,
    waiting: Box<dyn Iterator<Item = (String, String)>>,
    zip: Option<zip::Writer>,
}

impl Marks {
    /// Gives the reason, as a sentence, where nothing may be exported yet.
    pub fn export(&self) -> Result<Export<'_>, String> {
        match self.problem() {
            Some(problem) => Err(format!("{problem} Nothing is exported until it is fixed.")),
            None if self.is_marking() => Err("The class is still being marked.".into()),
            None => Ok(Export(self)),
        }
    }

    /// Says so where some students have no mark, and nothing is being done about it.
    pub fn shortfall(&self) -> Option<String> {
        let (done, all) = self.progress();
        (done < all && self.queue.is_cancelled && !self.is_marking())
            .then(|| format!("Marking was cancelled after {done} of {all} students."))
    }
}

impl Export<'_> {
    pub fn spreadsheet(&self) -> Download {
        let (marks, notes) = (self.0, Vec::from_iter(self.0.shortfall()));
        let text = gradebook::spreadsheet(&self.marks(), &marks.scheme, &marks.columns(), &notes);
        Download::new(self.name("marks", "csv"), text)
    }

    pub fn json(&self) -> Download {
        let (marks, all) = (self.0, self.marks());
        let mut sheet = Sheet::new(Format::Json, marks.scheme.clone(), marks.columns());
        let mut text = sheet.start();
        text.extend(all.iter().map(|mark| sheet.student(mark)));
        let own = all.iter().flat_map(|mark| &mark.passed_over);
        text += &sheet.end(&Footer {
            passed_over: marks.passed_over().iter().chain(own).cloned().collect(),
            notes: Vec::from_iter(marks.shortfall()),
            ..Footer::default()
        });
        Download::new(self.name("verdicts", "json"), text)
    }

    /// A system's import file, with who has no new score in it and why.
    pub fn gradebook(&self, request: Request) -> Result<(Download, Import), GradebookError> {
        let results = Results {
            marks: &self.marks(),
            unmarked: &self.unmarked(),
            scheme: self.0.scheme(),
            system: self.0.system(),
        };
        let mut import = gradebook::write(request, results)?;
        let text = std::mem::take(&mut import.text);
        Ok((
            Download::new(self.name(request.book.id(), "csv"), text),
            import,
        ))
    }

    /// `now` is in milliseconds since 1970.
    pub fn feedback(&self, now: u64) -> Zipping {
        let marks = Vec::from_iter(self.0.marks().map(|(_, mark)| mark.clone()));
        let scheme = self.0.scheme().clone();
        let pages = (marks.into_iter()).map(move |mark| feedback::page(&mark, &scheme));
        let names = feedback::file_names(&self.marks());
        self.zipping("feedback", now, names.into_iter().zip(pages))
    }

    pub fn sources(&self, now: u64) -> Zipping {
        let files = sources::files(&self.marks()).into_iter();
        let files = Vec::from_iter(files.map(|(path, text)| (path, text.to_owned())));
        self.zipping("sources", now, files.into_iter())
    }

    /// Says who will have no score in any file, and why.
    pub fn warnings(&self) -> Vec<String> {
        let unjudged = self.marks().into_iter().filter(|mark| mark.needs_person());
        let unjudged = match unjudged.count() {
            0 => None,
            1 => Some("1 student needs a person, and has no score until you give one.".into()),
            count => Some(format!(
                "{count} students need a person, and have no score until you give one."
            )),
        };
        let cancelled =
            (self.0.shortfall()).map(|words| format!("{words} The others are left out."));
        cancelled.into_iter().chain(unjudged).collect()
    }

    fn zipping(
        &self,
        stem: &str,
        now: u64,
        files: impl Iterator<Item = (String, String)> + 'static,
    ) -> Zipping {
        Zipping {
            name: self.name(stem, "zip"),
            waiting: Box::new(files),
            zip: Some(zip::Writer::new(now)),
        }
    }

    fn unmarked(&self) -> Vec<&Identity> {
        self.0.unmarked().chain(self.0.removed()).collect()
    }

    fn marks(&self) -> Vec<&Mark> {
        self.0.marks().map(|(_, mark)| &**mark).collect()
    }

    /// A gradebook has no room for a note, so the name of every file tells of a cancelled marking.
    fn name(&self, stem: &str, extension: &str) -> String {
        match self.0.progress() {
            (done, all) if done < all => {
                format!("{stem}-cancelled-after-{done}-of-{all}.{extension}")
            }
            _ => format!("{stem}.{extension}"),
        }
    }
}

impl Zipping {
    /// Adds one file. Call it until it gives the zip.
    pub fn advance(&mut self) -> Option<Download> {
        const IN_MEMORY: &str = "writing short names to memory cannot fail";
        let Some((name, text)) = self.waiting.next() else {
            let bytes = self.zip.take()?.finish().expect(IN_MEMORY);
            return Some(Download::new(&self.name, bytes));
        };
        let zip = self.zip.as_mut()?;
        zip.add(&name, text.as_bytes()).expect(IN_MEMORY);
        None
    }
}

//! The files that the marks go out as.

use std::rc::Rc;

use gridstep_marking::gradebook::{self, Gradebook, Import};
use gridstep_marking::sheet::{Footer, Format, Sheet};
use gridstep_marking::{Mark, Scheme, feedback, zip};

use super::Marks;
use crate::storage::downloads::Download;

/// The marks, at a moment when they can be exported.
pub struct Export<'a>(&'a Marks);

/// The students' feedback, being zipped one at a time.
pub struct FeedbackZip {
    name: String,
    waiting: Vec<(String, Rc<Mark>)>,
    scheme: Scheme,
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
        (done < all && !self.is_marking())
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
            passed_over: marks.passed_over.iter().chain(own).cloned().collect(),
            notes: Vec::from_iter(marks.shortfall()),
            ..Footer::default()
        });
        Download::new(self.name("verdicts", "json"), text)
    }

    /// A system's import file, with who is in the roster or the class but not in both.
    pub fn gradebook(
        &self,
        book: Gradebook,
        column: &str,
        roster: Option<&[u8]>,
    ) -> Result<(Download, Import), String> {
        let mut import = book
            .accepts(self.0.system)
            .and_then(|()| gradebook::write(book, column, roster, &self.marks(), &self.0.scheme))
            .map_err(|error| error.to_string())?;
        let text = std::mem::take(&mut import.text);
        Ok((Download::new(self.name(book.id(), "csv"), text), import))
    }

    pub fn feedback(&self) -> FeedbackZip {
        let marks = self.0.marks().map(|(_, mark)| mark.clone());
        let mut waiting =
            Vec::from_iter(feedback::file_names(&self.marks()).into_iter().zip(marks));
        waiting.reverse();
        FeedbackZip {
            name: self.name("feedback", "zip"),
            waiting,
            scheme: self.0.scheme.clone(),
            zip: Some(zip::Writer::new()),
        }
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

impl FeedbackZip {
    /// Adds one student's page. Call it until it gives the zip.
    pub fn advance(&mut self) -> Option<Download> {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let Some((name, mark)) = self.waiting.pop() else {
            return Some(Download::new(
                &self.name,
                self.zip.take()?.finish().expect(IN_MEMORY),
            ));
        };
        let page = feedback::page(&mark, &self.scheme);
        self.zip
            .as_mut()?
            .add(&name, page.as_bytes())
            .expect(IN_MEMORY);
        None
    }
}

//! Opening an exercise file, or a course file with those that it names, as a student would see it.

use gridstep_course::course::Course;
use gridstep_document::open::{Content, recognise};
use gridstep_document::{SourceFile, link};
use gridstep_text::decode;

use super::lessons::Arrival;
use super::{Teaching, link_for_students, refusal, writing};
use crate::course::CourseAction;
use crate::{Notice, Upload, Workbench};

impl Teaching {
    /// Gives back the uploads that are no part of it, such as a student's program.
    pub(super) fn open_files(
        &self,
        workbench: &mut Workbench,
        uploads: Vec<Upload>,
    ) -> Vec<Upload> {
        let is_toml = |upload: &Upload| {
            (upload.bytes.as_ref())
                .is_ok_and(|bytes| recognise(&upload.file.path, bytes) == Ok(Content::Toml))
        };
        let (own, mut others): (Vec<_>, Vec<_>) = uploads.into_iter().partition(is_toml);
        let mut own = Vec::from_iter(own.iter().filter_map(as_text));
        // A course comes before the exercises that it names.
        own.sort_by_cached_key(|file| Course::files_named(&file.text).is_empty());
        let Some(first) = own.first() else {
            return others;
        };
        let named = Course::files_named(&first.text);
        let levels = others.extract_if(.., |upload| named.contains(&upload.file.path));
        let beside = Vec::from_iter(
            levels
                .filter_map(|upload| as_text(&upload))
                .chain(own.clone()),
        );

        let notice = match self.open_file(workbench, first, &beside) {
            Err(problem) => {
                others.clear();
                Some((Notice::problem(problem), "Fix it here"))
            }
            Ok(_) if own[1..].iter().any(|file| !named.contains(&file.name)) => {
                let news = format!(
                    "Only {} was opened. A course puts several exercises together.",
                    first.name
                );
                Some((Notice::news(news), "Edit the file"))
            }
            Ok(news) => news.map(|news| (Notice::news(news), "Edit the file")),
        };
        if let Some((notice, label)) = notice {
            let files = own.into_iter().map(writing::with_extension).collect();
            workbench.workspace.notice =
                Some(notice.offering(label, CourseAction::Write(Some(files))));
        }
        others
    }

    /// Gives what its author should know, if it is the author who has opened it.
    fn open_file(
        &self,
        workbench: &mut Workbench,
        file: &SourceFile,
        beside: &[SourceFile],
    ) -> Result<Option<&'static str>, String> {
        let refuse = |error| refusal(&file.name, &error);
        let course = Course::read(&file.text, beside).map_err(refuse)?;
        let (link, news) = match course.as_exercise() {
            // Its hidden cases are kept, for the lecturer's own check and for marking.
            Some(exercise) => {
                exercise.ready().map_err(refuse)?;
                let news = "This is the lecturer's copy. Share gives the students' one.";
                let link =
                    link::write_course(exercise.text()).map_err(|error| error.to_string())?;
                (link, exercise.has_secrets().then_some(news))
            }
            None => (
                link_for_students(&course)?,
                Some("This is the course as a student sees it."),
            ),
        };
        self.visit(workbench, &link, Arrival::AsDraft)
            .map(|()| news)
    }
}

fn as_text(upload: &Upload) -> Option<SourceFile> {
    Some(SourceFile {
        name: upload.file.path.clone(),
        text: decode(upload.bytes.as_ref().ok()?),
    })
}

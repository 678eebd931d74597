//! Class marking, with an assignment that reads its verdict from a comment in the file.

mod credit;
mod decisions;
mod gradebooks;
mod pages;
mod people;
mod students;
mod systems;
mod uploads;

use std::sync::Arc;

use gridstep_grid::Level;
use gridstep_judge::*;
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_marking::*;
use gridstep_text::RawFile;

/// A program's comment is its assignment's id, and then words such as `right`, `starter` or `slow`.
const RIGHT: &str = ".ORIG x3000\nHALT\n.END ;four right";
const WRONG: &str = ".ORIG x3000\nHALT\n.END ;four wrong";
const STARTER: &str = ".ORIG x3000\nHALT\n.END ;four starter";
const LAST_WEEKS: &str = ".ORIG x3000\nHALT\n.END ;three right";

struct ByComment(&'static str);

fn comment(code: &Code) -> &str {
    code.files[0].text.split_once(';').unwrap_or_default().1
}

impl Assignment for ByComment {
    fn name(&self) -> AssignmentName {
        AssignmentName {
            id: self.0.into(),
            name: format!("Program {}", self.0),
        }
    }

    fn language(&self) -> Language {
        Language::Lc3
    }

    fn starter(&self) -> Code {
        Code::default()
    }

    fn is_starter(&self, code: &Code, _: &[Part]) -> bool {
        comment(code).contains("starter")
    }

    fn parts(&self) -> Vec<String> {
        vec!["MOVE".into()]
    }

    fn fit(&self, build: &Build) -> Fit {
        assert!(!comment(build.code()).contains("fit-panics"));
        match comment(build.code()).split(' ').next() {
            Some(own) if own == self.0 => Fit::Own,
            Some(own @ ("three" | "four")) => Fit::Sibling(format!("Program {own}")),
            _ => Fit::Foreign("it is no program".into()),
        }
    }

    fn judge<'a>(&'a self, build: &'a Build, _: Options) -> Judging<'a> {
        let words = comment(build.code());
        assert!(!words.contains("judge-panics"));
        let passes = self.fit(build) == Fit::Own && words.contains("right");
        Box::pin(async move {
            for _ in 1..if words.contains("slow") { 600 } else { 1 } {
                slices::pause().await;
            }
            Ok(vec![part(
                "MOVE",
                if passes { Status::Pass } else { Status::Fail },
            )])
        })
    }

    fn debug(&self, _: &Build, _: &Case, _: Options) -> Result<Loaded, String> {
        unreachable!("marking debugs nothing")
    }

    fn load(
        &self,
        _: &Build,
        _: Option<&Level>,
        _: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>> {
        unreachable!("marking runs nothing by hand")
    }

    fn no_submission(&self) -> String {
        "there is no program".into()
    }

    fn is_input_file(&self, _: &str, file: &RawFile) -> bool {
        file.bytes == b"data"
    }
}

fn part(name: &str, status: Status) -> Part {
    let passed = usize::from(status == Status::Pass);
    Part {
        hidden_cases: 0,
        shortfall: Default::default(),
        name: name.into(),
        about: String::new(),
        status,
        case_noun: "case".into(),
        cases: 1,
        tried: 1,
        passed,
        kinds: Kinds { passed, all: 1 },
        cause: None,
        failure: None,
        warnings: Vec::new(),
    }
}

fn scheme() -> Scheme {
    Scheme {
        points: Points::parse("MOVE=22.5", &["MOVE".into()]).unwrap(),
        credit: Credit::Whole,
    }
}

fn assignments() -> Vec<Arc<dyn Assignment>> {
    vec![Arc::new(ByComment("four")), Arc::new(ByComment("three"))]
}

fn files(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<File> {
    let file = |(path, bytes): &(_, _)| {
        File::new(AsRef::as_ref(path), AsRef::<[u8]>::as_ref(bytes).into())
    };
    files.iter().map(file).collect()
}

/// The same student and file, with another result.
fn with_report(mark: &Mark, report: Report) -> Mark {
    let mut marked = Marked::default();
    marked.rows.push(Row {
        report,
        ..mark.original().clone()
    });
    Mark::new(mark.student.clone(), marked).unwrap()
}

struct Outcome {
    marks: Vec<Mark>,
    /// Without its students, and with what each of them had passed over.
    class: Class,
}

fn mark(files: Vec<File>) -> Outcome {
    mark_as(files, None)
}

fn mark_as(files: Vec<File>, grouping: Option<Grouping>) -> Outcome {
    let mut class = Class::new(files, &assignments(), grouping).unwrap();
    let assignment = Survey::new(&class.students, &assignments()).finish();
    let mut marks = Vec::new();
    for student in std::mem::take(&mut class.students) {
        let identity = student.identity().clone();
        let marked = Coursework::Assignment(assignment.clone()).mark(student, Options::default());
        class.passed_over.extend(marked.passed_over.clone());
        marks.extend(Mark::new(identity, marked));
    }
    Outcome { marks, class }
}

impl Outcome {
    /// As `123 doejane late pass`, in order.
    fn students(&self) -> Vec<String> {
        let words = |mark: &Mark| {
            let late = if mark.is_late() { " late" } else { "" };
            let verdict = if mark.report().passed() {
                "pass"
            } else {
                "fail"
            };
            format!("{} {}{late} {verdict}", mark.student.id, mark.student.name)
        };
        let mut students = Vec::from_iter(self.marks.iter().map(words));
        students.sort();
        students
    }

    fn of(&self, id: &str) -> &Mark {
        (self.marks.iter().find(|mark| mark.student.id == id)).expect(id)
    }
}

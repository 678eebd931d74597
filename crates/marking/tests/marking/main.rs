//! Class marking, with a grader that reads the verdict from the file, so that no language is needed.

mod credit;
mod gradebooks;
mod pages;
mod students;
mod systems;

use std::sync::Arc;

use gridstep_document::{Code, SourceFile};
use gridstep_marking::*;

/// A program is its assignment's id, and then words such as `right`, `starter` or `slow`.
const RIGHT: &str = "four right";
const WRONG: &str = "four wrong";
const STARTER: &str = "four starter";
const LAST_WEEKS: &str = "three right";

struct WordGrader(&'static str);

struct WordCheck {
    slices: usize,
    report: Report,
}

impl Check for WordCheck {
    fn advance(&mut self) -> Option<Report> {
        self.slices -= 1;
        (self.slices == 0).then(|| self.report.clone())
    }
}

impl Grader for WordGrader {
    fn assignment(&self) -> AssignmentName {
        AssignmentName {
            id: self.0.into(),
            name: format!("Program {}", self.0),
        }
    }

    fn columns(&self) -> Vec<String> {
        vec!["MOVE".into()]
    }

    fn source_extensions(&self) -> &[&str] {
        &["asm"]
    }

    fn object_extensions(&self) -> &[&str] {
        &["obj"]
    }

    fn no_submission(&self) -> String {
        "there is no program".into()
    }

    fn fits(&self, _: &str, bytes: &[u8]) -> bool {
        bytes.starts_with(self.0.as_bytes())
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted {
        let text = gridstep_text::decode(bytes);
        let reject = |kind| {
            Sifted::Rejected(Rejection {
                kind,
                reason: "it is no program".into(),
                code: None,
            })
        };
        let own = match text.split(' ').next() {
            Some("data") => return reject(RejectionKind::Data),
            Some(own @ ("three" | "four")) => own,
            _ => return reject(RejectionKind::NotSource),
        };
        let passes = own == self.0 && text.contains("right");
        let report = Report {
            assignment: Some(self.assignment()),
            parts: vec![part(
                "MOVE",
                if passes { Status::Pass } else { Status::Fail },
            )],
            meant_for: (own != self.0).then(|| format!("Program {own}")),
            is_starter: text.contains("starter"),
            error: None,
        };
        let slices = if text.contains("slow") { 600 } else { 1 };
        let code = Code {
            files: vec![SourceFile {
                name: name.into(),
                text,
            }],
            ..Code::default()
        };
        Sifted::Submission(code, Box::new(WordCheck { slices, report }))
    }
}

fn part(name: &str, status: Status) -> Part {
    let passed = usize::from(status == Status::Pass);
    Part {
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

fn graders() -> Vec<Arc<dyn Grader>> {
    vec![Arc::new(WordGrader("four")), Arc::new(WordGrader("three"))]
}

fn files(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<File> {
    let file = |(path, bytes): &(_, _)| {
        File::new(AsRef::as_ref(path), AsRef::<[u8]>::as_ref(bytes).into())
    };
    files.iter().map(file).collect()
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
    let mut class = Class::new(files, &graders(), grouping).unwrap();
    let grader = Survey::new(&class.students, &graders()).finish();
    let mut marks = Vec::new();
    for student in std::mem::take(&mut class.students) {
        let identity = student.identity().clone();
        let marked = Marking::new(student, grader.clone()).finish();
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

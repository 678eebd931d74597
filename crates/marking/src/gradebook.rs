//! Marks as files with a row for each student: a spreadsheet, or a course system's import file.

mod error;
mod layout;
mod matching;
mod roster;
mod spreadsheet;

pub use error::GradebookError;
pub use spreadsheet::spreadsheet;

use gridstep_judge::Points;

use crate::cells::as_text;
use crate::class::is_number;
use crate::{Identity, Mark, Scheme, System};
use layout::{Held, ImportLayout};
use matching::RosterMatch;
use roster::Roster;

/// A system's export of a whole course is a few megabytes at most.
pub const MAX_ROSTER_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradebook {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// The import file that a marker asks for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub book: Gradebook,
    /// A Moodle worksheet is for one assignment, and needs no title.
    pub column: &'a str,
    /// The system's own export, to be filled in.
    pub roster: Option<&'a [u8]>,
    pub answers: Answers,
}

/// Where a question arises that has no answer here, no file is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// Whether to scale the scores. It answers [`GradebookError::OtherMaximum`].
    pub scale: Option<bool>,
    /// Whether to replace earlier grades. It answers [`GradebookError::HoldsGrades`].
    pub replace: Option<bool>,
}

/// A class, as far as it has been marked.
#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub marks: &'a [&'a Mark],
    /// Those whom a cancelled marking never reached.
    pub unmarked: &'a [&'a Identity],
    pub scheme: &'a Scheme,
    pub system: Option<System>,
}

/// Each list names students who have no new score in the file. Their rows are as they were.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub text: String,
    /// What was written, and in which column, as a sentence or two.
    pub summary: String,
    pub need_person: Vec<String>,
    pub unmarked: Vec<String>,
    pub sent_nothing: Vec<String>,
    /// Where more than one row or mark could be a student's, the entry says so.
    pub not_on_roster: Vec<String>,
    pub excused: Vec<String>,
    pub kept: Vec<String>,
}

impl Gradebook {
    pub const ALL: [Gradebook; 4] = [
        Gradebook::Canvas,
        Gradebook::Moodle,
        Gradebook::Blackboard,
        Gradebook::Brightspace,
    ];

    /// Its name on the command line. It never changes.
    pub fn id(self) -> &'static str {
        ["canvas", "moodle", "blackboard", "brightspace"][self as usize]
    }

    pub fn from_id(id: &str) -> Option<Gradebook> {
        Gradebook::ALL.into_iter().find(|book| book.id() == id)
    }

    pub fn name(self) -> &'static str {
        ["Canvas", "Moodle", "Blackboard", "Brightspace"][self as usize]
    }

    /// The gradebook of the system that a class came from.
    pub fn of(system: System) -> Option<Gradebook> {
        Gradebook::ALL
            .into_iter()
            .find(|book| book.name() == system.name())
    }

    /// The file to give as the roster, as a phrase.
    pub fn roster(self) -> &'static str {
        match self {
            Gradebook::Canvas => "the export from Canvas's Grades page",
            Gradebook::Moodle => "the grading worksheet from the assignment in Moodle",
            Gradebook::Blackboard => "the download from Blackboard's gradebook",
            Gradebook::Brightspace => "the export from Brightspace's Grades page",
        }
    }

    /// Refuses a class whose ids are another system's own numbers, since one could be someone else's here.
    fn accepts(self, system: Option<System>) -> Result<(), GradebookError> {
        match system {
            Some(own @ (System::Canvas | System::Moodle | System::Brightspace))
                if Gradebook::of(own) != Some(self) =>
            {
                Err(GradebookError::OtherSystem(own, self))
            }
            _ => Ok(()),
        }
    }
}

impl Import {
    /// The lists that name anybody, each with its heading.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let lists = [
            ("In need of a person, so left out", &self.need_person),
            ("Not marked, so left out", &self.unmarked),
            ("Sent nothing", &self.sent_nothing),
            ("Not on the roster, so left out", &self.not_on_roster),
            ("Excused, so left as they were", &self.excused),
            ("Earlier grade kept", &self.kept),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        lists.map(|(heading, names)| (heading, &names[..]))
    }
}

/// The file that a system imports. Given a roster, it is that file with the column filled in.
pub fn write(request: Request, results: Results) -> Result<Import, GradebookError> {
    let (book, title, marks) = (request.book, request.column.trim(), results.marks);
    book.accepts(results.system)?;
    if results.scheme.points.is_empty() && marks.iter().all(|mark| mark.overridden.is_none()) {
        return Err(GradebookError::NoScores);
    }
    if title.is_empty() && book != Gradebook::Moodle {
        return Err(GradebookError::NoTitle);
    }
    let students = marks.iter().map(|mark| &mark.student);
    let students = Vec::from_iter(students.chain(results.unmarked.iter().copied()));
    let mut import = Import {
        need_person: (marks.iter().filter(|mark| mark.needs_person()))
            .map(|mark| mark.student.label())
            .collect(),
        unmarked: results.unmarked.iter().map(|one| one.label()).collect(),
        ..Import::default()
    };
    let mut filling = match request.roster {
        Some(bytes) => {
            let roster = Roster::read(book, bytes)?;
            Filling::of_roster(roster, title, &students, results, &mut import)?
        }
        None => Filling::of_new_file(book, title, results, &mut import)?,
    };
    filling.fill_in(request.answers, results.scheme, &mut import)?;
    import.text = filling.roster.text();
    Ok(import)
}

/// A roster, and the marks that have found their rows in it.
struct Filling<'a> {
    roster: Roster,
    layout: ImportLayout,
    entries: Vec<Entry<'a>>,
}

/// One student on the roster. The members of a group each have their own.
struct Entry<'a> {
    label: String,
    rows: Vec<usize>,
    mark: &'a Mark,
}

impl<'a> Filling<'a> {
    /// `students` starts with those of the marks, in their order.
    fn of_roster(
        roster: Roster,
        title: &str,
        students: &[&Identity],
        results: Results<'a>,
        import: &mut Import,
    ) -> Result<Self, GradebookError> {
        let layout = ImportLayout::of(&roster, title)?;
        let people = layout.people(&roster, students);
        if results.system == Some(System::Brightspace) && !layout.has_names() {
            return Err(GradebookError::NoNames);
        }
        let mut has_sent = vec![false; people.len()];
        let mut entries = Vec::new();
        let places = matching::places(students, results.system, &people);
        for (index, place) in places.into_iter().enumerate() {
            let mark = results.marks.get(index);
            if let RosterMatch::At(found) | RosterMatch::Unsure(found) = &place {
                found.iter().for_each(|&person| has_sent[person] = true);
            }
            match (place, mark) {
                (_, None) => {}
                (RosterMatch::At(found), Some(mark)) => {
                    entries.extend(found.into_iter().map(|person| Entry {
                        label: people[person].label.clone(),
                        rows: people[person].rows.clone(),
                        mark,
                    }))
                }
                (place, Some(mark)) => {
                    (import.not_on_roster).push(mark.student.label() + &place.doubt(&people))
                }
            }
        }
        let absent = (people.into_iter().zip(has_sent))
            .filter(|(person, has_sent)| !has_sent && !person.is_test_student);
        import.sent_nothing = absent.map(|(person, _)| person.label).collect();
        Ok(Filling {
            roster,
            layout,
            entries,
        })
    }

    /// Only those who have a score get a row, since an empty cell can clear a grade.
    fn of_new_file(
        book: Gradebook,
        title: &str,
        results: Results<'a>,
        import: &mut Import,
    ) -> Result<Self, GradebookError> {
        let headings = match book {
            Gradebook::Canvas => vec!["Student", "ID", "Section", title],
            // Without the column's number, Blackboard makes a new column that is worth nothing.
            Gradebook::Blackboard
                if title.rsplit_once('|').is_some_and(|(_, id)| is_number(id)) =>
            {
                vec!["Username", title]
            }
            _ => return Err(GradebookError::NeedsRoster(book)),
        };
        let (mut roster, mut entries) = (Roster::new(book, &headings), Vec::new());
        for &mark in results.marks {
            let (id, label) = (mark.student.key(), mark.student.label());
            if mark.score(results.scheme).is_none() {
                continue;
            }
            let mut row = match book {
                Gradebook::Canvas => vec![as_text(&mark.student.name), as_text(id)],
                _ => vec![as_text(id)],
            };
            if results.system == Some(System::Canvas) && !is_number(id) {
                (import.not_on_roster).push(format!("{label}, whose id is not one of Canvas's"));
                continue;
            }
            row.resize(headings.len(), String::new());
            let rows = vec![roster.rows.len()];
            entries.push(Entry { label, rows, mark });
            roster.rows.push(row);
        }
        Ok(Filling {
            layout: ImportLayout::of_new_file(&roster),
            roster,
            entries,
        })
    }

    fn fill_in(
        &mut self,
        answers: Answers,
        scheme: &Scheme,
        import: &mut Import,
    ) -> Result<(), GradebookError> {
        let (layout, point) = (&self.layout, self.roster.decimal_point());
        let column = self.roster.headings[layout.score].trim().to_owned();
        let scale = self.scale(answers.scale, scheme, &column)?;
        let (mut written, mut earlier) = (0, Vec::new());
        for Entry { label, rows, mark } in &self.entries {
            let Some(score) = mark.score(scheme) else {
                continue;
            };
            let score = scale.map_or(score, |scale| scale.apply(score));
            let held = |&row: &usize| layout.held(&self.roster.rows[row], score, &mark.comment);
            let held = rows.iter().map(held).max();
            if held == Some(Held::Excuse) {
                import.excused.push(label.clone());
                continue;
            } else if held == Some(Held::Other) {
                earlier.push(label.clone());
                if answers.replace != Some(true) {
                    continue;
                }
            }
            written += 1;
            for &row in rows {
                let row = &mut self.roster.rows[row];
                row[layout.score] = Points::show(score).replace('.', point);
                if let Some(column) = layout.comment.filter(|_| !mark.comment.is_empty()) {
                    row[column] = mark.comment.clone();
                }
            }
        }
        let scores = gridstep_text::counted(written, "score");
        import.summary = format!("The file has {scores} in the column “{column}”");
        import.summary += &match (scale, layout.maximum) {
            (Some(Scale { from, to }), _) => {
                format!(
                    ", scaled from {} to {}.",
                    Points::show(from),
                    Points::show(to)
                )
            }
            (None, Some(maximum)) => format!(", which is out of {}.", Points::show(maximum)),
            (None, None) => ". Its maximum is not known, so check that it fits the points.".into(),
        };
        match answers.replace {
            _ if earlier.is_empty() => {}
            None => {
                let students = earlier;
                return Err(GradebookError::HoldsGrades { column, students });
            }
            Some(false) => import.kept = earlier,
            Some(true) => {
                let grades = gridstep_text::counted(earlier.len(), "earlier grade");
                import.summary += &format!(" It replaces {grades}.");
            }
        }
        Ok(())
    }

    fn scale(
        &self,
        answer: Option<bool>,
        scheme: &Scheme,
        column: &str,
    ) -> Result<Option<Scale>, GradebookError> {
        let (total, column) = (scheme.points.total(), column.to_owned());
        let scores = self.entries.iter().filter_map(|one| one.mark.score(scheme));
        let highest = scores.max().unwrap_or(0);
        match (self.layout.maximum, answer) {
            (_, Some(false)) | (None, None) => Ok(None),
            (None, Some(true)) => Err(GradebookError::NoMaximum { column }),
            // Scores that were all set by hand are out of nothing known.
            (Some(maximum), None) if total == 0 && highest <= maximum => Ok(None),
            (Some(maximum), _) if total == 0 => Err(GradebookError::NoTotal { column, maximum }),
            (Some(maximum), _) if maximum == total => Ok(None),
            (Some(to), Some(true)) => Ok(Some(Scale { from: total, to })),
            (Some(maximum), None) => Err(GradebookError::OtherMaximum {
                column,
                maximum,
                total,
            }),
        }
    }
}

/// From one maximum, which is above 0, to another.
#[derive(Clone, Copy)]
struct Scale {
    from: u32,
    to: u32,
}

impl Scale {
    /// To the nearest hundredth.
    fn apply(self, score: u32) -> u32 {
        let [score, from, to] = [score, self.from, self.to].map(u64::from);
        u32::try_from((score * to + from / 2) / from).unwrap_or(u32::MAX)
    }
}

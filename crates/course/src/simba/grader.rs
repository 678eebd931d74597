//! The checker, as class marking and the page see it.

use gridstep_lc3::{Format, Unit};
use gridstep_marking::{self as marking, AssignmentName, Rejection, RejectionKind, Sifted};

use super::checker::{self, GAME, Options, SLICE};
use super::{Assignment, defines_grid, list};
use crate::{Code, SourceFile};

/// Marks a jungle assignment. A submission is a source that defines `GRID` or the routines.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Grader {
    options: Options,
}

/// Starts to check one program. What keeps it from being checked comes out as the report's error.
pub fn check(code: &Code, options: &Options) -> Box<dyn marking::Check> {
    let check = checker::Check::new(code, options);
    Box::new(SlicedCheck {
        check,
        meant_for: None,
    })
}

pub(crate) struct SlicedCheck {
    check: checker::Check,
    /// Another assignment that the program seems to be for.
    meant_for: Option<&'static Assignment>,
}

impl marking::Check for SlicedCheck {
    fn advance(&mut self) -> Option<marking::Report> {
        let report = self.check.advance(SLICE)?.into();
        let meant_for = self.meant_for.map(|other| other.name.into());
        Some(marking::Report {
            meant_for,
            ..report
        })
    }
}

impl marking::Check<checker::Report> for SlicedCheck {
    fn advance(&mut self) -> Option<checker::Report> {
        self.check.advance(SLICE)
    }
}

impl Grader {
    pub fn new(options: Options) -> Grader {
        Grader { options }
    }

    /// The assignment that was set. Without one, each file is checked as its own, and Program 4
    /// gives the columns.
    fn set(&self) -> &'static Assignment {
        self.options.assignment.unwrap_or(Assignment::USUAL)
    }

    /// Every routine of every assignment, and the games, so that any class has the same columns.
    pub(crate) fn part_names() -> Vec<&'static str> {
        let mut names = Vec::new();
        for routine in Assignment::ALL.iter().rev().flat_map(|one| one.routines) {
            if !names.contains(&routine.name) {
                names.push(routine.name);
            }
        }
        names.push(GAME);
        names
    }

    /// [`marking::Grader::sift`], for either kind of report.
    pub(crate) fn sift_as<R>(&self, name: &str, bytes: &[u8]) -> Sifted<R>
    where
        SlicedCheck: marking::Check<R>,
    {
        let reject = |kind, reason: &str, code| {
            let reason = reason.into();
            Sifted::Rejected(Rejection { kind, reason, code })
        };
        let extension = name.rsplit_once('.').map_or("", |(_, own)| own);
        let is_named_source = extension.eq_ignore_ascii_case(SOURCE_EXTENSION);
        if !may_be_lc3(name, bytes) {
            let reason = "it is neither an LC-3 source file nor a .zip";
            return reject(RejectionKind::NotSource, reason, None);
        }
        let unit = Unit::read(name, bytes);
        // Under any other name, a jungle may be all that a student sent.
        let is_data = is_data(&unit) && name.to_lowercase().contains("jungle");
        let (assembles, own) = (!unit.assembly.has_errors(), Assignment::of(&unit));
        if unit.format != Format::Source {
            let kind = if is_data {
                RejectionKind::Data
            } else {
                RejectionKind::NotSource
            };
            let reason = "it is an object file, which has no labels: the checker needs the source";
            return reject(kind, reason, None);
        }
        if unit.text.trim().is_empty() {
            let is_empty = bytes.iter().all(u8::is_ascii_whitespace);
            let reason = if is_empty {
                "it is empty"
            } else {
                "it is not a text file"
            };
            return reject(RejectionKind::NotSource, reason, None);
        }
        // Notes may quote a program, but then they do not assemble.
        let is_submission = (defines_grid(&unit) || own.is_some())
            && (assembles || is_named_source || extension.eq_ignore_ascii_case("txt"));
        let code = Code {
            files: vec![SourceFile {
                name: name.into(),
                text: unit.text.clone(),
            }],
            ..Code::default()
        };
        let check = checker::Check::of_unit(unit, &self.options);
        if is_submission {
            let meant_for =
                own.filter(|&own| self.options.assignment.is_some_and(|set| set != own));
            return Sifted::Submission(code, Box::new(SlicedCheck { check, meant_for }));
        }
        let kind = if is_data {
            RejectionKind::Data
        } else if is_named_source && !assembles {
            RejectionKind::BrokenProgram
        } else {
            RejectionKind::OtherProgram
        };
        reject(kind, &check.finish().error.unwrap_or_default(), Some(code))
    }
}

const SOURCE_EXTENSION: &str = "asm";

impl marking::Grader for Grader {
    fn assignment(&self) -> AssignmentName {
        self.set().into()
    }

    fn columns(&self) -> Vec<String> {
        let routines = self.set().routines.iter().map(|routine| routine.name);
        routines.chain([GAME]).map(String::from).collect()
    }

    fn fits(&self, name: &str, bytes: &[u8]) -> bool {
        may_be_lc3(name, bytes) && Assignment::of(&Unit::read(name, bytes)) == Some(self.set())
    }

    fn sheet_columns(&self) -> Vec<String> {
        Grader::part_names().into_iter().map(String::from).collect()
    }

    fn source_extensions(&self) -> &[&str] {
        &[SOURCE_EXTENSION]
    }

    fn object_extensions(&self) -> &[&str] {
        &gridstep_lc3::object::EXTENSIONS
    }

    fn no_submission(&self) -> String {
        "no source file here defines `GRID`".into()
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted {
        self.sift_as(name, bytes)
    }
}

fn may_be_lc3(name: &str, bytes: &[u8]) -> bool {
    name.to_ascii_lowercase().ends_with(".asm")
        || Format::detect(name, bytes) != Format::Source
        || gridstep_lc3::has_origin(&gridstep_text::decode(bytes))
}

/// Whether a file holds a jungle or other data, and no program.
fn is_data(unit: &Unit) -> bool {
    let blocks = &unit.assembly.blocks;
    !unit.assembly.has_errors()
        && !defines_grid(unit)
        && match unit.format {
            Format::Source => !blocks.is_empty() && !blocks.iter().any(|block| block.holds_code()),
            _ => list::is_in(unit),
        }
}

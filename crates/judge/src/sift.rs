//! Decides whether one of a student's files is a submission for an assignment.

use gridstep_language::{Code, Language, SourceFile};
use gridstep_text::RawFile;

use crate::names::{has_extension, has_word, is_header, is_old};
use crate::{Assignment, Build, FileKind, Fit, Makeup, c, lc3};

/// Another of a student's files, under the name that the student gave it.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// A file that is not a submission.
pub struct Rejection {
    pub kind: RejectionKind,
    /// The end of a sentence about the file: "it is empty".
    pub reason: String,
    /// The file's text, if it is a source.
    pub code: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionKind {
    /// Input for a program, under its usual name, such as `Jungle.asm`, or a piece of another file's program.
    Data,
    /// A program for something else, or notes that quote one.
    OtherProgram,
    /// A source with errors, which may have been meant as the submission.
    BrokenProgram,
    /// An empty file, or one that is not source code.
    NotSource,
}

impl RejectionKind {
    pub(crate) fn because(self, reason: impl Into<String>) -> Rejection {
        Rejection {
            kind: self,
            reason: reason.into(),
            code: None,
        }
    }
}

/// Gives the submission: the file, and then those of its neighbours that it needs, which come the
/// nearest first. `own_name` is what the student called the file, before a course system added to that.
pub fn sift(
    assignment: &dyn Assignment,
    (name, own_name): (&str, &str),
    bytes: &[u8],
    neighbours: &[Neighbour],
) -> Result<Build, Rejection> {
    let (makeup, language) = (assignment.makeup(), assignment.language());
    let file = Neighbour {
        name: own_name,
        bytes,
    };
    if makeup.provides(own_name) {
        return Err(RejectionKind::Data.because("it is a file that the exercise provides"));
    }
    let mut neighbours = neighbours.to_vec();
    neighbours.retain(|other| !makeup.provides(other.name));
    let set_aside = starters_set_aside(assignment, &[&[file], &neighbours[..]].concat());
    if set_aside.contains(&own_name) {
        return Err(RejectionKind::Data.because("it is the starter"));
    }
    neighbours.retain(|other| !set_aside.contains(&other.name));
    if let Some(named) = by_name(makeup, language, file, &neighbours) {
        return named;
    }
    if bytes.iter().all(u8::is_ascii_whitespace) {
        return Err(RejectionKind::NotSource.because("it is empty"));
    }
    let raw = RawFile::new(bytes);
    if assignment.is_input_file(name, &raw) {
        return Err(RejectionKind::Data.because("it is data for a program, and not a program"));
    }
    let is_named_source =
        (makeup.program_extensions(language).iter()).any(|own| has_extension(name, own));
    let kind = match is_named_source {
        true => FileKind::Code(language),
        false => FileKind::of(name, &raw, None),
    };
    match kind {
        FileKind::Code(own) if own == language => {}
        FileKind::Level(Ok(_)) => {
            return Err(RejectionKind::NotSource.because("it is a level, not a program"));
        }
        _ => {
            return Err(RejectionKind::NotSource.because(match language {
                Language::C => "it is neither a C file nor a .zip",
                Language::Lc3 => "it is neither an LC-3 source file nor a .zip",
            }));
        }
    }
    let build = match language {
        Language::C => c::gather((name, own_name), bytes, &neighbours, assignment)?,
        Language::Lc3 => lc3::gather(name, bytes, &neighbours, makeup)?,
    };
    if neighbours
        .iter()
        .any(|other| makeup.slot_of(other.name).is_some())
    {
        return Err(RejectionKind::OtherProgram.because("it is not one of the files to hand in"));
    }
    let fit = assignment.fit(&build);
    let errors = || (language == Language::Lc3).then(|| lc3::errors_in_words(&build))?;
    let lacks_main = || language == Language::C && !c::has_main(&build.code().files[0].text);
    let (kind, reason) = match (errors(), fit) {
        (Some(errors), Fit::Foreign(_)) if is_named_source => {
            (RejectionKind::BrokenProgram, errors)
        }
        (Some(_), Fit::Own | Fit::Sibling(_)) if has_extension(name, "txt") => return Ok(build),
        // Notes may quote a program, but then they do not assemble.
        (Some(errors), _) if !is_named_source => (RejectionKind::OtherProgram, errors),
        (_, Fit::Possible) if !is_named_source && lacks_main() => {
            (RejectionKind::OtherProgram, "it is not a program".into())
        }
        (_, Fit::Foreign(reason)) if !assignment.is_named_for(own_name) => {
            (RejectionKind::OtherProgram, reason)
        }
        _ => return Ok(build),
    };
    Err(Rejection {
        code: Some(build.code().clone()),
        ..kind.because(reason)
    })
}

/// The files to hand in that are still empty or the starter, where the work seems to be under another name.
fn starters_set_aside<'a>(assignment: &dyn Assignment, all: &[Neighbour<'a>]) -> Vec<&'a str> {
    let makeup = assignment.makeup();
    if makeup.submitted.is_empty() || all.len() == 1 {
        return Vec::new();
    }
    let starter = assignment.starter().files;
    let (untouched, written): (Vec<&Neighbour>, Vec<_>) = (all.iter())
        .filter(|file| !is_header(file.name) && !is_old(file.name) && !has_word(file.name, "test"))
        .partition(|file| {
            let own = Code::from(SourceFile::read(file.name, file.bytes));
            file.bytes.trim_ascii().is_empty()
                || starter
                    .iter()
                    .any(|one| own.has_same_words_as(&one.clone().into()))
        });
    let has_rival = |name: &&str| {
        (written.iter()).any(|own| {
            makeup.submitted.len() == 1 || makeup.slot_of(own.name) == makeup.slot_of(name)
        })
    };
    Vec::from_iter(untouched.iter().map(|file| file.name).filter(has_rival))
}

/// Gathers the files that an assignment names, at the first of them that the student has. `None` for
/// a file that answers to none of the names.
fn by_name(
    makeup: &Makeup,
    language: Language,
    file: Neighbour,
    neighbours: &[Neighbour],
) -> Option<Result<Build, Rejection>> {
    let own_slot = makeup.slot_of(file.name)?;
    let all = [&[file], neighbours].concat();
    let names = Vec::from_iter(all.iter().map(|one| one.name));
    let mut slots =
        Vec::from_iter((0..makeup.submitted.len()).map(|slot| makeup.best_for(slot, &names)));
    if !slots[own_slot].contains(&file.name) || slots[..own_slot].iter().any(|one| !one.is_empty())
    {
        let reason = "it is part of another file's program";
        return Some(Err(RejectionKind::Data.because(reason)));
    }
    slots[own_slot] = vec![file.name];
    let mut taken = slots.concat();
    // A file that is missing may be here under another name, which a marker can then correct.
    if slots.iter().any(Vec::is_empty) {
        taken.extend(names.iter().filter(|name| makeup.slot_of(name).is_none()));
    }
    let mut code = Code::default();
    for Neighbour { name, bytes } in
        (taken.iter()).filter_map(|name| all.iter().find(|one| one.name == *name))
    {
        let read = match language {
            Language::C => c::read(name, bytes).map(|file| vec![file]),
            Language::Lc3 => lc3::read(name, bytes),
        };
        match read {
            Ok(files) => code.files.extend(files),
            Err(_) if makeup.slot_of(name).is_none() => {}
            Err(_) => {
                let reason = format!("{name} cannot be read as a program");
                return Some(Err(RejectionKind::NotSource.because(reason)));
            }
        }
    }
    if language == Language::C {
        c::add_headers(&mut code, neighbours, makeup);
    }
    code.files.truncate(Code::MAX_FILES - makeup.provided.len());
    Some(Ok(Build::new(code)))
}

/// The extensions of the files that one program may be spread over, or chosen among.
pub fn linked_extensions(assignment: &dyn Assignment) -> &'static [&'static str] {
    let makeup = assignment.makeup();
    match assignment.language() {
        Language::C => &["c", "h"],
        Language::Lc3 if makeup.submitted.is_empty() && !makeup.takes_machine_code => &[],
        Language::Lc3 => makeup.program_extensions(Language::Lc3),
    }
}

/// The extensions of the files that tools build from a source.
pub fn object_extensions(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["o", "out", "exe"],
        Language::Lc3 => &gridstep_lc3::object::EXTENSIONS,
    }
}

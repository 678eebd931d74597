//! Decides whether one of a student's files is a submission for an assignment.

use gridstep_language::{Code, Language};

use crate::{Assignment, Build, FileKind, Fit, c, lc3};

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
    if bytes.iter().all(u8::is_ascii_whitespace) {
        return Err(RejectionKind::NotSource.because("it is empty"));
    }
    if assignment.is_input_file(name, bytes) {
        return Err(RejectionKind::Data.because("it is data for a program, and not a program"));
    }
    let language = assignment.language();
    let extension = name.rsplit_once('.').map_or("", |(_, own)| own);
    let has_extension = |wanted| extension.eq_ignore_ascii_case(wanted);
    let is_named_source = has_extension(language.extension());
    let kind = match is_named_source {
        true => FileKind::Code(language),
        false => FileKind::of(name, bytes, None),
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
        Language::C => c::gather((name, own_name), bytes, neighbours)?,
        Language::Lc3 => lc3::gather(name, bytes)?,
    };
    let fit = assignment.fit(&build);
    let errors = || (language == Language::Lc3).then(|| lc3::errors_in_words(&build))?;
    let lacks_main = || language == Language::C && !c::has_main(&build.code().files[0].text);
    let (kind, reason) = match (errors(), fit) {
        (Some(errors), Fit::Foreign(_)) if is_named_source => {
            (RejectionKind::BrokenProgram, errors)
        }
        (Some(_), Fit::Own | Fit::Sibling(_)) if has_extension("txt") => return Ok(build),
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

/// The extensions of the files that one program may be spread over.
pub fn linked_extensions(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["c", "h"],
        Language::Lc3 => &[],
    }
}

/// The extensions of the files that tools build from a source.
pub fn object_extensions(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["o", "out", "exe"],
        Language::Lc3 => &gridstep_lc3::object::EXTENSIONS,
    }
}

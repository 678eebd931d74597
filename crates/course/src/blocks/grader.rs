//! The check of `blocks.c`, as class marking sees it.

use gridstep_document::is_c;
use gridstep_document::open::is_c_file;
use gridstep_grid::{Rules, read};
use gridstep_marking::{
    self as marking, AssignmentName, Neighbour, Rejection, RejectionKind, Sifted, name_as_sent,
};

use super::parts::Topic;
use super::pieces::Pieces;
use super::{Options, check, is_blocks_program};
use crate::open;

/// Marks Blocks. A submission is a C program that mentions the level's file or the report, or that
/// has "blocks" in its name. It may be spread over several files.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Grader {
    options: Options,
}

impl Grader {
    pub fn new(options: Options) -> Grader {
        Grader { options }
    }
}

impl marking::Grader for Grader {
    fn assignment(&self) -> AssignmentName {
        AssignmentName {
            id: Rules::BLOCKS.id.into(),
            name: Rules::BLOCKS.name.into(),
        }
    }

    fn fits(&self, name: &str, bytes: &[u8]) -> bool {
        is_c_file(name, bytes) && matches!(self.sift(name, bytes), Sifted::Submission(..))
    }

    fn columns(&self) -> Vec<String> {
        Topic::ALL.map(|topic| topic.name().into()).into()
    }

    fn source_extensions(&self) -> &[&str] {
        &["c"]
    }

    fn object_extensions(&self) -> &[&str] {
        &["o", "out", "exe"]
    }

    fn no_submission(&self) -> String {
        format!("no C file here reads {}", Rules::BLOCKS.file_name)
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted {
        self.sift_among(name, bytes, &[])
    }

    fn linked_extensions(&self) -> &[&str] {
        &["c", "h"]
    }

    fn sift_among(&self, name: &str, bytes: &[u8], neighbours: &[Neighbour]) -> Sifted {
        let reject = |kind, reason: &str, code| {
            let reason = reason.into();
            Sifted::Rejected(Rejection { kind, reason, code })
        };
        let Ok(file) = open::c_file(name, bytes) else {
            return reject(RejectionKind::NotSource, "it is not a text file", None);
        };
        let text = &file.text;
        if text.trim().is_empty() {
            return reject(RejectionKind::NotSource, "it is empty", None);
        }
        let lower_name = name.to_ascii_lowercase();
        if lower_name.ends_with(".h") {
            return reject(RejectionKind::Data, "it is a header, not a program", None);
        }
        if !is_c_file(name, bytes) {
            const LEVEL: &str = "it is a level, not a program";
            return match read::level(text, Some(Rules::BLOCKS)) {
                Ok(_) if lower_name.starts_with(Rules::BLOCKS.id) => {
                    reject(RejectionKind::Data, LEVEL, None)
                }
                Ok(_) => reject(RejectionKind::NotSource, LEVEL, None),
                Err(_) => reject(
                    RejectionKind::NotSource,
                    "it is neither a C file nor a .zip",
                    None,
                ),
            };
        }
        // Notes may quote a piece of the program.
        let own_name = name_as_sent(name).to_ascii_lowercase();
        let is_program = is_c(name) || (text.contains("main") && !own_name.starts_with("readme"));
        let pieces = Pieces::new(if is_program { neighbours } else { &[] });
        if pieces.holds_main_for(&file) {
            return reject(
                RejectionKind::Data,
                "it is part of another file's program",
                None,
            );
        }
        let code = pieces.program(&file);
        if is_program && (is_blocks_program(&code) || own_name.contains(Rules::BLOCKS.id)) {
            let check = check(&code, &self.options);
            return Sifted::Submission(code, check);
        }
        let reason = format!("it is not a program that reads {}", Rules::BLOCKS.file_name);
        reject(RejectionKind::OtherProgram, &reason, Some(code))
    }
}

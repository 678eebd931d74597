//! Programs and levels for the tests to open.

use gridstep_assignments::simba::list;
use gridstep_document::{Document, gallery, level_file};
use gridstep_grid::Level;
use gridstep_language::{Code, SourceFile};
use gridstep_marking::{Fingerprint, Marked};
use gridstep_workbench::Message;
use gridstep_workbench::marks::handover::Submission;

pub const SOLUTION: &str = include_str!("../../../../levels/solutions/02-simba-solution.asm");
/// The solution, with one wrong instruction in `APPLY_MOVE`.
pub const BUGGY: &str = include_str!("../../../../levels/solutions/03-simba-bug.asm");

/// Counts `N` up to 3. Line 4 stores it.
pub const COUNTER: &str = "\
.ORIG x3000
      AND R1, R1, #0
B1    ADD R1, R1, #1
      ST R1, N
      ADD R2, R1, #-3
      BRn B1
      HALT
N     .FILL #0
.END
";

/// Prints each key, up to a full stop.
pub const ECHO: &str = "\
.ORIG x3000
      LD R1, STOP
NEXT  GETC
      OUT
      ADD R2, R0, R1
      BRnp NEXT
      HALT
STOP  .FILL #-46
.END
";

pub const DATA: &str = ".ORIG x7000\n.FILL #7\n.END\n";

pub fn level(id: &str) -> Level {
    gallery::level(id).unwrap().level
}

/// A gallery level's board as a `Jungle.asm`.
pub fn jungle(id: &str) -> String {
    list::file(&level(id), None).unwrap().text
}

pub fn code(files: &[(&str, &str)]) -> Code {
    let file = |&(name, text): &(&str, &str)| SourceFile::new(name, text);
    Code {
        files: files.iter().map(file).collect(),
        ..Code::default()
    }
}

pub fn level_file(id: &str, code: Code) -> String {
    let level = Some(level(id));
    level_file::write(&Document { level, code })
}

pub fn inspect(text: &str) -> Message {
    Message::Inspect(std::rc::Rc::new(Submission {
        student: "ada.asm".into(),
        name: "Ada".into(),
        code: code(&[("main.asm", text)]),
        draft: None,
        of: Fingerprint::of(&Marked::broken_down("ada.asm").rows[0]),
        case: None,
        assignment: None,
        exercise: None,
        homework: None,
        options: Default::default(),
    }))
}

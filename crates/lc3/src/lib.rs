//! An LC-3 assembler, machine and debugger.
//!
//! Files become [`Unit`]s, units link into a [`Program`], and a [`Debugger`] runs it.
//! Nothing here touches a file, a clock or a terminal, and mistakes come back as data.
//!
//! ```
//! use gridstep_language::Stop;
//! use gridstep_lc3::{Debugger, Program, Settings, Unit};
//!
//! let source = r#"
//!         .ORIG x3000
//!         LEA R0, TEXT
//!         PUTS
//!         HALT
//! TEXT    .STRINGZ "Hello"
//!         .END"#;
//! let program = Program::link(vec![Unit::from_source("hello.asm", source)]).unwrap();
//! let mut debugger = Debugger::new(program, Settings::default());
//! assert_eq!(debugger.run(10_000), Stop::Halted);
//! assert!(debugger.machine().console().text().starts_with("Hello"));
//! ```

pub mod asm;
pub mod bitmap;
pub mod debugger;
mod diagnostic;
pub mod isa;
pub mod machine;
pub mod object;
mod program;
mod unit;

pub use asm::{Assembly, Block, Symbol, WordKind, assemble, transplant};
pub use debugger::{Condition, Debugger, Interactive, SavedState};
pub use diagnostic::{DiagnosticCode, MAX_DIAGNOSTICS};
pub use isa::{Edition, Reg, disassemble, hex};
pub use machine::{Edit, FindingCode, Location, Machine, Settings};
pub use program::Program;
pub use unit::{Format, Unit, assemble_all, has_origin};

/// The size of the largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;

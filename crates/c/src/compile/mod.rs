//! From the typed tree to the machine's instructions.

mod builder;
mod call;
mod condition;
mod driver;
mod expression;
mod extended;
mod folding;
mod initialiser;
mod link;
mod place;
mod statement;
mod variadic;

use std::collections::BTreeSet;
use std::sync::Arc;

use gridstep_language::{Diagnostic, SourceFile};

use crate::front::{self, Analysis, Driver};
use crate::{Name, Program, library, machine};
pub use driver::Driven;
use link::LinkFailure;

/// What came of compiling some files.
#[derive(Clone, Debug)]
pub struct Compilation {
    pub diagnostics: Vec<Diagnostic>,
    pub names: Vec<Name>,
    /// `None` if there is an error.
    pub program: Option<Arc<Program>>,
}

/// Compiles each `.c` file and links them into one program.
pub fn compile(sources: &[SourceFile]) -> Compilation {
    compile_unfinished(sources, &BTreeSet::new())
}

/// As [`compile`], but the `awaited` functions need not be defined. A run that calls one ends there.
pub fn compile_unfinished(sources: &[SourceFile], awaited: &BTreeSet<String>) -> Compilation {
    compile_with(sources, None, awaited)
}

fn compile_with(
    sources: &[SourceFile],
    driver: Option<Driver>,
    awaited: &BTreeSet<String>,
) -> Compilation {
    let Analysis {
        mut diagnostics,
        names,
        mut units,
        encoding,
    } = front::analyse_with(sources, driver, awaited);
    let driver = driver.map(|driver| driver.file);
    let mut program = None;
    if !units.is_empty() {
        let own_units = units.len();
        let mut linked = link::link(&units, own_units, driver, awaited);
        if matches!(
            linked,
            Err(LinkFailure {
                needs_prelude: true,
                ..
            })
        ) {
            units.extend(front::system_unit(library::PRELUDE));
            linked = link::link(&units, own_units, driver, awaited);
        }
        match linked {
            Ok(mut linked) => {
                linked.encoding = encoding;
                linked.texts = sources.iter().map(|source| source.text.clone()).collect();
                linked.file_names = sources.iter().map(|source| source.name.clone()).collect();
                linked.types = units.into_iter().map(|unit| unit.ir.types).collect();
                linked.listing = machine::Listing::new(&linked, &machine::Marks::new());
                program = Some(Arc::new(linked));
            }
            Err(failure) => diagnostics.extend(failure.errors),
        }
    }
    Compilation {
        diagnostics,
        names,
        program,
    }
}

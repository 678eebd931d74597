//! Bounds the things that the type checker compares with one another, or nests, however they are written.
//!
//! It compares each `case` with those before it, and the arrays in scope at each `goto` with those at
//! its label. Those counts are of the whole program, so that more files buy no more time.

use gridstep_text::grouped;

use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::walk::{Node, walk};
use crate::parser::SourceRange;
use crate::parser::ast::{StmtKind, TranslationUnit};

#[derive(Clone)]
struct Count {
    so_far: usize,
    limit: usize,
    owner: &'static str,
    things: &'static str,
}

impl Count {
    fn new(owner: &'static str, limit: usize, things: &'static str) -> Count {
        Count {
            so_far: 0,
            limit,
            owner,
            things,
        }
    }

    fn add(&mut self, more: usize, range: SourceRange) -> Result<(), Box<RawDiagnostic>> {
        self.so_far += more;
        if self.so_far <= self.limit {
            return Ok(());
        }
        let limit = grouped(self.limit as u64);
        let message = format!("this {} has more than {limit} {}", self.owner, self.things);
        let help = "use arrays and functions in place of code that repeats";
        Err(RawDiagnostic::error("too-large", range, message, help).into())
    }
}

/// What the files of a program have held so far.
#[derive(Clone)]
pub struct Counts {
    /// The function that is being counted.
    function: SourceRange,
    locals_in_function: Count,
    /// Each label puts the code before it one level deeper.
    labels_in_function: Count,
    cases: Count,
    gotos: Count,
}

impl Default for Counts {
    fn default() -> Counts {
        Counts {
            function: SourceRange::at(0),
            locals_in_function: Count::new("function", 5_000, "local variables"),
            labels_in_function: Count::new("function", 50, "labels"),
            cases: Count::new("program", 10_000, "cases"),
            gotos: Count::new("program", 2_000, "`goto` statements"),
        }
    }
}

impl Counts {
    pub fn add_file(&mut self, tree: &TranslationUnit) -> Result<(), Box<RawDiagnostic>> {
        let mut outcome = Ok(());
        walk(tree, &mut |node| {
            if outcome.is_ok() {
                outcome = self.add(node);
            }
        });
        outcome
    }

    fn add(&mut self, node: Node) -> Result<(), Box<RawDiagnostic>> {
        let range = node.range();
        match node {
            Node::Function(_) => {
                self.function = range;
                self.locals_in_function.so_far = 0;
                self.labels_in_function.so_far = 0;
                Ok(())
            }
            Node::Decl(declaration)
                if self.function.start <= range.start && range.end <= self.function.end =>
            {
                self.locals_in_function
                    .add(declaration.declarators.len(), range)
            }
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Labeled { .. } => self.labels_in_function.add(1, range),
                StmtKind::Case { .. } => self.cases.add(1, range),

                StmtKind::Goto(_) => self.gotos.add(1, range),

                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

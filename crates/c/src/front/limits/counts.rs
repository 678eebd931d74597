//! Bounds the things that the type checker compares with one another, or nests, however they are written.
//!
//! Its time grows with the square of each. It tries every earlier `static`, tag or local of the same
//! name, follows each chain of empty cases or loops from every way in, and compares the arrays in
//! scope at each `goto` with those at its label. Most counts are of the whole program, so that
//! more files buy no more time.

use gridstep_text::grouped;

use crate::front::files::is_system;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::walk::{Node, walk};
use crate::parser::SourceRange;
use crate::parser::ast::{BlockItem, Decl, ForInit, StmtKind, StorageClass, TranslationUnit};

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
    declarations_in_file: Count,
    locals_in_function: Count,
    /// Each label puts the code before it one level deeper.
    labels_in_function: Count,
    locals: Count,
    static_locals: Count,
    types: Count,
    cases: Count,
    loops: Count,
    breaks: Count,
    gotos: Count,
}

impl Default for Counts {
    fn default() -> Counts {
        Counts {
            declarations_in_file: Count::new("file", 4_000, "declarations"),
            locals_in_function: Count::new("function", 750, "local variables"),
            labels_in_function: Count::new("function", 50, "labels"),
            locals: Count::new("program", 2_000, "local variables"),
            static_locals: Count::new("program", 250, "`static` local variables"),
            types: Count::new("program", 500, "structs, unions and enums"),
            cases: Count::new("program", 1_200, "cases"),
            loops: Count::new("program", 500, "loops"),
            breaks: Count::new("program", 1_500, "`break` and `continue` statements"),
            gotos: Count::new("program", 200, "`goto` statements"),
        }
    }
}

impl Counts {
    pub fn add_file(&mut self, tree: &TranslationUnit) -> Result<(), Box<RawDiagnostic>> {
        self.declarations_in_file.so_far = 0;
        let mut outcome = Ok(());
        walk(tree, &mut |node| {
            if outcome.is_ok() {
                outcome = self.add(node);
            }
        });
        outcome?;
        let records = tree.records.iter().filter(|each| each.fields.is_some());
        let enums = tree.enums.iter().filter(|each| each.enumerators.is_some());
        records
            .map(|each| each.range)
            .chain(enums.map(|each| each.range))
            .filter(|&range| !is_system(range))
            .try_for_each(|range| self.types.add(1, range))
    }

    fn add(&mut self, node: Node) -> Result<(), Box<RawDiagnostic>> {
        let range = node.range();
        match node {
            Node::Function(_) => {
                self.locals_in_function.so_far = 0;
                self.labels_in_function.so_far = 0;
                self.declarations_in_file.add(1, range)
            }
            Node::Decl(declaration) => self.declarations_in_file.add(names_in(declaration), range),
            Node::Block(block) => block.items.iter().try_for_each(|item| match item {
                BlockItem::Decl(declaration) => self.add_locals(declaration),
                _ => Ok(()),
            }),
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Labeled { .. } => self.labels_in_function.add(1, range),
                StmtKind::Case { .. } => self.cases.add(1, range),
                StmtKind::Break | StmtKind::Continue => self.breaks.add(1, range),
                StmtKind::Goto(_) => self.gotos.add(1, range),
                StmtKind::While { .. } | StmtKind::DoWhile { .. } => self.loops.add(1, range),
                StmtKind::For { init, .. } => {
                    if let ForInit::Decl(declaration) = init {
                        self.add_locals(declaration)?;
                    }
                    self.loops.add(1, range)
                }
                _ => Ok(()),
            },
            Node::Expr(_) | Node::Type(_) => Ok(()),
        }
    }

    fn add_locals(&mut self, declaration: &Decl) -> Result<(), Box<RawDiagnostic>> {
        let (names, range) = (names_in(declaration), declaration.range);
        let storage = declaration.specifiers.storage.as_ref();
        if storage.is_some_and(|class| class.node == StorageClass::Static) {
            self.static_locals.add(names, range)?;
        }
        self.locals_in_function.add(names, range)?;
        self.locals.add(names, range)
    }
}

fn names_in(declaration: &Decl) -> usize {
    declaration.declarators.len().max(1)
}

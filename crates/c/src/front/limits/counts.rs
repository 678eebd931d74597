//! Bounds the things that the type checker compares with one another, or nests, however they are written.

use cinrs_core::ast::{StmtKind, TranslationUnit};
use gridstep_text::grouped;

use crate::front::problem::Problem;
use crate::front::walk::{Node, walk};

const DECLARATIONS_IN_A_FILE: usize = 4_000;
const CASES_IN_A_FUNCTION: usize = 2_000;
/// Each label puts the code before it one level deeper.
const LABELS_IN_A_FUNCTION: usize = 50;

pub fn check_counts(tree: &TranslationUnit) -> Result<(), Box<Problem>> {
    let (mut declarations, mut cases, mut labels) = (0, 0, 0);
    let mut refusal = None;
    walk(tree, &mut |node| {
        match node {
            Node::Function(_) => (declarations, cases, labels) = (declarations + 1, 0, 0),
            Node::Decl(declaration) => declarations += declaration.declarators.len().max(1),
            Node::Stmt(statement) => {
                cases += usize::from(matches!(statement.kind, StmtKind::Case { .. }));
                labels += usize::from(matches!(statement.kind, StmtKind::Labeled { .. }));
            }
            _ => return,
        }
        for (count, limit, owner, things) in [
            (declarations, DECLARATIONS_IN_A_FILE, "file", "declarations"),
            (cases, CASES_IN_A_FUNCTION, "function", "cases"),
            (labels, LABELS_IN_A_FUNCTION, "function", "labels"),
        ] {
            if count > limit && refusal.is_none() {
                let message = format!(
                    "this {owner} has more than {} {things}",
                    grouped(limit as u64)
                );
                refusal = Some(Problem::error(
                    "too-large",
                    node.range(),
                    message,
                    "split it up",
                ));
            }
        }
    });
    refusal.map_or(Ok(()), |problem| Err(problem.into()))
}

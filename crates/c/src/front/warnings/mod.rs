//! What `gcc -Wall` would warn a beginner of, each with its fix.

mod arithmetic;
mod declarations;
mod flow;
mod formats;
mod old_style;
mod order;
mod statements;
mod traps;
mod typed;

pub use formats::uncast;
pub use traps::is_replaced_by_gcc;

use std::collections::HashSet;

use super::Parsed;
use super::files::is_system;
use super::limits::DIAGNOSTICS;
use super::raw_diagnostic::RawDiagnostic;
use super::walk::{Node, walk};
use crate::parser::ast::{BlockItem, Expr, ExprKind};
use crate::parser::ir;

pub fn find(parsed: &Parsed, program: &ir::TypedFile) -> Vec<RawDiagnostic> {
    let mut warnings = Vec::new();
    let declarations = declarations::Declarations::new(parsed, program);
    // The last statement of `({ … })` is its value, and so is not thrown away.
    let mut values = HashSet::new();
    walk(parsed.tree, &mut |node| {
        if let Node::Expr(Expr {
            kind: ExprKind::StmtExpr(block),
            ..
        }) = node
            && let Some(BlockItem::Stmt(last)) = block.items.last()
        {
            values.insert(last.range.start);
        }
        let is_value =
            matches!(node, Node::Stmt(statement) if values.contains(&statement.range.start));
        if warnings.len() <= DIAGNOSTICS && !is_system(node.range()) && !is_value {
            declarations.check(node, &mut warnings);
            statements::check(node, parsed, &mut warnings);
            traps::check(node, parsed, &mut warnings);
        }
    });
    let early = parsed
        .undeclared_calls
        .iter()
        .filter_map(|call| parsed.missing_prototype(call));
    warnings.extend(early.take(DIAGNOSTICS));
    warnings.extend(old_style::missing_types(parsed).take(DIAGNOSTICS));
    warnings.extend(old_style::empty_brackets(parsed));
    warnings.extend(traps::unused_definition(program));
    let arithmetic = arithmetic::Arithmetic::new(parsed, program);
    typed::each_expression(program, &mut |expr, parent| {
        if warnings.len() <= DIAGNOSTICS {
            warnings.extend(formats::check(expr, parsed, program));
            warnings.extend(arithmetic.check(expr, parent));
            if parent.is_none() {
                warnings.extend(order::check(expr, program));
            }
        }
    });
    warnings
}

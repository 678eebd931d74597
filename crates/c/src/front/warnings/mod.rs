//! What `gcc -Wall` would warn a beginner of, each with its fix.

mod declarations;
mod flow;
mod formats;
mod statements;
mod typed;

use cinrs_core::ir;

use super::Parsed;
use super::files::is_system;
use super::limits::DIAGNOSTICS;
use super::problem::Problem;
use super::walk::walk;

pub fn find(parsed: &Parsed, program: &ir::Program) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let declarations = declarations::Declarations::new(parsed, program);
    walk(parsed.tree, &mut |node| {
        if warnings.len() <= DIAGNOSTICS && !is_system(node.range()) {
            declarations.check(node, &mut warnings);
            statements::check(node, parsed, &mut warnings);
        }
    });
    let early = parsed
        .undeclared_calls
        .iter()
        .filter_map(|call| parsed.missing_prototype(call));
    warnings.extend(early.take(DIAGNOSTICS));
    typed::each_expression(program, &mut |expr| {
        if warnings.len() <= DIAGNOSTICS {
            warnings.extend(formats::check(expr, parsed, program));
        }
    });
    warnings
}

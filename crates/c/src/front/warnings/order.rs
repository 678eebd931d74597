//! Expressions such as `i = i++`, whose result depends on an order that C leaves open.

use std::collections::HashMap;

use gridstep_text::quote;

use super::typed::operands;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::parser::ir::{Expr, ExprKind, Lvalue, LvalueKind, ObjectId, TypedFile};
use crate::parser::{SourceRange, written_name};

/// Nothing deeper than this is looked at, since the search recurses.
const DEPTH_LIMIT: usize = 64;

/// What an expression does to a variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Touch {
    Read,
    /// The change is over before the expression gives its value, as in `f(i++)`.
    Changed,
    Changing,
}

type Touches = HashMap<ObjectId, Touch>;

/// The expression in which two uses of a variable have no order.
type Clash = (SourceRange, ObjectId);

pub fn check(whole: &Expr, program: &TypedFile) -> Option<RawDiagnostic> {
    let (range, id) = touches(whole, 0).err()?;
    let name = quote(&written_name(program.object(id))?);
    let message =
        format!("this changes {name} and uses it again, and C does not say which comes first");
    let help = format!("change {name} once, in a statement of its own");
    Some(RawDiagnostic::warning(
        "unordered-change",
        range,
        message,
        help,
    ))
}

fn variable(place: &Lvalue) -> Option<ObjectId> {
    match place.kind {
        LvalueKind::Object(id) => Some(id),
        _ => None,
    }
}

fn touches(expr: &Expr, depth: usize) -> Result<Touches, Clash> {
    use ExprKind::{
        ArrayLit, Assign, Call, Comma, CompoundAssign, Cond, IncDec, Load, Logical, RecordLit,
    };
    let mut all = Touches::new();
    if depth == DEPTH_LIMIT {
        return Ok(all);
    }
    let is_ordered = matches!(
        expr.kind,
        Comma { .. } | Logical { .. } | Cond { .. } | ArrayLit(_) | RecordLit { .. }
    );
    let is_settled = is_ordered || matches!(expr.kind, Call { .. });
    for operand in operands(expr) {
        let mut clashes = Vec::new();
        for (id, touch) in touches(operand, depth + 1)? {
            let touch = if is_settled {
                touch.min(Touch::Changed)
            } else {
                touch
            };
            let both = all.get(&id).map(|&other| other.max(touch));
            if !is_ordered && both > Some(Touch::Read) {
                clashes.push(id);
            }
            all.insert(id, both.unwrap_or(touch));
        }
        // The least is chosen so that the message is the same each time.
        if let Some(id) = clashes.into_iter().min_by_key(|id| id.0) {
            return Err((expr.range, id));
        }
    }
    let (place, touch) = match &expr.kind {
        Load(place) => (place, Touch::Read),
        Assign { place, .. } | CompoundAssign { place, .. } | IncDec { place, .. } => {
            (place, Touch::Changing)
        }
        _ => return Ok(all),
    };
    match variable(place) {
        Some(id) if all.insert(id, touch) == Some(Touch::Changing) => Err((expr.range, id)),
        _ => Ok(all),
    }
}

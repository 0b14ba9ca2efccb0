//! When an expression that a fix moves needs parentheses.

use tfsight_syntax::{Expr, ExprKind, Source};

pub fn is_operation(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional(_))
}

/// Whether it may have a line break that only the brackets around it allow.
pub fn needs_parentheses_alone(expr: &Expr, source: &Source) -> bool {
    let breaks_after =
        |start: u32| source.text[start as usize..expr.span.end as usize].contains('\n');
    match &expr.kind {
        ExprKind::Call(call) => !source.text[call.name.span.end as usize..].starts_with('('),
        ExprKind::Traversal(base, _) => {
            needs_parentheses_alone(base, source) || breaks_after(base.span.end)
        }
        _ => is_operation(expr) && breaks_after(expr.span.start),
    }
}

/// The expression inside any `"${...}"`, which another fix may remove in the same round.
pub fn unquoted(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Template(template) => template.sole_interpolation().map_or(expr, unquoted),
        _ => expr,
    }
}

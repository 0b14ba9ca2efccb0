//! The function calls in a module.

use tfsight_analysis::{Module, value_arguments};
use tfsight_syntax::{Block, Call, Expr, ExprKind, Span};

use super::syntax::Guard;
use crate::{Finding, Reporter};

/// Leaves out type constraints, which only look like calls.
pub fn for_each_call<'m>(module: &'m Module, mut visit: impl FnMut(&'m Call, Span)) {
    for block in &module.blocks {
        let has_type = matches!(&*block.kind, "variable" | "output");
        let arguments = block.attributes.iter().filter(|it| !has_type || it.name.text != "type");
        arguments.for_each(|argument| in_expr(&argument.value, &mut visit));
        block.blocks.iter().for_each(|nested| in_block(nested, &mut visit));
    }
}

fn in_block<'m>(block: &'m Block, visit: &mut impl FnMut(&'m Call, Span)) {
    block.attributes.iter().for_each(|argument| in_expr(&argument.value, visit));
    block.blocks.iter().for_each(|nested| in_block(nested, visit));
}

fn in_expr<'m>(expr: &'m Expr, visit: &mut impl FnMut(&'m Call, Span)) {
    match &expr.kind {
        ExprKind::Call(call) => {
            visit(call, expr.span);
            value_arguments(call).iter().for_each(|argument| in_expr(argument, visit));
        }
        _ => expr.for_each_child(&mut |child| in_expr(child, visit)),
    }
}

/// Reports a call that fails whenever it is evaluated.
pub fn report_call<'o>(
    span: Span,
    fault: String,
    module: &Module,
    out: &'o mut Reporter<'_>,
) -> &'o mut Finding {
    let guard = Guard::around(span, module);
    out.report(span, fault + guard.effect()).severity(guard.severity())
}

//! Tells code for Terraform 0.11 by its syntax, where nothing names a version.

use tfsight_syntax::{Block, Expr, ExprKind, Span};

use crate::{CallGraph, DeclarationKind, Module};

/// With fewer, the old style may be a habit, and a form that is gone a slip.
const LEAST_INTERPOLATIONS: usize = 20;
const LEAST_REMOVED_FORMS: usize = 2;

/// A form that is gone, if a root and its modules have several, and no expression outside quotes.
pub(super) fn removed_form<'w>(graph: &CallGraph<'w>, root: &'w Module) -> Option<Span> {
    let count = |module: &Module| sum(module.blocks.iter().map(|block| in_block(block)));
    // Nearly every root fails here, at one of its first arguments.
    count(root).filter(|_| !root.has_lock_file)?;
    let modules = graph.with_descendants(root);
    let interpolations = sum(modules.iter().map(|module| count(module)))?;
    let removed: Vec<_> = modules.into_iter().flat_map(removed_forms).collect();
    (interpolations >= LEAST_INTERPOLATIONS && removed.len() >= LEAST_REMOVED_FORMS)
        .then(|| removed[0])
}

/// Types in quotes, and maps that are written as blocks.
fn removed_forms(module: &Module) -> impl Iterator<Item = Span> {
    module.declarations.iter().filter_map(|declaration| {
        let block = &declaration.block;
        let map_block = |name| Some(block.blocks_of(name).next()?.header());
        match declaration.kind {
            DeclarationKind::Variable => {
                block.expr("type").filter(|it| it.as_str().is_some()).map(|it| it.span)
            }
            DeclarationKind::Data if declaration.type_name == "terraform_remote_state" => {
                map_block("config")
            }
            DeclarationKind::Resource => map_block("tags"),
            _ => None,
        }
    })
}

fn sum(counts: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    counts.sum()
}

/// How many strings are one interpolation. Nothing if there is a later form of expression.
fn in_block(block: &Block) -> Option<usize> {
    let arguments = block.attributes.iter().map(|it| in_expression(&it.value));
    sum(arguments.chain(block.blocks.iter().map(in_block))).filter(|_| !block.is_json)
}

fn in_expression(expr: &Expr) -> Option<usize> {
    match &expr.kind {
        ExprKind::Template(template) => Some(usize::from(template.sole_interpolation().is_some())),
        ExprKind::Tuple(items) => sum(items.iter().map(in_expression)),
        ExprKind::Object(items) => sum(items.iter().map(|item| in_expression(&item.value))),
        ExprKind::Unary(_, operand) => in_expression(operand),
        ExprKind::Null
        | ExprKind::Variable(_)
        | ExprKind::Traversal(..)
        | ExprKind::Call(_)
        | ExprKind::Binary(..)
        | ExprKind::Conditional(_)
        | ExprKind::For(_)
        | ExprKind::Parenthesized(_) => None,
        ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Invalid => {
            Some(0)
        }
    }
}

//! Questions about how and where something is written.

use tfsight_analysis::{FileRole, Module, file_role, for_each_free_path};
use tfsight_syntax::{Block, Expr, ExprKind, File, Span, Step, TemplatePart};

use crate::{Context, Severity};

pub fn is_override(file: &File) -> bool {
    let name = file.source.path.file_name().and_then(|name| name.to_str());
    name.and_then(file_role) == Some(FileRole::Override)
}

pub fn is_in_override(span: Span, cx: &Context<'_>) -> bool {
    let mut overriding = cx.module.files.iter().rev().take_while(|file| is_override(file));
    overriding.any(|file| file.source.id == span.file)
}

/// The name that a span such as `var.name` or `.name` ends with.
pub fn last_name(span: Span, name: &str) -> Span {
    Span { start: span.end.saturating_sub(name.len() as u32).max(span.start), ..span }
}

pub fn is_attribute(step: &Step) -> bool {
    step.as_attribute().is_some()
}

/// What keeps an expression from being a constant, and a noun for it.
pub fn first_variable_part(expr: &Expr) -> Option<(Span, &'static str)> {
    let mut found = None;
    for_each_free_path(expr, |path| found = found.or(Some((path.span, "a reference"))));
    expr.walk(&mut |inner| {
        if let ExprKind::Call(_) = inner.kind {
            found = found.or(Some((inner.span, "a function call")));
        }
    });
    found
}

/// What stands between a faulty expression and a failed plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    None,
    /// It is in a branch or a loop, and fails whenever that is reached.
    Branch,
    /// `try` or `can` swallows the failure.
    Tried,
}

impl Guard {
    pub fn around(span: Span, module: &Module) -> Self {
        let file = module.files.iter().find(|file| file.source.id == span.file);
        let block = file.and_then(|file| holder(&file.blocks, span, |block| block.span));
        block.map_or(Self::None, |block| Self::in_block(block, span))
    }

    pub fn severity(self) -> Severity {
        if self == Self::None { Severity::Error } else { Severity::Warning }
    }

    /// The end of a message about a fault behind this guard.
    pub fn effect(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Branch => ", so the plan fails whenever this is reached",
            Self::Tried => ", so this attempt always fails, silently",
        }
    }

    fn in_block(block: &Block, span: Span) -> Self {
        match holder(&block.attributes, span, |argument| argument.span()) {
            Some(argument) => Self::in_expr(&argument.value, span),
            None => holder(&block.blocks, span, |nested| nested.span)
                .map_or(Self::None, |nested| Self::in_block(nested, span)),
        }
    }

    fn in_expr(expr: &Expr, span: Span) -> Self {
        let mut inner = None;
        expr.for_each_child(&mut |child| {
            inner = inner.or(child.span.contains(span).then_some(child))
        });
        let Some(child) = inner else { return Self::None };
        let is = |other: &Expr| std::ptr::eq(child, other);
        let is_direct = |part: &TemplatePart| match part {
            TemplatePart::Literal(_) => false,
            TemplatePart::Interpolation(expr, _) => is(expr),
            TemplatePart::If(choice) => is(&choice.condition),
            TemplatePart::For(each) => is(&each.head.collection),
        };
        let guard = match &expr.kind {
            ExprKind::Conditional(parts) if !is(&parts[0]) => Self::Branch,
            ExprKind::For(each) if !is(&each.head.collection) => Self::Branch,
            ExprKind::Template(template) if !template.parts.iter().any(is_direct) => Self::Branch,
            ExprKind::Call(call) => {
                match (call.name.trim_start_matches("core::"), &*call.arguments) {
                    ("try", [_]) => Self::None,
                    ("try", [.., last]) if is(last) => Self::Branch,
                    ("try" | "can", _) => Self::Tried,
                    _ => Self::None,
                }
            }
            _ => Self::None,
        };
        guard.max(Self::in_expr(child, span))
    }
}

/// Of items in source order, the one that holds `span`.
fn holder<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> Option<&T> {
    let position = items.partition_point(|item| span_of(item).end < span.end);
    items.get(position).filter(|item| span_of(item).contains(span))
}

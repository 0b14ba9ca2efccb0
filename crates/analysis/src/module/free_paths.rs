//! The paths in an expression whose first name no `for` around them binds.

use tfsight_syntax::{Call, Expr, ExprKind, ForHead, Span, Step, StepKind, TemplatePart};

use super::Target;

#[derive(Clone, Copy, Debug)]
pub struct FreePath<'m> {
    pub root: &'m str,
    /// All the steps after the root.
    pub steps: &'m [Step],
    pub target: Target<'m>,
    /// The address alone, such as `aws_vpc.main` in `aws_vpc.main.id`.
    pub span: Span,
    /// The steps after the address.
    pub rest: &'m [Step],
}

pub fn for_each_free_path<'m>(expr: &'m Expr, visit: impl FnMut(FreePath<'m>)) {
    Finder { bound: &mut Vec::new(), visit }.expr(expr);
}

pub(crate) struct Finder<'b, 'm, F> {
    pub bound: &'b mut Vec<&'m str>,
    pub visit: F,
}

impl<'m, F: FnMut(FreePath<'m>)> Finder<'_, 'm, F> {
    pub fn expr(&mut self, expr: &'m Expr) {
        if let Some((root, steps)) = expr.as_path() {
            if !self.bound.contains(&root) {
                self.path(expr, root, steps);
            }
            return self.index_keys(expr);
        }
        match &expr.kind {
            ExprKind::Template(template) => self.parts(&template.parts),
            ExprKind::For(each) => self.binding(&each.head, |finder| {
                let inner = each.key.iter().chain([&each.value]).chain(&each.condition);
                inner.for_each(|child| finder.expr(child));
            }),
            ExprKind::Call(call) => value_arguments(call).iter().for_each(|child| self.expr(child)),
            _ => expr.for_each_child(&mut |child| self.expr(child)),
        }
    }

    /// In an address such as `aws.by_region[each.key]`, only the keys are expressions.
    pub fn index_keys(&mut self, expr: &'m Expr) {
        let ExprKind::Traversal(_, steps) = &expr.kind else {
            return expr.for_each_child(&mut |child| self.index_keys(child));
        };
        for step in steps {
            if let StepKind::Index(key) = &step.kind {
                self.expr(key);
            }
        }
    }

    pub fn parts(&mut self, parts: &'m [TemplatePart]) {
        for part in parts {
            match part {
                TemplatePart::Literal(_) => {}
                TemplatePart::Interpolation(expr, _) => self.expr(expr),
                TemplatePart::If(choice) => {
                    self.expr(&choice.condition);
                    self.parts(&choice.then);
                    self.parts(&choice.otherwise);
                }
                TemplatePart::For(each) => {
                    self.binding(&each.head, |finder| finder.parts(&each.body))
                }
            }
        }
    }

    fn binding(&mut self, head: &'m ForHead, body: impl FnOnce(&mut Self)) {
        self.expr(&head.collection);
        let depth = self.bound.len();
        self.bound.extend(head.key.iter().chain([&head.value]).map(|name| &**name));
        body(self);
        self.bound.truncate(depth);
    }

    fn path(&mut self, expr: &'m Expr, root: &'m str, steps: &'m [Step]) {
        let (target, used) = Target::of(root, steps);
        let (address, rest) = steps.split_at(used);
        let root_end = steps.first().map_or(expr.span.end, |step| step.span.start);
        let span = Span { end: address.last().map_or(root_end, |step| step.span.end), ..expr.span };
        (self.visit)(FreePath { root, steps, target, span, rest });
    }
}

/// A call's arguments, without the type that `convert` takes.
pub fn value_arguments(call: &Call) -> &[Expr] {
    match (call.name.trim_start_matches("core::"), &*call.arguments) {
        ("convert", [value, _]) => std::slice::from_ref(value),
        (_, arguments) => arguments,
    }
}

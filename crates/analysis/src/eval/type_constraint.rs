//! The `type` of a variable.

use rustc_hash::FxHashSet;
use tfsight_syntax::{Expr, ExprKind, ObjectItem, Span};

use super::{Env, Evaluator};
use crate::{Field, Marks, ProblemKind, Type};

impl<'a> Evaluator<'a> {
    /// What is not a type is reported, and counts as `any`.
    pub(super) fn type_constraint(&mut self, expr: &'a Expr, env: &Env<'a>) -> Type<'a> {
        match &expr.kind {
            // Only a variable's whole type may leave out its members' type.
            ExprKind::Variable(name) if name == "list" => Type::List(&Type::Any),
            ExprKind::Variable(name) if name == "map" => Type::Map(&Type::Any),
            _ => self.inner_type(expr, env),
        }
    }

    fn inner_type(&mut self, expr: &'a Expr, env: &Env<'a>) -> Type<'a> {
        let make = self.make(expr.span);
        let complaint = match &expr.kind {
            ExprKind::Parenthesized(inner) => return self.inner_type(inner, env),
            ExprKind::Variable(name) => match &**name {
                "any" => return Type::Any,
                "string" => return Type::String,
                "number" => return Type::Number,
                "bool" => return Type::Bool,
                "list" | "set" | "map" | "object" | "tuple" => make
                    .format(format_args!("`{name}` needs the type of its members, in parentheses")),
                _ => make.format(format_args!("`{name}` is not a type")),
            },
            ExprKind::Call(call) => match (&*call.name, &*call.arguments) {
                ("list", [element]) => return make.list_of(self.inner_type(element, env)),
                ("set", [element]) => return make.set_of(self.inner_type(element, env)),
                ("map", [element]) => return make.map_of(self.inner_type(element, env)),
                ("tuple", [Expr { kind: ExprKind::Tuple(items), .. }]) => {
                    return Type::Tuple(
                        make.slice(items.iter().map(|item| self.inner_type(item, env))),
                    );
                }
                ("object", [Expr { kind: ExprKind::Object(items), .. }]) => {
                    let mut fields: Vec<_> =
                        items.iter().rev().filter_map(|item| self.field(item, env)).collect();
                    fields.sort_by_key(|field| field.name);
                    fields.dedup_by_key(|field| field.name);
                    if fields.len() < items.len() {
                        self.repeated_fields(items, env);
                    }
                    return Type::Object(make.slice(fields));
                }
                ("optional", _) => {
                    "`optional` takes a type and a default, and belongs on an attribute of an object"
                }
                ("list" | "set" | "map" | "tuple" | "object", _) => make.format(format_args!(
                    "`{}` takes one argument, which describes its members",
                    call.name
                )),
                (name, _) => {
                    make.format(format_args!("`{name}` is not a type that takes arguments"))
                }
            },
            ExprKind::String(_) => "a type is written without quotes",
            _ => "this is not a type",
        };
        self.not_a_type(complaint, expr.span, env);
        Type::Any
    }

    fn repeated_fields(&mut self, items: &'a [ObjectItem], env: &Env<'a>) {
        let mut seen = FxHashSet::default();
        for item in
            items.iter().filter(|item| item.key.as_str().is_some_and(|name| !seen.insert(name)))
        {
            self.not_a_type("the object type has this attribute already", item.key.span, env);
        }
    }

    fn field(&mut self, item: &'a ObjectItem, env: &Env<'a>) -> Option<Field<'a>> {
        let is_bare = |name: &&str| name.len() == item.key.span.range().len();
        let Some(name) = item.key.as_str().filter(is_bare) else {
            self.not_a_type(
                "an attribute of an object type needs a plain name, without quotes",
                item.key.span,
                env,
            );
            return None;
        };
        let (ty, is_optional, default) = match &item.value.kind {
            ExprKind::Call(call)
                if call.name.text == "optional" && matches!(call.arguments.len(), 1 | 2) =>
            {
                (&call.arguments[0], true, call.arguments.get(1))
            }
            _ => (&item.value, false, None),
        };
        let ty = self.inner_type(ty, env);
        let default = default.and_then(|default| self.default_value(default, ty, env));
        Some(Field { name, ty, is_optional, default })
    }

    fn not_a_type(&mut self, complaint: &'a str, span: Span, env: &Env<'a>) {
        self.report(ProblemKind::TypeConstraint(complaint), span, Marks::empty(), env);
    }
}

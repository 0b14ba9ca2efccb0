//! Whether an expression can be a tuple, from type constraints and schemas. The evaluator does not
//! keep tuples and lists apart once their length is unknown, so it cannot tell.

use tfsight_analysis::{Declaration, DeclarationKind, Target, iterator_name};
use tfsight_providers as providers;
use tfsight_syntax::{Block, Expr, ExprKind, Span, Step, StepKind, TemplatePart};

use crate::Context;

/// How many names are followed before giving up, which also ends cycles.
const MAX_HOPS: u32 = 16;

/// Functions whose result is a list or a set whatever their arguments.
const COLLECTION_FUNCTIONS: &[&str] = &[
    "chunklist",
    "cidrsubnets",
    "compact",
    "distinct",
    "fileset",
    "formatlist",
    "matchkeys",
    "range",
    "regexall",
    "setintersection",
    "setsubtract",
    "setunion",
    "sort",
    "split",
    "tolist",
    "toset",
];

pub enum Verdict {
    Always,
    Never,
    Unknown,
}

pub fn may_be_tuple(expr: &Expr, cx: &Context<'_>) -> Verdict {
    match type_of(expr, cx, MAX_HOPS) {
        Some(Type::Tuple) => Verdict::Always,
        Some(Type::Collection) => Verdict::Never,
        Some(Type::Constraint(constraint)) => match keyword(constraint) {
            Some(("tuple", _)) => Verdict::Always,
            Some(("any", _)) | None => Verdict::Unknown,
            Some(_) => Verdict::Never,
        },
        None => Verdict::Unknown,
    }
}

#[derive(Clone, Copy)]
enum Type<'m> {
    Tuple,
    /// A list, set or map of anything.
    Collection,
    /// Part of a variable's `type`.
    Constraint(&'m Expr),
}

fn type_of<'m>(expr: &'m Expr, cx: &'m Context<'_>, hops: u32) -> Option<Type<'m>> {
    let (expr, hops) = (expr.unwrapped(), hops.checked_sub(1)?);
    match &expr.kind {
        ExprKind::Tuple(_) => return Some(Type::Tuple),
        ExprKind::For(each) => return each.key.is_none().then_some(Type::Tuple),
        ExprKind::Call(call) if call.name.text == "flatten" => return Some(Type::Tuple),
        ExprKind::Call(call) => {
            return COLLECTION_FUNCTIONS.contains(&&*call.name).then_some(Type::Collection);
        }
        _ => {}
    }
    let (root, steps) = expr.as_path()?;
    let (start, rest) = match binding(root, expr.span, cx) {
        Some(Binding::Element(collection)) => (element(type_of(collection, cx, hops)?)?, steps),
        Some(Binding::Entry(collection)) if steps.first()?.as_attribute()? == "value" => {
            (element(type_of(collection, cx, hops)?)?, &steps[1..])
        }
        Some(_) => return None,
        None => {
            let (Target::Declared(address), used) = Target::of(root, steps) else { return None };
            let (declaration, rest) = (cx.module.find(address)?, &steps[used..]);
            match declaration.kind {
                DeclarationKind::Variable => {
                    (Type::Constraint(declaration.block.expr("type")?), rest)
                }
                DeclarationKind::Local => (type_of(&declaration.local()?.value, cx, hops)?, rest),
                _ => return attribute_type(declaration, rest, cx),
            }
        }
    };
    rest.iter().try_fold(start, member)
}

fn attribute_type<'m>(
    resource: &Declaration,
    steps: &[Step],
    cx: &Context<'_>,
) -> Option<Type<'m>> {
    let ([step] | [Step { kind: StepKind::Index(_), .. }, step]) = steps else { return None };
    let kind = resource.schema_kind()?;
    let schema = cx.versions.of(cx.module, resource).nearest?.schema(kind, &resource.type_name)?;
    let ty: &providers::Type = &schema.attribute(step.as_attribute()?)?.ty;
    ty.element().map(|_| Type::Collection)
}

/// The name of a type constraint and its argument, looking through `optional`.
fn keyword(constraint: &Expr) -> Option<(&str, Option<&Expr>)> {
    match &constraint.kind {
        ExprKind::Variable(name) => Some((name, None)),
        ExprKind::Call(call) if call.name.text == "optional" => keyword(call.arguments.first()?),
        ExprKind::Call(call) => Some((&call.name, call.arguments.first())),
        _ => None,
    }
}

fn element(collection: Type<'_>) -> Option<Type<'_>> {
    let Type::Constraint(constraint) = collection else { return None };
    let ("list" | "set" | "map", element) = keyword(constraint)? else { return None };
    element.map(Type::Constraint)
}

fn member<'m>(ty: Type<'m>, step: &Step) -> Option<Type<'m>> {
    let name = match &step.kind {
        StepKind::Attribute(name) => Some(&**name),
        StepKind::Index(key) => key.as_str(),
        StepKind::LegacyIndex(_) => None,
        StepKind::AttributeSplat | StepKind::FullSplat => return None,
    };
    let Type::Constraint(constraint) = ty else { return None };
    match keyword(constraint)? {
        ("object", Some(Expr { kind: ExprKind::Object(fields), .. })) => {
            let field = fields.iter().find(|field| field.key.as_str() == name)?;
            Some(Type::Constraint(&field.value))
        }
        _ => element(ty),
    }
}

enum Binding<'m> {
    /// The value variable of a `for` over this collection.
    Element(&'m Expr),
    /// `each` or a dynamic block's iterator, over this collection.
    Entry(&'m Expr),
    Other,
}

/// The innermost construct around `span` that gives `name` a meaning.
fn binding<'m>(name: &str, span: Span, cx: &'m Context<'_>) -> Option<Binding<'m>> {
    let file = cx.module.files.iter().find(|file| file.source.id == span.file)?;
    let position = file.blocks.partition_point(|block| block.span.end < span.end);
    let mut block: &Block = file.blocks.get(position)?;
    let mut found = block.expr("for_each").filter(|_| name == "each").map(Binding::Entry);
    while let Some(nested) = block.blocks.iter().find(|nested| nested.span.contains(span)) {
        if block.kind.text == "dynamic" && iterator_name(block) == name {
            found = Some(block.expr("for_each").map_or(Binding::Other, Binding::Entry));
        }
        block = nested;
    }
    let position = block.attributes.partition_point(|argument| argument.value.span.end < span.end);
    let mut around = block.attributes.get(position).map(|argument| &argument.value);
    while let Some(expr) = around.take() {
        match &expr.kind {
            ExprKind::For(each) if !each.head.collection.span.contains(span) => {
                if each.head.value.text == name {
                    found = Some(Binding::Element(&each.head.collection));
                } else if each.head.key.as_ref().is_some_and(|key| key.text == name) {
                    found = Some(Binding::Other);
                }
            }
            // A directive may bind any name.
            ExprKind::Template(template)
                if template.parts.iter().any(|part| matches!(part, TemplatePart::For(_))) =>
            {
                found = Some(Binding::Other);
            }
            _ => {}
        }
        expr.for_each_child(&mut |child| {
            around = around.or(child.span.contains(span).then_some(child))
        });
    }
    found
}

//! One pass over a module finds what differs from the schemas at all. Each rule then looks only there.

use tfsight_analysis::{Declaration, Plan, Reference, Scenario};
use tfsight_syntax::{Block, Expr, ExprKind, Span};

use super::paths::{Cursor, Read};
use super::place::{Place, Subject};
use super::structure::{Mismatch, Site, compare};
use crate::rules::language::Guard;
use crate::{Context, Reporter};

/// Positions in the module's declarations and references.
#[derive(Default)]
pub struct Survey {
    unknown_types: Vec<usize>,
    declarations: Vec<usize>,
    references: Vec<usize>,
}

impl Survey {
    fn of(cx: &Context<'_>) -> Self {
        let mut survey = Self::default();
        let typed = cx.module.declarations.iter().filter(|it| it.kind.has_type());
        for declaration in typed {
            let mut differs = false;
            match place_of(cx, declaration.index) {
                Some((place, block)) => compare(place, block, &mut |_, _| differs = true),
                None => survey.unknown_types.push(declaration.index),
            }
            survey.declarations.extend(differs.then_some(declaration.index));
        }
        for (position, reference) in cx.references.all.iter().enumerate() {
            let mut differs = false;
            follow(cx, reference, &mut |_| differs = true);
            survey.references.extend(differs.then_some(position));
        }
        survey
    }
}

fn survey<'c>(cx: &'c Context<'_>) -> &'c Survey {
    cx.survey.get_or_init(|| Survey::of(cx))
}

fn place_of<'a>(cx: &Context<'a>, index: usize) -> Option<(Place<'a>, &'a Block)> {
    let declaration = &cx.module.declarations[index];
    Some((Subject::of(cx, cx.module, declaration)?.place()?, &declaration.block))
}

fn follow<'a>(cx: &Context<'a>, reference: &Reference<'a>, visit: &mut dyn FnMut(Read<'_, 'a>)) {
    if let Some(cursor) = Cursor::at(cx, reference) {
        cursor.follow(reference.rest, visit);
    }
}

/// The declarations whose type no allowed pack has, or whose provider has no pack.
pub fn unknown_types<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Declaration> {
    survey(cx).unknown_types.iter().map(|index| &cx.module.declarations[*index])
}

/// Like [`for_each_mismatch`], once for each module. An error in a `dynamic` block that
/// `terraform validate` skips becomes a warning, unless the block is sure to be made.
pub fn report_mismatches<'a>(
    plan: &Plan<'a>,
    cx: &Context<'a>,
    out: &mut Reporter<'_>,
    report: impl Fn(&Site<'a>, Mismatch<'a>, &mut Reporter<'_>),
) {
    if plan.scenario == Scenario::Open {
        let earlier = out.findings.len();
        for_each_mismatch(cx, |site, mismatch| report(site, mismatch, out));
        for finding in &mut out.findings[earlier..] {
            if cx.module.blocks.iter().any(|block| is_skipped(block, finding.span)) {
                Guard::of_blocks_around(finding.span, plan).soften(finding);
            }
        }
    }
}

/// Terraform stops reading the blocks of one type after a `dynamic` one that it cannot expand, and
/// never reads the content of one over nothing.
fn is_skipped(block: &Block, span: Span) -> bool {
    let position = block.blocks.iter().position(|nested| nested.span.contains(span));
    position.is_some_and(|position| {
        let nested = &block.blocks[position];
        let name = Some(nested.label(0).unwrap_or(&nested.kind));
        let is_empty = |it: &Expr| match &it.kind {
            ExprKind::Tuple(items) => items.is_empty(),
            ExprKind::Object(items) => items.is_empty(),
            _ => false,
        };
        block.blocks[..position].iter().any(|earlier| earlier.label(0) == name)
            || nested.expr("for_each").is_some_and(is_empty)
            || is_skipped(nested, span)
    })
}

pub fn for_each_mismatch<'a>(cx: &Context<'a>, mut visit: impl FnMut(&Site<'a>, Mismatch<'a>)) {
    let resources = survey(cx).declarations.iter().filter_map(|index| place_of(cx, *index));
    let providers = cx
        .module
        .blocks_of("provider")
        .filter_map(|block| Some((Subject::provider(cx, block.label(0)?).place()?, block)));
    resources.chain(providers).for_each(|(place, block)| compare(place, block, &mut visit));
}

/// Visits the references to attributes that the newest release lacks or has deprecated.
pub fn for_each_odd_read<'a>(cx: &Context<'a>, mut visit: impl FnMut(Read<'_, 'a>)) {
    for position in &survey(cx).references {
        follow(cx, &cx.references.all[*position], &mut visit);
    }
}

//! One pass over a module finds what differs from the schemas at all. Each rule then looks only there.

use tfsight_analysis::{Declaration, Reference};
use tfsight_syntax::Block;

use super::paths::{Cursor, Read};
use super::place::{Place, Subject};
use super::structure::{Mismatch, Site, compare};
use crate::Context;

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

pub fn for_each_mismatch<'a>(cx: &Context<'a>, mut visit: impl FnMut(&Site<'a>, Mismatch<'a>)) {
    let resources = survey(cx).declarations.iter().filter_map(|index| place_of(cx, *index));
    let providers = cx
        .module
        .blocks_of("provider")
        .filter_map(|block| Some((Subject::provider(cx, block.label(0)?).place()?, block)));
    resources.chain(providers).for_each(|(place, block)| compare(place, block, &mut visit));
}

pub fn for_each_odd_read<'a>(
    cx: &Context<'a>,
    mut visit: impl FnMut(&Reference<'a>, Read<'_, 'a>),
) {
    for reference in survey(cx).references.iter().map(|position| &cx.references.all[*position]) {
        follow(cx, reference, &mut |read| visit(reference, read));
    }
}

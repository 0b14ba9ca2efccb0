//! Parses native syntax one top-level item at a time, so that hcl-edit's large trees stay in the
//! cache and a broken item costs only itself.

use std::sync::Arc;

use crate::error::Parsed;
use crate::input::Input;
use crate::limits::MAX_ERRORS;
use crate::lower::Lowering;
use crate::outline::{Outline, Scanner};
use crate::recovery::BrokenItem;
use crate::{Expr, ExprKind, File, Template, leaf};

pub(crate) fn parse_into(file: &mut File, input: Input) {
    let mut outline = Outline::default();
    let mut at = input.start();
    while at < input.text.len() && file.errors.len() <= MAX_ERRORS {
        outline.clear();
        at = parse_item(file, input, at, &mut outline);
        file.comments.extend(outline.comments.iter().filter(|comment| comment.end as usize <= at));
    }
    leaf::remove_repeats(&mut file.attributes, &mut file.errors, |_| false);
}

/// Returns where to go on.
fn parse_item(file: &mut File, input: Input, at: usize, outline: &mut Outline) -> usize {
    let mut scanner = Scanner::new(input, at, outline);
    let found = scanner.skip_to_item();
    let start = scanner.at;
    let scanned = match found {
        Ok(false) => return start,
        Ok(true) => scanner.top_level_item(),
        Err(error) => Err(error),
    };
    let end = scanner.at;
    if let Err(error) = scanned {
        let (error, resume) =
            BrokenItem::new(input, start, !file.blocks.is_empty()).recover(error, end, outline);
        file.errors.push(*error);
        return resume;
    }
    let mut lowering = Lowering::new(input, outline);
    match lowering.whole_body() {
        Ok((attributes, blocks)) => {
            file.attributes.extend(attributes);
            file.blocks.extend(blocks.into_iter().map(Arc::new));
        }
        Err(error) => file.errors.push(*error),
    }
    file.errors.append(&mut lowering.errors);
    end
}

pub(crate) fn expression(input: Input) -> Parsed<Expr> {
    let mut outline = Outline::default();
    Scanner::new(input, input.start(), &mut outline).whole_expression()?;
    Lowering::new(input, &mut outline).whole_expression()
}

pub(crate) fn template(input: Input) -> Parsed<Template> {
    let mut outline = Outline::default();
    Scanner::new(input, input.start(), &mut outline).whole_template()?;
    match Lowering::new(input, &mut outline).whole_expression()?.kind {
        ExprKind::Template(template) => Ok(Template { is_heredoc: false, ..template }),
        _ => unreachable!("the outline of a template is a template"),
    }
}

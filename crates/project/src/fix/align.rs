//! The columns in which `terraform fmt` puts the `=` and the trailing comments of adjacent lines.

use std::ops::Range;

use tfsight_syntax::{Attribute, Block, Expr, ExprKind, File, Span};

/// Adjacent lines that should be aligned and are not.
pub struct Run {
    pub lines: Range<usize>,
    /// The gaps to replace, with the spaces that they should hold.
    pub paddings: Vec<(Range<usize>, String)>,
}

/// A line as the formatter sees it: one with a heredoc or a long comment takes that in whole.
struct Line {
    range: Range<usize>,
    equals: Option<usize>,
    /// It closes every bracket that it opens after the `=`. If not, its `=` is aligned with no other.
    is_balanced: bool,
    comment: Option<usize>,
    /// The columns that aligning its `=` adds.
    growth: isize,
}

/// Leaves out the runs for which `is_exempt` holds.
pub fn misaligned(file: &File, is_exempt: impl Fn(&Range<usize>) -> bool) -> Vec<Run> {
    let text = &file.source.text;
    let mut lines = lines(file);
    let mut runs = Vec::new();
    let mut pass = |column: fn(&Line) -> Option<usize>, joins: fn(&Line) -> bool| {
        for run in lines.chunk_by_mut(|a, b| joins(a) && joins(b)) {
            let range = run[0].range.start..run[run.len() - 1].range.end;
            if column(&run[0]).is_some() && !is_exempt(&range) {
                let paddings = align(text, run, column);
                runs.extend((!paddings.is_empty()).then_some(Run { lines: range, paddings }));
            }
        }
    };
    pass(|line| line.equals, |line| line.equals.is_some() && line.is_balanced);
    pass(|line| line.comment, |line| line.comment.is_some());
    runs
}

fn align(
    text: &str,
    run: &mut [Line],
    column: fn(&Line) -> Option<usize>,
) -> Vec<(Range<usize>, String)> {
    let lead =
        |line: &Line| text[line.range.start..column(line).unwrap_or(line.range.end)].trim_end();
    let width = |line: &Line| lead(line).chars().count() as isize + line.growth;
    let widest = run.iter().map(width).max().unwrap_or_default();
    let mut paddings = Vec::new();
    for line in run {
        let gap = line.range.start + lead(line).len()..column(line).unwrap_or(line.range.end);
        let spaces = " ".repeat((widest - width(line) + 1) as usize);
        if text[gap.clone()] != spaces {
            line.growth += spaces.len() as isize - gap.len() as isize;
            paddings.push((gap, spaces));
        }
    }
    paddings
}

fn lines(file: &File) -> Vec<Line> {
    let source = &file.source;
    let mut parts = Parts { pairs: Vec::new(), unbroken: file.comments.clone() };
    parts.body(&file.attributes, file.blocks.iter().map(|block| &**block));
    parts.pairs.sort_unstable();
    parts.unbroken.sort_unstable();

    let (mut lines, mut number) = (Vec::new(), 1);
    while number <= source.line_count() {
        let mut span = source.line_span(number);
        while let Some(part) =
            last_starting_in(&parts.unbroken, span).filter(|part| part.end > span.end)
        {
            number = source.line_of(part.end - 1).max(number + 1);
            span = span.to(source.line_span(number));
        }
        let code_start = span.end - source.slice(span).trim_start().len() as u32;
        let trails =
            |comment: &Span| comment.start > code_start && is_blank(file, comment.end, span.end);
        let comment =
            last_starting_in(&file.comments, span).filter(trails).map(|comment| comment.start);
        let pair = parts
            .pairs
            .binary_search_by_key(&code_start, |(key, _)| key.start)
            .ok()
            .map(|position| parts.pairs[position]);
        let equals = pair.and_then(|(key, value)| {
            let gap = source.text[key.end as usize..value.start as usize].trim_start();
            gap.starts_with('=').then_some(value.start as usize - gap.len())
        });
        let rest = pair.and_then(|(_, value)| {
            source.text.get(value.end as usize..comment.unwrap_or(span.end) as usize)
        });
        let is_balanced = rest.is_some_and(|rest| {
            rest.matches([')', ']', '}']).count() == rest.matches(['(', '[', '{']).count()
        });
        let comment = comment.map(|at| at as usize);
        lines.push(Line { range: span.range(), equals, is_balanced, comment, growth: 0 });
        number += 1;
    }
    lines
}

fn is_blank(file: &File, start: u32, end: u32) -> bool {
    file.source.text.get(start as usize..end as usize).is_none_or(|text| text.trim().is_empty())
}

fn last_starting_in(sorted: &[Span], line: Span) -> Option<Span> {
    let started = sorted.partition_point(|span| span.start < line.end);
    sorted[..started].last().copied().filter(|span| span.start >= line.start)
}

struct Parts {
    /// The name and the value of each argument and object member.
    pairs: Vec<(Span, Span)>,
    /// Heredocs and comments, whose line breaks end no line.
    unbroken: Vec<Span>,
}

impl Parts {
    fn body<'f>(&mut self, attributes: &[Attribute], blocks: impl Iterator<Item = &'f Block>) {
        for Attribute { name, value } in attributes {
            self.pairs.push((name.span, value.span));
            self.expr(value);
        }
        blocks.for_each(|block| self.body(&block.attributes, block.blocks.iter()));
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Template(template) if template.is_heredoc => {
                return self.unbroken.push(expr.span);
            }
            ExprKind::Object(items) => {
                self.pairs.extend(items.iter().map(|item| (item.key.span, item.value.span)))
            }
            _ => {}
        }
        expr.for_each_child(&mut |child| self.expr(child));
    }
}

//! Underlines. miette misplaces those that overlap on one line, so they are first cut apart.

use std::ops::Range;

pub struct Mark {
    /// In the excerpt.
    pub range: Range<usize>,
    pub text: Option<String>,
    pub is_primary: bool,
}

/// Shorter marks keep their place, and a longer one gets what is left. The result is in order.
pub fn side_by_side(marks: Vec<Mark>, excerpt: &str) -> Vec<Mark> {
    let (tall, mut flat): (Vec<_>, Vec<_>) =
        marks.into_iter().partition(|mark| excerpt[mark.range.clone()].contains('\n'));
    flat.sort_by_key(|mark| mark.range.len());
    let mut placed: Vec<Mark> = Vec::new();
    for Mark { range, mut text, is_primary } in flat {
        let parts = free_parts(&range, &placed);
        if parts.is_empty()
            && let Some(cover) = placed.iter_mut().find(|mark| mark.range.end > range.start)
        {
            cover.text = cover.text.take().into_iter().chain(text).reduce(|a, b| a + "; " + &b);
            continue;
        }
        placed.extend(parts.into_iter().map(|range| Mark { range, text: text.take(), is_primary }));
        placed.sort_by_key(|mark| mark.range.start);
    }
    label_or_drop_bare(&mut placed, excerpt);
    placed.extend(tall);
    placed.sort_by_key(|mark| mark.range.start);
    placed
}

/// miette draws a line that leads nowhere from a bare mark on the left of a labelled one.
fn label_or_drop_bare(marks: &mut Vec<Mark>, excerpt: &str) {
    let labelled = marks.iter().filter(|mark| mark.text.is_some());
    let starts: Vec<_> = labelled.map(|mark| mark.range.start).collect();
    let mut primary_text = Some("here".to_owned());
    marks.retain_mut(|mark| {
        let next = starts.iter().find(|start| **start >= mark.range.start);
        let is_on_left = next.is_some_and(|next| !excerpt[mark.range.start..*next].contains('\n'));
        if is_on_left && mark.is_primary && mark.text.is_none() {
            mark.text = primary_text.take();
        }
        !is_on_left || mark.text.is_some()
    });
}

/// An empty range is drawn as an arrow, and always has room.
fn free_parts(range: &Range<usize>, placed: &[Mark]) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), range.start);
    for taken in placed.iter().map(|mark| &mark.range) {
        parts.push(start..taken.start.min(range.end));
        start = start.max(taken.end);
    }
    parts.push(start..range.end);
    parts.retain(|part| !part.is_empty());
    parts.extend(range.is_empty().then(|| range.clone()));
    parts
}

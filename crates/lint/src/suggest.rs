//! "Did you mean".

use tfsight_syntax::Span;

use crate::{Edit, Finding, Safety};

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let limit = (name.len() / 4).clamp(1, 3);
    let wanted = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= limit)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= limit && *distance < name.len())
        .min()
        .map(|(_, candidate)| candidate)
}

pub fn did_you_mean(candidate: &str) -> String {
    format!("Did you mean `{candidate}`?")
}

impl Finding {
    /// Asks "did you mean", and offers to write `meant` in place of `span`.
    pub fn suggest(&mut self, span: Span, meant: &str) -> &mut Self {
        let edit = Edit::replace(span, meant);
        self.help(did_you_mean(meant)).fix(Safety::Unsafe, format!("Write `{meant}`"), [edit])
    }

    /// Suggests the candidate nearest to `name`, which is written at `span`, if any is close.
    pub fn suggest_nearest<'c>(
        &mut self,
        span: Span,
        name: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> &mut Self {
        match nearest(name, candidates) {
            Some(meant) if span.range().len() == name.len() => self.suggest(span, meant),
            // With quotes or escapes around the name, there is no plain edit.
            Some(meant) => self.help(did_you_mean(meant)),
            None => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_slips_and_nothing_far_off() {
        assert_eq!(nearest("locaiton", ["name", "location"]), Some("location"));
        assert_eq!(nearest("Name", ["name", "same"]), Some("name"));
        assert_eq!(nearest("region", ["name", "location"]), None);
        assert_eq!(nearest("a", ["b"]), None);
    }
}

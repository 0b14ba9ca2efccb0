//! Every built-in rule is documented, and its examples do what they say.

use std::collections::BTreeSet;

use tfsight_lint::built_in_rules;
use tfsight_lint::testing::Example;

#[test]
fn ids_are_unique_words_and_docs_are_there() {
    let mut ids = BTreeSet::new();
    for meta in built_in_rules().map(|rule| rule.meta()) {
        assert!(ids.insert(&meta.id), "{} is listed twice", meta.id);
        assert!(
            meta.id.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'),
            "{}",
            meta.id
        );
        assert!(meta.summary.ends_with('.') && !meta.explanation.is_empty(), "{}", meta.id);
    }
}

#[test]
fn examples_fail_and_pass() {
    let wrong: Vec<_> = built_in_rules()
        .filter(|rule| !rule.meta().fails.is_empty())
        .filter_map(|rule| {
            let [failing, passing] = [&rule.meta().fails, &rule.meta().passes]
                .map(|text| Example::check(rule, text).flagged());
            (failing.is_empty() || !passing.is_empty())
                .then(|| format!("{}: {failing:?} and {passing:?}", rule.meta().id))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

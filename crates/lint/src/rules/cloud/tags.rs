//! The characters and lengths of tags and labels.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::query::sketch::sketch;
use tfsight_analysis::{Argument, Entry, Instance, Plan, Shape};

use super::{cloud_of, is_on, member_of, refuse};
use crate::{Reporter, Severity};

static TAGS: LazyLock<Table<Row>> = table!("tags");

#[derive(Deserialize)]
struct Row {
    on: Vec<&'static str>,
    argument: &'static str,
    /// An attribute that only the types with such tags have.
    having: Option<&'static str>,
    /// The block or argument of the provider that adds to them.
    defaults: Option<&'static str>,
    max_count: Option<usize>,
    max_key: Option<usize>,
    max_value: Option<usize>,
    /// All that keys and values may hold beside letters and digits.
    only: Option<&'static str>,
    never_in_keys: Option<&'static str>,
    unless_key_starts: Option<&'static str>,
    is_lower_case: bool,
}

pub fn check<'a>(plan: &Plan<'a>, out: &mut Reporter<'_>) {
    let mut passed = FxHashSet::default();
    for expansion in plan.expansions.iter().filter(|it| it.scope.scenario == plan.scenario) {
        let Some(first) = expansion.instances.first().filter(|it| it.is_managed()) else {
            continue;
        };
        let schema = first.body.schema;
        let applies = |row: &Row| {
            is_on(&row.on, first) && row.having.is_none_or(|it| schema.attribute(it).is_some())
        };
        // The first row that applies to an argument is the most particular.
        let mut done = None;
        for row in TAGS.rows(cloud_of(first)) {
            if done == Some(row.argument) || !applies(row) {
                continue;
            }
            done = Some(row.argument);
            let defaults = row
                .defaults
                .filter(|_| schema.attribute(row.argument).is_some())
                .and_then(|path| plan.provider_body(first)?.first_at(path));
            for instance in expansion.instances {
                let own = instance.body.argument(row.argument);
                // Most resources have the same tags.
                let tags = [own, defaults].map(|it| it.map(|it| it.value.fingerprint()));
                let key = (std::ptr::from_ref(row), tags);
                if !passed.contains(&key) && row.judge(instance, [own, defaults], plan, out) {
                    passed.insert(key);
                }
            }
        }
    }
}

impl Row {
    /// Says whether the tags are sound.
    fn judge<'a>(
        &self,
        instance: &Instance<'a>,
        [own, defaults]: [Option<&'a Argument<'a>>; 2],
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) -> bool {
        let mut is_sound = true;
        let own_entries = own.map_or(&[][..], entries);
        if let Some((own, most)) = own.zip(self.max_count).filter(|(_, most)| {
            own_entries.iter().filter(|it| !it.value.may_be_null()).count() > *most
        }) {
            is_sound = false;
            let message = format!("the cloud allows at most {most} {}", self.argument);
            refuse(out, Severity::Error, (own.span, instance.presence()), own.value, message);
        }
        let is_final = |entry: &&Entry| {
            own.is_none_or(|own| {
                own.value.is_null() || own.value.is_known() && own.value.get(entry.key).is_none()
            })
        };
        let inherited = defaults
            .into_iter()
            .flat_map(|it| entries(it).iter().filter(is_final).map(move |entry| (it, entry)));
        for (argument, entry) in own
            .into_iter()
            .flat_map(|it| own_entries.iter().map(move |entry| (it, entry)))
            .chain(inherited)
        {
            let Some(problem) = self.flaw(entry).filter(|_| !entry.value.is_null()) else {
                continue;
            };
            is_sound = false;
            let value = member_of(argument.value, entry.value, plan);
            let message = format!(
                "the cloud refuses `{}` in the {} of {}: {problem}",
                entry.key,
                self.argument,
                instance.type_name()
            );
            if let Some(finding) =
                refuse(out, Severity::Error, (entry.span, instance.presence()), value, message)
            {
                finding.related(instance.body.header, "this resource gets it");
            }
        }
        is_sound
    }

    fn flaw(&self, entry: &Entry<'_>) -> Option<String> {
        let key = entry.key;
        if self.unless_key_starts.is_some_and(|start| key.starts_with(start)) {
            return None;
        }
        if let Some(found) =
            self.never_in_keys.and_then(|never| key.chars().find(|it| never.contains(*it)))
        {
            return Some(format!("a key may not hold {found:?}"));
        }
        if self.is_lower_case && !key.starts_with(char::is_alphabetic) {
            return Some("a key must start with a letter".into());
        }
        let is_refused = |it: &char| match it.is_ascii_alphanumeric() {
            true => self.is_lower_case && it.is_ascii_uppercase(),
            false => self
                .only
                .is_some_and(|only| (it.is_ascii_graphic() || *it == ' ') && !only.contains(*it)),
        };
        [("key", key, self.max_key), ("value", &sketch(entry.value), self.max_value)]
            .into_iter()
            .find_map(|(part, text, most)| {
                let is_choosy = self.is_lower_case || self.only.is_some();
                if let Some(found) = text.chars().take_while(|_| is_choosy).find(is_refused) {
                    return Some(format!("a {part} may not hold {found:?}"));
                }
                let most = most.filter(|most| {
                    text.len() > *most && text.chars().filter(|it| !it.is_control()).count() > *most
                })?;
                Some(format!("a {part} may have at most {most} characters"))
            })
    }
}

fn entries<'a>(argument: &Argument<'a>) -> &'a [Entry<'a>] {
    match argument.value.as_unknown().map(|unknown| unknown.shape) {
        Some(Shape::Open(entries)) => entries,
        _ => argument.value.as_mapping().unwrap_or_default(),
    }
}

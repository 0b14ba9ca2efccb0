use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsight_analysis::query::sketch::{ANY, NAME, sketch};
use tfsight_analysis::{Instance, Plan};
use tfsight_syntax::NameFilter;

use super::catalog::AWS_LIMITS;
use super::starts::may_start;
use super::{cloud_of, member_of, members, refuse};
use crate::rule::meta;
use crate::rules::validate::schema::{is_value_typo, referent};
use crate::{Reporter, Rule, Severity};

thread_local!(static ROWS: RefCell<FxHashMap<Box<str>, Rc<[Row]>>> = RefCell::default());

pub struct Limit;

macro_rules! repository {
    ($name:literal) => {
        concat!("resource \"aws_ecr_repository\" \"app\" {\n  name = \"", $name, "\"\n}\n")
    };
}

impl Rule for Limit {
    meta! {
        "cloud-limit", Cloud, Warning;
        summary: "AWS's API does not allow this length, character, prefix or value.",
        explanation: "
The provider passes many arguments on unchecked, and the API refuses them during apply. These
limits are from the models that AWS publishes for its SDKs. They also tell one kind of ARN or id
from another. A model can be stricter than its service, so this is a warning, and a value outside an
enumeration is reported only when it is a near miss.",
        fails: repository!("Shop/App"),
        passes: repository!("shop/app"),
    }

    fn check_instance<'a>(
        &self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        let unjudged = out.unjudged(instance);
        if !instance.is_managed() || cloud_of(instance) != "aws" {
            return;
        }
        for row in rows_of(instance.type_name()).iter().filter(|it| unjudged.may_overlap(it.name)) {
            instance.body.for_each_at(row.path, |path, argument| {
                for member in members(argument.value) {
                    let is_guessed = || member.history().any(|it| it.is_guessed());
                    let Some(flaw) = row.flaw(&sketch(member)).filter(|_| !is_guessed()) else {
                        continue;
                    };
                    let given = referent(member).filter(|_| !member.is_known());
                    let given = given.map(|it| format!(", and this is {it}")).unwrap_or_default();
                    let message = format!("for AWS, `{}` {flaw}{given}", argument.name);
                    let at = (argument.span, path.body.presence);
                    let value = member_of(argument.value, member, plan);
                    if let Some(finding) = refuse(out, Severity::Warning, at, value, message) {
                        finding
                            .symptom()
                            .help(format!("See the API reference: {}.", row.operation));
                    }
                }
            });
        }
    }
}

fn rows_of(type_name: &str) -> Rc<[Row]> {
    ROWS.with_borrow_mut(|known| {
        known.get(type_name).cloned().unwrap_or_else(|| {
            let prefix = [type_name, "."].concat();
            let lines = AWS_LIMITS.starting_with(&prefix);
            let rows = lines.map(|(name, columns)| Row::of(&name[prefix.len()..], columns));
            known.entry(type_name.into()).or_insert(rows.collect()).clone()
        })
    })
}

/// The columns of `rules/catalogs/aws-limits.tsv`. An empty one sets no limit.
struct Row {
    path: &'static str,
    /// The last of the path.
    name: NameFilter,
    operation: &'static str,
    least: &'static str,
    most: &'static str,
    characters: &'static str,
    first: &'static str,
    start: &'static str,
    values: &'static str,
}

impl Row {
    fn of(path: &'static str, columns: &'static str) -> Self {
        let mut columns = columns.split('\t');
        let [operation, least, most, characters, first, start, values] =
            std::array::from_fn(|_| columns.next().unwrap_or_default());
        let name = NameFilter::of(path.rsplit('.').next().unwrap_or(path));
        Self { path, name, operation, least, most, characters, first, start, values }
    }

    fn flaw(&self, text: &str) -> Option<String> {
        // Providers send no empty text.
        let first = text.chars().next()?;
        if !may_start(text, self.start) {
            return Some(format!("must start with `{}`", self.start));
        }
        if let Some(found) = text.chars().find(|it| !allows(self.characters, *it)) {
            return Some(format!("may not hold {found:?}"));
        }
        if !allows(self.first, first) {
            return Some(format!("may not start with {first:?}"));
        }
        let length = text.chars().filter(|it| *it != ANY).count();
        if self.most.parse().is_ok_and(|most| length > most) {
            return Some(format!("may have at most {} characters", self.most));
        }
        if text.contains([ANY, NAME]) {
            return None;
        }
        if self.least.parse().is_ok_and(|least| length < least) {
            return Some(format!("needs at least {} characters", self.least));
        }
        // Some services take any case.
        let mut values = self.values.split('|');
        values.clone().all(|it| !it.eq_ignore_ascii_case(text)).then_some(())?;
        let meant = values.find(|it| is_value_typo(text, it))?;
        Some(format!("takes `{meant}`, and not `{text}`"))
    }
}

/// Nothing is known of characters beyond printable ASCII.
fn allows(kinds: &str, character: char) -> bool {
    let kind = match character {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        ' '..='~' => character,
        _ => return true,
    };
    kinds.is_empty() || kinds.bytes().any(|it| char::from(it) == kind)
}

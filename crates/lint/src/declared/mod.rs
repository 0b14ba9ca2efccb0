//! Rules declared in HCL: a team's own, and those under `rules/`. They run on the same evaluator
//! as the rest.

pub(crate) mod built_in;
mod changes;
mod check;
mod examples;
mod functions;
mod index;
mod load;
mod names;
mod passed;
mod policy;
mod render;
mod report;
mod scope;
mod subject;
mod view;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::sync::OnceLock;

use tfsight_analysis::query::relations::Relations;
use tfsight_analysis::{DeclarationKind, Deployment, Plan, Value, ValueBuilder, Workspace};
use tfsight_change::ChangeSet;
use tfsight_syntax::{FileId, NameFilter, Source, de};

use self::check::Check;
use self::functions::is_like;
use self::index::{About, Entry, Index, Reach, name_key};
pub(crate) use self::passed::Passed;
use self::scope::{LastDocument, Scope};
use self::subject::Subject;
use crate::{Context, Interests, Meta, Options, Reporter, Rule};

type Json = serde_json::Map<String, serde_json::Value>;

pub struct DeclaredRule {
    meta: Meta,
    defaults: Defaults,
    index: Index,
    /// Empty for a built-in rule, whose checks are parsed when they are first met.
    loaded: Vec<load::Loaded>,
}

/// A rule's `options`.
struct Defaults {
    text: Cow<'static, str>,
    read: OnceLock<Json>,
}

impl Defaults {
    fn get(&self) -> &Json {
        self.read.get_or_init(|| {
            let text = self.text.as_bytes().to_vec();
            let expr =
                tfsight_syntax::parse_expression(&Source::new(FileId::default(), "".into(), text));
            expr.ok().and_then(|expr| de::from_expr(&expr).ok()).unwrap_or_default()
        })
    }
}

/// One rule at work on one plan.
struct Run<'r, 'a> {
    rule: &'a DeclaredRule,
    plan: &'r Plan<'a>,
    relations: Relations<'r, 'a>,
    given: &'r Options,
    options: OnceCell<Value<'a>>,
    last_document: &'a LastDocument<'a>,
    /// What is judged again although it has not changed.
    suspect: Cell<NameFilter>,
}

impl DeclaredRule {
    fn check(&self, entry: &Entry) -> &Check {
        let number = entry.check as usize;
        self.loaded.get(number).map_or_else(|| built_in::check(number), |loaded| &loaded.check)
    }

    fn options<'a>(&self, given: &Options, make: ValueBuilder<'a>) -> Value<'a> {
        let mut all = self.defaults.get().clone();
        all.extend(given.read::<Json>().unwrap_or_default());
        make.json(all.into())
    }

    /// The entries for a type, a source or a name.
    fn entries_for<'s>(&'s self, about: About, name: &str) -> impl Iterator<Item = &'s Entry> {
        let (index, all) = (&self.index, &*self.index.entries);
        let (patterns, exact) = all.split_at(all.partition_point(|entry| entry.is_pattern));
        let key = name_key(name);
        let exact = &exact[exact.partition_point(|entry| entry.key < key)..];
        let exact = exact.iter().take_while(move |entry| entry.key == key);
        let exact = exact.filter(move |entry| index.text(entry.name) == name);
        let patterns = patterns.iter().filter(move |entry| is_like(name, index.text(entry.name)));
        exact.chain(patterns).filter(move |entry| entry.about == about)
    }

    fn is_about(&self, about: About) -> bool {
        self.index.abouts & (1 << about as u8) != 0
    }
}

impl<'r, 'a> Run<'r, 'a> {
    fn new(rule: &'a DeclaredRule, plan: &'r Plan<'a>, given: &'r Options) -> Self {
        let (relations, last_document) =
            (Relations::new(plan), &*plan.make.arena.alloc(Cell::new(None)));
        let (options, suspect) = (OnceCell::new(), Cell::new(NameFilter::ALL));
        Self { rule, plan, relations, given, options, last_document, suspect }
    }

    /// Visits each check with each subject that it may report.
    fn for_each_subject(&self, visit: &mut impl FnMut(&Entry, &'a Check, Subject<'a>)) {
        let Self { rule, plan, .. } = *self;
        let mut entries = Vec::new();
        for (kind, name, instances) in plan.types() {
            let about = match kind {
                DeclarationKind::Resource => About::Resource,
                DeclarationKind::Data => About::Data,
                _ => continue,
            };
            entries.clear();
            entries.extend(rule.entries_for(about, name));
            for instance in instances.iter().take_while(|_| !entries.is_empty()) {
                // What an earlier plan shares with this one has been judged there.
                let is_new = instance.scope.scenario == plan.scenario;
                let least = if is_new { Reach::Arguments } else { Reach::Plan };
                self.visit_within(&entries, least, Subject::of_instance(instance), visit);
            }
        }
        for about in
            [About::Provider, About::Backend, About::Module, About::Variable, About::Output]
        {
            if rule.is_about(about) {
                for subject in Subject::all(about, plan) {
                    let entries: Vec<_> = rule.entries_for(about, subject.name).collect();
                    self.visit_within(&entries, Reach::Arguments, subject, visit);
                }
            }
        }
    }

    fn visit_within(
        &self,
        entries: &[&Entry],
        least: Reach,
        top: Subject<'a>,
        visit: &mut impl FnMut(&Entry, &'a Check, Subject<'a>),
    ) {
        let index = &self.rule.index;
        let unjudged = top.instance.map_or(NameFilter::ALL, |it| it.changed | self.suspect.get());
        let is_due = |entry: &&&Entry| {
            entry.reach >= least
                && (entry.reach > Reach::Arguments || unjudged.may_overlap(entry.reads))
        };
        for alike in entries.chunk_by(|a, b| a.path == b.path) {
            let due = alike.iter().filter(is_due);
            if due.clone().next().is_none() {
                continue;
            }
            top.descend(index.text(alike[0].path), self.plan.make, &mut |subject| {
                let body = subject.body;
                let is_met = |entry: &&&Entry| {
                    let [name, text] = [entry.needs, entry.needs_text].map(|it| index.text(it));
                    name.is_empty()
                        || match body.get(name) {
                            Some(value) => {
                                text.is_empty() || value.as_str().is_none_or(|it| it == text)
                            }
                            None => body.blocks_of(name).next().is_some(),
                        }
                };
                let has =
                    |name: &str| body.schema.nearest.is_some_and(|it| it.lookup(name).is_some());
                for entry in due.clone().filter(is_met) {
                    let check = self.rule.check(entry);
                    if check.written.having.as_deref().is_none_or(has) {
                        visit(entry, check, subject);
                    }
                }
            });
        }
    }

    fn options(&self) -> Value<'a> {
        *self.options.get_or_init(|| self.rule.options(self.given, self.plan.make))
    }
}

impl Rule for DeclaredRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn interests(&self) -> Interests {
        Interests::VALUES
    }

    fn check_options(&self, options: &Options) -> de::Result<()> {
        let (defaults, given) = (self.defaults.get(), options.read::<Json>()?);
        options.keys().try_for_each(|key| match defaults.get(&**key) {
            None => {
                let known = defaults.keys().map(String::as_str).chain(["enabled", "severity"]);
                Err(de::Error::unknown(key.span, "setting", key, known))
            }
            Some(default) if !default.is_null() && noun(default) != noun(&given[&**key]) => {
                Err(de::Error::new(key.span, format!("`{key}` must be {}", noun(default))))
            }
            Some(_) => Ok(()),
        })
    }

    fn check_deployed_change(
        &self,
        set: &ChangeSet,
        deployment: &Deployment<'_>,
        _: &Workspace,
        out: &mut Reporter<'_>,
    ) {
        if self.is_about(About::Change) {
            self.judge_changes(set, deployment, out);
        }
    }

    fn check_plan<'a>(&'a self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        let run = Run::new(self, plan, out.options);
        let mut passed = cx.passed.lock().expect("no panic while the lock is held");
        run.suspect.set(passed.suspect);
        run.for_each_subject(&mut |entry, check, subject| {
            let inputs = (entry.reach == Reach::Arguments).then(|| passed::inputs(check, &subject));
            if inputs.is_some_and(|inputs| passed.inputs.contains(&inputs)) {
                return;
            }
            let scope = Scope::new(&run, check, subject);
            match report::breach(scope, plan) {
                Some(marks) => {
                    run.suspect.update(|names| names | entry.reads);
                    report::judge(scope, marks, plan, out);
                }
                None => passed.inputs.extend(inputs),
            }
        });
        passed.suspect = run.suspect.get();
    }
}

fn noun(value: &serde_json::Value) -> &'static str {
    match value {
        serde_json::Value::Null => "null",
        serde_json::Value::Bool(_) => "true or false",
        serde_json::Value::Number(_) => "a number",
        serde_json::Value::String(_) => "a string",
        serde_json::Value::Array(_) => "a list",
        serde_json::Value::Object(_) => "a map",
    }
}

#[cfg(test)]
mod tests;

//! The names that a check's expressions see.

use std::cell::Cell;
use std::path::PathBuf;

use tfsight_analysis::query::relations::{Referrers, target};
use tfsight_analysis::{
    Declaration, Deployment, Dialect, DialectCall, Failure, Instance, Marks, Outcome, Type, Value,
    ValueBuilder, Workspace, evaluate_in_dialect,
};
use tfsight_syntax::{Expr, ExprKind, Step};

use super::Run;
use super::check::Check;
use super::functions::FUNCTIONS;
use super::subject::Subject;
use super::view::{Absent, View};
use crate::policy;

pub const NAMES: [&str; 12] = [
    "self",
    "effective",
    "value",
    "key",
    "resource",
    "provider",
    "provider_version",
    "type",
    "address",
    "lifecycle",
    "deployment",
    "options",
];

/// The attributes of a name whose attributes are fixed.
pub fn members_of(name: &str) -> &'static [&'static str] {
    match name {
        "lifecycle" => &["prevent_destroy", "create_before_destroy", "ignore_changes"],
        "deployment" => &["name", "workspace"],
        _ => &[],
    }
}

/// The JSON text that was read last, and what it holds. Many checks in a row read the same one.
pub type LastDocument<'a> = Cell<Option<((usize, Marks), Option<Value<'a>>)>>;

/// One check and one subject.
pub struct Scope<'a> {
    pub check: &'a Check,
    pub subject: Subject<'a>,
    view: View<'a>,
    /// Then it reads other resources only by the names of their attributes.
    is_built_in: bool,
    deployment: Option<&'a Deployment<'a>>,
    options: Option<Value<'a>>,
    /// One for each of the check's links.
    referrers: &'a [Referrers<'a>],
    last_document: &'a LastDocument<'a>,
    /// The last other resource that was looked at.
    pub consulted: Cell<Option<&'a Instance<'a>>>,
    pub failure: Cell<Option<&'a Failure<'a>>>,
}

impl<'a> Scope<'a> {
    pub fn new(run: &Run<'_, 'a>, check: &'a Check, subject: Subject<'a>) -> &'a Self {
        let make = run.plan.make;
        let links = check.links.iter();
        make.arena.alloc(Self {
            check,
            subject,
            view: View {
                make,
                entry: run.plan.scopes[0],
                mentioned: &check.mentioned,
                is_sparse: false,
                absent: Absent::Null,
            },
            is_built_in: run.rule.loaded.is_empty(),
            deployment: run.plan.deployment,
            options: (run.rule.defaults.text != "{}").then(|| run.options()),
            referrers: make
                .slice(links.map(|[name, argument]| run.relations.referrers(name, argument))),
            last_document: run.last_document,
            consulted: Cell::new(None),
            failure: Cell::new(None),
        })
    }

    pub fn evaluate(&'a self, expr: &'a Expr) -> Value<'a> {
        evaluate_in_dialect(self.view.make.arena, expr, self)
    }

    /// Another resource, as `effective` would show it.
    fn other(&self, instance: &'a Instance<'a>) -> Value<'a> {
        self.consulted.set(Some(instance));
        let absent = if instance.is_managed() { Absent::Default } else { Absent::Unknown };
        View { absent, is_sparse: self.is_built_in, ..self.view }
            .object(&instance.body, Some(instance))
    }

    fn referrers(&self, arguments: &[Value<'a>], make: ValueBuilder<'a>) -> Option<Value<'a>> {
        let target = instance_of(arguments[0])?;
        let link = [arguments[1].as_str()?, arguments[2].as_str()?];
        let found =
            self.referrers[self.check.links.iter().position(|it| *it == link)?].of(target)?;
        Some(make.list(found.into_iter().map(|referrer| self.other(referrer))))
    }

    fn document(&self, text: Value<'a>, make: ValueBuilder<'a>) -> Option<Value<'a>> {
        let key = (text.written().address(), text.marks());
        let known = self.last_document.get().filter(|(last, _)| *last == key);
        let document = known.map_or_else(|| policy::document(text, make), |(_, it)| it);
        self.last_document.set(Some((key, document)));
        document
    }

    /// A name that is not a block.
    fn plain(&self, name: &str, make: ValueBuilder<'a>) -> Option<Value<'a>> {
        let Subject { scope, declaration, instance, .. } = self.subject;
        match name {
            "value" => self.subject.value,
            "key" => self.subject.key,
            "options" => self.options,
            "type" => Some(make.str(self.subject.name)),
            "address" => {
                let (declaration, key) = declaration?;
                Some(make.str(make.format(format_args!("{scope}{}{key}", declaration.address()))))
            }
            "provider_version" => {
                let pack = instance?.pack.filter(|_| self.subject.top.schema.oldest.is_some())?;
                Some(make.string(&pack.version().to_string()))
            }
            "lifecycle" => Some(lifecycle(declaration?.0, make)),
            "deployment" => Some(deployment_value(self.deployment?, make)),
            _ => None,
        }
    }
}

pub fn deployment_value<'a>(deployment: &Deployment<'_>, make: ValueBuilder<'a>) -> Value<'a> {
    let workspace = deployment.workspace.as_ref().map_or(make.null(), |it| make.string(it));
    make.object([
        make.entry("name", make.string(&deployment.name)),
        make.entry("workspace", workspace),
    ])
}

/// The instance that an object shows.
fn instance_of<'a>(object: Value<'a>) -> Option<&'a Instance<'a>> {
    object.history().find_map(Value::as_object).map(|object| object.instance)
}

fn lifecycle<'a>(declaration: &'a Declaration, make: ValueBuilder<'a>) -> Value<'a> {
    let flag = |name| {
        let given = declaration.lifecycle(name).map_or(Some(false), |it| it.value.as_bool());
        make.entry(name, given.map_or_else(|| make.present(Type::Bool), |it| make.bool(it)))
    };
    let ignored = declaration.lifecycle("ignore_changes").map(|it| match &it.value.kind {
        ExprKind::Tuple(items) => &**items,
        _ => std::slice::from_ref(&it.value),
    });
    let names = ignored
        .unwrap_or_default()
        .iter()
        .filter_map(|it| it.as_path().map(|(root, _)| root).or(it.as_str()));
    let ignored = make.entry("ignore_changes", make.list(names.map(|name| make.str(name))));
    make.object([flag("prevent_destroy"), flag("create_before_destroy"), ignored])
}

impl<'a> Dialect<'a> for Scope<'a> {
    fn locate(&self, _: &str) -> Option<(&'a Workspace, PathBuf)> {
        None
    }

    fn reference(
        &self,
        root: &'a str,
        steps: &'a [Step],
        make: ValueBuilder<'a>,
    ) -> Outcome<'a, (Value<'a>, &'a [Step])> {
        let Subject { top, body, instance, .. } = self.subject;
        let own = instance.filter(|_| std::ptr::eq(top, body));
        let block = match root {
            "self" => Some((body, own, Absent::Null)),
            "effective" => Some((body, own, Absent::Default)),
            "resource" => Some((top, instance, Absent::Default)),
            "provider" => {
                instance.and_then(|it| self.view.provider(it)).map(|it| (it, None, Absent::Unknown))
            }
            _ => None,
        };
        let Some((body, instance, absent)) = block else {
            return Ok((self.plain(root, make).unwrap_or_else(|| make.unknown(Type::Any)), steps));
        };
        let view = View { absent, ..self.view };
        // Most checks read an argument or two, so the whole object is seldom built.
        Ok(match steps.first().and_then(Step::as_attribute) {
            Some(name) => (view.member(body, instance, name), &steps[1..]),
            None => (view.object(body, instance), steps),
        })
    }

    fn call(
        &self,
        DialectCall { name, arguments, make, .. }: DialectCall<'a>,
    ) -> Option<Outcome<'a>> {
        let function = FUNCTIONS.iter().find(|function| function.name == name)?;
        let result = match name {
            "target" => {
                let type_name = arguments.get(1).and_then(|it| it.as_str());
                target(arguments[0], type_name).map(|instance| self.other(instance))
            }
            "referrers" => self.referrers(arguments, make),
            "document" => self.document(arguments[0], make),
            "written" => instance_of(arguments[0])
                .filter(|it| it.is_managed())
                .map(|it| self.view.object(&it.body, Some(it))),
            _ => (function.body)(arguments, make),
        };
        let result = result.unwrap_or_else(|| make.unknown(Type::Any));
        // The members of a collection keep their own marks and origins.
        Some(Ok(match result.length() {
            Some(_) => make.pass(result, arguments[0].own_marks()),
            None => make.computed_by(name, arguments, result),
        }))
    }

    fn fail(&self, failure: &'a Failure<'a>) {
        self.failure.set(self.failure.get().or(Some(failure)));
    }
}

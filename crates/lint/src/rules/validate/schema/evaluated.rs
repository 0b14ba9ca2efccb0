//! The evaluated bodies of a plan, for the rules about values.

use tfsight_analysis::{Argument, Body, Certainty, Instance, Marks, Path, Plan, Value};
use tfsight_providers::Attribute;
use tfsight_syntax::{Block, NameFilter, Span};

use super::schema_path::{SchemaPath, Subject};
use crate::{Context, Finding, Reporter, Severity};

/// The body of a resource or provider, or of a block inside one.
#[derive(Clone, Copy)]
pub struct Evaluated<'p, 'a> {
    plan: &'p Plan<'a>,
    pub path: &'p Path<'p, 'a>,
    /// None in a provider block.
    pub instance: Option<&'a Instance<'a>>,
    /// The top-level block.
    pub source: &'a Block,
    unjudged: NameFilter,
}

/// Visits the bodies that have a schema, but no block that the rule has already passed.
pub fn for_each_body<'a>(
    plan: &Plan<'a>,
    out: &mut Reporter<'_>,
    mut visit: impl FnMut(Evaluated<'_, 'a>, &mut Reporter<'_>),
) {
    let resources = plan.new_instances().chain(plan.dormant.iter().copied());
    let resources = resources.map(|it| (&it.body, Some(it), &*it.declaration.block));
    let providers = plan.scopes[0].providers().iter();
    for (body, instance, source) in resources.chain(providers.map(|it| (it.body, None, it.block))) {
        let unjudged = instance.map_or(NameFilter::ALL, |it| out.unjudged(it));
        body.walk(&mut |path| {
            let is_due = path.body.schema.nearest.is_some() && path.is_within(unjudged);
            if is_due {
                visit(Evaluated { plan, path, instance, source, unjudged }, out);
            }
            is_due
        });
    }
}

impl<'a> Evaluated<'_, 'a> {
    pub fn body(self) -> &'a Body<'a> {
        self.path.body
    }

    /// The arguments that pass a cheap test and that the nearest pack has.
    pub fn arguments(
        self,
        is_wanted: impl Fn(&Argument<'a>) -> bool,
    ) -> impl Iterator<Item = (&'a Argument<'a>, &'a Attribute)> {
        let wanted = self.body().arguments.iter().filter(move |argument| is_wanted(argument));
        wanted.filter_map(|argument| Some((argument, argument.schema?)))
    }

    /// Those that are set, less those that the rule has passed with the same value.
    pub fn unjudged_arguments(self) -> impl Iterator<Item = (&'a Argument<'a>, &'a Attribute)> {
        self.arguments(move |it| self.unjudged.may_hold(it.name) && !it.value.is_null())
    }

    /// None when no pack is of a release that may be in use.
    pub fn place(self, cx: &Context<'a>) -> Option<SchemaPath<'a>> {
        let subject = match self.instance {
            Some(instance) => Subject::of(cx, instance.scope.module, instance.declaration)?,
            None => Subject::provider(cx, self.source.label(0)?),
        };
        let blocks = self.path.blocks();
        blocks.iter().try_fold(subject.place()?, |place, (body, _)| place.inner(body.name))
    }

    /// Whether something is set that the packs do not know: a typo for what seems missing, or its successor.
    pub fn has_unknown_names(self, place: &SchemaPath<'a>) -> bool {
        let Body { arguments, blocks, .. } = self.body();
        let mut names = arguments.iter().map(|it| it.name).chain(blocks.iter().map(|it| it.name));
        names.any(|name| place.item(name).is_none())
    }

    /// Reports a fault that depends on `marks`, unless it may never be reached.
    pub fn report<'r>(
        self,
        span: Span,
        marks: Marks,
        message: String,
        out: &'r mut Reporter<'_>,
    ) -> Option<&'r mut Finding> {
        let certainty = Certainty::of(marks, self.body().presence);
        Severity::of_failure(certainty)?;
        Some(self.report_as(span, certainty, message, out))
    }

    pub fn report_as<'r>(
        self,
        span: Span,
        certainty: Certainty,
        message: String,
        out: &'r mut Reporter<'_>,
    ) -> &'r mut Finding {
        let finding = out.report(span, message).severity(Severity::Error).qualify(certainty);
        if self.instance.is_none() || certainty == Certainty::Always {
            let scope = self.instance.map_or(self.plan.scopes[0], |instance| instance.scope);
            finding.qualify(scope.reach_of_blocks(span));
        }
        let call = self.instance.and_then(|instance| instance.scope.caller);
        if let Some(caller) = call.filter(|_| certainty != Certainty::Always) {
            finding.related(caller.call.header(), "in this call");
        }
        finding
    }
}

/// Shows where a value was written, if that is not in the argument itself.
pub fn show_source(finding: &mut Finding, argument: &Argument<'_>, value: Value<'_>) {
    let written = value.written().span();
    if !argument.span.contains(written) {
        finding.related(written, "the value comes from here");
    }
}

/// The objects in the value of an argument that holds one, or a collection of them.
pub fn objects<'a>(
    attribute: &Attribute,
    value: Value<'a>,
) -> impl Iterator<Item = Value<'a>> + use<'a> {
    let is_single = attribute.ty.element().is_none();
    let members = value.parts().filter(move |_| !is_single && value.is_known());
    is_single.then_some(value).into_iter().chain(members).filter(|it| it.as_mapping().is_some())
}

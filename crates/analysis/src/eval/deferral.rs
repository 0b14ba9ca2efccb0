//! Whether Terraform can put off reading a data source until apply. It does so whenever a managed
//! resource that the data source must wait for has any change pending.

use tfsight_syntax::Span;

use super::Evaluator;
use crate::plan::Slot;
use crate::{
    Body, Declaration, DeclarationKind, Deferral, DeferralCause, Marks, Module, Scope, Target,
    Value, references_in,
};

impl<'a> Evaluator<'a> {
    pub(super) fn deferral(
        &mut self,
        scope: &'a Scope<'a>,
        lookup: &'a Declaration,
        body: &'a Body<'a>,
        conditions: &[Value<'a>],
    ) -> Option<Deferral<'a>> {
        let found = |cause, span| Some(Deferral { cause, span });
        if let Some((target, span)) = self.awaited(scope, lookup) {
            return found(DeferralCause::DependsOn(target), span);
        }
        for caller in scope.callers() {
            if let Some((target, span)) = self.awaited(caller.scope, caller.call) {
                return found(DeferralCause::CallDependsOn { call: caller.call, target }, span);
            }
        }
        for reference in references_in(scope.module, lookup) {
            if let Some(target) =
                reference.declaration.filter(|target| target.kind == DeclarationKind::Resource)
                && self.can_have_changes(scope, target)
            {
                return found(DeferralCause::Refers(target), reference.span);
            }
        }
        if let Some(condition) = conditions
            .iter()
            .find(|condition| (condition.marks() | body.marks).contains(Marks::RESOURCE))
        {
            return found(DeferralCause::Condition, condition.span());
        }
        let mut unknown = None;
        body.for_each_marked(Marks::DEFERRED | Marks::VOLATILE, |_, argument| {
            unknown = unknown.or(Some(argument))
        });
        found(DeferralCause::UnknownArgument(unknown?.value), unknown?.span)
    }

    /// The first member of a `depends_on` that can have a change pending.
    fn awaited(
        &mut self,
        scope: &'a Scope<'a>,
        waiting: &'a Declaration,
    ) -> Option<(&'a Declaration, Span)> {
        waiting.depends_on().iter().find_map(|member| {
            let (root, steps) = member.unwrapped().as_path()?;
            let (Target::Declared(address), _) = Target::of(root, steps) else { return None };
            let target = scope.module.find(address)?;
            self.can_have_changes(scope, target).then_some((target, member.span))
        })
    }

    fn can_have_changes(&mut self, scope: &'a Scope<'a>, target: &'a Declaration) -> bool {
        match (target.kind, self.force(scope, target)) {
            (DeclarationKind::Resource, Slot::Expansion(expansion)) => !expansion.keys.is_empty(),
            (DeclarationKind::Call, Slot::Expansion(expansion)) => match expansion.scopes.first() {
                Some(Some(callee)) => self.manages_resources(callee.module),
                // A published module all but always manages something.
                Some(None) => true,
                None => false,
            },
            (_, Slot::Value(value)) => value.has(Marks::RESOURCE),
            _ => false,
        }
    }

    fn manages_resources(&self, module: &'a Module) -> bool {
        let manages = |module: &Module| module.declared(DeclarationKind::Resource).next().is_some();
        let workspace = self.world().workspace;
        manages(module)
            || crate::reach([module], |module| crate::local_callees(workspace, module))
                .into_iter()
                .any(manages)
    }
}

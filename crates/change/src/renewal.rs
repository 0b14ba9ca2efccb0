//! How a change spreads. An instance that is made anew leaves its computed attributes unknown in
//! the plan, and Terraform takes an argument that has become unknown for one that has changed.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsight_analysis::query::replacing::{Ignored, ignored, is_ignored, replacing_parts};
use tfsight_analysis::{
    Declaration, DeclarationKind, Expansion, Instance, Kind, Marks, Object, Op, Origin, PathKey,
    Scope, Target, Value, references_in, with_stack,
};
use tfsight_providers::Replacement;
use tfsight_syntax::{Expr, ExprKind, Step, StepKind};

use crate::address::path_key;
use crate::bodies::{Delta, What, doubt_about_block};
use crate::comparison::Comparison;
use crate::pairing::id_of;
use crate::{Action, Doubt, facts};

/// Why a value is not known until apply.
#[derive(Clone, Copy)]
pub struct Renewal<'a> {
    pub source: Source<'a>,
    /// The data source that has to wait for it, if the value comes from one.
    pub lookup: Option<&'a Instance<'a>>,
    pub attribute: Option<&'a str>,
    pub doubt: Option<Doubt>,
}

/// What has the change that is the reason.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Instance(&'a Instance<'a>),
    /// The position of a dependency, and of one of its changed outputs.
    Output([usize; 2]),
}

impl<'a> Renewal<'a> {
    fn of(source: &'a Instance<'a>, doubt: Option<Doubt>) -> Self {
        Self { source: Source::Instance(source), lookup: None, attribute: None, doubt }
    }

    fn doubted(self, doubt: Option<Doubt>) -> Self {
        Self { doubt: self.doubt.max(doubt), ..self }
    }
}

#[derive(Default)]
pub struct Renewals<'a> {
    values: FxHashMap<(usize, bool), Option<Renewal<'a>>>,
    lookups: FxHashMap<usize, Option<Renewal<'a>>>,
    /// By the address of an expansion.
    pending: FxHashMap<usize, Option<Renewal<'a>>>,
    by_key: FxHashMap<usize, Rc<FxHashMap<PathKey<'a>, &'a Instance<'a>>>>,
}

const FROM_ELSEWHERE: Marks = Marks::RESOURCE.union(Marks::LOOKUP).union(Marks::INPUT);

fn surest<'a>(all: impl IntoIterator<Item = Renewal<'a>>) -> Option<Renewal<'a>> {
    all.into_iter().min_by_key(|renewal| renewal.doubt)
}

impl<'a> Comparison<'_, 'a> {
    /// The arguments of an instance that have become unknown.
    pub fn renewed_arguments(&self, instance: &'a Instance<'a>) -> Vec<Delta<'a>> {
        let mut deltas = Vec::new();
        instance.body.for_each_marked(FROM_ELSEWHERE, |path, argument| {
            let Some(whole) = self.renewal(argument.value) else { return };
            let renewal = match ignored(instance, path, argument.name) {
                _ if argument.schema.is_some_and(|attribute| attribute.write_only) => None,
                Ignored::Wholly => None,
                Ignored::Not => Some(whole),
                Ignored::Keys(keys) => match argument.value.as_mapping() {
                    Some(entries) => {
                        let heeded = entries.iter().filter(|entry| !keys.contains(&entry.key));
                        surest(heeded.filter_map(|entry| self.renewal(entry.value)))
                    }
                    None => Some(whole.doubted(Some(Doubt::Value))),
                },
            };
            let Some(renewal) = renewal else { return };
            let replacing =
                replacing_parts(instance, path, argument).into_iter().filter_map(|part| {
                    let effect = if part.is_doubtful() {
                        Replacement::Sometimes
                    } else {
                        Replacement::Always
                    };
                    Some((effect, self.renewal(part.value)?))
                });
            let otherwise = match argument.schema {
                Some(it) if it.replacement != Replacement::Unknown || it.members.is_some() => {
                    Replacement::Never
                }
                _ => Replacement::Unknown,
            };
            let (replacement, renewal) = replacing
                .min_by_key(|(effect, renewal)| (renewal.doubt, *effect != Replacement::Always))
                .unwrap_or((otherwise, renewal));
            let (name, what) = (format!("{path}{}", argument.name), What::Renewed(renewal));
            let doubt = renewal.doubt.max(doubt_about_block(instance, path));
            deltas.push(Delta::new(name, argument.span, replacement, doubt, what));
        });
        deltas
    }

    pub fn renewal(&self, value: Value<'a>) -> Option<Renewal<'a>> {
        self.renewal_of(value, true)
    }

    fn renewal_of(&self, value: Value<'a>, with_members: bool) -> Option<Renewal<'a>> {
        // An input changes only with the outputs of a dependency.
        let is_apart = self.dependencies.is_empty() && !value.has(Marks::RESOURCE | Marks::LOOKUP);
        if is_apart || value.is_wholly_known() || value.is_known() && !with_members {
            return None;
        }
        let key = (value.address(), with_members);
        if let Some(known) = self.renewals.borrow().values.get(&key) {
            return *known;
        }
        let renewal = with_stack(|| self.compute_renewal(value, with_members));
        self.renewals.borrow_mut().values.insert(key, renewal);
        renewal
    }

    fn compute_renewal(&self, value: Value<'a>, with_members: bool) -> Option<Renewal<'a>> {
        let unless = |is_sure: bool| (!is_sure).then_some(Doubt::Value);
        match value.origin() {
            Origin::Attribute { object, name, configured: Some(_) }
                if is_ignored(object.instance, name) && self.keeps_its_object(object.instance) =>
            {
                return None;
            }
            _ if value.is_known() => {
                return surest(value.parts().filter_map(|it| self.renewal(it)));
            }
            Origin::Attribute { object, name, configured: None } => {
                let is_sure = value.has(Marks::APPLY_TIME);
                return Some(self.renewal_of_attribute(object, name)?.doubted(unless(is_sure)));
            }
            Origin::Object(object) => {
                return with_members.then(|| self.renewal_of_attribute(object, "id")).flatten();
            }
            Origin::Chosen { condition, .. } if let Some(renewal) = self.renewal(condition) => {
                return Some(renewal);
            }
            Origin::Call { op: Op::Foreign, .. }
                if let Some(renewal) = self.renewal_of_output(value) =>
            {
                return Some(renewal);
            }
            _ if value.is_guessed() => return None,
            _ => {}
        }
        let mut found = Vec::new();
        value.for_each_input(with_members, &mut |input, deep| {
            found.extend(self.renewal_of(input, deep))
        });
        let renewal = surest(found)?;
        let is_undecided = match value.origin() {
            Origin::Picked { key, .. } => !key.is_known() && self.renewal(key).is_none(),
            Origin::Call { op: Op::OneOf, arguments, .. } => {
                !arguments.iter().all(|argument| self.renewal(*argument).is_some())
            }
            Origin::Call { op, passed: None, .. } => may_leave_out_an_argument(op),
            _ => false,
        };
        let is_shed = matches!(renewal.source, Source::Instance(_))
            && !value.has(Marks::APPLY_TIME)
            && !matches!(value.kind(), Kind::OneOf(_));
        Some(renewal.doubted(is_undecided.then_some(Doubt::Input)).doubted(unless(!is_shed)))
    }

    /// For an attribute that the configuration leaves out.
    fn renewal_of_attribute(&self, object: &Object<'a>, name: &'a str) -> Option<Renewal<'a>> {
        let instance = object.instance;
        let schema = object.body.and_then(|body| body.schema.attribute(name));
        if schema.is_some_and(|attribute| !attribute.computed || attribute.default.is_some()) {
            return None;
        }
        let renewal = match instance.declaration.kind {
            DeclarationKind::Resource => self.change_of_computed(instance, name)?,
            DeclarationKind::Data => Renewal { lookup: Some(instance), ..self.deferral(instance)? },
            _ => return None,
        };
        Some(Renewal { attribute: Some(name), ..renewal })
    }

    fn change_of_computed(&self, source: &'a Instance<'a>, name: &str) -> Option<Renewal<'a>> {
        let fate = self.fate(source)?;
        let renewal = Renewal::of(source, fate.doubt);
        if fate.action != Action::Update {
            return Some(renewal);
        }
        let recomputing = fate.deltas.iter().filter(|it| facts::recomputes(source, &it.name, name));
        let presence = (!source.presence().is_certain()).then_some(Doubt::Input);
        surest(recomputing.map(|delta| Renewal { doubt: delta.doubt.max(presence), ..renewal }))
    }

    /// Why a data source is read during apply: an argument is unknown, or it waits for a change.
    fn deferral(&self, lookup: &'a Instance<'a>) -> Option<Renewal<'a>> {
        if let Some(known) = self.renewals.borrow().lookups.get(&id_of(lookup)) {
            return *known;
        }
        self.renewals.borrow_mut().lookups.insert(id_of(lookup), None);
        let mut found = Vec::new();
        lookup.body.for_each_marked(FROM_ELSEWHERE, |_, argument| {
            found.extend(self.renewal(argument.value))
        });
        if lookup.deferral.is_some() {
            let scope = lookup.scope;
            let read = references_in(scope.module, lookup.declaration);
            let read = read.iter().filter_map(|reference| reference.declaration);
            let direct = read.filter(|target| target.kind == DeclarationKind::Resource);
            let waiting = scope.callers().map(|caller| (caller.scope, caller.call));
            let awaited =
                waiting.chain([(scope, lookup.declaration)]).flat_map(|(scope, waiting)| {
                    waiting
                        .depends_on()
                        .iter()
                        .filter_map(move |member| Some(named(scope, member)?.0))
                });
            let targets = direct.filter_map(|target| scope.expansion(target)).chain(awaited);
            found.extend(targets.filter_map(|expansion| self.pending_change(expansion)));
        }
        let renewal = surest(found);
        self.renewals.borrow_mut().lookups.insert(id_of(lookup), renewal);
        renewal
    }

    /// Some change to a resource, or to a resource inside a module call.
    fn pending_change(&self, expansion: &'a Expansion<'a>) -> Option<Renewal<'a>> {
        let key = std::ptr::from_ref(expansion).addr();
        if let Some(known) = self.renewals.borrow().pending.get(&key) {
            return *known;
        }
        let own = expansion.instances.iter().filter_map(|&source| {
            let doubt = self.fate(source)?.doubt.filter(|doubt| *doubt != Doubt::NoFacts);
            Some(Renewal::of(source, doubt))
        });
        let inner = expansion.scopes.iter().flatten().flat_map(|scope| {
            scope.module.declarations.iter().filter_map(|declaration| scope.expansion(declaration))
        });
        let renewal = surest(own.chain(inner.filter_map(|inner| self.pending_change(inner))));
        self.renewals.borrow_mut().pending.insert(key, renewal);
        renewal
    }

    /// The members of `replace_triggered_by` that fire.
    pub fn triggers(&self, instance: &'a Instance<'a>) -> Vec<Delta<'a>> {
        const NAME: &str = "replace_triggered_by";
        let members =
            instance.declaration.lifecycle(NAME).map_or(&[][..], |list| list.value.items());
        let fired = members.iter().filter_map(|member| {
            let renewal = self.trigger(instance, member)?;
            let what = What::Triggered(renewal);
            Some(Delta::new(NAME.to_owned(), member.span, Replacement::Always, renewal.doubt, what))
        });
        fired.collect()
    }

    fn trigger(&self, dependent: &'a Instance<'a>, member: &'a Expr) -> Option<Renewal<'a>> {
        let (expansion, steps) = named(dependent.scope, member)?;
        let (key, rest) = match steps {
            [Step { kind: StepKind::Index(key), .. }, rest @ ..] => (Some(&**key), rest),
            rest => (None, rest),
        };
        // The key may be a literal, `count.index` or `each.key`.
        let key = key.map(|key| match (&key.kind, key.as_str()) {
            (ExprKind::Number(index), _) => PathKey::Index(*index as u64),
            (_, Some(name)) => PathKey::Name(name),
            _ => path_key(dependent.key),
        });
        let changed = self.changed_in_place(expansion);
        let source = *changed.get(&key.unwrap_or(PathKey::None))?;
        let fate = self.fate(source)?;
        let renewal =
            Renewal::of(source, (!source.presence().is_certain()).then_some(Doubt::Input));
        let Some(attribute) = rest.first().and_then(Step::as_attribute) else {
            return surest(fate.deltas.iter().map(|delta| renewal.doubted(delta.value_doubt)));
        };
        let is_its = |delta: &&Delta| delta.name.split('.').next() == Some(attribute);
        let edited = fate.deltas.iter().filter(is_its);
        let edited = edited.map(|delta| {
            renewal.doubted(if rest.len() > 1 { delta.doubt } else { delta.value_doubt })
        });
        let is_computed = source.get(attribute).is_none()
            && source.body.schema.attribute(attribute).is_none_or(|it| it.computed);
        let computed = is_computed.then(|| self.change_of_computed(source, attribute)).flatten();
        Some(Renewal { attribute: Some(attribute), ..surest(edited.chain(computed))? })
    }

    /// The updated and replaced instances of a resource by key. The surest also stands under no key.
    fn changed_in_place(
        &self,
        expansion: &'a Expansion<'a>,
    ) -> Rc<FxHashMap<PathKey<'a>, &'a Instance<'a>>> {
        let address = std::ptr::from_ref(expansion).addr();
        if let Some(known) = self.renewals.borrow().by_key.get(&address) {
            return known.clone();
        }
        let fates = expansion.instances.iter().filter_map(|&it| Some((it, self.fate(it)?)));
        let changed: Vec<_> = fates.filter(|(_, fate)| fate.action != Action::Create).collect();
        let any = changed.iter().min_by_key(|(_, fate)| fate.doubt).map(|it| (PathKey::None, it.0));
        let by_key =
            Rc::new(changed.iter().map(|(it, _)| (path_key(it.key), *it)).chain(any).collect());
        self.renewals.borrow_mut().by_key.insert(address, Rc::clone(&by_key));
        by_key
    }
}

/// The resource or call that a member of `depends_on` or `replace_triggered_by` names, and the
/// steps after its name.
fn named<'a>(scope: &Scope<'a>, member: &'a Expr) -> Option<(&'a Expansion<'a>, &'a [Step])> {
    let (root, steps) = member.unwrapped().as_path()?;
    let (Target::Declared(address), used) = Target::of(root, steps) else { return None };
    let target: &Declaration = scope.module.find(address)?;
    Some((scope.expansion(target)?, &steps[used..]))
}

/// Its result may be known although one of its arguments, or a member of one, is not.
fn may_leave_out_an_argument(op: Op) -> bool {
    matches!(op, Op::Coalesce | Op::CoalesceList | Op::Element | Op::Lookup | Op::Slice)
}

//! The abstract evaluator. It runs a module and the modules that it calls, on demand and each
//! declaration once, and leaves a [`Plan`].

mod body;
mod budget;
mod calls;
mod conditional;
mod conditions;
mod deferral;
mod dialect;
mod env;
mod ephemeral;
mod expr;
mod for_expr;
mod function_call;
mod imports;
mod inspect;
mod installed_paths;
mod invariants;
mod operators;
mod outputs;
mod placeholders;
mod provider_instances;
mod repetition;
mod resources;
mod scenarios;
mod template;
mod traversal;
mod type_constraint;
mod variables;

use std::cell::Cell;
use std::collections::BTreeSet;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_providers::Selection;
use tfsight_syntax::{Expr, Span};

use self::budget::Budget;
pub use self::dialect::{Dialect, DialectCall, evaluate_in_dialect};
use self::env::Env;
pub use self::outputs::evaluate_outputs;
pub use self::scenarios::{evaluate, evaluate_deployments};
use crate::plan::Slot;
use crate::value::with_stack;
use crate::{
    CallGraph, Declaration, DeclarationKind, Deployment, Fingerprint, Instance, Marks, Module,
    Outcome, Plan, Presence, Problem, References, Scenario, Scope, Type, Value, ValueBuilder,
    Versions, Workspace,
};

pub struct Request<'a, 'g> {
    pub graph: &'a CallGraph<'a>,
    pub module: &'a Module,
    pub references: &'a References<'a>,
    pub versions: &'a Versions<'g>,
    /// With none, the module is taken as a plain root.
    pub deployments: &'a [Deployment<'a>],
    pub has_callers: bool,
}

/// Evaluates an expression that sees only `names`: no module, and no file.
pub fn evaluate_expression<'a>(
    arena: &'a Bump,
    expr: &'a Expr,
    names: &[(&'a str, Value<'a>)],
) -> Outcome<'a> {
    let mut evaluator = Evaluator::new(arena, None);
    let env = names
        .iter()
        .fold(Env::default().tried(), |env, (name, value)| env.bind(arena, name, *value));
    evaluator.expr(expr, &env)
}

/// What lies outside the expression at hand.
#[derive(Clone, Copy)]
struct World<'a> {
    workspace: &'a Workspace,
    graph: &'a CallGraph<'a>,
    entry: &'a Module,
    has_callers: bool,
    /// The packs for a provider's local name in a module.
    select: &'a dyn Fn(&Module, &str) -> &'a Selection<'a>,
}

struct Evaluator<'a> {
    arena: &'a Bump,
    world: Option<World<'a>>,
    dialect: Option<&'a dyn Dialect<'a>>,
    deployment: Option<&'a Deployment<'a>>,
    supplied: scenarios::Supplied<'a>,
    /// The declarations of the entry module that read `terraform.workspace`, or whose callees do.
    workspace_readers: FxHashSet<usize>,
    types: FxHashMap<usize, variables::Constraint<'a>>,
    /// By the address of the declaration.
    schemas: FxHashMap<usize, resources::Schema<'a>>,
    /// Decoded files, by the call, where the text lies, its length and its marks.
    decodings: FxHashMap<(Span, usize, usize, Marks), Value<'a>>,
    calls: calls::CallMemory<'a>,
    installed_paths: installed_paths::InstalledPaths,
    invariants: invariants::Invariants<'a>,
    ancestry: deferral::Ancestry<'a>,
    problems: Vec<Problem<'a>>,
    decoded: Vec<crate::Decoded<'a>>,
    cutoffs: BTreeSet<Span>,
    blind_reads: BTreeSet<Span>,
    /// Each cutoff and blind read, with the declaration of the entry module that it belongs to.
    gaps: FxHashSet<(Span, usize)>,
    at_work_on: Option<(&'a Scope<'a>, &'a Declaration)>,
    dormant: Vec<&'a Instance<'a>>,
    /// The instances of the plan before this one, by address.
    last_plan: FxHashMap<Fingerprint, &'a Instance<'a>>,
    /// Set by each step that succeeded here but may fail for some input; `try` reads it.
    may_fail: bool,
    budget: Budget,
}

impl<'a> Evaluator<'a> {
    fn new(arena: &'a Bump, world: Option<World<'a>>) -> Self {
        Self {
            arena,
            world,
            dialect: None,
            deployment: None,
            supplied: FxHashMap::default(),
            workspace_readers: FxHashSet::default(),
            types: FxHashMap::default(),
            schemas: FxHashMap::default(),
            decodings: FxHashMap::default(),
            calls: calls::CallMemory::default(),
            installed_paths: Default::default(),
            invariants: Default::default(),
            ancestry: deferral::Ancestry::default(),
            problems: Vec::new(),
            decoded: Vec::new(),
            cutoffs: BTreeSet::new(),
            blind_reads: BTreeSet::new(),
            gaps: FxHashSet::default(),
            at_work_on: None,
            dormant: Vec::new(),
            last_plan: FxHashMap::default(),
            may_fail: false,
            budget: Budget::starting_now(arena),
        }
    }

    fn world(&self) -> World<'a> {
        self.world.expect("a scope exists only in a world")
    }

    fn make(&self, span: Span) -> ValueBuilder<'a> {
        ValueBuilder { arena: self.arena, span }
    }

    fn entry_scope(&self, module: &'a Module, scenario: Scenario) -> &'a Scope<'a> {
        let (presence, fingerprint) = (Presence::default(), Fingerprint::of("entry"));
        self.arena.alloc(Scope {
            module,
            caller: None,
            presence,
            scenario,
            fingerprint,
            slots: self.slots(module),
            providers: Cell::default(),
            last_dynamic_block: Cell::default(),
        })
    }

    fn slots(&self, module: &Module) -> &'a [Cell<Slot<'a>>] {
        self.arena.alloc_slice_fill_with(module.declarations.len(), |_| Cell::new(Slot::Pending))
    }

    fn plan(&mut self, root: &'a Scope<'a>, has_callers: bool) -> Plan<'a> {
        self.budget = Budget::starting_now(self.arena);
        if !has_callers {
            self.budget.give_up_early_on(root.module, self.world().graph);
        }
        let (mut scopes, mut expansions, mut instances) =
            (vec![root], Vec::new(), Vec::<&Instance>::new());
        let mut next = 0;
        while let Some(&scope) = scopes.get(next) {
            next += 1;
            for declaration in &scope.module.declarations {
                self.budget.start_declaration(self.arena);
                // A block that is declared twice does not also clash with itself.
                if let Slot::Expansion(expansion) = self.force(scope, declaration)
                    && scope
                        .module
                        .find(declaration.address())
                        .is_some_and(|it| it.index == declaration.index)
                {
                    expansions.push(expansion);
                    instances.extend(expansion.instances);
                    scopes.extend(expansion.scopes.iter().flatten());
                }
            }
            if scope.scenario == root.scenario {
                self.check_conditions(scope);
            }
        }
        self.check_imports(root);
        self.check_unfollowed_calls();
        let mut by_type = FxHashMap::<_, Vec<_>>::default();
        for instance in &instances {
            by_type
                .entry((instance.declaration.kind, instance.type_name()))
                .or_default()
                .push(*instance);
        }
        Plan {
            workspace: self.world().workspace,
            graph: self.world().graph,
            make: self.make(Span::default()),
            scenario: root.scenario,
            deployment: self.deployment,
            inputs: std::mem::take(&mut self.supplied),
            entry: root.module,
            has_callers,
            scopes,
            expansions,
            instances,
            dormant: std::mem::take(&mut self.dormant),
            problems: std::mem::take(&mut self.problems),
            decoded: std::mem::take(&mut self.decoded),
            cutoffs: std::mem::take(&mut self.cutoffs),
            blind_reads: std::mem::take(&mut self.blind_reads),
            by_type,
        }
    }

    fn note_gap(&mut self, span: Span) {
        let owner = self.at_work_on.and_then(|(scope, own)| scope.entry_declaration(Some(own)));
        self.gaps.extend(owner.map(|owner| (span, owner.index)));
    }

    /// Evaluates a declaration unless that has been done. In a cycle it is still `Running`.
    fn force(&mut self, scope: &'a Scope<'a>, declaration: &'a Declaration) -> Slot<'a> {
        let slot = &scope.slots[declaration.index];
        if let Slot::Pending = slot.get() {
            slot.set(Slot::Running);
            let (may_fail, read) = (self.may_fail, self.invariants.outermost_read);
            let outer = self.at_work_on.replace((scope, declaration));
            slot.set(with_stack(|| self.declaration(scope, declaration)));
            self.at_work_on = outer;
            (self.may_fail, self.invariants.outermost_read) = (may_fail, read);
        }
        slot.get()
    }

    fn declaration(&mut self, scope: &'a Scope<'a>, declaration: &'a Declaration) -> Slot<'a> {
        let env = Env::inside(scope, declaration);
        match declaration.kind {
            DeclarationKind::Variable => Slot::Value(self.variable(scope, declaration)),
            DeclarationKind::Output => Slot::Value(self.output(declaration, &env)),
            DeclarationKind::Call => Slot::Expansion(self.module_call(scope, declaration)),
            DeclarationKind::Resource | DeclarationKind::Data | DeclarationKind::Ephemeral => {
                Slot::Expansion(self.resource(scope, declaration))
            }
            DeclarationKind::Local | DeclarationKind::Action => {
                Slot::Value(match declaration.local() {
                    Some(local) => self.value(&local.value, &env),
                    None => self.make(declaration.header()).unknown(Type::Any),
                })
            }
        }
    }
}

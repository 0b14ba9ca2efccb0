//! What an edit does to a deployment: the plan of one revision against the state that the other
//! would leave.
//!
//! A change is certain only if it can be shown. What can be shown neither to change nor to stay
//! the same is listed with a [`Doubt`], and never left out.

mod accept;
mod address;
mod assemble;
mod bodies;
mod calls;
mod cause;
mod comparison;
mod difference;
mod explain;
mod facts;
mod hazards;
mod identity;
mod likeness;
mod outputs;
mod pairing;
mod presence;
mod providers;
mod renames;
mod renewal;
mod revisions;
mod set;
mod state;
mod text;
mod wording;

use tfsight_analysis::Plan;
use tfsight_syntax::Span;

pub use self::accept::Acceptance;
use self::address::{address_text, path_of};
use self::assemble::{Assembler, change_of, protection};
pub use self::calls::HiddenSource;
use self::calls::{ROOT_MODULE, whole_call};
use self::comparison::Comparison;
use self::explain::Explainer;
pub use self::hazards::{grouped, hazard_message};
pub use self::outputs::Dependency;
use self::pairing::{Pairing, calls_of, managed};
pub use self::revisions::Revisions;
pub use self::set::*;
pub use self::state::state_location;

impl ChangeSet {
    pub fn between<'a>(
        revisions: &Revisions<'_>,
        plans: [&Plan<'a>; 2],
        dependencies: &[Dependency<'_>],
        hidden: Option<HiddenSource<'_>>,
    ) -> Result<Self, NotCompared> {
        Side::BOTH.into_iter().try_for_each(|side| readable(side, plans[side as usize]))?;
        let pairing = Pairing::of(plans);
        let comparison = Comparison::new(revisions, plans, &pairing, dependencies);
        let mut set = Assembler::new(&pairing, Explainer::new(&comparison)).finish();
        set.unseen.extend(hidden.and_then(|source| comparison.hidden_root(source)));
        Side::BOTH.into_iter().for_each(|side| set.note_cutoff(side, plans[side as usize]));
        set.note_blind_read(revisions, plans[1]);
        Ok(set)
    }

    /// For a deployment that only this side has: all of it is created, or destroyed.
    /// `hidden` is the source of its module, if that is not in view.
    pub fn of_whole(
        revisions: &Revisions<'_>,
        side: Side,
        plan: &Plan<'_>,
        name: &str,
        hidden: Option<&str>,
    ) -> Result<Self, NotCompared> {
        readable(side, plan)?;
        let (action, verb) = match side {
            Side::Base => (Action::Destroy, "removing"),
            Side::Head => (Action::Create, "adding"),
        };
        let mut set = Self::default();
        let own_file =
            plan.deployment.and_then(|it| it.inputs.iter().rev().find_map(|it| it.as_file()));
        let own_file = own_file.map(|file| Span::new(file.source.id, 0..0));
        let first_block = plan.expansions.first().map(|it| it.declaration.header());
        let unit =
            plan.entry.composed_by.as_deref().and_then(|file| plan.workspace.text(file).ok());
        let unit = unit.map(|source| Span::new(source.id, 0..0));
        let Some(span) = unit.or(own_file).or(first_block) else { return Ok(set) };
        let site = side.at(span);
        let description = format!("{verb} the deployment `{name}`");
        set.edits.push(Edit { site, anchor: revisions.anchor(site), description, rename: None });
        let cause = Cause {
            argument: None,
            site,
            values: None,
            forces_replacement: false,
            upstream: None,
            chain: Vec::new(),
            edit: 0,
        };
        let unless = |is_certain: bool| (!is_certain).then_some(Doubt::Input);
        for instance in managed(plan) {
            let (address, doubt) =
                (address_text(&path_of(instance)), unless(instance.presence().is_certain()));
            let change = change_of(instance, side, address, action, doubt, vec![cause.clone()]);
            let protection = protection(instance, None).filter(|_| side == Side::Base);
            set.changes.push(Change { protection, ..change });
        }
        for (call, path) in calls_of(plan).into_iter().filter(|(call, _)| call.scope.is_none()) {
            let address = address_text(&path);
            match side {
                Side::Base => {
                    let doubt = unless(call.is_certain);
                    set.changes.push(whole_call(&call, address, action, doubt, cause.clone()))
                }
                Side::Head => set.unseen.push(Unseen {
                    address,
                    reason: "it is new, and its module is not in view".to_owned(),
                    site: Some(side.at(call.caller.call.header())),
                }),
            }
        }
        match (hidden, side) {
            (Some(source), Side::Base) => set.changes.push(calls::whole_module(
                ROOT_MODULE.to_owned(),
                source,
                site,
                action,
                cause,
            )),
            (Some(_), Side::Head) => set.unseen.push(Unseen {
                address: ROOT_MODULE.to_owned(),
                reason: "it is new, and its source is not in view".to_owned(),
                site: Some(site),
            }),
            (None, _) => {}
        }
        set.note_cutoff(side, plan);
        Ok(set)
    }

    fn note_blind_read(&mut self, revisions: &Revisions<'_>, plan: &Plan<'_>) {
        let Some(span) = plan.workspace.first_of(&plan.blind_reads) else { return };
        if plan.scopes.iter().any(|scope| revisions.has_changed_data(&scope.module.folder)) {
            self.unseen.push(Unseen {
                address: "files".to_owned(),
                reason: "this reads a path that is not known, which may be a file that changed"
                    .to_owned(),
                site: Some(Side::Head.at(span)),
            });
        }
    }

    fn note_cutoff(&mut self, side: Side, plan: &Plan<'_>) {
        self.unseen.extend(plan.workspace.first_of(&plan.cutoffs).map(|span| Unseen {
            address: "evaluation".to_owned(),
            reason:
                "it reached its budget here, so changes to what follows may be missing".to_owned(),
            site: Some(side.at(span)),
        }));
    }
}

/// Nothing follows from what a module seems to lack while part of it could not be read.
fn readable(side: Side, plan: &Plan<'_>) -> Result<(), NotCompared> {
    let mut seen = rustc_hash::FxHashSet::default();
    let modules =
        plan.scopes.iter().map(|scope| scope.module).filter(|it| seen.insert(it.identity()));
    let modules: Vec<_> = modules.collect();
    let when = if side == Side::Base { " in the base revision" } else { "" };
    if let Some((path, why)) = modules.iter().find_map(|module| module.unreadable.first()) {
        let name = path.file_name().unwrap_or_default().display();
        return Err(NotCompared {
            reason: format!("{name} cannot be read{when}: {why}"),
            site: None,
        });
    }
    let supplied = plan.deployment.into_iter().flat_map(|deployment| deployment.var_files());
    let files = modules.iter().flat_map(|module| &module.files);
    let mut files = files.chain(&plan.entry.automatic_values).chain(supplied);
    files.try_for_each(|file| match file.errors.first() {
        Some(error) => Err(NotCompared {
            reason: format!("there is a syntax error{when}"),
            site: Some(side.at(error.span)),
        }),
        None => Ok(()),
    })
}

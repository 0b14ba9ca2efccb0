//! Plans the step from one configuration to another, as if the first had been applied.

use anyhow::Result;
use tfsight_providers::{Block, Item, Type};

use super::{
    Budget, Complaint, Oracle, Plan, Reply, Subject,
    draft::Draft,
    outline::{Id, Outline},
    remedies, samples,
};
use crate::value::{self, Object, Value};

const MOST_REPAIRS: usize = 12;
const MADE_UP_ID: &str = samples::WORDS[0];

pub type Attempt<T> = Result<T, Complaint>;

pub struct Step {
    /// Empty for a create.
    pub prior: Object,
    pub plan: Plan,
}

pub struct Planner<'p, 'a> {
    pub outline: &'p mut Outline<'a>,
    oracle: &'p mut dyn Oracle,
    subject: Subject<'p>,
    budget: Budget,
    id: Value,
    /// The last configuration that was settled, and its state.
    settled: Option<(Object, Attempt<Object>)>,
}

impl<'p, 'a> Planner<'p, 'a> {
    pub fn new(
        oracle: &'p mut dyn Oracle,
        subject: Subject<'p>,
        outline: &'p mut Outline<'a>,
    ) -> Self {
        Planner {
            budget: Budget::for_outline(outline),
            outline,
            oracle,
            subject,
            id: Value::text(MADE_UP_ID),
            settled: None,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.0 == 0
    }

    /// Plans a create when there is nothing to start `from`.
    pub fn step(&mut self, from: Option<&Draft>, to: &Draft) -> Result<Attempt<Step>> {
        let prior = match from.map(|from| self.settle(from)).transpose()?.transpose() {
            Ok(prior) => prior,
            Err(complaint) => return Ok(Err(complaint)),
        };
        let plan = self.plan(prior.as_ref(), &to.to_config(self.outline))?;
        Ok(plan.map(|plan| Step { prior: prior.unwrap_or_default(), plan }))
    }

    fn plan(&mut self, prior: Option<&Object>, config: &Object) -> Result<Attempt<Plan>> {
        if !self.budget.spend() {
            return Ok(Err(Complaint::default()));
        }
        Ok(match self.oracle.plan(self.subject, prior, config)? {
            Reply::Planned(plan) => Ok(plan),
            Reply::Refused(complaint) => Err(complaint),
            Reply::Crashed => {
                self.budget.pay_for_crash();
                Err(Complaint::default())
            }
        })
    }

    /// The state after applying a draft: its values, with the defaults that the provider plans for it.
    pub fn settle(&mut self, draft: &Draft) -> Result<Attempt<Object>> {
        let config = draft.to_config(self.outline);
        if let Some((_, state)) = self.settled.as_ref().filter(|(settled, _)| *settled == config) {
            return Ok(state.clone());
        }
        let schema = self.subject.schema;
        let mut state = value::propose(schema, None, &config);
        if schema.attribute("id").is_some_and(|id| id.ty == Type::String) {
            state.entry("id".into()).or_insert_with(|| self.id.clone());
        }
        // Only a create shows defaults that are zero values, but some types refuse to be created.
        let mut plan = self.plan(None, &config)?;
        if plan.as_ref().is_err_and(|complaint| !complaint.text.is_empty()) {
            plan = self.plan(Some(&applied(schema, state.clone())), &config)?;
        }
        let state = plan.map(|plan| {
            self.note_defaults(None, &config, &plan.planned, plan.legacy);
            let mut settled = applied(schema, plan.planned);
            for (name, value) in state {
                settled.entry(name).or_insert(value);
            }
            settled
        });
        self.settled = Some((config, state.clone()));
        Ok(state)
    }

    fn note_defaults(
        &mut self,
        parent: Option<Id>,
        config: &Object,
        planned: &Object,
        legacy: bool,
    ) {
        for id in self.outline.children(parent).to_vec() {
            let slot = &mut self.outline.slots[id];
            match (config.get(slot.item.name()), planned.get(slot.item.name()), slot.leaf()) {
                (Some(Value::Bodies(config)), Some(Value::Bodies(planned)), _) => {
                    if let ([config], [planned]) = (&config[..], &planned[..]) {
                        self.note_defaults(Some(id), config, planned, legacy);
                    }
                }
                (None, Some(value), Some(attribute)) if slot.default.is_none() => {
                    // A computed value may come from other arguments or the provider's own, such as its region.
                    let is_free_text =
                        attribute.ty == Type::String && slot.validation.enumeration.is_none();
                    if !attribute.computed || !legacy && !is_free_text {
                        slot.default = value.to_text().filter(|text| !text.is_empty());
                    }
                }
                _ => {}
            }
        }
    }

    /// Changes the arguments that the provider's complaints name, other than `keep`, until `attempt` succeeds.
    pub fn repair<T>(
        &mut self,
        draft: &mut Draft,
        keep: Option<Id>,
        attempt: impl Fn(&mut Self, &Draft) -> Result<Attempt<T>>,
    ) -> Result<Option<T>> {
        let mut complaint = match attempt(self, draft)? {
            Ok(outcome) => return Ok(Some(outcome)),
            Err(complaint) => complaint,
        };
        let is_about_id =
            |complaint: &Complaint| complaint.path == "id" || complaint.text.contains(MADE_UP_ID);
        if let Some(id) = samples::asked_for(&complaint.text)
            .filter(|_| keep.is_none() && is_about_id(&complaint))
        {
            (self.id, self.settled) = (id, None);
            match attempt(self, draft)? {
                Ok(outcome) => return Ok(Some(outcome)),
                Err(next) => complaint = next,
            }
        }
        let mut tried = Vec::new();
        while tried.len() < MOST_REPAIRS {
            let mut remedies = remedies::suggest(self.outline, &complaint, draft, keep).into_iter();
            let Some(remedy) = remedies.find(|remedy| !tried.contains(remedy)) else { break };
            let mut changed = draft.clone();
            let placed = remedy
                .iter()
                .filter(|(id, value)| changed.place(self.outline, *id, value.clone()))
                .count();
            tried.push(remedy);
            if placed == 0 {
                continue;
            }
            changed.complete(self.outline);
            match attempt(self, &changed)? {
                Ok(outcome) => {
                    *draft = changed;
                    return Ok(Some(outcome));
                }
                Err(next) if next != complaint && !next.text.is_empty() => {
                    (*draft, complaint) = (changed, next)
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }
}

/// Makes a state of a plan: nothing is unknown, and computed collections are empty, as after a real apply.
fn applied(schema: &Block, mut object: Object) -> Object {
    object.retain(|_, value| value.is_known());
    for item in schema.items() {
        match (object.get_mut(item.name()), item, item.body()) {
            (Some(Value::Bodies(bodies)), _, Some(body)) => {
                *bodies =
                    std::mem::take(bodies).into_iter().map(|one| applied(body, one)).collect();
            }
            (None, Item::Attribute(attribute), body) if attribute.computed => {
                let empty = match attribute.ty {
                    Type::List(_) | Type::Set(_) | Type::Map(_) if body.is_some() => {
                        Value::Bodies(Vec::new())
                    }
                    Type::List(_) | Type::Set(_) => Value::List(Vec::new()),
                    Type::Map(_) => Value::Map(Object::new()),
                    _ => continue,
                };
                object.insert(attribute.name.clone(), empty);
            }
            _ => {}
        }
    }
    object
}

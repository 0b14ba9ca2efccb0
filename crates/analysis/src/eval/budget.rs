//! How much memory and work one plan may take. Past either, whatever is costly gives an unknown.

use bumpalo::Bump;
use tfsight_syntax::Span;

use super::Evaluator;
use crate::{Marks, Type, Value};

const MAX_BYTES: usize = 128 << 20;
/// In the sizes of the values handled, as comparing or searching them takes time but no memory.
const MAX_WORK: usize = 1 << 26;
/// A value up to this size is still handled past the budget.
const CHEAP_SIZE: usize = 64;

pub struct Budget {
    memory: Allowance,
    work: Allowance,
    work_done: usize,
}

/// The readings of a meter at which the plan, and the declaration at hand, must stop.
struct Allowance {
    for_plan: usize,
    for_declaration: usize,
}

impl Allowance {
    fn until(end: usize) -> Self {
        Self { for_plan: end, for_declaration: end }
    }

    fn share_out(&mut self, reading: usize) {
        self.for_declaration = self.for_plan - self.for_plan.saturating_sub(reading) / 4;
    }
}

impl Budget {
    pub fn starting_now(arena: &Bump) -> Self {
        let memory = Allowance::until(used_bytes(arena) + MAX_BYTES);
        Self { memory, work: Allowance::until(MAX_WORK), work_done: 0 }
    }

    /// Keeps a quarter of what is left, so that one blow-up does not starve all that follows it.
    pub fn start_declaration(&mut self, arena: &Bump) {
        self.memory.share_out(used_bytes(arena));
        self.work.share_out(self.work_done);
    }
}

impl<'a> Evaluator<'a> {
    /// Whether the work at `span` has to be skipped.
    pub(super) fn is_over_budget(&mut self, span: Span) -> bool {
        let Budget { memory, work, work_done } = &self.budget;
        let is_over =
            *work_done > work.for_declaration || used_bytes(self.arena) > memory.for_declaration;
        if is_over {
            self.cut_short(span);
        }
        is_over
    }

    /// Only the first place is named, as the others tend to follow from it.
    pub(super) fn cut_short(&mut self, span: Span) {
        if self.cutoffs.is_empty() {
            self.cutoffs.push(span);
        }
    }

    /// Charges for going through all of a value, or gives an unknown in its place.
    pub(super) fn afford(&mut self, value: Value<'a>, span: Span) -> Value<'a> {
        if value.has(Marks::TOO_LARGE) {
            self.cut_short(span);
        }
        if value.size() <= CHEAP_SIZE || !self.is_over_budget(span) {
            self.budget.work_done += value.size();
            return value;
        }
        self.may_fail = true;
        let make = self.make(span);
        make.rearranged("skipped", make.slice([value]), make.unknown(Type::Any))
    }
}

fn used_bytes(arena: &Bump) -> usize {
    arena.allocated_bytes() - arena.chunk_capacity()
}

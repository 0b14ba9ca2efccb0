//! `condition ? a : b`

use tfsight_syntax::{Expr, ExprKind};

use super::{Env, Evaluator};
use crate::{Kind, Maker, Marks, Origin, Outcome, ProblemKind, SequenceKind, Type, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn conditional(
        &mut self,
        parts: &'a [Expr; 3],
        make: Maker<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let [condition, then, otherwise] = parts;
        let condition = self.operand(condition, Type::Bool, "be a condition", env)?;
        let result = match condition.as_bool() {
            Some(holds) => {
                let (taken, other) = if holds { (then, otherwise) } else { (otherwise, then) };
                fit_to_other(self.expr(taken, &env.given(condition))?, other, make)
            }
            None => {
                let results = [self.branch(then, env), self.branch(otherwise, env)];
                if !env.is_tried && are_inconsistent(results) {
                    let marks = results[0].own_marks() | results[1].own_marks();
                    self.report(ProblemKind::InconsistentResults(results), make.span, marks, env);
                }
                let is_text = results.iter().any(|result| result.outer_type() == Type::String);
                make.one_of(results.map(|result| match result.outer_type() {
                    Type::Bool | Type::Number if is_text => {
                        make.convert(result, Type::String).unwrap_or(result)
                    }
                    _ => result,
                }))
            }
        };
        let marks = if result.is_wholly_known() {
            condition.marks() - Marks::UNCERTAIN
        } else {
            condition.marks()
        };
        Ok(make.derive(result, Origin::Chosen { condition, result }, marks))
    }
}

/// Both results get one type, even the one not taken. Its syntax tells enough for the common cases.
fn fit_to_other<'a>(taken: Value<'a>, other: &Expr, make: Maker<'a>) -> Value<'a> {
    match (taken.kind(), &other.kind) {
        (Kind::Bool(_) | Kind::Number(_), ExprKind::String(_)) => {
            make.convert(taken, Type::String).unwrap_or(taken)
        }
        (Kind::Sequence(SequenceKind::Tuple, items), ExprKind::Tuple(others))
            if items.len() != others.len() =>
        {
            make.reshape(taken, Kind::Sequence(SequenceKind::List, items))
        }
        _ => taken,
    }
}

fn are_inconsistent(results: [Value<'_>; 2]) -> bool {
    let [a, b] = results.map(Value::outer_type);
    let families = [Type::is_primitive, Type::is_sequence, Type::is_mapping];
    let are_plain = results.iter().all(|result| !matches!(result.kind(), Kind::OneOf(_)));
    are_plain
        && a != Type::Any
        && b != Type::Any
        && families.iter().any(|is_of_family| is_of_family(a) != is_of_family(b))
}

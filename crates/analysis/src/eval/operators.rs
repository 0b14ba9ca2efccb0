//! Unary and binary operators.

use tfsight_syntax::{BinaryOperator, Expr, UnaryOperator};

use super::{Env, Evaluator};
use crate::{Maker, Marks, Origin, Outcome, Type, Value};

const ROLE: &str = "be an operand";

impl<'a> Evaluator<'a> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: &'a Expr,
        make: Maker<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let (name, ty) =
            if operator == UnaryOperator::Not { ("!", Type::Bool) } else { ("-", Type::Number) };
        let operand = self.operand(operand, ty, ROLE, env)?;
        let known = operand
            .as_bool()
            .map(|value| make.bool(!value))
            .or(operand.as_number().map(|value| make.number(-value)));
        Ok(make.computed(name, make.slice([operand]), known.unwrap_or_else(|| make.present(ty))))
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        operands: &'a [Expr; 2],
        make: Maker<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let [left, right] = operands;
        match operator {
            BinaryOperator::And | BinaryOperator::Or => self.logical(operator, operands, make, env),
            BinaryOperator::Equal | BinaryOperator::NotEqual => {
                Ok(equality(operator, [self.expr(left, env)?, self.expr(right, env)?], make))
            }
            _ => {
                let pair = [
                    self.operand(left, Type::Number, ROLE, env)?,
                    self.operand(right, Type::Number, ROLE, env)?,
                ];
                Ok(make.computed(
                    operator.symbol(),
                    make.slice(pair),
                    numeric(operator, pair, make),
                ))
            }
        }
    }

    fn logical(
        &mut self,
        operator: BinaryOperator,
        operands: &'a [Expr; 2],
        make: Maker<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let deciding = operator == BinaryOperator::Or;
        let left = self.operand(&operands[0], Type::Bool, ROLE, env)?;
        let right = match left.as_bool() {
            Some(value) if value == deciding => {
                return Ok(make.computed(operator.symbol(), make.slice([left]), left));
            }
            Some(_) => self.operand(&operands[1], Type::Bool, ROLE, &env.given(left))?,
            None => {
                let right = self.branch(&operands[1], env);
                make.at(operands[1].span).convert(right, Type::Bool)?
            }
        };
        let (arguments, result) = match (left.as_bool(), right.as_bool()) {
            (None, Some(value)) if value == deciding => (make.slice([right]), make.bool(value)),
            (Some(_), Some(value)) => (make.slice([left, right]), make.bool(value)),
            _ => (make.slice([left, right]), make.present(Type::Bool)),
        };
        Ok(make.computed(operator.symbol(), arguments, result))
    }
}

fn equality<'a>(operator: BinaryOperator, pair: [Value<'a>; 2], make: Maker<'a>) -> Value<'a> {
    let [left, right] = pair;
    let reads_members = !pair.iter().any(|side| side.is_null() || side.length() == Some(0));
    let mut marks = if reads_members {
        left.marks() | right.marks()
    } else {
        left.own_marks() | right.own_marks()
    };
    if left
        .alternatives()
        .all(|left| right.alternatives().all(|right| left.equals(right).is_some()))
    {
        marks -= Marks::UNCERTAIN;
    }
    let result = match left.equals(right) {
        Some(is_equal) => make.bool(is_equal == (operator == BinaryOperator::Equal)),
        None => make.present(Type::Bool),
    };
    make.derive(result, Origin::call(operator.symbol(), make.slice(pair), reads_members), marks)
}

fn numeric<'a>(
    operator: BinaryOperator,
    [left, right]: [Value<'a>; 2],
    make: Maker<'a>,
) -> Value<'a> {
    let is_comparison = matches!(
        operator,
        BinaryOperator::Less
            | BinaryOperator::LessOrEqual
            | BinaryOperator::Greater
            | BinaryOperator::GreaterOrEqual
    );
    let (Some(a), Some(b)) = (left.as_number(), right.as_number()) else {
        return make.present(if is_comparison { Type::Bool } else { Type::Number });
    };
    let number = match operator {
        BinaryOperator::Less => return make.bool(a < b),
        BinaryOperator::LessOrEqual => return make.bool(a <= b),
        BinaryOperator::Greater => return make.bool(a > b),
        BinaryOperator::GreaterOrEqual => return make.bool(a >= b),
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide => a / b,
        _ if b == 0.0 => a,
        _ => a % b,
    };
    make.calculated(number)
}

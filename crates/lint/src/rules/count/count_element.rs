use tfsight_analysis::data::Trait;
use tfsight_analysis::{Declaration, Instance, Marks, Module, Op, Origin, Plan, Target, Value};
use tfsight_syntax::{Expr, ExprKind, Source, Span, StepKind};

use super::picks::{Pick, source_count};
use crate::rule::meta;
use crate::{Edit, Reporter, Rule, Safety, Severity};

pub struct CountElement;

impl Rule for CountElement {
    meta! {
        "count-element", Count, Note;
        summary: "`element()` picks from a splat with `count.index`.",
        explanation: "
`element()` wraps round instead of failing, so counts that drift apart go unnoticed until two
instances share one object. `x[count.index].id` fails at once. The fix is safe where the two counts
are written alike.

It is a warning when the list passes through `compact`, `distinct`, `sort` or the like. One new
member is unknown until apply, so the whole list is, and raising the count changes or replaces
every existing instance.",
        fails: r#"
resource "random_id" "node" {
  count       = 3
  byte_length = 4
}

resource "random_pet" "node" {
  count  = 3
  prefix = element(random_id.node[*].hex, count.index)
}
"#,
        passes: r#"
resource "random_id" "node" {
  count       = 3
  byte_length = 4
}

resource "random_pet" "node" {
  count  = 3
  prefix = random_id.node[count.index].hex
}
"#,
    }

    fn check_instance<'a>(
        &self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        // Later instances would only say the same.
        if instance.key.value().and_then(Value::as_integer) > Some(0) {
            return;
        }
        instance.body.for_each_marked(Marks::COUNT_INDEX, |_, argument| {
            for pick in Pick::all_in(argument.value) {
                let Some(count) = pick.count() else { continue };
                match rebuilder(pick.list).filter(|_| {
                    let may_be_several = |it: Value<'_>| it.as_integer().is_none_or(|it| it > 1);
                    instance.is_managed() && count.alternatives().any(may_be_several)
                }) {
                    Some((function, call)) => report_rebuilt(pick, function, call, out),
                    None if pick.is_element => report_splat(pick, count, instance, plan, out),
                    None => {}
                }
            }
        });
    }
}

/// The function that makes a whole list unknown when one of its members is.
fn rebuilder(list: Value<'_>) -> Option<(&str, Span)> {
    // A sorted list keeps its size, but loses all its members.
    let is_unknown = |list: Value<'_>| {
        list.own_marks().contains(Marks::APPLY_TIME)
            || list.has(Marks::APPLY_TIME) && list.result_of(Op::Sort).is_some()
    };
    let mut found = None;
    if is_unknown(list) {
        list.trace(Marks::APPLY_TIME, |trail| {
            let value = trail.cause();
            if let Origin::Call { op, arguments, .. } = value.origin()
                && is_unknown(value)
                && arguments.iter().any(|argument| is_made_of_instances(*argument))
                && !arguments.iter().any(|argument| is_unknown(*argument))
            {
                found = found.or(Some((op.function_name().unwrap_or("for"), value.span())));
            }
            found.is_none() && is_unknown(value)
        });
    }
    found
}

fn is_made_of_instances(list: Value<'_>) -> bool {
    match list.written().origin() {
        Origin::Call { op: Op::Instances, .. } => true,
        Origin::Call {
            op: Op::Splat | Op::For | Op::Concat | Op::Flatten | Op::ToList | Op::Values,
            arguments,
            ..
        } => arguments.iter().any(|part| is_made_of_instances(*part)),
        _ => list
            .as_sequence()
            .is_some_and(|parts| parts.iter().any(|part| is_made_of_instances(*part))),
    }
}

fn report_rebuilt(pick: Pick<'_>, function: &str, call: Span, out: &mut Reporter<'_>) {
    let message = format!(
        "raising the count disturbs every existing instance: with one new member, `{function}` makes the whole list unknown until apply"
    );
    let finding = out
        .report(pick.span, message)
        .severity(Severity::Warning)
        .help("Index the resource itself, as in `x[count.index].id`.");
    if !pick.span.contains(call) {
        finding.related(call, "the list is rebuilt here");
    }
}

fn report_splat<'a>(
    pick: Pick<'a>,
    count: Value<'a>,
    instance: &Instance<'a>,
    plan: &Plan<'a>,
    out: &mut Reporter<'_>,
) {
    let Some(size) = pick.list.result_of(Op::Splat).and(source_count(pick.list)) else { return };
    // Spreading instances over subnets or zones is what `element` is for.
    let is_spread_over = |member: Value<'a>| {
        member
            .referents()
            .any(|(source, name)| Trait::SpreadOver.holds_for(source.type_name(), name))
    };
    let members = pick.list.alternatives().flat_map(Value::parts);
    // As in `single_gateway ? 1 : length(zones)`, where all instances share the one on purpose.
    let is_one_or_each = size.alternatives().any(|size| size.as_integer() == Some(1))
        && size.alternatives().any(|size| size.as_integer().is_none_or(|size| size > 1));
    let is_round_robin =
        count.as_number().zip(size.as_number()).is_some_and(|(count, size)| count > size)
            || !count.is_same_as(size) && (is_one_or_each || members.clone().any(is_spread_over));
    if is_round_robin {
        return;
    }
    let finding = out.report(
        pick.span,
        "`element()` wraps round if the counts drift apart, where an index would fail",
    );
    finding.help("Index the resource itself, as in `x[count.index].id`.");
    let source = plan.workspace.source(pick.span.file);
    if let Some((safety, text)) =
        rewrite(pick.span, instance.declaration, instance.scope.module, &source, plan)
    {
        finding.help(format!("Write `{text}`.")).fix(
            safety,
            "Index the resource",
            [Edit::replace(pick.span, text)],
        );
    }
}

/// `element(x[*].id, count.index)` as `x[count.index].id`.
fn rewrite(
    call: Span,
    consumer: &Declaration,
    module: &Module,
    source: &Source,
    plan: &Plan<'_>,
) -> Option<(Safety, String)> {
    let mut list = None;
    consumer.block.walk(&mut |expr| match &expr.kind {
        ExprKind::Call(element) if expr.span == call && !consumer.block.is_json => {
            list = match &*element.arguments {
                [list, index] if source.slice(index.unwrapped().span) == "count.index" => {
                    Some(list)
                }
                _ => None,
            }
        }
        _ => {}
    });
    let (list, (root, steps)) = (list?, list?.as_path()?);
    let (Target::Declared(address), used) = Target::of(root, steps) else { return None };
    let [splat, rest @ ..] = &steps[used..] else { return None };
    let is_plain = matches!(splat.kind, StepKind::AttributeSplat | StepKind::FullSplat)
        && rest.iter().all(|step| step.as_attribute().is_some());
    if !is_plain || source.slice(call).contains(['#', '/']) {
        return None;
    }
    let written = |expr: &Expr| {
        plan.workspace
            .source(expr.span.file)
            .slice(expr.span)
            .split_whitespace()
            .collect::<String>()
    };
    let (count, size) = (
        written(consumer.block.expr("count")?),
        written(module.find(address)?.block.expr("count")?),
    );
    let is_equal = count == size
        || count == format!("length({address})")
        || count == format!("length({})", written(list));
    let text = format!(
        "{address}[count.index]{}",
        source.slice(Span { start: splat.span.end, ..list.span })
    );
    let text = if crate::edits::touches_name(source, call) { format!("({text})") } else { text };
    Some((if is_equal { Safety::Safe } else { Safety::Unsafe }, text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, assert_flags};

    fn pair(count: &str, prefix: &str) -> String {
        format!(
            "variable \"n\" {{}}\nvariable \"m\" {{}}\nresource \"random_id\" \"a\" {{\n count = var.n\n}}\n\
             locals {{\n ids = sort(random_id.a[*].hex)\n}}\nresource \"random_pet\" \"b\" {{\n count = {count}\n prefix = {prefix}\n}}\n"
        )
    }

    #[test]
    fn no_fix_drops_part_of_the_index() {
        for index in ["var.m ? 0 : count.index", "count.index + 1"] {
            let text = pair("var.n", &format!("element(random_id.a[*].hex, {index})"));
            assert_eq!(Example::check(&CountElement, &text).fixed(), None, "{index}");
        }
    }

    #[test]
    fn the_fix_is_safe_only_for_equal_counts() {
        for (count, safety) in [
            ("var.n", Safety::Safe),
            ("length(random_id.a)", Safety::Safe),
            ("var.m", Safety::Unsafe),
        ] {
            let example = Example::check(
                &CountElement,
                &pair(count, "element(random_id.a.*.hex, count.index)"),
            );
            assert_eq!(example.findings[0].fix.as_ref().map(|fix| fix.safety), Some(safety));
            assert_eq!(example.fixed(), Some(pair(count, "random_id.a[count.index].hex")));
        }
    }

    #[test]
    fn a_rebuilt_list_is_a_warning_however_it_is_indexed() {
        for prefix in [
            "element(local.ids, count.index)",
            "local.ids[count.index]",
            "element(compact(random_id.a[*].hex), count.index)",
        ] {
            assert_flags(&CountElement, &pair("var.n", prefix), &[(Severity::Warning, prefix)]);
        }
    }

    #[test]
    fn a_lookup_has_nothing_to_disturb() {
        let text = pair("var.n", "local.ids[count.index]");
        assert_flags(&CountElement, &text.replace("resource \"random_pet", "data \"a_b"), &[]);
    }

    #[test]
    fn a_loop_over_a_rebuilt_list_is_no_pick() {
        let text = r#"
variable "n" {}
resource "random_id" "a" {
  count  = var.n
  prefix = "a${count.index}"
}
resource "random_pet" "b" {
  prefix = join(",", [for name in distinct([for it in random_id.a[*] : "${it.prefix}${it.hex}"]) : name])
}
"#;
        assert_flags(&CountElement, text, &[]);
    }

    #[test]
    fn is_silent_on_plain_lists_and_other_indexes() {
        assert_flags(&CountElement, &pair("var.n", "element(var.m, count.index)"), &[]);
        assert_flags(
            &CountElement,
            &pair("var.n", "element(random_id.a[*].hex, count.index % 2)"),
            &[],
        );
    }
}

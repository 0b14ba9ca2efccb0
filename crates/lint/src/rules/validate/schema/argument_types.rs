//! The part of `type-mismatch` that needs a provider's schema.

use tfsight_analysis::{Certainty, Marks, Outcome, Plan, Scenario, Type, Value, ValueBuilder};
use tfsight_providers::{self as providers, Attribute, MemberStyle};

use super::evaluated::{for_each_body, objects, show_source};
use crate::{Context, Reporter};

/// Reports the arguments of resources and providers whose values do not convert to their types.
pub fn check_argument_types<'a>(plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
    for_each_body(plan, out, |at, out| {
        for (argument, attribute) in at.unjudged_arguments() {
            let (name, value, make) = (argument.name, argument.value, plan.make.at(argument.span));
            let Err(failure) = fit(attribute, value, make) else { continue };
            if failure.subject.is_placeholder_default() {
                continue;
            }
            let Some(place) = at.place(cx).filter(|_| attribute.configurable()) else { continue };
            if !place.always_for(name, |attribute| fit(attribute, value, make).is_err()) {
                continue;
            }
            // Terraform knows the type of a resource's attribute, whatever its value.
            let is_alone = plan.scenario == Scenario::Open
                && at.instance.is_none_or(|instance| instance.scope.caller.is_none());
            let is_by_type =
                !matches!(attribute.ty, providers::Type::Number | providers::Type::Bool)
                    && value.referents().next().is_some();
            let marks = if is_alone && is_by_type { Marks::empty() } else { failure.marks };
            let message = format!("`{name}` of {} has the wrong type: {failure}", place.subject);
            let certainty = Certainty::of(marks, at.body().presence);
            if certainty > Certainty::Conditional
                || at.instance.is_some_and(|it| failure.is_in_declared_types(it.scope))
            {
                let finding = at.report_as(argument.span, certainty, message, out);
                finding.help(format!("Give it a value of type {}.", attribute.ty));
                show_source(finding, argument, failure.subject);
            }
        }
    });
}

fn fit<'a>(attribute: &'a Attribute, value: Value<'a>, make: ValueBuilder<'a>) -> Outcome<'a, ()> {
    if !plainly_fits(&attribute.ty, value) {
        make.convert(value, make.provider_type(&attribute.ty))?;
    }
    let Some(members) = &attribute.members else { return Ok(()) };
    for object in objects(attribute, value) {
        for member in &members.block.attributes {
            let is_needed = member.required || members.style == MemberStyle::AsBlocks;
            let outcome = match object.get(&member.name) {
                Some(given) => fit(member, given, make),
                None if is_needed => make.wrong_type(
                    object,
                    format_args!("the attribute `{}` is required", member.name),
                ),
                None => Ok(()),
            };
            outcome
                .map_err(|failure| make.blame(failure, value.own_marks() | object.own_marks()))?;
        }
    }
    Ok(())
}

/// Saves converting what nearly every argument holds.
fn plainly_fits(ty: &providers::Type, value: Value<'_>) -> bool {
    use providers::Type as Wanted;
    match (ty, value.outer_type()) {
        (Wanted::String, Type::String | Type::Number | Type::Bool)
        | (Wanted::Number, Type::Number)
        | (Wanted::Bool, Type::Bool) => true,
        (_, Type::Any) => value.as_object().is_none(),
        (
            Wanted::List(element) | Wanted::Set(element),
            Type::List(_) | Type::Tuple(_) | Type::Set(_),
        )
        | (Wanted::Map(element), Type::Map(_)) => {
            value.is_known() && value.parts().all(|part| plainly_fits(element, part))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::Severity::Error;
    use crate::testing::assert_flags;

    fn assert_refused(type_name: &str, argument: &str, is_refused: bool) {
        let rule = crate::built_in_rules().find(|rule| rule.meta().id == "type-mismatch").unwrap();
        let text = format!(
            "variable \"n\" {{}}\nvariable \"names\" {{ type = list(string) }}\n\
             resource \"aws_eip\" \"b\" {{ domain = \"vpc\" }}\n\
             resource \"{type_name}\" \"a\" {{\n count = var.n\n {argument}\n}}"
        );
        assert_flags(rule, &text, is_refused.then_some((Error, argument)).as_slice());
    }

    #[test]
    fn refuses_what_does_not_convert() {
        for argument in [
            "ami = var.names",
            "ami = aws_eip.b",
            "monitoring = \"yes\"",
            "tags = { a = [] }",
            "tags = aws_eip.b.domain",
            "vpc_security_group_ids = [var.names]",
        ] {
            assert_refused("aws_instance", argument, true);
        }
        for argument in ["ami = 1", "monitoring = \"true\"", "tags = var.n", "tags = { a = 1 }"] {
            assert_refused("aws_instance", argument, false);
        }
    }

    #[test]
    fn blocks_written_as_an_argument_need_every_member() {
        assert_refused("aws_security_group", "ingress = [{ protocol = \"tcp\" }]", true);
        assert_refused("aws_security_group", "ingress = []", false);
        assert_refused("helm_release", "set = [{ name = \"a\" }]", false);
        assert_refused("helm_release", "set = [{ value = \"a\" }]", true);
    }
}

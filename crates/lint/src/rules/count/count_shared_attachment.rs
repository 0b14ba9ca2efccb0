use rustc_hash::FxHashMap;
use tfsight_analysis::{Instance, Marks, Origin, Plan, Repetition, Value};
use tfsight_syntax::ExprKind;

use super::one_owner::{Claim, claims};
use super::picks::Pick;
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct CountSharedAttachment;

impl Rule for CountSharedAttachment {
    meta! {
        "count-shared-attachment", Count, Warning;
        summary: "Several instances claim the same interface, disk or address.",
        explanation: "
An interface, a disk or a public address belongs to one machine at a time. When every instance of
a resource is given the same one, the first takes it and the apply fails on the others.

Give the claimed resource the same `count` or `for_each`, and index it.",
        fails: r#"
variable "disk_id" {
  type = string
}

variable "machine_ids" {
  type = list(string)
}

resource "azurerm_virtual_machine_data_disk_attachment" "data" {
  count              = 2
  managed_disk_id    = var.disk_id
  virtual_machine_id = var.machine_ids[count.index]
  lun                = 0
  caching            = "None"
}
"#,
        passes: r#"
variable "disk_ids" {
  type = list(string)
}

variable "machine_ids" {
  type = list(string)
}

resource "azurerm_virtual_machine_data_disk_attachment" "data" {
  count              = 2
  managed_disk_id    = var.disk_ids[count.index]
  virtual_machine_id = var.machine_ids[count.index]
  lun                = 0
  caching            = "None"
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, _: &Context<'a>, out: &mut Reporter<'_>) {
        let mut claimants = FxHashMap::<_, &Instance>::default();
        for &instance in &plan.instances {
            let Some(repetition) = nearest_repetition(instance) else { continue };
            for claim in claims(instance).into_iter().filter(|claim| is_definite(claim)) {
                let key = (
                    claim.argument.span,
                    claim.value.fingerprint(),
                    claim.partner.map(Value::fingerprint),
                );
                let earlier = *claimants.entry(key).or_insert(instance);
                let is_claimed_twice = !std::ptr::eq(earlier, instance)
                    && earlier.presence().condition == instance.presence().condition;
                if is_claimed_twice || is_same_in_every_round(instance, repetition, claim) {
                    let message = format!(
                        "instances of {} share one {}, which can have only one owner",
                        instance.declaration.address(),
                        claim.what
                    );
                    out.report(claim.argument.span, message)
                        .related(repetition.attribute.span(), "this makes several instances")
                        .help("Make one for each instance, and pick it with `count.index` or `each.key`.");
                }
            }
        }
    }
}

/// The `count` or `for_each` of the resource, or else of a module call around it.
fn nearest_repetition<'a>(instance: &Instance<'a>) -> Option<Repetition<'a>> {
    instance.repetition.or_else(|| {
        instance.scope.callers().find_map(|caller| caller.scope.expansion(caller.call)?.repetition)
    })
}

/// It is certain to claim something, and `count-wraparound` does not speak for it.
fn is_definite(claim: &Claim<'_>) -> bool {
    let is_optional_input = |value: Value| match value.written().origin() {
        Origin::Input(variable) => variable.block.attribute("default").is_some(),
        Origin::Picked { .. } => value.may_be_null() && value.has(Marks::INPUT),
        _ => false,
    };
    !is_optional_input(claim.value) && !Pick::all_in(claim.value).iter().any(|pick| pick.wraps())
}

/// For a repetition that was analysed as one instance, and that is meant to make several.
fn is_same_in_every_round(
    instance: &Instance<'_>,
    repetition: Repetition<'_>,
    claim: Claim<'_>,
) -> bool {
    let is_plural = |value: Value| match value.written().origin() {
        Origin::Input(variable) => !variable
            .block
            .expr("default")
            .is_some_and(|default| matches!(default.kind, ExprKind::Number(..2.0))),
        Origin::Call { name: "length" | "toset", arguments: [collection], .. } => {
            matches!(collection.written().origin(), Origin::Input(_))
        }
        _ => value.is_known(),
    };
    let is_fixed = |value: Value| {
        !value.has(Marks::SYMBOLIC)
            && (value.is_known() || value.has(Marks::RESOURCE | Marks::INPUT | Marks::LOOKUP))
    };
    instance.key.is_symbolic()
        && is_plural(repetition.value)
        && is_fixed(claim.value)
        && claim.partner.is_none_or(is_fixed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Severity::Warning;
    use crate::testing::assert_flags;

    const SHARED: &str = "managed_disk_id    = var.disk_id";

    #[test]
    fn depends_on_whether_there_can_be_several() {
        let with_count = |count: &str| {
            format!(
                "variable \"on\" {{}}\n{}",
                CountSharedAttachment.meta().fails.replace("= 2", &format!("= {count}"))
            )
        };
        assert_flags(
            &CountSharedAttachment,
            &with_count("length(var.machine_ids)"),
            &[(Warning, SHARED)],
        );
        assert_flags(&CountSharedAttachment, &with_count("var.on ? 1 : 0"), &[]);
        assert_flags(&CountSharedAttachment, &with_count("1"), &[]);
    }

    #[test]
    fn sees_the_count_of_a_module_call() {
        let module = CountSharedAttachment
            .meta()
            .fails
            .replace("count              = 2", "")
            .replace("count.index", "0");
        let caller = "module \"m\" {\n source = \"./m\"\n count = 2\n disk_id = \"d\"\n machine_ids = [\"m${count.index}\"]\n}\n";
        assert_flags(
            &CountSharedAttachment,
            &format!("{caller}# file: m/main.tf\n{module}"),
            &[(Warning, SHARED)],
        );
    }
}

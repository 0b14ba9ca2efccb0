use tfsight_analysis::{Marks, Plan, Scenario, Trail};

use crate::flow::{computed_by_lookup, flows};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct LookupFeedsReplace;

impl Rule for LookupFeedsReplace {
    meta! {
        "lookup-feeds-replace", Replace, Note;
        summary: "In a reusable module, a lookup feeds an argument that forces replacement.",
        explanation: "
A caller that puts `depends_on` on its call of this module defers every lookup inside it whenever
the dependency has a change pending. The argument is then unknown in the plan, and the resource is
replaced. The module cannot prevent that, and its caller cannot see why it happens.

Take the value as a variable. The rule is silent on root modules, and on modules whose callers are
in view: `deferred-data-replace` judges those.",
        fails: r#"
data "azurerm_resource_group" "main" {
  name = "main"
}

resource "azurerm_network_security_group" "web" {
  name                = "web"
  resource_group_name = "main"
  location            = data.azurerm_resource_group.main.location
}
"#,
        passes: r#"
variable "location" {
  type = string
}

resource "azurerm_network_security_group" "web" {
  name                = "web"
  resource_group_name = "main"
  location            = var.location
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        if plan.scenario != Scenario::Open
            || plan.entry.is_root()
            || !cx.graph.callers(plan.entry).is_empty()
        {
            return;
        }
        let undeferred_lookup = |trail: &Trail<'_, 'a>| {
            let (lookup, _) = computed_by_lookup(trail.cause())?;
            lookup.deferral.is_none().then(|| (lookup.declaration.header(), lookup.declaration))
        };
        for flow in flows(plan, Marks::LOOKUP, |effect| !effect.is_deliberate(), undeferred_lookup)
        {
            let (lookup, effect) = (flow.cause, &flow.effects[0]);
            let message = format!(
                "a `depends_on` in any caller would defer {}, leave `{}` unknown and replace {}",
                lookup.address(),
                effect.name,
                effect.instance.declaration.address()
            );
            flow.report(message, vec![(lookup.header(), "the lookup".into())], out)
                .help("Take the value as a variable instead of looking it up.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_flags;

    #[test]
    fn is_silent_on_roots_and_on_modules_with_a_caller() {
        let module = &LookupFeedsReplace.meta().fails;
        assert_flags(&LookupFeedsReplace, &format!("provider \"azurerm\" {{}}\n{module}"), &[]);
        let caller =
            "provider \"azurerm\" {}\nmodule \"m\" {\n  source = \"./m\"\n}\n# file: m/main.tf\n";
        assert_flags(&LookupFeedsReplace, &format!("{caller}{module}"), &[]);
    }
}

use rustc_hash::FxHashMap;
use tfsight_analysis::{Body, Fingerprint, Instance, Marks, Plan};

use super::clash_severity;
use crate::identity::{account, is_definite, show_repetition};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct NsgPriorityClash;

impl Rule for NsgPriorityClash {
    meta! {
        "nsg-priority-clash", Azure, Error;
        summary: "Two rules of a network security group have the same priority and direction.",
        explanation: r#"
Azure refuses the second rule during apply. Give each rule of a direction its own priority. Inline
and standalone rules are both checked."#,
        fails: r#"
resource "azurerm_network_security_rule" "http" {
  name                        = "http"
  resource_group_name         = "main"
  network_security_group_name = "web"
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "80"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}

resource "azurerm_network_security_rule" "https" {
  name                        = "https"
  resource_group_name         = "main"
  network_security_group_name = "web"
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "443"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}
"#,
        passes: r#"
resource "azurerm_network_security_rule" "http" {
  name                        = "http"
  resource_group_name         = "main"
  network_security_group_name = "web"
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "80"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}

resource "azurerm_network_security_rule" "https" {
  name                        = "https"
  resource_group_name         = "main"
  network_security_group_name = "web"
  priority                    = 110
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "443"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, _: &Context<'a>, out: &mut Reporter<'_>) {
        let inline = plan.resources("azurerm_network_security_group").flat_map(|group| {
            group.body.blocks_of("security_rule").map(move |rule| (group, rule, "name"))
        });
        let standalone = plan
            .resources("azurerm_network_security_rule")
            .map(|rule| (rule, &rule.body, "network_security_group_name"));
        let mut seen = FxHashMap::default();
        for (instance, rule, group_name) in inline.chain(standalone) {
            let Some((slot, marks)) = slot(instance, rule, group_name) else { continue };
            let (owner, first, first_marks) = *seen.entry(slot).or_insert((instance, rule, marks));
            let [Some(earlier), Some(priority)] = [first, rule].map(|it| it.argument("priority"))
            else {
                continue;
            };
            // With one name they are one rule, which two resources fight over.
            let is_same_rule =
                first.get("name").zip(rule.get("name")).is_some_and(|(a, b)| a.is_same_as(b));
            if let Some(severity) =
                clash_severity([first, rule], marks | first_marks).filter(|_| !is_same_rule)
            {
                let finding = out.report(priority.span, "Azure refuses this rule, as another of the group has the same priority and direction");
                finding
                    .severity(severity)
                    .related(earlier.span, "this is the other")
                    .help("Give each rule of a direction its own priority.");
                if earlier.span == priority.span {
                    show_repetition(finding, [owner, instance]);
                }
            }
        }
    }
}

/// What a rule occupies, and the marks that this depends on.
fn slot<'a>(
    instance: &Instance<'a>,
    rule: &Body<'a>,
    group_name: &str,
) -> Option<(Fingerprint, Marks)> {
    let values = [
        instance.get("resource_group_name")?,
        instance.get(group_name)?,
        rule.get("priority")?,
        rule.get("direction")?,
    ];
    let marks = values.iter().map(|value| value.marks()).collect();
    values
        .iter()
        .all(|value| is_definite(*value))
        .then(|| (Fingerprint::of((account(instance), values)), marks))
}

#[cfg(test)]
mod tests {
    use super::NsgPriorityClash;
    use crate::Severity::Error;

    use crate::testing::assert_flags;

    #[test]
    fn compares_inline_rules_by_direction() {
        let text = |directions| {
            format!(
                r#"resource "azurerm_network_security_group" "g" {{
  name = "g"
  resource_group_name = "r"
  dynamic "security_rule" {{
    for_each = {directions}
    content {{
      name = security_rule.key
      priority = 100
      direction = security_rule.value
    }}
  }}
}}"#
            )
        };
        assert_flags(
            &NsgPriorityClash,
            &text(r#"["Inbound", "Inbound"]"#),
            &[(Error, "priority = 100")],
        );
        assert_flags(&NsgPriorityClash, &text(r#"["Inbound", "Outbound"]"#), &[]);
    }
}

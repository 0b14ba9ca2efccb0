use tfsight_analysis::{Instance, Marks, Plan};

use super::one_owner::claims;
use super::picks::Pick;
use crate::rule::meta;
use crate::{Reporter, Rule};

pub struct CountWraparound;

macro_rules! attachments {
    ($count:literal) => {
        concat!(
            r#"
variable "machine_ids" {
  type = list(string)
}

resource "azurerm_managed_disk" "data" {
  count                = 2
  name                 = "data${count.index}"
  location             = "westeurope"
  resource_group_name  = "main"
  storage_account_type = "Standard_LRS"
  create_option        = "Empty"
  disk_size_gb         = 32
}

resource "azurerm_virtual_machine_data_disk_attachment" "data" {
  count              = "#,
            $count,
            r#"
  managed_disk_id    = element(azurerm_managed_disk.data[*].id, count.index)
  virtual_machine_id = var.machine_ids[count.index]
  lun                = 0
  caching            = "None"
}
"#
        )
    };
}

impl Rule for CountWraparound {
    meta! {
        "count-wraparound", Count, Warning;
        summary: "`element()` wraps round into something that can have only one owner.",
        explanation: "
With a count larger than the list, or an offset index, `element()` starts again at the first
member. An instance then claims a disk, interface or address that is meant for another, and it is
replaced as soon as the list grows.

Give both resources the same count, and index with `[count.index]`. Spreading instances over zones
or subnets is not reported.",
        fails: attachments!("3"),
        passes: attachments!("2"),
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        if !instance.body.marks.contains(Marks::COUNT_INDEX) {
            return;
        }
        let mut wrapping = claims(instance).into_iter().filter_map(|claim| {
            let is_told_apart =
                claim.partner.is_some_and(|partner| partner.has(Marks::COUNT_INDEX));
            Some((
                claim.what,
                Pick::all_in(claim.value)
                    .into_iter()
                    .find(|pick| !is_told_apart && pick.wraps())?,
            ))
        });
        let Some((what, pick)) = wrapping.next() else { return };
        let address = instance.declaration.address();
        let finding = out.report(pick.span, format!("`element()` wraps round here, so an instance of {address} takes a {what} that is meant for another"));
        finding.help("Make the count match the list, and index with `[count.index]`.");
        if let Some(repetition) = instance.repetition {
            finding
                .related(repetition.attribute.span(), "this count goes past the end of the list");
        }
        wrapping.for_each(|(_, other)| _ = finding.related(other.span, "this wraps too"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Severity::Warning;
    use crate::testing::assert_flags;

    #[test]
    fn proves_it_for_unknown_counts() {
        let with = |count: &str, index: &str| {
            let text = attachments!("COUNT").replace("= 2\n", "= var.n\n").replace("COUNT", count);
            format!(
                "variable \"n\" {{}}\n{}",
                text.replace(".id, count.index", &format!(".id, {index}"))
            )
        };
        let call = |index| format!("element(azurerm_managed_disk.data[*].id, {index})");
        assert_flags(
            &CountWraparound,
            &with("var.n * 2", "count.index"),
            &[(Warning, &call("count.index"))],
        );
        assert_flags(
            &CountWraparound,
            &with("var.n", "count.index + 1"),
            &[(Warning, &call("count.index + 1"))],
        );
        assert_flags(&CountWraparound, &with("var.n", "count.index"), &[]);
        assert_flags(&CountWraparound, &with("var.n - 1", "count.index + 1"), &[]);
    }
}

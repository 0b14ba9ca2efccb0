use std::sync::LazyLock;

use tfsight_analysis::{Instance, Marks, Plan, Value};
use tfsight_syntax::{Block, ExprKind};

use crate::data::{Table, table, text, texts};
use crate::replacing::replacing_parts;
use crate::rule::meta;
use crate::{Reporter, Rule};

static DRIFTS: LazyLock<Table> = table!("never-reads-back");

pub struct PerpetualReplace;

impl Rule for PerpetualReplace {
    meta! {
        "perpetual-replace", Replace, Warning;
        summary: "An argument that forces replacement holds a value that never reads back as written.",
        explanation: "
The cloud accepts some values and then reports them in another form: a group's name for its id, a
key's ARN for its alias. The first apply works. Every later plan sees a difference, and replaces
the resource.

Write the value in the form that reads back, or add the argument to `ignore_changes`.",
        fails: r#"
resource "aws_instance" "app" {
  ami             = "ami-0123456789abcdef0"
  instance_type   = "t3.micro"
  security_groups = ["sg-0123456789abcdef0"]
}
"#,
        passes: r#"
resource "aws_instance" "app" {
  ami                    = "ami-0123456789abcdef0"
  instance_type          = "t3.micro"
  vpc_security_group_ids = ["sg-0123456789abcdef0"]
}
"#,
    }

    fn check_instance<'a>(&self, instance: &'a Instance<'a>, _: &Plan<'a>, out: &mut Reporter<'_>) {
        for row in DRIFTS.rows(instance.type_name()).filter(|_| instance.is_managed()) {
            for name in texts(row, "arguments") {
                instance.body.for_each_at(name, |path, argument| {
                    if drifts(row, argument.value)
                        && !replacing_parts(instance, path, argument).is_empty()
                    {
                        let reason = text(row, "reason").unwrap_or_default();
                        let message = format!(
                            "every apply replaces {} because of `{name}`: {reason}",
                            instance.declaration.address()
                        );
                        out.report(argument.span, message)
                            .help(text(row, "help").unwrap_or_default());
                    }
                });
            }
        }
    }
}

fn drifts(row: &Block, value: Value<'_>) -> bool {
    if let Some(ExprKind::Number(least)) = row.expr("fewer_than").map(|least| &least.kind) {
        return value.length().is_some_and(|length| length > 0 && (length as f64) < *least);
    }
    let known = value.as_str().unwrap_or(value.known_prefix());
    let is_read_from = |source: &str| {
        value.has(Marks::RESOURCE | Marks::LOOKUP)
            && value.referents().any(|(instance, attribute)| {
                source.split_once('.') == Some((instance.type_name(), attribute))
            })
    };
    text(row, "prefix").is_some_and(|prefix| known.starts_with(prefix))
        || text(row, "contains").is_some_and(|part| known.contains(part))
        || texts(row, "from").any(is_read_from)
        || value.parts().any(|part| drifts(row, part))
}

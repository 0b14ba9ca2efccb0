use tfsight_analysis::{Body, Marks, Plan};
use tfsight_providers::{Block, NestedBlock};
use tfsight_syntax::a_block;

use super::evaluated::{Evaluated, for_each_body};
use super::mismatches::report_mismatches;
use super::schema_path::SchemaPath;
use super::structure::{Mismatch, most};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

pub struct BlockCount;

impl Rule for BlockCount {
    meta! {
        "block-count", Validate, Error;
        summary: "There are fewer or more nested blocks than the provider allows.",
        explanation: "
Some nested blocks are required, and many may appear only once. Blocks made by `dynamic` count
where their number is known.",
        fails: r#"
resource "aws_launch_template" "web" {
  metadata_options {
    http_tokens = "required"
  }

  metadata_options {
    http_endpoint = "enabled"
  }
}
"#,
        passes: r#"
resource "aws_launch_template" "web" {
  metadata_options {
    http_tokens   = "required"
    http_endpoint = "enabled"
  }
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        report_mismatches(plan, cx, out, |site, mismatch, out| match mismatch {
            Mismatch::TooFew { nested: NestedBlock { name, min_items, .. }, count } => {
                let needs_more = |block: &Block| {
                    block.block(name).is_some_and(|it| count < it.min_items as usize)
                };
                if !cx.module.is_incomplete()
                    && site.place.always(needs_more)
                    && !site.is_accounted_for(name)
                {
                    let needed = match min_items {
                        1 => a_block(name),
                        _ => format!("at least {min_items} `{name}` blocks"),
                    };
                    out.report(site.written.header, format!("{} needs {needed}", site.place))
                        .help(format!("Add `{name} {{ ... }}`."));
                }
            }
            Mismatch::TooMany { nested, count, first_extra } => {
                if let Some(message) = excess(&site.place, nested, count) {
                    out.report(first_extra, message).help("Merge the blocks, or remove this one.");
                }
            }
            _ => {}
        });
        for_each_body(plan, out, |at, out| {
            for run in at.body().blocks.chunk_by(|a, b| a.header == b.header) {
                if run[0].generator.is_some() && at.body().blocks.len() > 1 {
                    check_generated(at, &run[0], cx, out);
                }
            }
        });
    }
}

fn check_generated<'a>(
    at: Evaluated<'_, 'a>,
    generated: &Body<'a>,
    cx: &Context<'a>,
    out: &mut Reporter<'_>,
) -> Option<()> {
    let body = at.body();
    let nested = body.schema.nearest?.block(generated.name)?;
    let is_certain = |block: &&Body| block.presence.condition == body.presence.condition;
    let certain = body.blocks_of(generated.name).filter(is_certain);
    let count = certain.clone().count();
    if count > most(nested) && is_certain(&generated) {
        let marks: Marks = certain.filter_map(|block| Some(block.generator?.own_marks())).collect();
        at.report(generated.header, marks, excess(&at.place(cx)?, nested, count)?, out)?
            .help("Give `for_each` fewer members.");
    }
    None
}

fn excess(place: &SchemaPath<'_>, nested: &NestedBlock, count: usize) -> Option<String> {
    let name = &nested.name;
    let is_over = |block: &Block| {
        block.attribute(name).is_none() && block.block(name).is_none_or(|it| count > most(it))
    };
    place.always(is_over).then(|| match most(nested) {
        1 => format!("{place} takes one `{name}` block, not {count}"),
        limit => format!("{place} takes at most {limit} `{name}` blocks, not {count}"),
    })
}

#[cfg(test)]
mod tests {
    use super::BlockCount as RULE;
    use crate::Severity::Error;
    use crate::testing::assert_flags;

    const HEADER: &str = "resource \"azurerm_linux_virtual_machine\" \"a\"";

    fn disks(for_each: &str) -> String {
        format!(
            "{HEADER} {{\n dynamic \"os_disk\" {{\n for_each = {for_each}\n content {{}}\n }}\n}}"
        )
    }

    #[test]
    fn counts_written_blocks() {
        assert_flags(&RULE, &format!("{HEADER} {{}}"), &[(Error, HEADER)]);
        assert_flags(&RULE, &format!("{HEADER} {{\n os_dsik {{}}\n}}"), &[]);
        let twice = format!("{HEADER} {{\n os_disk {{}}\n os_disk {{}}\n}}");
        assert_flags(&RULE, &twice, &[(Error, "os_disk")]);
        assert_flags(&RULE, "provider \"azurerm\" { alias = \"passed_in\" }", &[]);
    }

    #[test]
    fn counts_dynamic_blocks_where_it_can() {
        assert_flags(&RULE, &disks("[1, 2]"), &[(Error, "dynamic \"os_disk\"")]);
        assert_flags(&RULE, &disks("[1]"), &[]);
        assert_flags(&RULE, &disks("var.disks"), &[]);
    }
}

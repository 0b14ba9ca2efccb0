//! `tfsight rules` and `tfsight explain`.

use std::io::Write;

use tfsight_lint::Meta;
use tfsight_project::Rules;

use crate::output;

pub fn list() -> anyhow::Result<()> {
    let rules = Rules::default();
    let mut metas = rules.metas();
    metas.sort_by_key(|meta| (meta.group, &meta.id));
    let width = metas.iter().map(|meta| meta.id.len()).max().unwrap_or_default();
    output::print(|out| {
        metas.iter().try_for_each(|meta| {
            let Meta { id, group, summary, .. } = meta;
            let severity = if meta.is_on_by_default { meta.severity.as_str() } else { "off" };
            writeln!(out, "{id:width$}  {:8}  {severity:7}  {summary}", group.as_str())
        })
    })
}

pub fn explain(id: &str) -> anyhow::Result<()> {
    let rules = Rules::default();
    let meta = rules.find(id).map_err(anyhow::Error::msg)?.meta();
    output::print(|out| {
        let state = if meta.is_on_by_default { "on" } else { "off" };
        let (group, severity) = (meta.group.as_str(), meta.severity.as_str());
        writeln!(out, "# {id}\n\n{}\n", meta.summary)?;
        writeln!(out, "Group `{group}`, severity `{severity}`, {state} by default.")?;
        if !meta.explanation.is_empty() {
            writeln!(out, "\n{}", meta.explanation)?;
        }
        for (title, example) in [("Reported", &meta.fails), ("Accepted", &meta.passes)] {
            if !example.is_empty() {
                writeln!(out, "\n## {title}\n\n```hcl\n{}\n```", example.trim_end())?;
            }
        }
        Ok(())
    })
}

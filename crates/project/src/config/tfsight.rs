//! Reads `.tfsight.hcl`.

use std::path::{Path, PathBuf};

use tfsight_analysis::join_lexically;
use tfsight_lint::Severity;
use tfsight_syntax::{Attribute, Block, Expr, File};

use super::read::{self, Mistake, Read};
use super::{Config, Layer, Patterns, RuleBlock};
use crate::Root;

const SETTINGS: [&str; 6] =
    ["select", "ignore", "exclude", "var_files", "rule_folders", "provider_folders"];

pub fn read(file: &File, root: &Root) -> Read<Config> {
    let folder = file.source.path.parent().unwrap_or(&root.folder);
    let mut config = Config::default();
    for attribute in &file.attributes {
        let value = &attribute.value;
        match &*attribute.name {
            "exclude" => config.exclude = Some(Patterns::read(value, folder, root)?),
            "var_files" => config.var_files = paths(value, folder)?,
            "rule_folders" => config.rule_folders = paths(value, folder)?,
            "provider_folders" => config.provider_folders = paths(value, folder)?,
            _ => config.base.read_setting(attribute, &SETTINGS)?,
        }
    }
    for block in &file.blocks {
        match &*block.kind {
            "override" => config.overrides.push(read_override(block, folder, root)?),
            _ => config.base.read_block(block, &["rule", "override"])?,
        }
    }
    Ok(config)
}

fn paths(list: &Expr, folder: &Path) -> Read<Vec<PathBuf>> {
    Ok(read::strings(list)?.iter().map(|path| join_lexically(folder, &**path)).collect())
}

fn read_override(block: &Block, folder: &Path, root: &Root) -> Read<(Patterns, Layer)> {
    let mut layer = Layer::default();
    for attribute in block.attributes.iter().filter(|attribute| attribute.name.text != "paths") {
        layer.read_setting(attribute, &["paths", "select", "ignore"])?;
    }
    block.blocks.iter().try_for_each(|nested| layer.read_block(nested, &["rule"]))?;
    let paths = block.expr("paths").filter(|_| block.labels.is_empty());
    let paths = paths.ok_or_else(|| {
        Mistake::new(block.header(), "an `override` block takes no name, and needs `paths = [...]`")
    })?;
    Ok((Patterns::read(paths, folder, root)?, layer))
}

impl Layer {
    fn read_setting(&mut self, attribute: &Attribute, known: &[&str]) -> Read<()> {
        match &*attribute.name {
            "select" => self.select = Some(read::strings(&attribute.value)?),
            "ignore" => self.ignore = read::strings(&attribute.value)?,
            _ => return Err(Mistake::unknown("setting", &attribute.name, known)),
        }
        Ok(())
    }

    fn read_block(&mut self, block: &Block, known: &[&str]) -> Read<()> {
        if block.kind.text != "rule" {
            return Err(Mistake::unknown("block", &block.kind, known));
        }
        let id = read::sole_label(block)?.clone();
        if self.rules.iter().any(|earlier| earlier.id.text == id.text) {
            return Err(Mistake::new(id.span, format!("`{id}` already has a block here")));
        }
        self.rules.push(RuleBlock {
            id,
            enabled: read::flag(block, "enabled")?,
            severity: block.expr("severity").map(severity).transpose()?,
            options: read::options(block, &RuleBlock::SETTINGS)?,
            keys: read::keys(block),
        });
        Ok(())
    }
}

fn severity(expr: &Expr) -> Read<Severity> {
    let name = read::string(expr)?;
    Severity::named(&name)
        .ok_or_else(|| Mistake::unknown("severity", &name, &Severity::ALL.map(Severity::as_str)))
}

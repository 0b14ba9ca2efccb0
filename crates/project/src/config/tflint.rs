//! Reads `.tflint.hcl`. It governs the rules that tflint has, and leaves the others as they are.

use tfsight_lint::{Meta, Options, Severity, built_in_rules};
use tfsight_syntax::{Block, File, Name};

use super::read::{self, Mistake, Read};
use super::{Config, RuleBlock};
use crate::rules::{id_for_tflint_name, is_tflints};

/// The rules that tflint calls notices. Its other core rules are warnings.
const NOTICES: [&str; 3] = ["documented-outputs", "documented-variables", "naming-convention"];

/// Which rules are on, of those that have no block.
#[derive(Clone, Copy)]
enum Preset {
    None,
    Recommended,
    All,
}

pub fn read(file: &File) -> Read<Config> {
    let mut config = Config::default();
    config
        .without_effect
        .extend(file.attributes.iter().map(|attribute| attribute.name.to_string()));
    let (mut plugin, mut is_disabled_by_default) = (None, false);
    for block in &file.blocks {
        match (&*block.kind, block.label(0)) {
            ("config", None) => {
                is_disabled_by_default = read::flag(block, "disabled_by_default")? == Some(true);
                read_settings(block, &mut config)?;
            }
            ("plugin", Some("terraform")) => plugin = Some(block),
            ("rule", _) => read_rule(block, &mut config)?,
            (kind, Some(name)) => config.without_effect.push(format!("{kind} \"{name}\"")),
            (kind, None) => config.without_effect.push(format!("the {kind} block")),
        }
    }
    let is_plugin_on =
        plugin.map_or(Ok(None), |plugin| read::flag(plugin, "enabled"))? != Some(false);
    let preset =
        match plugin.and_then(|plugin| plugin.expr("preset")).map(read::string).transpose()? {
            Some(name) if name.text == "recommended" => Preset::Recommended,
            Some(name) if name.text == "all" => Preset::All,
            Some(name) => return Err(Mistake::unknown("preset", &name, &["recommended", "all"])),
            None if is_disabled_by_default => Preset::None,
            // To declare the plugin is to give up the preset that it has when it is implied.
            None if plugin.is_some() => Preset::All,
            None => Preset::Recommended,
        };
    let rules = &mut config.base.rules;
    for meta in core_rules() {
        if !rules.iter().any(|block| block.id.text == *meta.id) {
            let enabled = match preset {
                Preset::None => false,
                Preset::Recommended => meta.is_on_by_default,
                Preset::All => true,
            };
            let id = Name { text: (&*meta.id).into(), span: file.source.line_span(1) };
            rules.push(rule_block(id, enabled));
        }
    }
    if !is_plugin_on {
        rules.iter_mut().for_each(|block| block.enabled = Some(false));
    }
    Ok(config)
}

fn core_rules() -> impl Iterator<Item = &'static Meta> {
    built_in_rules().map(|rule| rule.meta()).filter(|meta| is_tflints(meta))
}

fn read_settings(block: &Block, config: &mut Config) -> Read<()> {
    for attribute in &block.attributes {
        match &*attribute.name {
            "disabled_by_default" => {}
            "varfile" => {
                config.module_var_files =
                    read::strings(&attribute.value)?.iter().map(Name::to_string).collect();
            }
            "variables" => {
                for text in read::strings(&attribute.value)? {
                    config
                        .variables
                        .push(text.parse().map_err(|message| Mistake::new(text.span, message))?);
                }
            }
            other => config.without_effect.push(other.to_owned()),
        }
    }
    Ok(())
}

fn read_rule(block: &Block, config: &mut Config) -> Read<()> {
    let name = read::sole_label(block)?;
    let Some(id) = id_for_tflint_name(name).filter(|id| core_rules().any(|meta| meta.id == *id))
    else {
        config.without_effect.push(format!("rule \"{name}\""));
        return Ok(());
    };
    if block.attribute("ignorable").is_some() {
        config.without_effect.push(format!("ignorable of {name}"));
    }
    let id = Name { text: id.into(), span: name.span };
    config.base.rules.push(RuleBlock {
        options: read::options(block, &["enabled", "ignorable"])?,
        keys: read::keys(block),
        ..rule_block(id, read::flag(block, "enabled")? != Some(false))
    });
    Ok(())
}

fn rule_block(id: Name, enabled: bool) -> RuleBlock {
    let severity = if NOTICES.contains(&&*id) { Severity::Note } else { Severity::Warning };
    RuleBlock {
        id,
        enabled: Some(enabled),
        severity: Some(severity),
        options: Options::new(),
        keys: Vec::new(),
    }
}

//! Values for variables that come from outside a module: `--var`, `--var-file` and configuration.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tfsight_analysis::{DeclarationKind, Module, Workspace, join_lexically};
use tfsight_lint::{did_you_mean, nearest};
use tfsight_syntax::{Expr, File, FileId, Source};

use crate::config::Config;
use crate::{Error, Settings};

#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf),
    Value(Assignment),
}

/// `NAME=VALUE`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("a variable is set as NAME=VALUE")?;
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

/// Hands out the tfvars of each module, making a file for each assignment once.
pub struct Supplier<'a> {
    workspace: &'a Workspace,
    settings: &'a Settings,
    made: FxHashMap<(&'a Assignment, bool), Arc<File>>,
}

impl<'a> Supplier<'a> {
    pub fn new(workspace: &'a Workspace, settings: &'a Settings) -> Self {
        Self { workspace, settings, made: FxHashMap::default() }
    }

    /// What configuration files set. Later ones win.
    pub fn configured(
        &mut self,
        module: &Module,
        configs: &'a [Arc<Config>],
    ) -> Result<Vec<Arc<File>>, Error> {
        let mut files = Vec::new();
        for config in configs {
            for path in &config.var_files {
                files.push(self.open(path)?);
            }
            // One `.tflint.hcl` serves many modules, and not all of them have the file.
            let paths =
                config.module_var_files.iter().map(|path| join_lexically(&module.folder, path));
            files.extend(paths.flat_map(|path| self.open(&path)));
            for assignment in &config.variables {
                files.extend(self.make(assignment, module)?);
            }
        }
        Ok(files)
    }

    /// What the command line sets. Later ones win.
    pub fn given(&mut self, module: &Module) -> Result<Vec<Arc<File>>, Error> {
        let mut files = Vec::new();
        for input in &self.settings.inputs {
            match input {
                Input::File(path) => files.push(self.open(path)?),
                Input::Value(assignment) => files.extend(self.make(assignment, module)?),
            }
        }
        Ok(files)
    }

    /// As Terraform does, refuses a `--var` that sets nothing.
    pub fn check_declared(&self, modules: &[&Module]) -> Result<(), Error> {
        let variables =
            || modules.iter().flat_map(|module| module.declared(DeclarationKind::Variable));
        let names = || variables().map(|variable| &*variable.name);
        for input in &self.settings.inputs {
            if let Input::Value(Assignment { name, .. }) = input
                && !names().any(|declared| declared == name)
                && !modules.iter().any(|module| module.is_incomplete())
            {
                let help = nearest(name, names()).map(|near| format!(". {}", did_you_mean(near)));
                let help = help.unwrap_or_default();
                return Err(Error::new(format!(
                    "--var sets `{name}`, which no linted root module declares{help}"
                )));
            }
        }
        Ok(())
    }

    fn open(&self, path: &Path) -> Result<Arc<File>, Error> {
        self.workspace.parse(path).cloned().map_err(|error| Error::unreadable(path, error))
    }

    /// Nothing, if the module has no such variable.
    fn make(
        &mut self,
        assignment: &'a Assignment,
        module: &Module,
    ) -> Result<Option<Arc<File>>, Error> {
        let Assignment { name, value } = assignment;
        let Some(variable) = module.named(DeclarationKind::Variable, name) else { return Ok(None) };
        let is_text = variable.block.expr("type").is_none_or(is_primitive);
        if let Some(file) = self.made.get(&(assignment, is_text)) {
            return Ok(Some(file.clone()));
        }
        let expression = if is_text { quote(value) } else { checked_expression(assignment)? };
        let path = self.settings.working_folder.join(format!("<var {}>", self.made.len() + 1));
        let source =
            self.workspace.add_source(&path, format!("{name} = {expression}\n").into_bytes());
        let file = Arc::new(tfsight_syntax::parse(source));
        self.made.insert((assignment, is_text), file.clone());
        Ok(Some(file))
    }
}

/// Terraform takes the value for a variable of such a type as text, and parses any other.
fn is_primitive(ty: &Expr) -> bool {
    let name = ty.as_path().map(|(name, _)| name).or(ty.as_str());
    matches!(name, Some("string" | "number" | "bool"))
}

fn checked_expression(Assignment { name, value }: &Assignment) -> Result<String, Error> {
    let source = Source::new(FileId::default(), PathBuf::new(), value.clone().into_bytes());
    match tfsight_syntax::parse_expression(&source) {
        Ok(_) if value.contains('\n') => Ok(format!("({value}\n)")),
        Ok(_) => Ok(value.clone()),
        Err(error) => Err(Error::new(format!(
            "the value given for `{name}` is not valid HCL: {}",
            error.message
        ))),
    }
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '{' if quoted.ends_with(['$', '%']) => quoted.push_str("\\u007b"),
            _ if character.is_control() => quoted.push_str(&format!("\\u{:04x}", character as u32)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use tfsight_syntax::{FileId, Source, parse_expression};

    #[test]
    fn quoted_text_reads_back() {
        for text in ["", "a\"b\\c", "${x} $${y} %{if}", "line\nbreak\t\u{8}", "é😀"] {
            let source = Source::new(FileId::default(), "".into(), super::quote(text).into_bytes());
            assert_eq!(parse_expression(&source).unwrap().as_str(), Some(text));
        }
    }
}

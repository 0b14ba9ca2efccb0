//! Terraform's functions.

use std::path::PathBuf;

use tfsight_syntax::Source;

use crate::{Maker, Outcome, Type, Value, Workspace};

/// The files that functions may read.
pub trait Host<'a> {
    /// Where a path in the configuration leads, if that is inside the project.
    fn locate(&self, path: &str) -> Option<(&'a Workspace, PathBuf)>;

    fn read_file(&self, path: &str) -> Option<&'a Source> {
        let (workspace, path) = self.locate(path)?;
        workspace.text(&path).ok().map(|source| &**source)
    }
}

pub struct Function {
    pub name: &'static str,
}

static FUNCTIONS: &[Function] = &[Function { name: "file" }, Function { name: "templatefile" }];

pub fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
}

/// Every function, in name order.
pub fn all() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter()
}

impl Function {
    /// Whether it takes this many arguments.
    pub fn takes(&self, count: usize) -> bool {
        count > 0
    }

    pub(crate) fn call<'a>(
        &self,
        _: &dyn Host<'a>,
        make: Maker<'a>,
        arguments: &'a [Value<'a>],
    ) -> Outcome<'a> {
        Ok(self.call_with_unknown_tail(make, arguments))
    }

    /// The last argument is followed by `...`, and its length is unknown.
    pub(crate) fn call_with_unknown_tail<'a>(
        &self,
        make: Maker<'a>,
        arguments: &'a [Value<'a>],
    ) -> Value<'a> {
        make.computed(self.name, arguments, make.unknown(Type::Any))
    }
}

//! What kind of place a module call's `source` names.

use tfsight_analysis::{Declaration, DeclarationKind, Module};
use tfsight_syntax::Expr;

/// A source that is a Git or Mercurial repository.
pub struct Repository<'m> {
    pub expr: &'m Expr,
    pub is_git: bool,
    query: &'m str,
}

impl<'m> Repository<'m> {
    pub fn all_in(module: &'m Module) -> impl Iterator<Item = Self> {
        module.declared(DeclarationKind::Call).filter_map(Self::of)
    }

    fn of(call: &'m Declaration) -> Option<Self> {
        let expr = call.block.expr("source")?;
        let text = expr.as_str()?;
        let starts_with_any =
            |prefixes: &[&str]| prefixes.iter().any(|start| text.starts_with(start));
        let is_git = starts_with_any(&["git::", "git://", "git@", "github.com/", "bitbucket.org/"]);
        let query = text.split_once('?').map_or("", |(_, query)| query);
        (is_git || starts_with_any(&["hg::"])).then_some(Self { expr, is_git, query })
    }

    pub fn parameter(&self, name: &str) -> Option<&'m str> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, value)| *key == name && !value.is_empty()).map(|(_, value)| value)
    }

    /// The query parameter that picks a revision.
    pub fn revision_parameter(&self) -> &'static str {
        if self.is_git { "ref" } else { "rev" }
    }

    pub fn revision(&self) -> Option<&'m str> {
        self.parameter(self.revision_parameter())
    }
}

/// `[HOST/]NAMESPACE/NAME/SYSTEM[//FOLDER]`
pub fn is_registry_address(source: &str) -> bool {
    let is_name = |part: &&str| {
        !part.is_empty()
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let package = source.split_once("//").map_or(source, |(package, _)| package);
    match &*package.split('/').collect::<Vec<_>>() {
        ["github.com" | "bitbucket.org", ..] => false,
        [host, names @ ..] if names.len() == 3 => {
            host.contains('.')
                && !host.starts_with('.')
                && !host.contains('@')
                && !host.contains("::")
                && names.iter().all(is_name)
        }
        names => names.len() == 3 && names.iter().all(is_name),
    }
}

#[cfg(test)]
mod tests {
    use super::is_registry_address;

    #[test]
    fn tells_registry_addresses_from_the_rest() {
        for source in ["a/b/c", "a/b/c//d/e", "app.terraform.io/a/b/c", "host.test:8443/a/b/c"] {
            assert!(is_registry_address(source), "{source}");
        }
        for source in ["./a/b", "../a/b/c", "github.com/a/b/c", "x.com/a/b", "https://x.com/a/b"] {
            assert!(!is_registry_address(source), "{source}");
        }
    }
}

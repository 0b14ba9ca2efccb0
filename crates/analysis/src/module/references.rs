//! What each expression refers to, leaving out names bound by `for` and `dynamic`.

use tfsight_syntax::{Block, Expr, ExprKind, ForHead, Span, Step, TemplatePart};

use super::{Address, Declaration, DeclarationKind, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'m> {
    /// Something that the module should declare.
    Declared(Address<'m>),
    /// `count.x`, `each.x`, `path.x`, `terraform.x` or `tofu.x`.
    Context {
        root: &'m str,
        name: &'m str,
    },
    This,
    /// Too few names to be an address, such as a bare `var` or `string`.
    Incomplete(&'m str),
}

impl<'m> Target<'m> {
    /// Reads the address at the start of a path. Also gives how many steps it takes up.
    pub fn of(root: &'m str, steps: &'m [Step]) -> (Self, usize) {
        let name = |position: usize| steps.get(position).and_then(Step::as_attribute);
        let named =
            |kind| Some((Self::Declared(Address { kind, type_name: "", name: name(0)? }), 1));
        let typed =
            |kind| Some((Self::Declared(Address { kind, type_name: name(0)?, name: name(1)? }), 2));
        let target = match root {
            "var" => named(DeclarationKind::Variable),
            "local" => named(DeclarationKind::Local),
            "module" => named(DeclarationKind::Call),
            "data" => typed(DeclarationKind::Data),
            "resource" => typed(DeclarationKind::Resource),
            "ephemeral" => typed(DeclarationKind::Ephemeral),
            "action" => typed(DeclarationKind::Action),
            "self" => Some((Self::This, 0)),
            "count" | "each" | "path" | "terraform" | "tofu" => {
                name(0).map(|name| (Self::Context { root, name }, 1))
            }
            type_name => name(0).map(|name| {
                (Self::Declared(Address { kind: DeclarationKind::Resource, type_name, name }), 1)
            }),
        };
        target.unwrap_or((Self::Incomplete(root), 0))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reference<'m> {
    pub target: Target<'m>,
    /// The address alone, such as `aws_vpc.main` in `aws_vpc.main.id`.
    pub span: Span,
    /// The steps after the address.
    pub rest: &'m [Step],
    /// What the target resolves to.
    pub declaration: Option<&'m Declaration>,
    /// The declaration that holds the reference; none in `provider`, `check` and `import` blocks.
    pub owner: Option<&'m Declaration>,
    /// The top-level block that holds it.
    pub block: &'m Block,
    /// The argument or nested block of `block` that holds it, such as `count` or `lifecycle`.
    pub section: &'m str,
}

/// Every reference in a module.
pub struct References<'m> {
    pub all: Vec<Reference<'m>>,
    /// For each declaration, the positions in `all` of the references that it holds.
    held: Vec<std::ops::Range<usize>>,
}

impl<'m> References<'m> {
    pub fn of(module: &'m Module) -> Self {
        let mut walker = Walker::new(module);
        let held =
            module.declarations.iter().map(|declaration| walker.declaration(declaration)).collect();
        for block in &module.blocks {
            if matches!(&*block.kind, "provider" | "check" | "import" | "removed" | "terraform") {
                walker.top_level(block, None);
            }
        }
        Self { all: walker.found, held }
    }

    pub fn held_by(&self, declaration: &Declaration) -> &[Reference<'m>] {
        &self.all[self.held[declaration.index].clone()]
    }

    /// For each declaration, whether it is a seed or refers to one, however indirectly.
    pub fn dependents(&self, seeds: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let edge =
            |reference: &Reference| Some((reference.declaration?.index, reference.owner?.index));
        let mut edges: Vec<_> = self.all.iter().filter_map(edge).collect();
        edges.sort_unstable();
        let mut reached = vec![false; self.held.len()];
        let mut pending: Vec<_> = seeds.into_iter().collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                let users = &edges[edges.partition_point(|&(used, _)| used < index)..];
                pending.extend(
                    users.iter().take_while(|&&(used, _)| used == index).map(|&(_, user)| user),
                );
            }
        }
        reached
    }
}

/// The references that one declaration holds.
pub fn references_in<'m>(module: &'m Module, declaration: &'m Declaration) -> Vec<Reference<'m>> {
    let mut walker = Walker::new(module);
    walker.declaration(declaration);
    walker.found
}

#[derive(Clone, Copy)]
struct Place<'m> {
    owner: Option<&'m Declaration>,
    block: &'m Block,
    section: &'m str,
}

struct Walker<'m> {
    module: &'m Module,
    bound: Vec<&'m str>,
    found: Vec<Reference<'m>>,
}

impl<'m> Walker<'m> {
    fn new(module: &'m Module) -> Self {
        Self { module, bound: Vec::new(), found: Vec::new() }
    }

    fn declaration(&mut self, declaration: &'m Declaration) -> std::ops::Range<usize> {
        let start = self.found.len();
        let (owner, block) = (Some(declaration), &*declaration.block);
        match declaration.local() {
            Some(local) => self.expr(&local.value, Place { owner, block, section: &local.name }),
            None => self.top_level(block, owner),
        }
        start..self.found.len()
    }

    fn top_level(&mut self, block: &'m Block, owner: Option<&'m Declaration>) {
        for attribute in &block.attributes {
            let place = Place { owner, block, section: &attribute.name };
            match (&*block.kind, &*attribute.name) {
                ("variable", "type") | ("removed", "from") | ("terraform", _) => {}
                ("module", "providers") | ("import", "to") => {
                    self.index_keys(&attribute.value, place)
                }
                (kind, "provider") if kind != "module" && kind != "provider" => {
                    self.index_keys(&attribute.value, place)
                }
                _ => self.expr(&attribute.value, place),
            }
        }
        for nested in &block.blocks {
            let place = Place { owner, block, section: &nested.kind };
            match (&*block.kind, &*nested.kind) {
                ("check", "data") | ("terraform", "required_providers") => {}
                ("terraform", _) => self.settings(nested, place),
                _ => self.nested(nested, place),
            }
        }
    }

    /// OpenTofu allows variables and locals in backend and encryption settings, beside names of their own.
    fn settings(&mut self, block: &'m Block, place: Place<'m>) {
        let start = self.found.len();
        self.nested(block, place);
        let found = self.found.split_off(start);
        self.found.extend(found.into_iter().filter(|reference| reference.declaration.is_some()));
    }

    /// In an address such as `aws.by_region[each.key]`, only the keys are expressions.
    fn index_keys(&mut self, expr: &'m Expr, place: Place<'m>) {
        match &expr.kind {
            ExprKind::Traversal(base, _) => expr.for_each_child(&mut |child| {
                if !std::ptr::eq(child, &**base) {
                    self.expr(child, place);
                }
            }),
            _ => expr.for_each_child(&mut |child| self.index_keys(child, place)),
        }
    }

    fn nested(&mut self, block: &'m Block, place: Place<'m>) {
        let depth = self.bound.len();
        if block.kind.text == "dynamic" {
            block.expr("for_each").into_iter().for_each(|collection| self.expr(collection, place));
            self.bound.push(super::iterator_name(block));
        }
        for attribute in &block.attributes {
            match (&*block.kind, &*attribute.name) {
                ("dynamic", "for_each" | "iterator")
                | ("lifecycle", "ignore_changes")
                | ("provisioner", "when" | "on_failure") => {}
                ("action_trigger", "events" | "on_failure") if place.section == "lifecycle" => {}
                _ => self.expr(&attribute.value, place),
            }
        }
        block.blocks.iter().for_each(|nested| self.nested(nested, place));
        self.bound.truncate(depth);
    }

    fn expr(&mut self, expr: &'m Expr, place: Place<'m>) {
        if let Some((root, steps)) = expr.as_path() {
            if !self.bound.contains(&root) {
                self.record(expr, root, steps, place);
            }
            return self.index_keys(expr, place);
        }
        match &expr.kind {
            ExprKind::Template(template) => self.parts(&template.parts, place),
            ExprKind::For(each) => self.binding(&each.head, place, |walker| {
                let inner = each.key.iter().chain([&each.value]).chain(&each.condition);
                inner.for_each(|child| walker.expr(child, place));
            }),
            _ => expr.for_each_child(&mut |child| self.expr(child, place)),
        }
    }

    fn parts(&mut self, parts: &'m [TemplatePart], place: Place<'m>) {
        for part in parts {
            match part {
                TemplatePart::Literal(_) => {}
                TemplatePart::Interpolation(expr, _) => self.expr(expr, place),
                TemplatePart::If(choice) => {
                    self.expr(&choice.condition, place);
                    self.parts(&choice.then, place);
                    self.parts(&choice.otherwise, place);
                }
                TemplatePart::For(each) => {
                    self.binding(&each.head, place, |walker| walker.parts(&each.body, place))
                }
            }
        }
    }

    fn binding(&mut self, head: &'m ForHead, place: Place<'m>, body: impl FnOnce(&mut Self)) {
        self.expr(&head.collection, place);
        let depth = self.bound.len();
        self.bound.extend(head.key.iter().chain([&head.value]).map(|name| &**name));
        body(self);
        self.bound.truncate(depth);
    }

    fn record(&mut self, expr: &'m Expr, root: &'m str, steps: &'m [Step], place: Place<'m>) {
        let (target, used) = Target::of(root, steps);
        let (address, rest) = steps.split_at(used);
        let root_end = steps.first().map_or(expr.span.end, |step| step.span.start);
        let span = Span { end: address.last().map_or(root_end, |step| step.span.end), ..expr.span };
        let declaration = match target {
            Target::Declared(address) => self.module.find(address),
            _ => None,
        };
        let Place { owner, block, section } = place;
        self.found.push(Reference { target, span, rest, declaration, owner, block, section });
    }
}

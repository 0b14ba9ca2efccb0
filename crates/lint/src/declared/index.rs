//! Finds the checks of a rule by what they are about, without parsing them. `build.rs` shares this
//! file, to index the built-in rules.

use std::borrow::Cow;
use std::collections::HashMap;

use tfsight_syntax::{BinaryOperator, Block, Expr, ExprKind, NameFilter, Span, Step};

/// What a check looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum About {
    Resource,
    Data,
    Provider,
    Backend,
    Module,
    Variable,
    Output,
    Change,
}

/// Each with its argument in a `rule` block and its prefix in a label.
const ABOUT: [(About, &str, &str); 8] = [
    (About::Data, "data_sources", "data."),
    (About::Provider, "providers", "provider."),
    (About::Backend, "backends", "backend."),
    (About::Module, "modules", "module."),
    (About::Variable, "variables", "variable."),
    (About::Output, "outputs", "output."),
    (About::Change, "changes", "change."),
    (About::Resource, "resources", ""),
];

/// `aws_*`, `aws_security_group.ingress` or `google_compute_firewall.allow.ports[*]`
#[derive(Clone, Copy)]
pub struct Selector<'t> {
    pub about: About,
    /// A type, a source or a name, in which `*` stands for any text.
    pub name: &'t str,
    /// Nested blocks, and then perhaps an argument.
    pub path: &'t str,
}

impl<'t> Selector<'t> {
    fn new(about: About, text: &'t str) -> Self {
        let (name, path) =
            text.split_once('.').filter(|_| about != About::Module).unwrap_or((text, ""));
        Self { about, name, path }
    }

    /// Those of a `rule` block or of a check, with their places.
    pub fn all_in(block: &'t Block) -> Vec<(Self, Span)> {
        if block.kind.text != "rule" {
            let of_label = |label: &'t str| {
                ABOUT.iter().find_map(|(about, _, prefix)| {
                    Some(Self::new(*about, label.strip_prefix(prefix)?))
                })
            };
            return block.labels.iter().filter_map(|it| Some((of_label(it)?, it.span))).collect();
        }
        let mut all = Vec::new();
        for (about, list) in
            ABOUT.iter().filter_map(|(about, key, _)| Some((*about, block.expr(key)?)))
        {
            let texts = list.items().iter().chain([list]);
            all.extend(texts.filter_map(|it| Some((Self::new(about, it.as_str()?), it.span))));
        }
        all
    }

    pub fn is_pattern(self) -> bool {
        self.name.contains(['*', '?', '{'])
    }
}

/// A range of the index's text, the same for equal texts. Offsets, unlike pointers, cost nothing when the program starts.
pub type Text = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub about: About,
    pub is_pattern: bool,
    pub name: Text,
    pub key: u32,
    pub path: Text,
    /// An argument without which the check cannot report, or nothing.
    pub needs: Text,
    /// The text that this argument must be, or nothing.
    pub needs_text: Text,
    pub reach: Reach,
    /// The arguments and blocks that it names, in its path too.
    pub reads: NameFilter,
    pub check: u32,
}

/// What a check's verdict may change with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// The values of the arguments and blocks that it names.
    Arguments,
    /// The resource as a whole, and those that it refers to.
    Instance,
    /// Its provider, its deployment, or what refers to it.
    Plan,
}

#[derive(Default)]
pub struct Index {
    pub text: Cow<'static, str>,
    /// Patterns come first, and then the rest by key, name and path.
    pub entries: Cow<'static, [Entry]>,
    /// A bit for each [`About`] that some entry has.
    pub abouts: u8,
}

impl Index {
    /// Indexes blocks under the numbers given.
    pub fn of<'b>(checks: impl IntoIterator<Item = (u32, &'b Block)>) -> Self {
        let (mut text, mut entries) = (String::new(), Vec::new());
        let mut stored = HashMap::new();
        let mut store = |part: &'b str| {
            *stored.entry(part).or_insert_with(|| {
                text.push_str(part);
                [(text.len() - part.len()) as u32, text.len() as u32]
            })
        };
        for (check, block) in checks {
            let needed = needed_argument(block).unwrap_or_default();
            let (reach, mentioned) = (reach(block), mentioned(block));
            for (selector, _) in Selector::all_in(block) {
                let (name, path) = (store(selector.name), store(selector.path));
                let (needs, text) = needed_text(block, selector.path).unwrap_or((needed, ""));
                let (needs, needs_text) = (store(needs), store(text));
                let (about, is_pattern) = (selector.about, selector.is_pattern());
                let reads = selector
                    .path
                    .split(['.', '['])
                    .fold(mentioned, |all, it| all | NameFilter::of(it));
                entries.push(Entry {
                    about,
                    is_pattern,
                    name,
                    key: name_key(selector.name),
                    path,
                    needs,
                    needs_text,
                    reach,
                    reads,
                    check,
                });
            }
        }
        let abouts = entries.iter().fold(0, |bits, entry| bits | 1 << entry.about as u8);
        let mut index = Self { text: text.into(), entries: Cow::default(), abouts };
        entries.sort_by_key(|entry| {
            (!entry.is_pattern, entry.key, index.text(entry.name), index.text(entry.path))
        });
        index.entries = entries.into();
        index
    }

    pub fn text(&self, [start, end]: Text) -> &str {
        &self.text[start as usize..end as usize]
    }
}

/// Most names start alike, so numbers are searched sooner. It is the same on every platform.
pub fn name_key(name: &str) -> u32 {
    name.bytes().fold(0, |key, byte| key.rotate_left(5) ^ u32::from(byte))
}

/// Looks for `self.x == "text"` that a guard requires, or the same of the argument that `path` ends in.
fn needed_text<'b>(block: &'b Block, path: &'b str) -> Option<(&'b str, &'b str)> {
    fn within<'b>(guard: &'b Expr, own: Option<&'b str>) -> Option<(&'b str, &'b str)> {
        match &guard.unwrapped().kind {
            ExprKind::Binary(BinaryOperator::And, both) => {
                both.iter().find_map(|it| within(it, own))
            }
            ExprKind::Binary(BinaryOperator::Equal, both) => {
                let name = match both[0].as_path()? {
                    ("value", []) => own,
                    ("self", [step]) => step.as_attribute(),
                    _ => None,
                };
                name.zip(both[1].as_str())
            }
            _ => None,
        }
    }
    within(block.expr("when")?, path.rsplit('.').next().filter(|it| !it.ends_with(']')))
}

/// Looks for `self.x` that a guard requires to be set, or that excuses a condition by being null.
fn needed_argument(block: &Block) -> Option<&str> {
    use BinaryOperator::{And, Equal, NotEqual, Or};
    fn argument(expr: &Expr) -> Option<&str> {
        let ("self", [step]) = expr.as_path()? else { return None };
        step.as_attribute()
    }
    fn needed_for(expr: &Expr, outcome: bool) -> Option<&str> {
        match &expr.unwrapped().kind {
            ExprKind::Binary(operator @ (And | Or), both) => {
                let needs_both = (*operator == And) == outcome;
                both.iter().filter(|_| needs_both).find_map(|side| needed_for(side, outcome))
            }
            ExprKind::Binary(operator @ (Equal | NotEqual), both) => {
                let is_equal = (*operator == Equal) == outcome;
                let is_needed = match both[1].kind {
                    ExprKind::Null => !is_equal,
                    ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Bool(_) => is_equal,
                    _ => false,
                };
                argument(&both[0]).filter(|_| is_needed)
            }
            ExprKind::Binary(_, both) => both.iter().find_map(argument),
            ExprKind::Unary(_, inner) => needed_for(inner, !outcome),
            ExprKind::Call(call)
                if matches!(&*call.name, "isset" | "among" | "like") && outcome =>
            {
                argument(call.arguments.first()?)
            }
            _ => argument(expr),
        }
    }
    let guarded = block.expr("when").and_then(|when| needed_for(when, true));
    let needed = guarded.or_else(|| needed_for(block.expr("condition")?, false));
    // An absent block is an empty list and not null, which a whole rule may rely on.
    needed.filter(|_| block.kind.text != "rule")
}

/// The attributes whose effective value comes from the provider's configuration.
pub const FROM_PROVIDER: [&str; 5] = ["region", "project", "zone", "tags_all", "terraform_labels"];

fn mentioned(block: &Block) -> NameFilter {
    let mut names = NameFilter::NONE;
    for expr in ["when", "condition"].into_iter().filter_map(|name| block.expr(name)) {
        expr.walk(&mut |expr| {
            let steps = expr.as_path().map_or(&[][..], |(_, steps)| steps);
            names = steps
                .iter()
                .filter_map(Step::as_attribute)
                .fold(names, |all, it| all | NameFilter::of(it));
        });
    }
    names
}

fn reach(block: &Block) -> Reach {
    // Each `self` is whole, unless an attribute of it is taken.
    let (mut most, mut whole) = (Reach::Arguments, 0);
    for expr in ["when", "condition"].into_iter().filter_map(|name| block.expr(name)) {
        expr.walk(&mut |expr| {
            match expr.as_path() {
                Some(("self" | "effective", [])) => whole += 1,
                Some(("self" | "effective", [first, ..])) if first.as_attribute().is_some() => {
                    whole -= 1;
                }
                _ => {}
            }
            most = most.max(own_reach(expr));
        });
    }
    most.max(if whole == 0 { Reach::Arguments } else { Reach::Instance })
}

/// Leaves out what the expressions inside it read.
fn own_reach(expr: &Expr) -> Reach {
    match &expr.kind {
        ExprKind::Variable(name) => match &**name {
            "provider" | "deployment" => Reach::Plan,
            "resource" | "provider_version" | "address" | "lifecycle" | "options" => {
                Reach::Instance
            }
            _ => Reach::Arguments,
        },
        ExprKind::Call(call) => match &*call.name {
            "referrers" => Reach::Plan,
            "target" | "written" | "reference" | "statements" => Reach::Instance,
            _ => Reach::Arguments,
        },
        ExprKind::Traversal(_, steps)
            if steps
                .iter()
                .filter_map(Step::as_attribute)
                .any(|it| FROM_PROVIDER.contains(&it)) =>
        {
            Reach::Plan
        }
        _ => Reach::Arguments,
    }
}

//! The arguments and blocks that differ between two revisions of one instance.

use tfsight_analysis::query::conditions::replacement_between;
use tfsight_analysis::query::replacing::{Ignored, ignored, is_ignored};
use tfsight_analysis::{Argument, BlockSchema, Body, Instance, Marks, Origin, Path, Value};
use tfsight_providers::{Attribute, Item, Nesting, Replacement, Type};
use tfsight_syntax::Span;

use crate::comparison::Comparison;
use crate::difference::{Difference, Pair};
use crate::renewal::Renewal;
use crate::{Doubt, Side, facts};

/// One argument or block that the provider will see changed.
#[derive(Clone)]
pub struct Delta<'a> {
    /// A dotted path.
    pub name: String,
    /// The argument or block as it is now, or the block that it was in.
    pub span: Span,
    pub replacement: Replacement,
    pub doubt: Option<Doubt>,
    /// The part of the doubt that is about the value, and not about its effect.
    pub value_doubt: Option<Doubt>,
    pub what: What<'a>,
}

#[derive(Clone, Copy)]
pub enum What<'a> {
    /// The old and new argument, and the innermost parts of them that differ. One that is not set
    /// is its default, or null. `was` is where the old one is set.
    Value {
        whole: Pair<'a>,
        inner: Pair<'a>,
        was: Option<Span>,
    },
    Added,
    /// With the header of the old block.
    Removed(Span),
    /// It is no longer known at plan time.
    Renewed(Renewal<'a>),
    /// `replace_triggered_by` names something that changes.
    Triggered(Renewal<'a>),
}

impl<'a> Delta<'a> {
    pub fn new(
        name: String,
        span: Span,
        replacement: Replacement,
        doubt: Option<Doubt>,
        what: What<'a>,
    ) -> Self {
        let about_effect = match replacement {
            Replacement::Always | Replacement::Never => None,
            Replacement::Sometimes => Some(Doubt::Provider),
            Replacement::Unknown => Some(Doubt::NoFacts),
        };
        Self { name, span, replacement, doubt: doubt.max(about_effect), value_doubt: doubt, what }
    }

    /// The value differs, whatever the provider makes of that.
    pub fn is_proven(&self) -> bool {
        self.doubt < Some(Doubt::Repetition)
    }

    pub fn is_conditional(&self) -> bool {
        self.value_doubt == Some(Doubt::Input)
    }
}

impl<'a> Comparison<'_, 'a> {
    /// What differs as written. What becomes unknown is left to the renewals.
    pub fn deltas(&self, instances: [&'a Instance<'a>; 2]) -> Vec<Delta<'a>> {
        let mut walk = Walk { comparison: self, instances, deltas: Vec::new() };
        walk.bodies(&instances[0].body, &Path { body: &instances[1].body, outer: None });
        walk.deltas
    }
}

struct Walk<'c, 'p, 'a> {
    comparison: &'c Comparison<'p, 'a>,
    instances: [&'a Instance<'a>; 2],
    deltas: Vec<Delta<'a>>,
}

impl<'a> Walk<'_, '_, 'a> {
    fn bodies(&mut self, old: &Body<'a>, path: &Path<'_, 'a>) {
        // Most blocks are written as they were.
        let is_kept = |(old, new): &(&Argument<'a>, &Argument<'a>)| {
            old.name == new.name && self.comparison.are_same([old.value, new.value])
        };
        let kept = old.arguments.iter().zip(path.body.arguments).take_while(is_kept).count();
        let written = |body: &Body<'a>| {
            let arguments = body.arguments[kept..].iter().map(|argument| (argument.name, false));
            arguments.chain(body.blocks.iter().map(|block| (block.name, true)))
        };
        let mut names: Vec<_> = written(old).chain(written(path.body)).collect();
        names.sort_unstable();
        names.dedup();
        for &(name, is_block) in &names {
            let is_written_both_ways = names.binary_search(&(name, !is_block)).is_ok();
            match (ignored(self.instances[1], path, name), is_block) {
                (Ignored::Wholly, _) | (Ignored::Keys(_), true) => {}
                // The same list may be written as blocks in one revision and with `=` in the other.
                (_, true) if is_written_both_ways => {}
                (_, false) if is_written_both_ways => {
                    let span = path.body.argument(name).map_or(path.body.header, |it| it.span);
                    self.push(
                        path,
                        name,
                        span,
                        Replacement::Unknown,
                        Some(Doubt::Value),
                        What::Added,
                    );
                }
                (_, true) => self.blocks(old, path, name),
                (Ignored::Keys(keys), false) => self.argument(old, path, name, &keys),
                (Ignored::Not, false) => self.argument(old, path, name, &[]),
            }
        }
    }

    fn push(
        &mut self,
        path: &Path<'_, 'a>,
        name: &str,
        span: Span,
        replacement: Replacement,
        doubt: Option<Doubt>,
        what: What<'a>,
    ) {
        let doubt = doubt.max(doubt_about_block(self.instances[1], path));
        self.deltas.push(Delta::new(format!("{path}{name}"), span, replacement, doubt, what));
    }

    fn argument(&mut self, old: &Body<'a>, path: &Path<'_, 'a>, name: &'a str, ignored: &[&str]) {
        let (comparison, new) = (self.comparison, path.body);
        let given = [old, new].map(|body| body.argument(name));
        if let [Some(before), Some(after)] = given
            && comparison.are_same([before.value, after.value])
        {
            return;
        }
        let attribute = new.schema.attribute(name);
        // An argument that the provider no longer has is gone from the state too.
        let is_dropped = attribute.is_none() && new.schema.nearest.is_some() && given[1].is_none();
        if is_dropped
            || attribute.is_some_and(|it| it.write_only)
            || self.is_respelt(old, new, name)
        {
            return;
        }
        let span = given[1].map_or(new.header, |argument| argument.span);
        let spans = [given[0].map_or(old.header, |argument| argument.span), span];
        let attributes = [old.schema.attribute(name).or(attribute), attribute];
        let whole = [0, 1].map(|side| {
            let make = comparison.plans[side].make.at(spans[side]);
            let value = given[side].map_or_else(|| make.null(), |argument| argument.value);
            let value = match value.as_mapping() {
                Some(entries) if !ignored.is_empty() => {
                    make.map(entries.iter().copied().filter(|entry| !ignored.contains(&entry.key)))
                }
                _ => value,
            };
            let Some(attribute) = attributes[side] else { return value };
            let default = attribute.default.as_deref().filter(|_| value.is_null());
            let value = default.map_or(value, |text| make.str(text));
            // Where a release gives the argument another type, it upgrades the state to that.
            let ty = &attributes[1].unwrap_or(attribute).ty;
            make.convert(value, make.provider_type(ty)).unwrap_or(value)
        });
        let is_new_to_provider =
            old.schema.nearest.is_some() && old.schema.attribute(name).is_none();
        let is_filled_in = is_new_to_provider || attributes.iter().flatten().any(|it| it.computed);
        let is_comparable = ignored.is_empty() || whole.iter().all(|it| it.as_mapping().is_some());
        let difference = self.changed(attribute, whole, is_filled_in).only_if(is_comparable);
        let (doubt, inner) = match self.without_ignored_sources(difference, whole) {
            Difference::Same => return,
            Difference::Possible => (Some(Doubt::Value), whole),
            Difference::Conditional(inner) => (Some(Doubt::Input), inner),
            Difference::Proven(inner) => (None, inner),
        };
        let replacement = match attribute {
            None => Replacement::Unknown,
            Some(attribute) if attribute.members.is_some() => {
                self.by_member(attribute, new.schema.nested(name), whole)
            }
            Some(attribute) => {
                replacement_between(self.instances, &format!("{path}{name}"), attribute, whole)
            }
        };
        let was = given[0].map(|argument| argument.span);
        self.push(path, name, span, replacement, doubt, What::Value { whole, inner, was });
    }

    /// A deprecated argument gave way to another with the same value. The provider reads both
    /// from the one setting, so the state has the new one already.
    fn is_respelt(&self, old: &Body<'a>, new: &Body<'a>, name: &str) -> bool {
        let is_retired = |name: &str| {
            new.get(name).is_none()
                && new.schema.nearest.is_some()
                && new.schema.attribute(name).is_none_or(|attribute| attribute.deprecated)
        };
        let sole =
            |value: Value<'a>| if let Some(&[only]) = value.as_sequence() { only } else { value };
        let retired = old.arguments.iter().filter(|it| !it.value.is_null() && is_retired(it.name));
        retired.into_iter().any(|before| {
            let mut added = new.arguments.iter().filter(|after| old.get(after.name).is_none());
            added.any(|after| {
                (before.name == name || after.name == name)
                    && self.comparison.are_same([before.value, after.value].map(sole))
            })
        })
    }

    /// Whether the provider sees a change.
    fn changed(
        &self,
        attribute: Option<&'a Attribute>,
        pair @ [before, after]: Pair<'a>,
        is_filled_in: bool,
    ) -> Difference<'a> {
        let blurs_empty = !facts::tells_empty_from_null(self.instances[1]);
        let is_empty = |value: Value| {
            value.is_null()
                || blurs_empty
                    && (value.length() == Some(0)
                        || value.as_str() == Some("")
                        || value.as_bool() == Some(false)
                        || value.as_number() == Some(0.0))
        };
        let is_identifier = |value: Value<'a>| {
            value.referents().any(|(source, name)| facts::is_identifier(source, name))
        };
        match (before.is_null(), after.is_null()) {
            // The provider keeps what it has when such an argument is dropped.
            (_, true) if is_filled_in => Difference::Same,
            (true, false) if is_filled_in => Difference::Possible,
            _ if is_empty(before) && is_empty(after) => Difference::Same,
            (true, false) | (false, true) => {
                let mut set = if before.is_null() { after } else { before }.alternatives();
                Difference::Proven(pair)
                    .only_if(!set.any(|it| it.may_be_null() && !is_identifier(it) || is_empty(it)))
            }
            _ => match attribute {
                Some(attribute) if matches!(attribute.ty, Type::Set(_)) => {
                    self.comparison.set_difference(pair)
                }
                Some(attribute) => self.as_provider_reads(attribute, pair),
                None => self.comparison.difference(pair),
            },
        }
    }

    /// Allows for spellings that providers take for the same value.
    fn as_provider_reads(&self, attribute: &Attribute, pair: Pair<'a>) -> Difference<'a> {
        let difference = self.comparison.difference(pair);
        if difference.proof().is_none() {
            return difference;
        }
        let validation = attribute.validation.as_deref();
        let texts = pair.map(Value::as_str);
        if validation.is_some_and(|validation| validation.json) {
            let parse = |text: Option<&str>| serde_json::from_str::<serde_json::Value>(text?).ok();
            if parse(texts[0]).is_some_and(|old| Some(old) == parse(texts[1])) {
                return Difference::Same;
            }
            // The edit to a document with holes may be to its layout or its order alone.
            let is_text = |value: &Value| matches!(value.written().origin(), Origin::Template(_));
            let [old, new] =
                Side::BOTH.map(|side| self.comparison.letters(side, pair[side as usize]));
            let has_other_words = old.zip(new).is_some_and(|(old, new)| old != new);
            return difference
                .only_if(has_other_words || !pair.iter().any(|it| is_text(it) && !it.is_known()));
        }
        let is_end_of =
            |end: &str, path: &str| path.strip_suffix(end).is_some_and(|it| it.ends_with('/'));
        if let [Some(old), Some(new)] = texts
            && (is_end_of(old, new) || is_end_of(new, old))
            && facts::takes_short_names(self.instances[1])
        {
            return difference.only_if(false);
        }
        let enumeration = validation.and_then(|validation| validation.enumeration.as_ref());
        let is_loose = enumeration.is_some_and(|values| values.ignore_case)
            || facts::is_spelt_loosely(self.instances[1], &attribute.name);
        let [old, new] = texts.map(|text| text.map(|text| text.replace(' ', "").to_lowercase()));
        if is_loose && old.is_some() && old == new { Difference::Same } else { difference }
    }

    /// A reference to an argument under `ignore_changes` gives what the state has, not the new value.
    fn without_ignored_sources(
        &self,
        difference: Difference<'a>,
        whole: Pair<'a>,
    ) -> Difference<'a> {
        let Some([old, new]) = difference.proof() else { return difference };
        let is_frozen = |source: &'a Instance<'a>, name: &str| {
            is_ignored(source, name) && self.comparison.keeps_its_object(source)
        };
        if let Some((source, name)) = new.referents().find(|(source, name)| is_frozen(source, name))
        {
            let predecessor = self.comparison.partner(source).map(std::ptr::from_ref);
            let is_same = |(it, read)| Some(std::ptr::from_ref(it)) == predecessor && read == name;
            let is_whole = new.is_same_as(whole[1]) && old.referents().any(is_same);
            return if is_whole { Difference::Same } else { Difference::Possible };
        }
        let mut reads_frozen = false;
        new.trace(Marks::RESOURCE, |trail| {
            if let Origin::Attribute { object, name, configured: Some(_) } = trail.cause().origin()
                && is_frozen(object.instance, name)
            {
                let before = self.comparison.partner(object.instance).and_then(|it| it.get(name));
                let pair = before.zip(object.instance.get(name));
                reads_frozen |= !pair.is_some_and(|pair| self.comparison.are_same(pair.into()));
            }
            !reads_frozen
        });
        difference.only_if(!reads_frozen)
    }

    /// For an argument that holds objects: the effect of the members that differ.
    fn by_member(&self, whole: &Attribute, schema: BlockSchema<'a>, pair: Pair<'a>) -> Replacement {
        let [olds, news] = pair.map(|value| match value.as_sequence() {
            Some(items) => items.to_vec(),
            None => Vec::from_iter((!value.is_null()).then_some(value)),
        });
        let Some(members) = &whole.members else { return whole.replacement };
        if olds.len() != news.len() {
            return if olds.len() < news.len() { members.on_add } else { members.on_remove };
        }
        let mut effects = Vec::new();
        for (old, new) in olds.iter().zip(&news) {
            let (Some(_), Some(entries)) = (old.as_mapping(), new.as_mapping()) else {
                return Replacement::Unknown;
            };
            for entry in entries {
                let Some(attribute) = schema.attribute(entry.key) else { continue };
                let before =
                    old.get(entry.key).unwrap_or_else(|| self.comparison.plans[0].make.null());
                let pair = [before, entry.value];
                effects.push(match self.changed(Some(attribute), pair, attribute.computed) {
                    Difference::Same => continue,
                    Difference::Possible if attribute.replacement.may_replace() => {
                        Replacement::Sometimes
                    }
                    _ => self.by_member(attribute, schema.nested(entry.key), pair),
                });
            }
        }
        let order = [Replacement::Always, Replacement::Sometimes, Replacement::Unknown];
        order.into_iter().find(|effect| effects.contains(effect)).unwrap_or(Replacement::Never)
    }

    fn blocks(&mut self, old: &Body<'a>, path: &Path<'_, 'a>, name: &'a str) {
        let comparison = self.comparison;
        let (nesting, on_add, on_remove, is_single) =
            match path.body.schema.nearest.map(|schema| schema.item(name)) {
                Some(Some(Item::Block(nested))) => {
                    let is_single = nested.max_items == 1 || nested.nesting == Nesting::Single;
                    (nested.nesting, nested.on_add, nested.on_remove, is_single)
                }
                Some(Some(Item::Attribute(Attribute { members: Some(members), .. }))) => {
                    (members.nesting, members.on_add, members.on_remove, false)
                }
                Some(_) if path.body.blocks_of(name).next().is_none() => return,
                _ => (Nesting::List, Replacement::Unknown, Replacement::Unknown, false),
            };
        let all = [old, path.body].map(|body| body.blocks_of(name).collect::<Vec<_>>());
        let generators = Side::BOTH.map(|side| {
            let blocks = all[side as usize].iter();
            Vec::from_iter(blocks.filter_map(|block| comparison.generator_identity(side, block)))
        });
        let identity = |side, block: &Body<'a>| comparison.body_identity(side, block);
        let [mut olds, mut news] = comparison.without_shared([&all[0], &all[1]], identity);
        let (added, removed) = (news.first().or(all[1].last()), olds.first().or(all[0].last()));
        let adds = added.map(|block| (block.header, on_add, What::Added));
        let removes =
            removed.map(|block| (path.body.header, on_remove, What::Removed(block.header)));
        let is_counted = generators[0] == generators[1];
        if let Some((span, replacement, what)) = match all[0].len().cmp(&all[1].len()) {
            std::cmp::Ordering::Less => adds,
            std::cmp::Ordering::Greater => removes,
            std::cmp::Ordering::Equal => adds.filter(|_| !is_counted),
        } {
            // A provider may fill in a single block itself, and then nothing changes.
            let may_be_filled_in = is_single && replacement != Replacement::Always;
            let doubt = (!is_counted || may_be_filled_in).then_some(Doubt::Value);
            self.push(path, name, span, replacement, doubt, what);
        }
        if !is_counted {
            return;
        }
        if nesting != Nesting::Set {
            [olds, news] = all;
        }
        let (first, is_guess) =
            (self.deltas.len(), nesting == Nesting::Set && olds.len() != news.len());
        if let ([], [body], true) = (&olds[..], &news[..], is_single) {
            let empty = Body {
                arguments: &[],
                blocks: &[],
                header: old.header,
                schema: old.schema.nested(name),
                ..**body
            };
            self.bodies(&empty, &Path { body, outer: Some(path) });
        }
        for (old, body) in olds.into_iter().zip(news) {
            self.bodies(old, &Path { body, outer: Some(path) });
        }
        // Members of a set have no order, so it is a guess which old block became which new one.
        for delta in self.deltas[first..].iter_mut().filter(|_| is_guess) {
            (delta.doubt, delta.value_doubt) = (Some(Doubt::Value), Some(Doubt::Value));
        }
    }
}

/// Whether a nested block may not exist where its instance does.
pub fn doubt_about_block(instance: &Instance<'_>, path: &Path<'_, '_>) -> Option<Doubt> {
    (path.body.presence.condition != instance.presence().condition).then_some(Doubt::Input)
}

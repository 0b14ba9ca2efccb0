//! Writes records; the mirror of `decode`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{FORMAT, Facts, MAGIC, NESTINGS, REPLACEMENTS};
use crate::{
    Attribute, Block, Function, Kind, MemberStyle, NestedBlock, Nesting, Replacement, Type,
    Validation,
};

type Record = Vec<u8>;

impl Facts {
    /// The bytes of a pack. Equal facts give equal bytes.
    pub fn encode(&self) -> Vec<u8> {
        let mut encoder = Encoder::default();
        let provider = encoder.block(&self.provider) as u32;
        let about = [
            self.source.as_bytes().into(),
            self.version.to_string().into(),
            provider.to_le_bytes().into(),
        ];
        let functions: Vec<Record> =
            self.functions.iter().map(|function| encoder.function(function)).collect();
        let mut indexes = Kind::ALL.map(|_| Vec::new());
        for ((kind, name), block) in &self.schemas {
            let mut record = Record::new();
            encoder.string(&mut record, name);
            number(&mut record, encoder.block(block));
            indexes[*kind as usize].push(record);
        }

        let mut tables = Vec::new();
        let shared = [
            &about[..],
            &encoder.strings.records,
            &encoder.types.records,
            &encoder.blocks.records,
            &functions,
        ];
        for records in shared.into_iter().chain(indexes.iter().map(Vec::as_slice)) {
            write_table(&mut tables, records);
        }
        [&MAGIC[..], &FORMAT.to_le_bytes(), &crc32fast::hash(&tables).to_le_bytes(), &tables]
            .concat()
    }
}

fn write_table(out: &mut Vec<u8>, records: &[Record]) {
    out.extend((records.len() as u32).to_le_bytes());
    let mut end = 0;
    for record in records {
        end += record.len() as u32;
        out.extend(end.to_le_bytes());
    }
    out.extend(records.concat());
}

fn number(out: &mut Record, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn flags(out: &mut Record, flags: &[bool]) {
    number(out, flags.iter().rev().fold(0, |bits, &flag| bits << 1 | usize::from(flag)));
}

fn code<T: PartialEq>(variants: &[T], variant: T) -> usize {
    variants.iter().position(|known| *known == variant).expect("every variant is listed")
}

fn shape(out: &mut Record, nesting: Nesting, on_add: Replacement, on_remove: Replacement) {
    number(
        out,
        code(&NESTINGS, nesting) << 4
            | code(&REPLACEMENTS, on_add) << 2
            | code(&REPLACEMENTS, on_remove),
    );
}

#[derive(Default)]
struct Interner {
    records: Vec<Record>,
    numbers: FxHashMap<Record, usize>,
}

impl Interner {
    fn intern(&mut self, record: &[u8]) -> usize {
        self.numbers.get(record).copied().unwrap_or_else(|| {
            self.numbers.insert(record.to_vec(), self.records.len());
            self.records.push(record.to_vec());
            self.records.len() - 1
        })
    }
}

#[derive(Default)]
struct Encoder {
    strings: Interner,
    types: Interner,
    blocks: Interner,
    /// Spares unfolding the blocks that are already shared in memory.
    visited: FxHashMap<*const Block, usize>,
}

impl Encoder {
    fn string(&mut self, out: &mut Record, text: &str) {
        number(out, self.strings.intern(text.as_bytes()));
    }

    fn list<T>(
        &mut self,
        out: &mut Record,
        items: &[T],
        write: impl Fn(&mut Self, &mut Record, &T),
    ) {
        number(out, items.len());
        for item in items {
            write(self, out, item);
        }
    }

    fn strings(&mut self, out: &mut Record, texts: &[SmolStr]) {
        self.list(out, texts, |encoder, out, text| encoder.string(out, text));
    }

    fn ty(&mut self, out: &mut Record, ty: &Type) {
        let mut record = vec![match ty {
            Type::Any => 0,
            Type::String => 1,
            Type::Number => 2,
            Type::Bool => 3,
            Type::List(_) => 4,
            Type::Set(_) => 5,
            Type::Map(_) => 6,
            Type::Tuple(_) => 7,
            Type::Object(_) => 8,
        }];
        match ty {
            Type::Any | Type::String | Type::Number | Type::Bool => {}
            Type::List(element) | Type::Set(element) | Type::Map(element) => {
                self.ty(&mut record, element)
            }
            Type::Tuple(elements) => self.list(&mut record, elements, Self::ty),
            Type::Object(members) => self.list(&mut record, members, |encoder, out, (name, ty)| {
                encoder.string(out, name);
                encoder.ty(out, ty);
            }),
        }
        number(out, self.types.intern(&record));
    }

    fn function(&mut self, function: &Function) -> Record {
        let mut out = Record::new();
        flags(&mut out, &[function.variadic.is_some()]);
        self.string(&mut out, &function.name);
        self.list(&mut out, &function.parameters, Self::ty);
        for ty in function.variadic.iter().chain([&function.returns]) {
            self.ty(&mut out, ty);
        }
        out
    }

    fn block(&mut self, block: &Arc<Block>) -> usize {
        if let Some(&index) = self.visited.get(&Arc::as_ptr(block)) {
            return index;
        }
        let mut out = Record::new();
        flags(&mut out, &[block.deprecated]);
        self.list(&mut out, &block.attributes, Self::attribute);
        self.list(&mut out, &block.blocks, Self::nested);
        let index = self.blocks.intern(&out);
        self.visited.insert(Arc::as_ptr(block), index);
        index
    }

    fn attribute(&mut self, out: &mut Record, attribute: &Attribute) {
        let Attribute { required, optional, computed, sensitive, write_only, deprecated, .. } =
            *attribute;
        let replacement = code(&REPLACEMENTS, attribute.replacement);
        let (low, high) = (replacement & 1 != 0, replacement & 2 != 0);
        let (validated, default) = (attribute.validation.is_some(), attribute.default.is_some());
        let members = attribute.members.is_some();
        flags(
            out,
            &[
                low, high, required, optional, computed, validated, default, sensitive, write_only,
                deprecated, members,
            ],
        );
        self.string(out, &attribute.name);
        self.ty(out, &attribute.ty);
        if let Some(default) = &attribute.default {
            self.string(out, default);
        }
        if let Some(validation) = &attribute.validation {
            self.validation(out, validation);
        }
        if let Some(members) = &attribute.members {
            flags(out, &[members.style == MemberStyle::AsBlocks]);
            shape(out, members.nesting, members.on_add, members.on_remove);
            number(out, self.block(&members.block));
        }
    }

    fn nested(&mut self, out: &mut Record, nested: &NestedBlock) {
        flags(out, &[nested.validation.is_some()]);
        shape(out, nested.nesting, nested.on_add, nested.on_remove);
        self.string(out, &nested.name);
        number(out, nested.min_items as usize);
        number(out, nested.max_items as usize);
        if let Some(validation) = &nested.validation {
            self.validation(out, validation);
        }
        number(out, self.block(&nested.block));
    }

    fn validation(&mut self, out: &mut Record, validation: &Validation) {
        let Validation { enumeration, range, length, json, .. } = validation;
        let Validation { conflicts_with, exactly_one_of, at_least_one_of, required_with, .. } =
            validation;
        let groups = [conflicts_with, exactly_one_of, at_least_one_of, required_with];
        let related = groups.iter().any(|group| !group.is_empty());
        let ignore_case = enumeration.as_ref().is_some_and(|enumeration| enumeration.ignore_case);
        flags(
            out,
            &[
                enumeration.is_some(),
                ignore_case,
                range.is_some(),
                length.is_some(),
                *json,
                related,
            ],
        );
        if let Some(enumeration) = enumeration {
            self.strings(out, &enumeration.values);
        }
        for bound in range.iter().chain(length).flat_map(|range| [range.min, range.max]) {
            self.string(out, &bound.map(|bound| bound.to_string()).unwrap_or_default());
        }
        if related {
            for group in groups {
                self.strings(out, group);
            }
        }
    }
}

//! Reads records; the mirror of `encode`.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{NESTINGS, Pack, REPLACEMENTS, Table};
use crate::{
    Attribute, Block, Enumeration, Function, Kind, MemberStyle, Members, NestedBlock, Nesting,
    Range, Replacement, Type, Validation,
};

impl Pack {
    fn reader(&self, table: Table, index: usize) -> Option<Reader<'_>> {
        Some(Reader { pack: self, rest: table.record(&self.bytes, index)?, index })
    }

    pub(super) fn index_entry(&self, kind: Kind, index: usize) -> Option<(&[u8], usize)> {
        let mut reader = self.reader(self.indexes[kind as usize], index)?;
        Some((reader.bytes()?, reader.number()?))
    }

    pub(super) fn decode_block(&self, index: usize) -> Option<Block> {
        let mut reader = self.reader(self.blocks, index)?;
        let [deprecated] = reader.flags()?;
        Some(Block {
            deprecated,
            attributes: reader.list(Reader::attribute)?,
            blocks: reader.list(Reader::nested)?,
        })
    }

    pub(super) fn decode_function(&self, index: usize) -> Option<Function> {
        let mut reader = self.reader(self.function_table, index)?;
        let [variadic] = reader.flags()?;
        Some(Function {
            name: reader.string()?,
            parameters: reader.list(Reader::ty)?,
            variadic: reader.when(variadic, Reader::ty)?,
            returns: reader.ty()?,
        })
    }

    fn decode_type(&self, index: usize) -> Option<Type> {
        let mut reader = self.reader(self.types, index)?;
        Some(match reader.number()? {
            0 => Type::Any,
            1 => Type::String,
            2 => Type::Number,
            3 => Type::Bool,
            4 => Type::List(reader.inner_type()?.into()),
            5 => Type::Set(reader.inner_type()?.into()),
            6 => Type::Map(reader.inner_type()?.into()),
            7 => Type::Tuple(reader.list(Reader::inner_type)?.into()),
            8 => Type::Object(
                reader.list(|reader| Some((reader.string()?, reader.inner_type()?)))?.into(),
            ),
            _ => return None,
        })
    }
}

struct Reader<'p> {
    pack: &'p Pack,
    rest: &'p [u8],
    /// This record's number in its table.
    index: usize,
}

impl<'p> Reader<'p> {
    /// Seven bits a byte, the low ones first.
    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = *self.rest.split_off_first()?;
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn flags<const N: usize>(&mut self) -> Option<[bool; N]> {
        let bits = self.number()?;
        Some(std::array::from_fn(|bit| bits >> bit & 1 == 1))
    }

    fn when<T>(
        &mut self,
        present: bool,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        if present { read(self).map(Some) } else { Some(None) }
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.number()?;
        let mut items = Vec::with_capacity(count.min(self.rest.len()));
        for _ in 0..count {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn bytes(&mut self) -> Option<&'p [u8]> {
        self.pack.strings.record(&self.pack.bytes, self.number()?)
    }

    fn text(&mut self) -> Option<&'p str> {
        str::from_utf8(self.bytes()?).ok()
    }

    fn string(&mut self) -> Option<SmolStr> {
        self.text().map(SmolStr::new)
    }

    fn strings(&mut self) -> Option<Vec<SmolStr>> {
        self.list(Self::string)
    }

    /// A reference within the same table. Only backward ones are taken, so there are no cycles.
    fn earlier(&mut self) -> Option<usize> {
        self.number().filter(|&index| index < self.index)
    }

    fn ty(&mut self) -> Option<Type> {
        self.pack.decode_type(self.number()?)
    }

    fn inner_type(&mut self) -> Option<Type> {
        self.pack.decode_type(self.earlier()?)
    }

    fn body(&mut self) -> Option<Arc<Block>> {
        self.pack.block(self.earlier()?).cloned()
    }

    fn shape(&mut self) -> Option<(Nesting, Replacement, Replacement)> {
        let bits = self.number()?;
        Some((*NESTINGS.get(bits >> 4)?, REPLACEMENTS[bits >> 2 & 3], REPLACEMENTS[bits & 3]))
    }

    fn attribute(&mut self) -> Option<Attribute> {
        let [
            low,
            high,
            required,
            optional,
            computed,
            validated,
            default,
            sensitive,
            write_only,
            deprecated,
            members,
        ] = self.flags()?;
        Some(Attribute {
            name: self.string()?,
            ty: self.ty()?,
            required,
            optional,
            computed,
            sensitive,
            write_only,
            deprecated,
            replacement: REPLACEMENTS[usize::from(high) << 1 | usize::from(low)],
            default: self.when(default, Self::string)?,
            validation: self.when(validated, Self::validation)?,
            members: self.when(members, Self::members)?,
        })
    }

    fn members(&mut self) -> Option<Members> {
        let [as_blocks] = self.flags()?;
        let style = if as_blocks { MemberStyle::AsBlocks } else { MemberStyle::Nested };
        let (nesting, on_add, on_remove) = self.shape()?;
        Some(Members { style, nesting, on_add, on_remove, block: self.body()? })
    }

    fn nested(&mut self) -> Option<NestedBlock> {
        let [validated] = self.flags()?;
        let (nesting, on_add, on_remove) = self.shape()?;
        Some(NestedBlock {
            name: self.string()?,
            nesting,
            min_items: self.number()?.try_into().ok()?,
            max_items: self.number()?.try_into().ok()?,
            on_add,
            on_remove,
            validation: self.when(validated, Self::validation)?,
            block: self.body()?,
        })
    }

    fn validation(&mut self) -> Option<Box<Validation>> {
        let [enumerated, ignore_case, range, length, json, related] = self.flags()?;
        let enumeration =
            self.when(enumerated, Self::strings)?.map(|values| Enumeration { values, ignore_case });
        let (range, length) = (self.when(range, Self::range)?, self.when(length, Self::range)?);
        let mut group = || self.when(related, Self::strings).map(Option::unwrap_or_default);
        Some(Box::new(Validation {
            enumeration,
            range,
            length,
            json,
            conflicts_with: group()?,
            exactly_one_of: group()?,
            at_least_one_of: group()?,
            required_with: group()?,
        }))
    }

    fn range(&mut self) -> Option<Range> {
        Some(Range { min: self.text()?.parse().ok(), max: self.text()?.parse().ok() })
    }
}

//! Outlines expressions.
//!
//! Values and operators must alternate here already: tokens would otherwise run together in the
//! outline, and hcl-edit takes exponential time over a misplaced operator in nested brackets.

use super::{Kind, PLACEHOLDER, Scanner, Token, word_length};
use crate::error::Parsed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Newlines {
    /// As in a body or an object.
    End,
    /// As in any other brackets.
    Ignored,
}

impl Scanner<'_> {
    /// Outlines an expression that starts with `first`, and returns the token after it.
    pub(super) fn required_expression(
        &mut self,
        first: Token,
        newlines: Newlines,
    ) -> Parsed<Token> {
        let mut token = first;
        let mut open_conditionals = 0_usize;
        loop {
            self.operand(token, newlines)?;
            token = self.postfixes(newlines)?;
            match token.kind {
                Kind::Question => open_conditionals += 1,
                Kind::Colon if open_conditionals > 0 => open_conditionals -= 1,
                Kind::Infix | Kind::Star => {}
                // A name may hold a dash, so `a-a` would be one.
                Kind::Minus => self.emit(" ", token),
                _ if open_conditionals > 0 => return Err(self.unfinished_conditional(token)),
                _ => return Ok(token),
            }
            self.emit_as_written(token);
            token = self.next(newlines)?;
        }
    }

    fn next(&mut self, newlines: Newlines) -> Parsed<Token> {
        match newlines {
            Newlines::End => self.token(),
            Newlines::Ignored => self.token_after_newlines(),
        }
    }

    fn operand(&mut self, mut token: Token, newlines: Newlines) -> Parsed<()> {
        while matches!(token.kind, Kind::Minus | Kind::Not) {
            self.emit_as_written(token);
            token = self.next(newlines)?;
        }
        match token.kind {
            Kind::Word => {
                self.pass_attribute_steps();
                self.emit(PLACEHOLDER, self.since(token));
            }
            Kind::Number => self.emit(PLACEHOLDER, token),
            Kind::Quote => self.string(token)?,
            Kind::Heredoc => self.heredoc(token)?,
            Kind::Open(b'{') => self.object(token)?,
            Kind::Open(b'[') => self.tuple(token)?,
            Kind::Open(_) => self.parentheses(token)?,
            _ => return Err(self.missing_value(token)),
        }
        Ok(())
    }

    /// Most expressions are like `var.zone`, and one placeholder serves for all of it.
    fn pass_attribute_steps(&mut self) {
        while let Some(length @ 1..) = self.rest().strip_prefix('.').map(word_length) {
            self.at += 1 + length;
        }
    }

    /// Outlines any steps and call arguments, and returns the token after them.
    fn postfixes(&mut self, newlines: Newlines) -> Parsed<Token> {
        loop {
            let token = self.next(newlines)?;
            match token.kind {
                Kind::Dot => {
                    self.emit(".", token);
                    let step = self.next(newlines)?;
                    match step.kind {
                        Kind::Word | Kind::Number => self.emit(PLACEHOLDER, step),
                        Kind::Star => self.emit("*", step),
                        _ => return Err(self.bad_step(token, step)),
                    }
                }
                Kind::Open(b'[') => self.index(token, newlines)?,
                Kind::Open(b'(') if self.follows_bare_name() => {
                    self.emit("(", token);
                    let first = self.token_after_newlines()?;
                    self.members(token, first, b')')?;
                }
                _ => return Ok(token),
            }
        }
    }

    fn follows_bare_name(&self) -> bool {
        let written = &self.input.text[self.outline.written(self.mark() - 1..self.mark())];
        word_length(written) == written.len() && !self.outline.text.ends_with(".a")
    }

    /// Outlines `[*]` or `[key]` after a value.
    fn index(&mut self, opener: Token, newlines: Newlines) -> Parsed<()> {
        self.emit("[", opener);
        let first = self.next(newlines)?;
        let stop = if first.kind == Kind::Star {
            self.emit("*", first);
            self.next(newlines)?
        } else {
            let first =
                if first.kind == Kind::Newline { self.token_after_newlines()? } else { first };
            self.nested(opener, |scanner| scanner.required_expression(first, Newlines::Ignored))?
        };
        if stop.kind != Kind::Close(b']') {
            return Err(self.bad_index_end(opener, stop));
        }
        self.emit("]", stop);
        Ok(())
    }

    fn parentheses(&mut self, opener: Token) -> Parsed<()> {
        self.emit("(", opener);
        let first = self.token_after_newlines()?;
        let stop =
            self.nested(opener, |scanner| scanner.required_expression(first, Newlines::Ignored))?;
        if stop.kind != Kind::Close(b')') {
            return Err(self.bad_parentheses_end(opener, stop));
        }
        self.emit(")", stop);
        Ok(())
    }

    fn tuple(&mut self, opener: Token) -> Parsed<()> {
        self.emit("[", opener);
        let first = self.token_after_newlines()?;
        if self.text_of(first) == "for" {
            return self.for_expression(opener, first, Kind::Close(b']'));
        }
        self.members(opener, first, b']')
    }

    /// Outlines the members of a tuple or the arguments of a call, and the closer.
    fn members(&mut self, opener: Token, mut token: Token, closer: u8) -> Parsed<()> {
        while !matches!(token.kind, Kind::Close(_) | Kind::End) {
            let start = self.mark();
            token = self
                .nested(opener, |scanner| scanner.required_expression(token, Newlines::Ignored))?;
            if token.kind == Kind::Ellipsis {
                self.emit("...", token);
                let after = self.token_after_newlines()?;
                if (closer, after.kind) != (b')', Kind::Close(b')')) {
                    return Err(self.misplaced_ellipsis(token));
                }
                token = after;
                break;
            }
            self.end_member(start, token);
            if token.kind != Kind::Comma {
                break;
            }
            token = self.token_after_newlines()?;
        }
        if token.kind != Kind::Close(closer) {
            return Err(self.bad_members_end(opener, token));
        }
        self.emit_as_written(token);
        Ok(())
    }

    fn end_member(&mut self, start: usize, stop: Token) {
        if self.is_leaf_since(start) {
            self.set_leaf_aside(start, None);
        } else {
            self.emit(",", stop);
        }
    }

    /// Outlines the expressions of a `for` with the words and symbols between them, leaving their
    /// order to hcl-edit. Returns the token after them.
    pub(super) fn for_clauses(&mut self, mut token: Token) -> Parsed<Token> {
        loop {
            token = self.required_expression(token, Newlines::Ignored)?;
            if token.kind == Kind::Ellipsis {
                self.emit("...", token);
                token = self.token_after_newlines()?;
            }
            match (token.kind, self.text_of(token)) {
                (Kind::Comma | Kind::Colon, _) => self.emit_as_written(token),
                (Kind::Word, "in") => self.emit(" in ", token),
                (Kind::Word, "if") => self.emit(" if ", token),
                _ => return Ok(token),
            }
            token = self.token_after_newlines()?;
        }
    }

    fn object(&mut self, opener: Token) -> Parsed<()> {
        let token = self.token_after_newlines()?;
        if self.text_of(token) == "for" {
            self.emit("{", opener);
            return self.for_expression(opener, token, Kind::Close(b'}'));
        }
        self.nested(opener, |scanner| scanner.object_items(opener, token))
    }

    /// An object becomes a tuple of keys and values, since hcl-edit refuses repeated keys and
    /// takes quadratic time to look for them.
    fn object_items(&mut self, opener: Token, mut token: Token) -> Parsed<()> {
        self.emit("[", opener);
        while token.kind != Kind::Close(b'}') {
            if matches!(token.kind, Kind::Close(_) | Kind::End) {
                return Err(self.unclosed(opener));
            }
            let key_start = self.mark();
            let assign = self.required_expression(token, Newlines::End)?;
            if !matches!(assign.kind, Kind::Assign | Kind::Colon) {
                return Err(self.missing_assign(token, assign));
            }
            self.end_member(key_start, assign);
            let (value_start, value) = (self.mark(), self.token()?);
            token = self.required_expression(value, Newlines::End)?;
            self.end_member(value_start, token);
            match token.kind {
                Kind::Comma | Kind::Newline => token = self.token_after_newlines()?,
                Kind::Close(_) | Kind::End => {}
                _ => return Err(self.bad_object_item_end(token)),
            }
        }
        self.emit("]", token);
        Ok(())
    }

    fn for_expression(&mut self, opener: Token, keyword: Token, closer: Kind) -> Parsed<()> {
        self.emit("for ", keyword);
        let first = self.token_after_newlines()?;
        if matches!(first.kind, Kind::Assign | Kind::Colon) {
            return Err(self
                .input
                .error(
                    keyword.range(),
                    "a `for` straight after a bracket starts a `for` expression",
                )
                .with_help("To use it as a key, write it in quotes."));
        }
        let stop = self.nested(opener, |scanner| scanner.for_clauses(first))?;
        if stop.kind != closer {
            return Err(self.bad_for_end(opener, stop));
        }
        self.emit_as_written(stop);
        Ok(())
    }
}

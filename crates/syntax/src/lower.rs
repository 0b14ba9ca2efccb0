//! Has hcl-edit parse an outline, and turns its tree into ours.

use std::ops::Range;

use hcl::edit::expr::{self as edit, Expression, TraversalOperator};
use hcl::edit::structure::{self, Body, Structure};
use hcl::edit::template::{Directive, Element};
use hcl::edit::{Span as _, parser};
use smol_str::SmolStr;

use crate::error::Parsed;
use crate::input::Input;
use crate::outline::{Outline, starts_word, word_length};
use crate::tree::*;
use crate::{Span, leaf, literal, rejection};

type Literals = std::vec::IntoIter<Option<Literal>>;

pub(crate) struct Lowering<'a> {
    pub input: Input<'a>,
    pub outline: &'a mut Outline,
    /// Errors that cost no more than one argument.
    pub errors: Vec<SyntaxError>,
}

impl<'a> Lowering<'a> {
    pub fn new(input: Input<'a>, outline: &'a mut Outline) -> Self {
        Self { input, outline, errors: Vec::new() }
    }

    pub fn whole_body(&mut self) -> Parsed<(Vec<Attribute>, Vec<Block>)> {
        let body = parser::parse_body(&self.outline.text).map_err(|error| self.rejected(&error))?;
        self.body(&body)
    }

    pub fn whole_expression(&mut self) -> Parsed<Expr> {
        let expr = parser::parse_expr(&self.outline.text).map_err(|error| self.rejected(&error))?;
        self.expr(&expr)
    }

    fn rejected(&self, error: &parser::Error) -> Box<SyntaxError> {
        rejection::explain(self.input, self.outline, error)
    }

    fn written(&self, in_outline: Option<Range<usize>>) -> Range<usize> {
        self.outline.written(in_outline.expect("hcl-edit gives spans to what it parses"))
    }

    fn span(&self, in_outline: Option<Range<usize>>) -> Span {
        self.input.span(self.written(in_outline))
    }

    /// For a placeholder that the scanner knows to be one word.
    fn word(&self, in_outline: Option<Range<usize>>) -> Name {
        let range = self.written(in_outline);
        Name { text: SmolStr::new(&self.input.text[range.clone()]), span: self.input.span(range) }
    }

    fn name(&self, in_outline: Option<Range<usize>>) -> Parsed<Name> {
        let name = self.word(in_outline);
        if word_length(&name) == name.len() {
            return Ok(name);
        }
        Err(SyntaxError::invalid(name.span, "expected a plain name here"))
    }

    fn body(&mut self, body: &Body) -> Parsed<(Vec<Attribute>, Vec<Block>)> {
        let block_count = body.blocks().count();
        let mut attributes = Vec::with_capacity(body.len() - block_count);
        let mut blocks = Vec::with_capacity(block_count);
        for structure in body {
            match structure {
                Structure::Attribute(attribute) => attributes.push(Attribute {
                    name: self.word(attribute.key.span()),
                    value: self.expr(&attribute.value)?,
                }),
                Structure::Block(block) => blocks.push(self.block(block)?),
            }
        }
        leaf::remove_repeats(&mut attributes, &mut self.errors, |_| false);
        Ok((attributes, blocks))
    }

    fn block(&mut self, block: &structure::Block) -> Parsed<Block> {
        let labels = self.all(block.labels.iter(), |this, label| this.label(label))?;
        let (attributes, blocks) = self.body(&block.body)?;
        Ok(Block {
            kind: self.word(block.ident.span()),
            labels,
            attributes: attributes.into(),
            blocks: blocks.into(),
            span: self.span(block.span()),
            is_json: false,
        })
    }

    fn label(&self, label: &structure::BlockLabel) -> Parsed<Name> {
        let range = self.written(label.span());
        if !self.input.text[range.clone()].starts_with('"') {
            return Ok(self.word(label.span()));
        }
        let text = literal::quoted(self.input, range.start + 1..range.end - 1)?.text;
        Ok(Name { text, span: self.input.span(range) })
    }

    /// Lowers each of `items` into a slice that is allocated once.
    fn all<T, U>(
        &mut self,
        items: impl Iterator<Item = T>,
        lower: impl Fn(&mut Self, T) -> Parsed<U>,
    ) -> Parsed<Box<[U]>> {
        let mut lowered = Vec::with_capacity(items.size_hint().0);
        for item in items {
            lowered.push(lower(self, item)?);
        }
        Ok(lowered.into())
    }

    fn expr(&mut self, expr: &Expression) -> Parsed<Expr> {
        let kind = match expr {
            Expression::Variable(placeholder) => {
                return leaf::value(self.input, self.written(placeholder.span()));
            }
            Expression::BinaryOp(binary) => {
                let operands = [self.expr(&binary.lhs_expr)?, self.expr(&binary.rhs_expr)?];
                let span = operands[0].span.to(operands[1].span);
                let kind = ExprKind::Binary(binary_operator(*binary.operator), Box::new(operands));
                return Ok(Expr { kind, span });
            }
            Expression::String(_) => self.template(expr, &[])?,
            Expression::StringTemplate(template) => {
                self.template(expr, &template.iter().collect::<Vec<_>>())?
            }
            Expression::Array(array) => self.tuple_or_object(array)?,
            Expression::Traversal(traversal) => self.traversal(traversal)?,
            Expression::FuncCall(call) => self.call(call)?,
            Expression::UnaryOp(unary) => self.unary(unary)?,
            Expression::ForExpr(each) => self.for_expression(each)?,
            Expression::Parenthesis(inner) => {
                ExprKind::Parenthesized(Box::new(self.expr(inner.inner())?))
            }
            Expression::Conditional(choice) => ExprKind::Conditional(Box::new([
                self.expr(&choice.cond_expr)?,
                self.expr(&choice.true_expr)?,
                self.expr(&choice.false_expr)?,
            ])),
            _ => unreachable!("an outline has no other kind of expression"),
        };
        Ok(Expr { kind, span: self.span(expr.span()) })
    }

    fn tuple_or_object(&mut self, array: &edit::Array) -> Parsed<ExprKind> {
        if self.input.text.as_bytes()[self.written(array.span()).start] == b'[' {
            return Ok(ExprKind::Tuple(self.all(array.iter(), Self::expr)?));
        }
        let mut items = Vec::with_capacity(array.len() / 2);
        let mut members = array.iter();
        while let (Some(key), Some(value)) = (members.next(), members.next()) {
            items.push(ObjectItem { key: self.key(key)?, value: self.expr(value)? });
        }
        Ok(ExprKind::Object(items.into()))
    }

    fn key(&mut self, key: &Expression) -> Parsed<Expr> {
        if let Expression::Variable(placeholder) = key {
            let range = self.written(placeholder.span());
            let (text, span) = (&self.input.text[range.clone()], self.input.span(range));
            if starts_word(text) && !text.contains('.') {
                let name = literal::normalized(literal::verbatim(text, span.start));
                return Ok(Expr { kind: ExprKind::String(name), span });
            }
        }
        self.expr(key)
    }

    fn traversal(&mut self, traversal: &edit::Traversal) -> Parsed<ExprKind> {
        let base = self.expr(&traversal.expr)?;
        let (base, mut steps) = match base.kind {
            ExprKind::Traversal(base, steps) => (base, steps.into_vec()),
            _ => (Box::new(base), Vec::new()),
        };
        steps.reserve_exact(traversal.operators.len());
        let mut is_in_attribute_splat = false;
        for operator in &traversal.operators {
            let span = self.span(operator.span());
            let kind = match operator.value() {
                TraversalOperator::GetAttr(name) => leaf::dotted_step(self.word(name.span()))?,
                TraversalOperator::Index(key) => StepKind::Index(Box::new(self.expr(key)?)),
                TraversalOperator::FullSplat(_) => StepKind::FullSplat,
                TraversalOperator::AttrSplat(_) if is_in_attribute_splat => {
                    return Err(SyntaxError::invalid(span, "a `.*` cannot follow another `.*`")
                        .with_help("Write both as `[*]`."));
                }
                TraversalOperator::AttrSplat(_) => StepKind::AttributeSplat,
                TraversalOperator::LegacyIndex(_) => unreachable!("an outline has no numbers"),
            };
            is_in_attribute_splat = match kind {
                StepKind::AttributeSplat => true,
                StepKind::Index(_) | StepKind::FullSplat => false,
                StepKind::Attribute(_) | StepKind::LegacyIndex(_) => is_in_attribute_splat,
            };
            steps.push(Step { kind, span });
        }
        Ok(ExprKind::Traversal(base, steps.into()))
    }

    fn call(&mut self, call: &edit::FuncCall) -> Parsed<ExprKind> {
        let mut name = self.word(call.name.name.span());
        if let Some(first) = call.name.namespace.first() {
            let mut text = String::new();
            for part in &call.name.namespace {
                text.extend([&*self.name(part.span())?, "::"]);
            }
            name =
                Name { text: (text + &name).into(), span: self.span(first.span()).to(name.span) };
        }
        let arguments = self.all(call.args.iter(), Self::expr)?;
        Ok(ExprKind::Call(Box::new(Call {
            name,
            arguments,
            expands_last: call.args.expand_final(),
        })))
    }

    fn unary(&mut self, unary: &edit::UnaryOp) -> Parsed<ExprKind> {
        let operand = self.expr(&unary.expr)?;
        let operator = match (*unary.operator, &operand.kind) {
            // Subtracting gives no negative zero.
            (edit::UnaryOperator::Neg, ExprKind::Number(n)) => {
                return Ok(ExprKind::Number(0.0 - n));
            }
            (edit::UnaryOperator::Neg, _) => UnaryOperator::Negate,
            (edit::UnaryOperator::Not, _) => UnaryOperator::Not,
        };
        Ok(ExprKind::Unary(operator, Box::new(operand)))
    }

    fn for_head(
        &mut self,
        key: Option<&impl hcl::edit::Span>,
        value: &impl hcl::edit::Span,
        collection: &Expression,
    ) -> Parsed<ForHead> {
        Ok(ForHead {
            key: key.map(|key| self.name(key.span())).transpose()?,
            value: self.name(value.span())?,
            collection: self.expr(collection)?,
        })
    }

    fn for_expression(&mut self, each: &edit::ForExpr) -> Parsed<ExprKind> {
        let intro = &each.intro;
        Ok(ExprKind::For(Box::new(For {
            head: self.for_head(
                intro.key_var.as_ref(),
                &intro.value_var,
                &intro.collection_expr,
            )?,
            key: each.key_expr.as_ref().map(|key| self.expr(key)).transpose()?,
            value: self.expr(&each.value_expr)?,
            is_grouped: each.grouping,
            condition: each.cond.as_ref().map(|cond| self.expr(&cond.expr)).transpose()?,
        })))
    }

    fn template(&mut self, expr: &Expression, elements: &[&Element]) -> Parsed<ExprKind> {
        let written = self.written(expr.span());
        let templates = &mut self.outline.templates;
        let index = templates.partition_point(|template| template.start < written.start);
        let mut literals = std::mem::take(&mut templates[index].literals).into_iter();
        let parts = self.parts(elements.iter().copied(), &mut literals)?;
        let is_heredoc = self.input.text[written].starts_with("<<");
        Ok(ExprKind::Template(Template { parts, is_heredoc }))
    }

    /// Puts back the text that the outline left out before, between and after `elements`.
    fn parts<'e>(
        &mut self,
        elements: impl Iterator<Item = &'e Element>,
        literals: &mut Literals,
    ) -> Parsed<Box<[TemplatePart]>> {
        let mut parts = Vec::with_capacity(2 * elements.size_hint().0 + 1);
        parts.extend(literals.next().flatten().map(TemplatePart::Literal));
        for element in elements {
            parts.push(match element {
                Element::Interpolation(inner) => {
                    TemplatePart::Interpolation(self.expr(&inner.expr)?, self.span(inner.span()))
                }
                Element::Directive(directive) => self.directive(directive, literals)?,
                Element::Literal(_) => unreachable!("an outline has no text"),
            });
            parts.extend(literals.next().flatten().map(TemplatePart::Literal));
        }
        Ok(parts.into())
    }

    fn directive(
        &mut self,
        directive: &Directive,
        literals: &mut Literals,
    ) -> Parsed<TemplatePart> {
        Ok(match directive {
            Directive::If(choice) => TemplatePart::If(Box::new(TemplateIf {
                condition: self.expr(&choice.if_expr.cond_expr)?,
                then: self.parts(choice.if_expr.template.iter(), literals)?,
                otherwise: match &choice.else_expr {
                    Some(otherwise) => self.parts(otherwise.template.iter(), literals)?,
                    None => Box::default(),
                },
            })),
            Directive::For(each) => {
                let each = &each.for_expr;
                let key = each.key_var.as_ref();
                TemplatePart::For(Box::new(TemplateFor {
                    head: self.for_head(key, &each.value_var, &each.collection_expr)?,
                    body: self.parts(each.template.iter(), literals)?,
                }))
            }
        })
    }
}

fn binary_operator(operator: edit::BinaryOperator) -> BinaryOperator {
    match operator {
        edit::BinaryOperator::Or => BinaryOperator::Or,
        edit::BinaryOperator::And => BinaryOperator::And,
        edit::BinaryOperator::Eq => BinaryOperator::Equal,
        edit::BinaryOperator::NotEq => BinaryOperator::NotEqual,
        edit::BinaryOperator::Less => BinaryOperator::Less,
        edit::BinaryOperator::LessEq => BinaryOperator::LessOrEqual,
        edit::BinaryOperator::Greater => BinaryOperator::Greater,
        edit::BinaryOperator::GreaterEq => BinaryOperator::GreaterOrEqual,
        edit::BinaryOperator::Plus => BinaryOperator::Add,
        edit::BinaryOperator::Minus => BinaryOperator::Subtract,
        edit::BinaryOperator::Mul => BinaryOperator::Multiply,
        edit::BinaryOperator::Div => BinaryOperator::Divide,
        edit::BinaryOperator::Mod => BinaryOperator::Modulo,
    }
}

//! Reads plain values out of a configuration file.

use serde_json::Value;
use tfsight_analysis::Workspace;
use tfsight_lint::{Options, did_you_mean, nearest};
use tfsight_syntax::{Block, Expr, ExprKind, Name, Span, UnaryOperator};

use crate::Error;

pub type Read<T> = Result<T, Mistake>;

pub struct Mistake {
    span: Span,
    message: String,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    pub fn help(self, help: Option<&str>) -> Self {
        match help {
            Some(help) => Self::new(self.span, format!("{}. {help}", self.message)),
            None => self,
        }
    }

    pub fn unknown(noun: &str, name: &Name, known: &[&str]) -> Self {
        let list = || format!("Use one of: {}.", known.join(", "));
        let help = nearest(name, known.iter().copied()).map_or_else(list, did_you_mean);
        Self::new(name.span, format!("there is no {noun} `{name}`")).help(Some(&help))
    }

    pub fn locate(self, workspace: &Workspace) -> Error {
        Error::at(workspace, self.span, self.message)
    }
}

pub fn string(expr: &Expr) -> Read<Name> {
    let text =
        expr.as_str().ok_or_else(|| Mistake::new(expr.span, "this must be a plain string"))?;
    Ok(Name { text: text.into(), span: expr.span })
}

pub fn strings(expr: &Expr) -> Read<Vec<Name>> {
    match &expr.kind {
        ExprKind::Tuple(items) => items.iter().map(string).collect(),
        _ => Err(Mistake::new(expr.span, r#"this must be a list of strings, such as ["a", "b"]"#)),
    }
}

pub fn flag(block: &Block, name: &str) -> Read<Option<bool>> {
    let read = |expr: &Expr| {
        expr.as_bool().ok_or_else(|| Mistake::new(expr.span, "this must be true or false"))
    };
    block.expr(name).map(read).transpose()
}

pub fn sole_label(block: &Block) -> Read<&Name> {
    match &*block.labels {
        [label] => Ok(label),
        _ => Err(Mistake::new(block.header(), format!("a `{}` block takes one name", block.kind))),
    }
}

/// The names of a block's arguments and of its nested blocks.
pub fn keys(block: &Block) -> Vec<Name> {
    let arguments = block.attributes.iter().map(|attribute| &attribute.name);
    arguments.chain(block.blocks.iter().map(|nested| &nested.kind)).cloned().collect()
}

/// A block's body as JSON, without the `reserved` arguments. A nested block is an object; labelled
/// or repeated ones are an array of objects, each with its label under `name`.
pub fn options(block: &Block, reserved: &[&str]) -> Read<Options> {
    let mut options = Options::new();
    for attribute in
        block.attributes.iter().filter(|attribute| !reserved.contains(&&*attribute.name))
    {
        options.insert(attribute.name.to_string(), json(&attribute.value)?);
    }
    for nested in &block.blocks {
        let mut body = self::options(nested, &[])?;
        body.extend(nested.label(0).map(|label| ("name".to_owned(), label.into())));
        let is_one_of_many =
            !nested.labels.is_empty() || block.blocks_of(&nested.kind).nth(1).is_some();
        match options.get_mut(&*nested.kind) {
            Some(Value::Array(earlier)) => earlier.push(body.into()),
            _ if is_one_of_many => _ = options.insert(nested.kind.to_string(), vec![body].into()),
            _ => _ = options.insert(nested.kind.to_string(), body.into()),
        }
    }
    Ok(options)
}

fn json(expr: &Expr) -> Read<Value> {
    let number =
        |number: f64| if number.fract() == 0.0 { (number as i64).into() } else { number.into() };
    let refusal =
        || Mistake::new(expr.span, "this must be a plain value, with no reference or function");
    Ok(match &expr.kind {
        ExprKind::Null => Value::Null,
        ExprKind::Bool(value) => (*value).into(),
        ExprKind::Number(value) => number(*value),
        ExprKind::Unary(UnaryOperator::Negate, inner) => {
            number(-json(inner)?.as_f64().ok_or_else(refusal)?)
        }
        ExprKind::Tuple(items) => items.iter().map(json).collect::<Read<_>>()?,
        ExprKind::Object(items) => items
            .iter()
            .map(|item| Ok((string(&item.key)?.to_string(), json(&item.value)?)))
            .collect::<Read<_>>()?,
        _ => expr.as_str().ok_or_else(refusal)?.into(),
    })
}

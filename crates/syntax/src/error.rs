//! Building syntax errors. No message quotes the contents of a string, which may be a secret.

use crate::{Span, SyntaxError, SyntaxErrorKind};

/// Boxed, so that the path where nothing is wrong moves little.
pub(crate) type Parsed<T> = Result<T, Box<SyntaxError>>;

impl SyntaxError {
    #[cold]
    pub(crate) fn invalid(span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { kind: SyntaxErrorKind::Invalid, span, message: message.into(), help: None })
    }

    #[cold]
    pub(crate) fn limit(span: Span, message: String) -> Box<Self> {
        Box::new(Self { kind: SyntaxErrorKind::Limit, span, message, help: None })
    }

    #[cold]
    pub(crate) fn with_help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}

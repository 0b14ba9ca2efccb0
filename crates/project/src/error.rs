//! Why a run cannot start.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: String },
    #[error("nothing to lint: no .tf, .tofu, .tf.json or .tofu.json file was found")]
    NothingToLint,
    /// A mistake in the [`Settings`](crate::Settings).
    #[error("{0}")]
    Setting(String),
}

impl Error {
    pub(crate) fn unreadable(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self::Unreadable { path: path.into(), reason: reason.to_string() }
    }
}

//! Finds modules, reads their settings and lints them in parallel.
//!
//! A [`Linter`] holds the files and settings. [`Linter::discover`] turns paths into [`Targets`], and
//! [`Linter::check`] turns those into findings.

mod disk;
mod error;
mod ignore_files;
mod linter;
mod load;
mod parallel;
mod root;
mod rules;
mod targets;
mod walk;

pub use disk::Disk;
pub use error::Error;
pub use linter::{Linter, Outcome, Progress, Settings};
pub use root::Root;
pub use rules::Rules;
pub use targets::Targets;

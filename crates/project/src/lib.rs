//! Finds modules, reads their settings, lints them in parallel and applies fixes.
//!
//! A [`Linter`] holds the files and the settings, and may live long. [`Linter::discover`] turns
//! paths into [`Targets`], and [`Linter::check`] turns those into an [`Outcome`].

mod baseline;
mod callers;
mod check;
mod config;
mod declared;
mod disk;
mod error;
mod fix;
mod ignore_files;
mod linter;
mod load;
mod notices;
mod overlay;
mod parallel;
mod replace;
mod review;
mod root;
mod rules;
mod session;
mod since;
mod suppress;
mod targets;
mod variables;
mod walk;

pub use baseline::Baseline;
pub use callers::CallerIndex;
pub use check::{Outcome, Progress};
pub use config::Configs;
pub use disk::Disk;
pub use error::Error;
pub use fix::{Change, Fixed, apply_edits};
pub use linter::{Linter, Settings};
pub use parallel::survive;
pub use root::Root;
pub use rules::Rules;
pub use session::Session;
pub use suppress::ignore_comment;
pub use targets::{Targets, is_configuration};
pub use variables::{Assignment, Input};

//! Loads modules, checks them in parallel, and settles what is shown.

mod absent;
pub mod arena;
pub mod check;
pub mod conclusion;
pub mod load;
pub mod module;
pub mod notices;
pub mod parallel;
pub mod review;
mod scripts;
mod standing;

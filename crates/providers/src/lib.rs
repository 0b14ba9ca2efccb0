//! Read-only facts about providers: schemas, validators, and what forces replacement.
//!
//! A [`Registry`] holds [`Pack`]s, one for each release of a provider. Nothing is decoded until a type is asked for.

mod coverage;
mod folders;
mod pack;
mod registry;
mod schema;
mod source;
mod validation;
mod version;

pub use coverage::Coverage;
pub use folders::{PROJECT_FOLDER, cache_folder, default_folders};
pub use pack::{Facts, Pack, PackError};
pub use registry::{Registry, Selection};
pub use schema::{
    Attribute, Block, Function, Item, Kind, MemberStyle, Members, NestedBlock, Nesting,
    Replacement, Type,
};
pub use source::{BUILT_IN, normalize_source};
pub use validation::{Enumeration, Range, Validation};
pub use version::{Constraints, Version, VersionError};

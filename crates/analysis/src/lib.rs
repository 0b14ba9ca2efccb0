//! Modules, references, types and the abstract evaluator. Does no I/O: files come through [`Files`].

mod call_graph;
pub mod data;
mod deployment;
mod eval;
mod files;
mod folder_names;
pub mod functions;
mod installed;
mod module;
mod module_cache;
mod plan;
pub mod query;
pub mod secret_names;
mod source_map;
mod test_files;
mod toolchain;
mod value;
mod versions;
mod workspace;

pub use bumpalo::Bump as Arena;
pub use call_graph::{CallGraph, reach};
pub use deployment::{
    Deployment, DeploymentKind, Input, InputSource, InputValue, Inputs, NamedWorkspaces, takes_text,
};
pub use eval::{
    Dialect, DialectCall, Request, evaluate, evaluate_deployments, evaluate_expression,
    evaluate_in_dialect, evaluate_outputs,
};
pub use files::{Files, FolderEntry, MemoryFiles, join_lexically, relative_path};
pub use folder_names::is_sample_module;
pub use functions::Op;
pub use module::*;
pub use module_cache::{CacheEntry, ModuleCache, Package, without_credentials};
pub use plan::*;
pub use source_map::SourceMap;
pub use test_files::{TestRun, is_test_file};
pub use toolchain::{Conflict, Evidence, EvidenceKind, Pin, Refusal, Toolchains};
pub use value::*;
pub use versions::Versions;
pub use workspace::Workspace;

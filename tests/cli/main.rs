//! The binary, run as a user runs it.

mod baseline;
mod callers;
mod commands;
mod config;
mod declared;
mod deployments;
mod diff;
mod discovery;
mod first_run;
mod fix;
mod fmt;
mod in_use;
mod limits;
mod lsp;
mod modules;
mod project;
mod repeats;
mod secrets;
mod security;
mod since;
mod suppress;
mod terragrunt;
mod tflint_config;
mod variables;

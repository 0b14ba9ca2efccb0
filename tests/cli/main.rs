//! The binary, run as a user runs it.

mod baseline;
mod callers;
mod commands;
mod config;
mod discovery;
mod fix;
mod project;
mod suppress;
mod tflint_config;
mod variables;

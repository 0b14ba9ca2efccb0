//! Development tasks.

mod console;
mod packs;
mod tflint;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Record the answers of `terraform console` and `tofu console` that the evaluator is tested against
    Console,
    /// Rebuild the bundled provider packs
    Packs(packs::Args),
    /// Compare the hygiene rules with tflint on a folder of repositories
    Tflint(tflint::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Console => console::run(),
        Task::Packs(args) => packs::run(&args),
        Task::Tflint(args) => tflint::run(&args),
    }
}

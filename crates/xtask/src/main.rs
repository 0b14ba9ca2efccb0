//! Development tasks.

mod console;
mod packs;
mod plan_diff;
mod tflint;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Record the answers of `terraform console` and `tofu console` that the evaluator is tested against
    Console,
    /// Rebuild the bundled provider packs
    Packs(packs::Args),
    /// Compare what --since says an edit replaces with real Terraform's plans
    PlanDiff(plan_diff::Args),
    /// Compare the hygiene rules with tflint on a folder of repositories
    Tflint(tflint::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Console => console::run(),
        Task::Packs(args) => packs::run(&args),
        Task::PlanDiff(args) => plan_diff::run(&args),
        Task::Tflint(args) => tflint::run(&args),
    }
}

//! Development tasks.

mod packs;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Rebuild the bundled provider packs
    Packs(packs::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Packs(args) => packs::run(&args),
    }
}

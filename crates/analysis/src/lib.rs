//! Modules, references, types and the abstract evaluator.

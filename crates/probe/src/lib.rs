//! Asks a provider binary for its facts.

//! Read-only facts about providers.

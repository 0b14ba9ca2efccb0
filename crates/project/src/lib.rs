//! Discovery, configuration, git and scheduling.

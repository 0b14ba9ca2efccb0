//! Writes findings in each output format.

//! Rules, findings and fixes.

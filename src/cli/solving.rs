//! What the solver commands share.

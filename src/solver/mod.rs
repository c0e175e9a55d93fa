//! The solver layer.

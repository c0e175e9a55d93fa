//! The results layer.

//! The class layer.

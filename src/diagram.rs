//! A picture of the stack and heap. Data only.

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Diagram {}

//! Runs an exact search as branches that can be watched, stopped, saved and shared among machines.

mod ledger;
mod plan;
mod run;
mod stages;
mod store;
#[cfg(test)]
mod tests;

pub use ledger::{Goal, Ledger, Proof, Terms};

pub use run::{Run, Shard};

//! Nothing that a submission does hurts the run, the class or the machine. Only Linux promises that.
#![cfg(target_os = "linux")]

mod confinement;
mod desk;
mod misbehaving;
mod survivors;

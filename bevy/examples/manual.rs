//! The examples of `docs/bevy.md`. The first is a whole program, and the rest are systems.

#![allow(dead_code)]

include!(concat!(env!("OUT_DIR"), "/manual.rs"));

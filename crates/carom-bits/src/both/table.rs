//! The hashes of all the scenes.

use super::dim::{self, DIM};
use super::play::{Play, Scene};
use super::{asking, bodies, jointed, worlds};
use crate::host::{self, Options};

/// A row of the table for each scene.
pub fn rows(options: Options) -> String {
    let scenes = [bodies::SCENES, jointed::SCENES, worlds::SCENES, asking::SCENES, dim::SCENES];
    let row = |(name, scene): Scene| {
        let name = format!("{DIM}D {name}");
        if options.prints_values {
            host::print(&format!("{name}\n"));
        }
        let played = Play::new(options).and_then(|mut play| scene(&mut play).map(|()| play));
        format!("{name:<16}{}\n", played.unwrap_or_else(|error| panic!("{name}: {error}")).hashes())
    };
    scenes.concat().into_iter().map(row).collect()
}

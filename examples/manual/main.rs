//! The examples of the manual, as `extract.rs` has wrapped them, and the game that they speak of.

#![allow(unused, reason = "an example stops where the game would go on")]

use std::collections::HashMap;

use carom::{BodyId, Clip, ColliderId, Panel, Target, Viewport, d2, d3};
use carom_scene::LevelReader;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const LEVEL: &str = "#";
const SLIPPERY: u64 = 1;

fn any<T>() -> T {
    unreachable!("pieces are not run")
}

fn draw(body: BodyId, matrix: impl Sized) {}
fn draw_line(from: d3::Vector, to: d3::Vector, color: u32) {}
fn draw_box(bounds: d3::Aabb, count: impl Sized) {}
fn hurt(body: BodyId, damage: f32) {}
fn color_of(mark: d3::Mark) -> u32 {
    any()
}

include!(concat!(env!("OUT_DIR"), "/manual.rs"));

//! The answers to a query file. They serialise as the lines that `carom query` prints.

use serde::Serialize;

use crate::error::Error;
use crate::numbers::Numbers;

/// The answer to one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// The JSON of the query's `id`, if it has one that can be read.
    pub id: Option<Box<serde_json::value::RawValue>>,
    /// The query's line, counted from 1.
    #[serde(skip)]
    pub line: usize,
    /// What was found.
    #[serde(flatten)]
    pub answer: Answer,
}

/// What a query found. Points and normals are in world space.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The answer to `distance`.
    #[non_exhaustive]
    Distance {
        /// Negative for penetration.
        distance: f32,
        /// From `a` toward `b`.
        normal: Numbers,
        /// The witness on `a`.
        point_a: Numbers,
        /// The witness on `b`.
        point_b: Numbers,
    },
    /// The answer to `overlap`.
    #[non_exhaustive]
    Overlap {
        /// Whether the shapes overlap.
        overlap: bool,
    },
    /// A `sweep` that hits.
    #[non_exhaustive]
    Sweep {
        /// Always true.
        hit: bool,
        /// When the shapes first touch.
        time: f32,
        /// From `a` toward `b`.
        normal: Numbers,
        /// Where they touch.
        point: Numbers,
        /// Whether they overlapped before they moved.
        started_overlapping: bool,
    },
    /// A `ray` that hits.
    #[non_exhaustive]
    Ray {
        /// Always true.
        hit: bool,
        /// From the origin, in world units.
        distance: f32,
        /// Where the ray meets the surface.
        point: Numbers,
        /// Out of the surface.
        normal: Numbers,
    },
    /// A `sweep` or a `ray` that misses.
    #[non_exhaustive]
    Miss {
        /// Always false.
        hit: bool,
    },
    /// A line that could not be answered.
    #[non_exhaustive]
    Refused {
        /// Why not.
        error: Error,
    },
}

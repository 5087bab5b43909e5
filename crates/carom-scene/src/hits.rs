//! What lies under a pixel. The records serialise as `carom pick` prints them.

use serde::Serialize;

use crate::numbers::{Numbers, Position};

/// The answer of [`Scene::pick`](crate::Scene::pick).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hits<'a> {
    /// The camera that was used, unless none was named and none draws at the pixel.
    pub camera: Option<&'a str>,
    /// One for each body: in 3D nearest first, in 2D from the top down.
    pub hits: Vec<Hit<'a>>,
}

/// Where the cursor meets a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The body's name in the scene.
    pub name: &'a str,
    /// In 3D, from the eye. In 2D, from the cursor: 0 over the shape.
    pub distance: f32,
    /// The point that was hit, from the world's origin.
    #[serde(skip)]
    pub point: Numbers,
    /// The same in `f64`, whatever that origin.
    #[serde(rename = "point")]
    pub absolute_point: Position,
    /// The unit normal there.
    pub normal: Numbers,
    /// The place of the collider among the body's.
    pub collider: usize,
    /// The triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
    /// On a mesh or a polyline, the weights of the piece's corners that give the point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barycentric: Option<Numbers>,
}

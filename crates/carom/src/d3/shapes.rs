//! The shapes that only space has.

use std::sync::Arc;

use super::frustum::Frustum;
use super::shape::{Core, Shape, affine::Affine, checked_points};
use crate::base::error::{Error, Result, non_negative};

impl Shape {
    /// A solid cylinder along y that reaches `half_height` above and below its origin.
    pub fn cylinder(half_height: f32, radius: f32) -> Result<Self> {
        Self::frustum(half_height, radius, radius)
    }

    /// A solid cone along y, with its apex `half_height` above its origin and its base as far below.
    pub fn cone(half_height: f32, radius: f32) -> Result<Self> {
        Self::frustum(half_height, radius, 0.0)
    }

    fn frustum(half_height: f32, bottom: f32, top: f32) -> Result<Self> {
        let half_height = non_negative("half_height", half_height)?;
        if non_negative("radius", bottom)? == 0.0 {
            return Self::segment([0.0, -half_height, 0.0], [0.0, half_height, 0.0]);
        }
        let form =
            Frustum { half_height: half_height.into(), bottom: bottom.into(), top: top.into() };
        Self::from_core(Core::smooth(Arc::new(form), Affine::IDENTITY), 0.0)
    }

    /// A two-sided surface of triangles, each given as three indices into `vertices`. It is hollow:
    /// what lies inside does not touch it. It may be open, and triangles may have no area.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let vertices = checked_points("vertices", vertices, 0)?;
        let facets = triangles.into_iter().enumerate().map(|(index, triangle)| {
            match triangle.iter().find(|&&vertex| vertex as usize >= vertices.len()) {
                None => Ok(triangle.map(|vertex| vertices[vertex as usize])),
                Some(vertex) => {
                    let count = vertices.len();
                    let problem = format_args!(
                        "at index {index} names vertex {vertex}, but there are {count} vertices"
                    );
                    Err(Error::invalid("triangles", problem))
                }
            }
        });
        let facets = facets.collect::<Result<Box<_>>>()?;
        if facets.is_empty() {
            return Err(Error::invalid("triangles", "must hold at least one triangle"));
        }
        Ok(Self::from_facets(facets))
    }
}

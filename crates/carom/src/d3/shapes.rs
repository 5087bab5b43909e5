//! The shapes that only space has.

use std::slice::Chunks;

use super::dim::Vector;
use super::shape::lattice::{tile_kind::TileKind, tiles::Tile};
use super::shape::{Core, Recipe, Shape, affine::Affine, checked_points};
use super::taper::Taper;
use crate::base::each::Each;
use crate::base::error::{Error, Result, non_negative};

/// A sample or a cell of a height field: its column along x, and its row along z.
pub type FieldIndex = [u32; 2];

pub(super) use std::convert::{identity as from_place, identity as to_place};

impl Shape {
    /// Ground through rows of samples. A row runs along x, the rows follow along z, and the first
    /// sample is at x = z = 0. `cell_size` is `[x, z]`.
    ///
    /// A cell is two triangles, which share the diagonal from its greatest x to its greatest z. The
    /// ground is solid below, to [a depth](Self::with_field_depth). It has from 1 to 65,536 cells
    /// on a side, and at most 2²⁶ in all.
    ///
    /// ```
    /// let ramp = carom::d3::Shape::height_field([[0.0, 1.0], [2.0, 3.0]], [1.0, 4.0])?;
    /// assert_eq!(ramp.height_at([0.5, 0.0, 2.0]), Some(1.5));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn height_field(
        heights: impl IntoIterator<Item = impl IntoIterator<Item = f32>>,
        cell_size: impl Into<[f32; 2]>,
    ) -> Result<Self> {
        let [x, z] = cell_size.into();
        Self::from_height_rows(heights.into_iter(), Vector::new(x, 1.0, z))
    }

    /// A solid cylinder along y that reaches `half_height` above and below its origin.
    pub fn cylinder(half_height: f32, radius: f32) -> Result<Self> {
        Self::taper(half_height, radius, radius)
    }

    /// A solid cone along y, with its apex `half_height` above its origin and its base as far below.
    pub fn cone(half_height: f32, radius: f32) -> Result<Self> {
        Self::taper(half_height, radius, 0.0)
    }

    fn taper(half_height: f32, bottom: f32, top: f32) -> Result<Self> {
        let half_height = non_negative("half_height", half_height)?;
        if non_negative("radius", bottom)? == 0.0 {
            return Self::segment([0.0, -half_height, 0.0], [0.0, half_height, 0.0]);
        }
        let form =
            Taper { half_height: half_height.into(), bottom: bottom.into(), top: top.into() };
        let recipe = if top == 0.0 { Recipe::Cone } else { Recipe::Cylinder };
        Self::from_core(Core::smooth(form, Affine::IDENTITY), 0.0)?
            .made_by("radius", recipe(half_height, bottom))
    }

    /// A two-sided surface of triangles, each given as three indices into `vertices`. It is hollow:
    /// what lies inside does not touch it. It may be open, and triangles may have no area.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let vertices = checked_points("vertices", vertices, 0)?;
        let triangles = triangles.into_iter();
        let mut facets = Vec::with_capacity(triangles.size_hint().0);
        for triangle in triangles {
            if let Some(vertex) = triangle.iter().find(|&&vertex| vertex as usize >= vertices.len())
            {
                let problem = format_args!(
                    "names vertex {vertex}, but there are {} vertices",
                    vertices.len()
                );
                return Err(Error::invalid("triangles", problem).at_index(facets.len()));
            }
            facets.push(triangle.each(|vertex| vertices[vertex as usize]));
        }
        if facets.is_empty() {
            return Err(Error::invalid("triangles", "must hold at least one triangle"));
        }
        Ok(Self::from_facets(facets.into()))
    }
}

/// A cylinder or a cone that a snapshot holds.
pub(super) fn stored_taper([half_height, radius]: [f32; 2], is_cone: bool) -> Result<Shape> {
    if is_cone { Shape::cone(half_height, radius) } else { Shape::cylinder(half_height, radius) }
}

pub(super) fn stored_tiles(_: Chunks<'_, Tile>, _: Vector, _: Vec<TileKind>) -> Result<Shape> {
    Err(no_tiles())
}

pub(super) fn no_tiles() -> Error {
    Error::invalid("shape", "is a tile map, which only the plane has")
}

#[cfg(test)]
pub(super) mod tests {
    use std::f32::consts::{PI, TAU};

    use super::super::dim::{DVector, Vector};
    use super::*;

    /// The solids that the tests of both dimensions cannot make themselves.
    pub(crate) fn own_solids() -> [Shape; 2] {
        [Shape::cylinder(0.8, 0.5).unwrap(), Shape::cone(0.6, 0.9).unwrap()]
    }

    fn circle(count: u32, y: f32) -> impl Iterator<Item = [f32; 3]> {
        let angles = (0..count).map(move |i| libm::sincosf(TAU * i as f32 / count as f32));
        angles.map(move |(sin, cos)| [cos, y, sin])
    }

    #[test]
    fn round_solids_have_the_textbook_mass() {
        let cases = [
            (Shape::ball(2.0), 32.0 * PI / 3.0, 0.0, [1.6, 1.6]),
            (Shape::cylinder(3.0, 2.0), 24.0 * PI, 0.0, [4.0, 2.0]),
            (Shape::cone(3.0, 2.0), 8.0 * PI, -1.5, [0.6 + 1.35, 1.2]),
        ];
        for (shape, mass, height, [across, along]) in cases {
            let found = shape.unwrap().mass_properties(1.0).unwrap();
            assert!((found.mass / mass - 1.0).abs() < 1e-6 && found.center == Vector::Y * height);
            let expected = glam::Mat3::from_diagonal([across, along, across].into());
            assert!((found.inertia / mass).abs_diff_eq(expected, 1e-6));
        }
    }

    #[test]
    fn a_cylinder_and_a_cone_reach_as_far_as_their_rims() {
        let mut random = super::super::testing::Random::new(1);
        let [cylinder, cone] = own_solids();
        for _ in 0..200 {
            let direction = random.direction().as_dvec3();
            let (across, up) = (direction.with_y(0.0).length(), direction.y);
            let height = |shape: &Shape| shape.piece(0).core.support(direction).dot(direction);
            assert!((height(&cylinder) - (0.8 * up.abs() + 0.5 * across)).abs() < 1e-7);
            assert!((height(&cone) - (0.6 * up).max(0.9 * across - 0.6 * up)).abs() < 1e-7);
        }
        let corners = |shape: &Shape, toward| shape.piece(0).core.face(toward).len();
        assert_eq!([Vector::Y, Vector::X, -Vector::Y].map(|d| corners(&cylinder, d)), [8, 2, 8]);
        assert_eq!([Vector::Y, Vector::X, -Vector::Y].map(|d| corners(&cone, d)), [2, 2, 8]);
    }

    #[test]
    fn a_prism_of_many_points_has_whole_caps_that_are_thinned_for_contact() {
        let prism = Shape::convex(circle(1000, -1.0).chain(circle(1000, 1.0))).unwrap();
        let core = &prism.piece(0).core;
        let Core::Hull(hull) = core else { panic!("no hull") };
        assert_eq!((hull.vertices.len(), hull.normals.len()), (2000, 1002));
        let direction = DVector::new(0.1, 1.0, 0.05).normalize();
        let cap = core.face(direction.as_vec3());
        assert!(cap.len() == 16 && cap.contains(&core.support(direction).as_vec3()));
        assert!(cap.iter().sum::<Vector>().abs_diff_eq(Vector::Y * 16.0, 0.05));
    }

    #[test]
    fn a_bad_mesh_or_cylinder_is_refused_with_the_place() {
        let message = |result: Result<Shape>| result.unwrap_err().to_string();
        assert_eq!(
            message(Shape::mesh(circle(3, 0.0), [[0, 1, 2], [0, 3, 1]])),
            "`triangles` at index 1 names vertex 3, but there are 3 vertices"
        );
        assert!(message(Shape::mesh(circle(3, f32::NAN), [])).starts_with("`vertices` at index 0"));
        assert!(message(Shape::mesh(circle(3, 0.0), [])).starts_with("`triangles`"));
        assert!(message(Shape::cylinder(-1.0, 1.0)).starts_with("`half_height`"));
        assert!(message(Shape::cone(1.0, -1.0)).starts_with("`radius`"));
    }
}

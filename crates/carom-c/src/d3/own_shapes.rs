//! The shapes of space alone.

use super::*;

export!(
    /// A solid cylinder along y.
    fn shape_cylinder(half_height: f32, radius: f32, made: Out<Shape>) -> Result {
        made.give(engine::Shape::cylinder(half_height, radius)?)
    }

    /// A solid cone along y, with its apex on top.
    fn shape_cone(half_height: f32, radius: f32, made: Out<Shape>) -> Result {
        made.give(engine::Shape::cone(half_height, radius)?)
    }

    /// A two-sided, hollow surface, with three indices for each triangle.
    fn shape_mesh(
        #[len(vertex_count)] vertices: Items<Vector>,
        #[len(index_count)] indices: Items<u32>,
        made: Out<Shape>,
    ) -> Result {
        let triangles = rows("indices", indices, 3)?.map(|own| [own[0], own[1], own[2]]);
        made.give(engine::Shape::mesh(vertices.iter().copied(), triangles)?)
    }

    /// Ground through samples, row after row. A row runs along x, the rows follow along z, and the
    /// first sample is at x = z = 0. It is solid below.
    fn shape_height_field(
        #[len(count)] heights: Items<f32>,
        columns: usize,
        cell_size_x: f32,
        cell_size_z: f32,
        made: Out<Shape>,
    ) -> Result {
        let rows = rows("heights", heights, columns)?.map(|row| row.iter().copied());
        made.give(engine::Shape::height_field(rows, [cell_size_x, cell_size_z])?)
    }
);

//! The constrained Delaunay triangles of the solid side of some rings.

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::lattice::{Point, Ring};
use crate::error::{Error, Result, require};

/// The rings may touch at vertices, but must not cross. Every triangle is positive.
pub(super) fn triangles(rings: &[Ring]) -> Result<Vec<[Point; 3]>> {
    let mut points: Vec<Point> = rings.concat();
    points.sort_unstable();
    points.dedup();
    let index = |point| points.partition_point(|&other| other < point);
    let edges = rings.iter().flat_map(|ring| super::lattice::edges(ring));
    let edges = edges.map(|(a, b)| [index(a), index(b)]).collect();
    let vertices = points.iter().map(|point| Point2::new(f64::from(point.x), f64::from(point.y)));
    let mut crossed = false;
    let mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
        vertices.collect(),
        edges,
        |_| crossed = true,
    );
    let mesh = mesh.map_err(Error::new)?;
    require!(!crossed, "its outlines cross, which is a fault in carom-sprite");

    // From the outside inward, each edge of a ring changes between clear and solid.
    let mut solid = vec![None; mesh.num_all_faces()];
    let mut pending: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, from_solid)) = pending.pop() {
        let face = edge.face();
        if !face.is_outer() && solid[face.index()].is_none() {
            let is_solid = from_solid != edge.is_constraint_edge();
            solid[face.index()] = Some(is_solid);
            pending.extend([edge.next(), edge.prev()].map(|side| (side.rev(), is_solid)));
        }
    }
    let faces = mesh.inner_faces().filter(|face| solid[face.index()] == Some(true));
    Ok(faces.map(|face| face.positions().map(|p| Point::new(p.x as i32, p.y as i32))).collect())
}

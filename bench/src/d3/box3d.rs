//! Box3D, behind the names that the workloads use.

use std::hint::black_box;
use std::mem::zeroed;
use std::ptr::null_mut;

use boxddd_sys::ffi;

use super::ours::Vector;
use super::pair::{Case, Convex, Query, TRAVEL};

pub const NAME: &str = "Box3D";

fn to_c(vector: Vector) -> ffi::b3Vec3 {
    ffi::b3Vec3 { x: vector.x, y: vector.y, z: vector.z }
}

/// The second pose, seen from the first.
fn relative(case: &Case) -> ffi::b3Transform {
    let turn = case.a.rotation.inverse() * case.b.rotation;
    let q = ffi::b3Quat { v: to_c(turn.xyz()), s: turn.w };
    ffi::b3Transform { p: to_c(case.a.to_local(case.b.position)), q }
}

/// The results stay in the frame of the first shape, which spares Box3D some work.
pub fn pair_query(convex: &Convex, query: Query) -> impl FnMut(&Case) -> Option<f32> + use<> {
    let corners: Vec<_> = convex.corners.iter().copied().map(to_c).collect();
    let count = corners.len() as i32;
    // SAFETY: the count is that of the corners. The hull lives until the program ends.
    let hull = unsafe { ffi::b3CreateHull(corners.as_ptr(), count, count) };
    assert!(!hull.is_null(), "Box3D found no hull");
    // SAFETY: every pointer is to a live value, or null with no capacity. Zeros are an empty cache,
    // and valid in every field of a manifold.
    move |case| unsafe {
        let proxy = ffi::b3ShapeProxy { points: corners.as_ptr(), count, radius: 0.0 };
        let transform = relative(case);
        match query {
            Query::Distance => {
                let input = ffi::b3DistanceInput {
                    proxyA: proxy,
                    proxyB: proxy,
                    transform,
                    useRadii: false,
                };
                Some(black_box(ffi::b3ShapeDistance(&input, &mut zeroed(), null_mut(), 0)).distance)
            }
            Query::Manifold => {
                let mut points: [ffi::b3LocalManifoldPoint; 4] = zeroed();
                let mut manifold = ffi::b3LocalManifold { points: points.as_mut_ptr(), ..zeroed() };
                ffi::b3CollideHulls(&mut manifold, 4, hull, hull, transform, &mut zeroed());
                let points = &points[..manifold.pointCount as usize];
                points.iter().map(|point| point.separation).reduce(f32::min)
            }
            Query::Sweep => {
                let output = ffi::b3ShapeCast(&ffi::b3ShapeCastPairInput {
                    proxyA: proxy,
                    proxyB: proxy,
                    transform,
                    translationB: to_c(case.a.rotation.inverse() * case.travel),
                    maxFraction: 1.0,
                    canEncroach: false,
                });
                output.hit.then_some(output.fraction * TRAVEL)
            }
        }
    }
}

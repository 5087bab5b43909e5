//! Box3D, behind the names that the workloads use.

use std::hint::black_box;
use std::mem::zeroed;
use std::ptr::null_mut;

use boxddd_sys::ffi;

use super::ours::Vector;
use super::pair::{Case, Convex, Query, TRAVEL};
use super::scenes::{Form, Part, STEP_SECONDS, Scene, State};
use super::step::Simulation;
use crate::Result;

pub const NAME: &str = "Box3D";

fn to_c(vector: Vector) -> ffi::b3Vec3 {
    ffi::b3Vec3 { x: vector.x, y: vector.y, z: vector.z }
}

fn from_c(vector: ffi::b3Vec3) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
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

pub struct World {
    id: ffi::b3WorldId,
    bodies: Vec<ffi::b3BodyId>,
}

impl Simulation for World {
    const NAME: &'static str = NAME;

    fn new(scene: &Scene) -> Result<Self> {
        // SAFETY: the definition starts from the library's default.
        let id = unsafe {
            let (gravity, sleep) = (to_c(scene.gravity()), scene.may_sleep());
            ffi::b3CreateWorld(&ffi::b3WorldDef {
                gravity,
                enableSleep: sleep,
                ..ffi::b3DefaultWorldDef()
            })
        };
        // SAFETY: so do these, the world is alive, and it copies what the pointers lead to.
        let add = |part: &Part| unsafe {
            let mut body = ffi::b3DefaultBodyDef();
            if !part.fixed {
                body.type_ = ffi::b3BodyType_b3_dynamicBody;
            }
            (body.position, body.linearVelocity) = (to_c(part.position), to_c(part.velocity));
            body.rotation = ffi::b3Quat { v: to_c(part.rotation.xyz()), s: part.rotation.w };
            body.angularVelocity = to_c(Vector::Z * part.spin);
            let body = ffi::b3CreateBody(id, &body);
            let mut shape = ffi::b3DefaultShapeDef();
            (shape.baseMaterial.friction, shape.baseMaterial.restitution) =
                scene.friction_and_restitution();
            match part.form {
                Form::Ball(radius) => {
                    let ball = ffi::b3Sphere { center: to_c(Vector::ZERO), radius };
                    ffi::b3CreateSphereShape(body, &shape, &ball)
                }
                Form::Cuboid(half) => {
                    let hull = ffi::b3MakeBoxHull(half.x, half.y, half.z);
                    ffi::b3CreateHullShape(body, &shape, (&raw const hull).cast())
                }
            };
            body
        };
        Ok(Self { id, bodies: scene.parts.iter().map(add).collect() })
    }

    fn step(&mut self) {
        // SAFETY: the world lives as long as `self`.
        unsafe { ffi::b3World_Step(self.id, STEP_SECONDS, 4) }
    }

    fn states(&self) -> Vec<State> {
        // SAFETY: no body is ever removed.
        let state = |&body| unsafe {
            let position = from_c(ffi::b3Body_GetPosition(body));
            State { position, velocity: from_c(ffi::b3Body_GetLinearVelocity(body)) }
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: nothing else has this id.
        unsafe { ffi::b3DestroyWorld(self.id) }
    }
}

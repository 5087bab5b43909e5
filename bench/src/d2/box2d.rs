//! Box2D, behind the names that the workloads use.

use std::hint::black_box;
use std::mem::zeroed;
use std::ptr::null_mut;

use boxdd_sys::ffi;

use super::ours::Vector;
use super::pair::{Case, Convex, Query, TRAVEL};
use super::scenes::{Form, Part, STEP_SECONDS, Scene, State};
use super::step::Simulation;
use crate::Result;

pub const NAME: &str = "Box2D";

fn to_c(vector: Vector) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: vector.x, y: vector.y }
}

fn from_c(vector: ffi::b2Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

/// The second pose, seen from the first.
fn relative(case: &Case) -> ffi::b2Transform {
    let [c, s] = (case.a.rotation.inverse() * Vector::from(case.b.rotation.to_array())).to_array();
    ffi::b2Transform { p: to_c(case.a.to_local(case.b.position)), q: ffi::b2Rot { c, s } }
}

/// The results stay in the frame of the first shape, which spares Box2D some work.
pub fn pair_query(convex: &Convex, query: Query) -> impl FnMut(&Case) -> Option<f32> + use<> {
    let corners: Vec<_> = convex.corners.iter().copied().map(to_c).collect();
    // SAFETY: the count is that of the corners.
    let polygon = unsafe {
        ffi::b2MakePolygon(&ffi::b2ComputeHull(corners.as_ptr(), corners.len() as i32), 0.0)
    };
    let proxy = ffi::b2ShapeProxy { points: polygon.vertices, count: polygon.count, radius: 0.0 };
    // SAFETY: every pointer is to a live value, or null with no capacity. Zeros are an empty cache.
    move |case| unsafe {
        let transform = relative(case);
        match query {
            Query::Distance => {
                let input = ffi::b2DistanceInput {
                    proxyA: proxy,
                    proxyB: proxy,
                    transform,
                    useRadii: false,
                };
                Some(black_box(ffi::b2ShapeDistance(&input, &mut zeroed(), null_mut(), 0)).distance)
            }
            Query::Manifold => {
                let manifold = ffi::b2CollidePolygons(&polygon, &polygon, transform);
                let points = &manifold.points[..manifold.pointCount as usize];
                points.iter().map(|point| point.separation).reduce(f32::min)
            }
            Query::Sweep => {
                let output = ffi::b2ShapeCast(&ffi::b2ShapeCastPairInput {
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
    id: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

impl Simulation for World {
    const NAME: &'static str = NAME;

    fn new(scene: &Scene) -> Result<Self> {
        // SAFETY: the definition starts from the library's default.
        let id = unsafe {
            let (gravity, sleep) = (to_c(scene.gravity()), scene.may_sleep());
            ffi::b2CreateWorld(&ffi::b2WorldDef {
                gravity,
                enableSleep: sleep,
                ..ffi::b2DefaultWorldDef()
            })
        };
        // SAFETY: so do these, the world is alive, and it copies what the pointers lead to.
        let add = |part: &Part| unsafe {
            let mut body = ffi::b2DefaultBodyDef();
            if !part.fixed {
                body.type_ = ffi::b2BodyType_b2_dynamicBody;
            }
            (body.position, body.linearVelocity) = (to_c(part.position), to_c(part.velocity));
            let [c, s] = part.rotation.to_array();
            body.rotation = ffi::b2Rot { c, s };
            body.angularVelocity = part.spin;
            let body = ffi::b2CreateBody(id, &body);
            let mut shape = ffi::b2DefaultShapeDef();
            (shape.material.friction, shape.material.restitution) =
                scene.friction_and_restitution();
            match part.form {
                Form::Ball(radius) => {
                    let ball = ffi::b2Circle { center: to_c(Vector::ZERO), radius };
                    ffi::b2CreateCircleShape(body, &shape, &ball)
                }
                Form::Cuboid(half) => {
                    ffi::b2CreatePolygonShape(body, &shape, &ffi::b2MakeBox(half.x, half.y))
                }
            };
            body
        };
        Ok(Self { id, bodies: scene.parts.iter().map(add).collect() })
    }

    fn step(&mut self) {
        // SAFETY: the world lives as long as `self`.
        unsafe { ffi::b2World_Step(self.id, STEP_SECONDS, 4) }
    }

    fn states(&self) -> Vec<State> {
        // SAFETY: no body is ever removed.
        let state = |&body| unsafe {
            let position = from_c(ffi::b2Body_GetPosition(body));
            State { position, velocity: from_c(ffi::b2Body_GetLinearVelocity(body)) }
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: nothing else has this id.
        unsafe { ffi::b2DestroyWorld(self.id) }
    }
}

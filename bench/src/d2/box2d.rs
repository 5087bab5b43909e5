//! Box2D, behind the names that the workloads use.

use std::hint::black_box;
use std::mem::zeroed;
use std::ptr::null_mut;

use boxdd_sys::ffi;

use super::box2d_joints;
use super::links::links;
use super::ours::{BodyKind, BodyRef, Pose, Vector, World};
use super::pair::{Case, Convex, Query, TRAVEL};
use super::parts::{Geometry, Part, is_fast, parts};
use super::peer_types::pen;
use super::simulation::{Library, Setup, Simulation, State};
use crate::Result;

pub const NAME: &str = "Box2D";

fn to_c(vector: Vector) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: vector.x, y: vector.y }
}

fn from_c(vector: ffi::b2Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

pub fn transform(pose: Pose) -> ffi::b2Transform {
    let [c, s] = pose.rotation.to_array();
    ffi::b2Transform { p: to_c(pose.position), q: ffi::b2Rot { c, s } }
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

pub const LIBRARY: Library = Library { name: NAME, copy };

struct Box2d {
    id: ffi::b2WorldId,
    timestep: f32,
    substeps: i32,
    bodies: Vec<ffi::b2BodyId>,
}

fn copy(original: &World, setup: Setup) -> Result<Box<dyn Simulation>> {
    // SAFETY: the definition starts from the library's default, which follows the unit.
    let id = unsafe {
        ffi::b2SetLengthUnitsPerMeter(original.units_per_meter());
        ffi::b2CreateWorld(&ffi::b2WorldDef {
            gravity: to_c(original.gravity()),
            enableSleep: original.settings().sleep,
            ..ffi::b2DefaultWorldDef()
        })
    };
    let (timestep, substeps) = (original.timestep(), original.settings().substeps as i32);
    let mut world = Box2d { id, timestep, substeps, bodies: Vec::new() };
    for body in original.bodies() {
        let is_bullet = setup == Setup::Bullets && is_fast(original, body);
        // SAFETY: the world is alive, and copies the definition.
        let id = unsafe { ffi::b2CreateBody(id, &body_definition(body, is_bullet)) };
        for part in parts(body)? {
            let pen = match &part.geometry {
                Geometry::Facets(segments) if setup == Setup::Tuned && segments.len() >= 4 => {
                    pen(original, body.pose() * part.pose, segments)
                }
                _ => None,
            };
            match pen {
                Some(segments) => add_chain(id, &part, &segments),
                None => add_shape(id, &part.bounded())?,
            }
        }
        world.bodies.push(id);
        // Only now is this the velocity of the centre of mass.
        world.set_velocity(world.bodies.len() - 1, body.velocity())?;
    }
    let mut ground = None;
    for link in links(original)? {
        // SAFETY: the world and its bodies are alive. The default body is static, at the origin.
        unsafe {
            let new = || ffi::b2CreateBody(id, &ffi::b2DefaultBodyDef());
            let a =
                link.bodies.0.map_or_else(|| *ground.get_or_insert_with(new), |a| world.bodies[a]);
            box2d_joints::add(id, [a, world.bodies[link.bodies.1]], &link)?;
        }
    }
    Ok(Box::new(world))
}

fn body_definition(body: BodyRef, is_bullet: bool) -> ffi::b2BodyDef {
    // SAFETY: it only returns a value.
    let (default, settings) = (unsafe { ffi::b2DefaultBodyDef() }, body.settings());
    let (transform, locked) = (transform(body.pose()), settings.lock_rotation);
    ffi::b2BodyDef {
        type_: match body.kind() {
            BodyKind::Static => ffi::b2BodyType_b2_staticBody,
            BodyKind::Kinematic => ffi::b2BodyType_b2_kinematicBody,
            _ => ffi::b2BodyType_b2_dynamicBody,
        },
        position: transform.p,
        rotation: transform.q,
        angularVelocity: body.angular_velocity(),
        linearDamping: settings.damping,
        angularDamping: settings.angular_damping,
        gravityScale: settings.gravity_scale,
        motionLocks: ffi::b2MotionLocks { angularZ: locked, ..default.motionLocks },
        isBullet: is_bullet,
        ..default
    }
}

fn shape_definition(part: &Part) -> ffi::b2ShapeDef {
    // SAFETY: it only returns a value.
    let mut shape = unsafe { ffi::b2DefaultShapeDef() };
    (shape.density, shape.isSensor) = (part.settings.density, part.is_sensor);
    shape.material.friction = part.settings.friction;
    shape.material.restitution = part.settings.restitution;
    (shape.filter.categoryBits, shape.filter.maskBits) = (part.layers, part.settings.mask);
    shape
}

fn add_shape(body: ffi::b2BodyId, part: &Part) -> Result<()> {
    let (shape, radius) = (&shape_definition(part), part.radius);
    let place = |point: &Vector| to_c(part.pose.to_world(*point));
    let segment = |[a, b]: &[Vector; 2]| ffi::b2Segment { point1: place(a), point2: place(b) };
    // SAFETY: the body is alive, counts are those of their lists, and the library copies it all.
    unsafe {
        match &part.geometry {
            Geometry::Ball => {
                let circle = ffi::b2Circle { center: place(&Vector::ZERO), radius };
                ffi::b2CreateCircleShape(body, shape, &circle);
            }
            Geometry::Cuboid(half) => {
                let ffi::b2Transform { p, q } = transform(part.pose);
                let polygon = ffi::b2MakeOffsetRoundedBox(half.x, half.y, p, q, radius);
                ffi::b2CreatePolygonShape(body, shape, &polygon);
            }
            Geometry::Capsule([a, b]) if radius > 0.0 => {
                let capsule = ffi::b2Capsule { center1: place(a), center2: place(b), radius };
                ffi::b2CreateCapsuleShape(body, shape, &capsule);
            }
            Geometry::Capsule(ends) => _ = ffi::b2CreateSegmentShape(body, shape, &segment(ends)),
            Geometry::Hull(corners) => {
                let corners: Vec<_> = corners.iter().map(place).collect();
                let hull = ffi::b2ComputeHull(corners.as_ptr(), corners.len() as i32);
                if hull.count == 0 {
                    return Err("a hull that is too thin, or has over 8 corners".into());
                }
                ffi::b2CreatePolygonShape(body, shape, &ffi::b2MakePolygon(&hull, radius));
            }
            Geometry::Facets(segments) => {
                for ends in segments {
                    ffi::b2CreateSegmentShape(body, shape, &segment(ends));
                }
            }
            _ => return Err("a 3D shape".into()),
        }
    }
    Ok(())
}

fn add_chain(body: ffi::b2BodyId, part: &Part, segments: &[[Vector; 2]]) {
    let shape = shape_definition(part);
    let points: Vec<_> =
        segments.iter().map(|&[start, _]| to_c(part.pose.to_world(start))).collect();
    // SAFETY: the body is alive, counts are those of their lists, and the library copies it all.
    unsafe {
        let chain = ffi::b2ChainDef {
            points: points.as_ptr(),
            count: points.len() as i32,
            materials: &shape.material,
            materialCount: 1,
            filter: shape.filter,
            isLoop: true,
            ..ffi::b2DefaultChainDef()
        };
        ffi::b2CreateChain(body, &chain);
    }
}

impl Simulation for Box2d {
    fn step(&mut self) {
        // SAFETY: the world lives as long as `self`.
        unsafe { ffi::b2World_Step(self.id, self.timestep, self.substeps) }
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        // SAFETY: no body is ever removed.
        unsafe { ffi::b2Body_SetLinearVelocity(self.bodies[body], to_c(velocity)) };
        Ok(())
    }

    fn release(&mut self, body: usize) -> Result<()> {
        // SAFETY: no body is ever removed.
        unsafe {
            ffi::b2Body_SetGravityScale(self.bodies[body], 1.0);
            ffi::b2Body_SetAwake(self.bodies[body], true);
        }
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        // SAFETY: no body is ever removed.
        let state = |&body| unsafe {
            let ffi::b2Transform { p, q } = ffi::b2Body_GetTransform(body);
            let pose = Pose::new(from_c(p), q.s.atan2(q.c));
            State { pose, velocity: from_c(ffi::b2Body_GetLinearVelocity(body)) }
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else has this id.
        unsafe { ffi::b2DestroyWorld(self.id) }
    }
}

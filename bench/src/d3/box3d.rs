//! Box3D, behind the names that the workloads use.

use std::hint::black_box;
use std::mem::zeroed;
use std::ptr::null_mut;

use boxddd_sys::ffi;

use super::box3d_heights::HeightField;
use super::box3d_joints;
use super::hulls;
use super::links::links;
use super::ours::{BodyKind, BodyRef, Pose, Vector, World};
use super::pair::{Case, Convex, Query, TRAVEL};
use super::parts::{Geometry, Part, indexed, is_fast, parts};
use super::simulation::{Library, Setup, Simulation, State};
use crate::Result;

pub const NAME: &str = "Box3D";

pub fn to_c(vector: Vector) -> ffi::b3Vec3 {
    ffi::b3Vec3 { x: vector.x, y: vector.y, z: vector.z }
}

fn from_c(vector: ffi::b3Vec3) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub fn transform(Pose { position, rotation }: Pose) -> ffi::b3Transform {
    ffi::b3Transform {
        p: to_c(position),
        q: ffi::b3Quat { v: to_c(rotation.xyz()), s: rotation.w },
    }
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

pub const LIBRARY: Library = Library { name: NAME, copy };

struct Box3d {
    id: ffi::b3WorldId,
    timestep: f32,
    substeps: i32,
    bodies: Vec<ffi::b3BodyId>,
    /// The world refers to these, and does not own them.
    meshes: Vec<*mut ffi::b3MeshData>,
    fields: Vec<HeightField>,
}

fn copy(original: &World, setup: Setup) -> Result<Box<dyn Simulation>> {
    // SAFETY: the definition starts from the library's default, which follows the unit.
    let id = unsafe {
        ffi::b3SetLengthUnitsPerMeter(original.units_per_meter());
        ffi::b3CreateWorld(&ffi::b3WorldDef {
            gravity: to_c(original.gravity()),
            enableSleep: original.settings().sleep,
            ..ffi::b3DefaultWorldDef()
        })
    };
    let (timestep, substeps) = (original.timestep(), original.settings().substeps as i32);
    let mut world = Box3d {
        id,
        timestep,
        substeps,
        bodies: Vec::new(),
        meshes: Vec::new(),
        fields: Vec::new(),
    };
    for body in original.bodies() {
        let is_bullet = setup == Setup::Bullets && is_fast(original, body);
        // SAFETY: the world is alive, and copies the definition.
        let id = unsafe { ffi::b3CreateBody(id, &body_definition(body, is_bullet)) };
        for part in parts(body)? {
            match &part.geometry {
                Geometry::Facets(_) if body.kind() != BodyKind::Static => {
                    return Err("a mesh that moves".into());
                }
                Geometry::Facets(triangles) => world.meshes.push(add_mesh(id, &part, triangles)?),
                Geometry::Ground(ground, size) => {
                    if body.kind() != BodyKind::Static || part.pose != Pose::IDENTITY {
                        return Err("ground that moves, or is placed on its body".into());
                    }
                    let field = HeightField::new(ground, *size).ok_or("voxels")?;
                    // SAFETY: the body is alive, and the field outlives the world.
                    unsafe { ffi::b3CreateHeightFieldShape(id, &shape_definition(&part), field.0) };
                    world.fields.push(field);
                }
                _ => add_convex(id, &part.bounded())?,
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
            let new = || ffi::b3CreateBody(id, &ffi::b3DefaultBodyDef());
            let a =
                link.bodies.0.map_or_else(|| *ground.get_or_insert_with(new), |a| world.bodies[a]);
            box3d_joints::add(id, [a, world.bodies[link.bodies.1]], &link)?;
        }
    }
    Ok(Box::new(world))
}

fn body_definition(body: BodyRef, is_bullet: bool) -> ffi::b3BodyDef {
    // SAFETY: it only returns a value.
    let (default, settings) = (unsafe { ffi::b3DefaultBodyDef() }, body.settings());
    let (transform, locked) = (transform(body.pose()), settings.lock_rotation);
    ffi::b3BodyDef {
        type_: match body.kind() {
            BodyKind::Static => ffi::b3BodyType_b3_staticBody,
            BodyKind::Kinematic => ffi::b3BodyType_b3_kinematicBody,
            _ => ffi::b3BodyType_b3_dynamicBody,
        },
        position: transform.p,
        rotation: transform.q,
        angularVelocity: to_c(body.angular_velocity()),
        linearDamping: settings.damping,
        angularDamping: settings.angular_damping,
        gravityScale: settings.gravity_scale,
        motionLocks: ffi::b3MotionLocks {
            angularX: locked,
            angularY: locked,
            angularZ: locked,
            ..default.motionLocks
        },
        isBullet: is_bullet,
        ..default
    }
}

fn shape_definition(part: &Part) -> ffi::b3ShapeDef {
    // SAFETY: it only returns a value.
    let mut shape = unsafe { ffi::b3DefaultShapeDef() };
    (shape.density, shape.isSensor) = (part.settings.density, part.is_sensor);
    shape.baseMaterial.friction = part.settings.friction;
    shape.baseMaterial.restitution = part.settings.restitution;
    (shape.filter.categoryBits, shape.filter.maskBits) = (part.layers, part.settings.mask);
    shape
}

fn add_convex(body: ffi::b3BodyId, part: &Part) -> Result<()> {
    let (shape, radius) = (&shape_definition(part), part.radius);
    let place = |point: Vector| to_c(part.pose.to_world(point));
    // SAFETY: the body is alive, counts are those of their lists, and the library copies it all.
    unsafe {
        let corners: Vec<_> = match part.geometry {
            Geometry::Ball => {
                let sphere = ffi::b3Sphere { center: place(Vector::ZERO), radius };
                ffi::b3CreateSphereShape(body, shape, &sphere);
                return Ok(());
            }
            Geometry::Capsule([a, b]) if radius > 0.0 => {
                let capsule = ffi::b3Capsule { center1: place(a), center2: place(b), radius };
                ffi::b3CreateCapsuleShape(body, shape, &capsule);
                return Ok(());
            }
            _ if radius > 0.0 => return Err("a rounded hull".into()),
            Geometry::Cuboid(half) => {
                let hull =
                    ffi::b3MakeTransformedBoxHull(half.x, half.y, half.z, transform(part.pose));
                ffi::b3CreateHullShape(body, shape, (&raw const hull).cast());
                return Ok(());
            }
            ref other => hulls::corners(other).ok_or("a segment")?.into_iter().map(place).collect(),
        };
        let hull = ffi::b3CreateHull(corners.as_ptr(), corners.len() as i32, corners.len() as i32);
        if hull.is_null() {
            return Err("a hull that is too thin, or has over 128 edges".into());
        }
        ffi::b3CreateHullShape(body, shape, hull);
        ffi::b3DestroyHull(hull);
    }
    Ok(())
}

/// The mesh that this returns must outlive the body.
fn add_mesh(
    body: ffi::b3BodyId,
    part: &Part,
    triangles: &[[Vector; 3]],
) -> Result<*mut ffi::b3MeshData> {
    let (corners, mut indices) = indexed(triangles);
    let mut corners: Vec<_> = corners.iter().map(|&at| to_c(part.pose.to_world(at))).collect();
    // SAFETY: the body is alive, counts are those of their lists, and zeros are the other defaults.
    unsafe {
        let definition = ffi::b3MeshDef {
            vertices: corners.as_mut_ptr(),
            vertexCount: corners.len() as i32,
            indices: indices.as_mut_ptr().cast(),
            triangleCount: indices.len() as i32,
            identifyEdges: true,
            ..zeroed()
        };
        let mesh = ffi::b3CreateMesh(&definition, null_mut(), 0);
        if mesh.is_null() {
            return Err("a mesh with no area".into());
        }
        ffi::b3CreateMeshShape(body, &shape_definition(part), mesh, to_c(Vector::ONE));
        Ok(mesh)
    }
}

impl Simulation for Box3d {
    fn step(&mut self) {
        // SAFETY: the world lives as long as `self`.
        unsafe { ffi::b3World_Step(self.id, self.timestep, self.substeps) }
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        // SAFETY: no body is ever removed.
        unsafe { ffi::b3Body_SetLinearVelocity(self.bodies[body], to_c(velocity)) };
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        // SAFETY: no body is ever removed.
        let state = |&body| unsafe {
            let ffi::b3Transform { p, q } = ffi::b3Body_GetTransform(body);
            let pose = Pose::new(from_c(p), [q.v.x, q.v.y, q.v.z, q.s]);
            State { pose, velocity: from_c(ffi::b3Body_GetLinearVelocity(body)) }
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: nothing else has this id, and only this world has used the meshes.
        unsafe {
            ffi::b3DestroyWorld(self.id);
            self.meshes.iter().for_each(|&mesh| ffi::b3DestroyMesh(mesh));
        }
    }
}

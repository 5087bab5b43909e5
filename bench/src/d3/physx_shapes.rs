//! PhysX's one instance, and the shapes of a body in it.

use std::collections::hash_map::{Entry, HashMap};
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use physx_sys::*;

use super::hulls;
use super::ours::{Pose, Rotation, Vector};
use super::parts::{Geometry, Part, indexed};
use crate::Result;

pub fn to_c(vector: Vector) -> PxVec3 {
    PxVec3 { x: vector.x, y: vector.y, z: vector.z }
}

pub fn transform(pose: Pose) -> PxTransform {
    let [x, y, z, w] = pose.rotation.to_array();
    PxTransform { q: PxQuat { x, y, z, w }, p: to_c(pose.position) }
}

/// PhysX's default: things about a metre long, at about 10 m/s.
pub fn tolerances() -> PxTolerancesScale {
    // SAFETY: it only returns a value.
    unsafe { PxTolerancesScale_new(1.0, 10.0) }
}

/// A process can have only one. It lives until the program ends.
pub fn physics() -> *mut PxPhysics {
    // PhysX's own reporter writes among the results, on standard output.
    unsafe extern "C" fn report(
        _: PxErrorCode,
        text: *const i8,
        _: *const i8,
        _: u32,
        _: *const c_void,
    ) {
        // SAFETY: PhysX passes a C string.
        eprintln!("PhysX: {}", unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy());
    }
    static PHYSICS: OnceLock<AtomicPtr<PxPhysics>> = OnceLock::new();
    // SAFETY: this runs once, and neither the allocator nor the reporter is ever freed.
    let create = || unsafe {
        let (allocator, reporter) =
            (get_default_allocator(), create_error_callback(report, null_mut()));
        let foundation = phys_PxCreateFoundation(version(5, 1, 3), allocator.cast(), reporter);
        assert!(!foundation.is_null(), "PhysX is not of version 5.1.3");
        AtomicPtr::new(physx_create_physics(foundation))
    };
    PHYSICS.get_or_init(create).load(Ordering::Relaxed)
}

/// One reference to an object whose first base class is `PxBase`.
pub struct Owned<T>(pub *mut T);

impl<T> Owned<T> {
    /// `what` is what the scene has, if PhysX gave no object.
    pub fn new(object: *mut T, what: &str) -> Result<Self> {
        if object.is_null() { Err(what.into()) } else { Ok(Self(object)) }
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this gives up the one reference that `self` holds.
        unsafe { PxBase_release_mut(self.0.cast()) }
    }
}

/// Equal parts share a material and a cooked hull, as in PhysX's snippets.
#[derive(Default)]
pub struct Shapes {
    materials: HashMap<[u32; 2], Owned<PxMaterial>>,
    hulls: HashMap<Vec<[u32; 3]>, Owned<PxConvexMesh>>,
}

impl Shapes {
    pub fn create(&mut self, part: &Part) -> Result<Owned<PxShape>> {
        let material = self.material(part)?;
        // The races ask no queries, so no shape is kept in the trees for them.
        let flags = match part.is_sensor {
            true => PxShapeFlags::TriggerShape,
            false => PxShapeFlags::SimulationShape,
        };
        // Capsules and planes lie along x.
        let along = |axis: Vector| Rotation::from_rotation_arc(Vector::X, axis);
        let (radius, mut pose) = (part.radius, part.pose);
        // SAFETY: each geometry starts with its base class, and outlives the call that copies it.
        // A shape takes references to its material and its mesh.
        unsafe {
            let create = |geometry: *const PxGeometry| {
                PxPhysics_createShape_mut(physics(), geometry, material, true, flags)
            };
            let unscaled = PxMeshScale_new();
            let shape = match part.geometry {
                Geometry::Ball => create(base(&PxSphereGeometry_new(radius))),
                Geometry::Capsule(_) if radius == 0.0 => return Err("a segment".into()),
                Geometry::Capsule([a, b]) => {
                    pose = pose * Pose::new(a.midpoint(b), along((b - a).normalize_or(Vector::X)));
                    create(base(&PxCapsuleGeometry_new(radius, 0.5 * a.distance(b))))
                }
                _ if radius > 0.0 => return Err("a rounded hull".into()),
                Geometry::Cuboid(half) => create(base(&PxBoxGeometry_new(half.x, half.y, half.z))),
                Geometry::HalfSpace | Geometry::Facets(_) if part.is_sensor => {
                    return Err("a sensor that is a mesh or a half-space".into());
                }
                Geometry::HalfSpace => {
                    pose = pose * Pose::new(Vector::ZERO, along(Vector::Y));
                    create(base(&PxPlaneGeometry_new()))
                }
                Geometry::Facets(ref triangles) => {
                    let (mesh, flags) = (cook_mesh(triangles)?, PxMeshGeometryFlags::empty());
                    create(base(&PxTriangleMeshGeometry_new(mesh.0, &unscaled, flags)))
                }
                ref other => {
                    let hull =
                        self.hull(&hulls::corners(other).ok_or("an unknown kind of shape")?)?;
                    let flags = PxConvexMeshGeometryFlags::TightBounds;
                    create(base(&PxConvexMeshGeometry_new(hull, &unscaled, flags)))
                }
            };
            let shape = Owned::new(shape, "a shape that is too thin")?;
            let [[word0, word1], [word2, word3]] =
                [part.layers, part.settings.mask].map(|bits| [bits as u32, (bits >> 32) as u32]);
            PxShape_setSimulationFilterData_mut(
                shape.0,
                &PxFilterData { word0, word1, word2, word3 },
            );
            PxShape_setLocalPose_mut(shape.0, &transform(pose));
            Ok(shape)
        }
    }

    fn material(&mut self, part: &Part) -> Result<*mut PxMaterial> {
        // PhysX has no geometric mean, but that is the product of the roots.
        let (root, restitution) = (part.settings.friction.sqrt(), part.settings.restitution);
        let key = [root, restitution].map(f32::to_bits);
        let place = match self.materials.entry(key) {
            Entry::Occupied(known) => return Ok(known.get().0),
            Entry::Vacant(place) => place,
        };
        // SAFETY: the instance is alive, and the material is used only if it is not null.
        unsafe {
            let material = PxPhysics_createMaterial_mut(physics(), root, root, restitution);
            place.insert(Owned::new(material, "too many materials")?);
            PxMaterial_setFrictionCombineMode_mut(material, PxCombineMode::Multiply);
            PxMaterial_setRestitutionCombineMode_mut(material, PxCombineMode::Max);
            Ok(material)
        }
    }

    fn hull(&mut self, corners: &[Vector]) -> Result<*mut PxConvexMesh> {
        let key: Vec<_> = corners.iter().map(|at| at.to_array().map(f32::to_bits)).collect();
        Ok(match self.hulls.entry(key) {
            Entry::Occupied(known) => known.get().0,
            Entry::Vacant(place) => place.insert(cook_hull(corners)?).0,
        })
    }
}

fn cook_hull(corners: &[Vector]) -> Result<Owned<PxConvexMesh>> {
    let mut outcome = PxConvexMeshCookingResult::Success;
    // SAFETY: the corners outlive the call, which copies them.
    let hull = unsafe {
        let (points, flags) = (list(corners), PxConvexFlags::ComputeConvex);
        let hull = PxConvexMeshDesc { points, flags, ..PxConvexMeshDesc_new() };
        let into = PxPhysics_getPhysicsInsertionCallback_mut(physics());
        phys_PxCreateConvexMesh(&PxCookingParams_new(&tolerances()), &hull, into, &mut outcome)
    };
    let hull = Owned::new(hull, "a hull that is too thin")?;
    match outcome {
        PxConvexMeshCookingResult::Success => Ok(hull),
        _ => Err("a hull of over 255 faces".into()),
    }
}

fn cook_mesh(triangles: &[[Vector; 3]]) -> Result<Owned<PxTriangleMesh>> {
    let (corners, indices) = indexed(triangles);
    // SAFETY: the lists outlive the call, which copies them.
    let mesh = unsafe {
        let (points, triangles) = (list(&corners), list(&indices));
        let mesh = PxTriangleMeshDesc { points, triangles, ..PxTriangleMeshDesc_new() };
        let into = PxPhysics_getPhysicsInsertionCallback_mut(physics());
        phys_PxCreateTriangleMesh(&PxCookingParams_new(&tolerances()), &mesh, into, null_mut())
    };
    Owned::new(mesh, "a mesh with no area")
}

fn base<T>(geometry: &T) -> *const PxGeometry {
    std::ptr::from_ref(geometry).cast()
}

fn list<T>(items: &[T]) -> PxBoundedData {
    let (stride, data, count) = (size_of::<T>() as u32, items.as_ptr().cast(), items.len() as u32);
    // SAFETY: it only returns a value.
    PxBoundedData { stride, data, count, ..unsafe { PxBoundedData_new() } }
}

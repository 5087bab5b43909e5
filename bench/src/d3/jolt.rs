//! A copy of a carom world in Jolt, set up after its `HelloWorld` and `PerformanceTest`.

use std::collections::hash_map::{Entry, HashMap};
use std::ffi::c_void;
use std::sync::Once;

use joltc_sys::*;

use super::jolt_shapes::{Shape, quaternion, to_c};
use super::metric::Metric;
use super::ours::{BodyKind, BodyRef, Pose, Spin, Vector, World};
use super::parts::{Geometry, Part, is_fast};
use super::simulation::{Library, Setup, Simulation, State};
use crate::Result;

pub const LIBRARY: Library = Library { name: "Jolt", copy };
pub const SETUPS: &[Setup] = &[Setup::Defaults, Setup::OneThread, Setup::Tuned, Setup::Swept];

/// Jolt's buffers are of fixed size, and it drops the contacts that do not fit.
const CONTACTS_PER_PART: usize = 64;
const CONTACTS: std::ops::RangeInclusive<usize> = 1 << 18..=1 << 21;
/// Scratch memory for each contact, with room for the rest of a step.
const BYTES_PER_CONTACT: u32 = 1280;

/// Jolt's manual asks for a collision step in each 1/60 s.
const COLLISION_RATE: f32 = 60.0;

// In `jolt.cpp`. The crate names these libraries in the wrong order, and C++'s own not at all.
#[link(name = "joltc")]
#[link(name = "Jolt")]
#[cfg_attr(target_os = "linux", link(name = "stdc++"))]
#[cfg_attr(target_os = "macos", link(name = "c++"))]
unsafe extern "C" {
    fn carom_jolt_configure(
        system: *mut JPC_PhysicsSystem,
        gravity: &[f32; 3],
        for_one_thread: bool,
        is_strict: bool,
    );
}

/// What an object layer stands for. Its lowest bit tells whether it moves, and is its broad phase
/// layer. The other bits index a list of these.
#[derive(Clone, Copy, PartialEq)]
struct Filter {
    layers: u64,
    mask: u64,
}

struct Jolt {
    system: *mut JPC_PhysicsSystem,
    scratch: *mut JPC_TempAllocatorImpl,
    jobs: *mut JPC_JobSystemThreadPool,
    /// The system refers to these three, and the last to `_filters`.
    trees: *mut JPC_BroadPhaseLayerInterface,
    tree_filter: *mut JPC_ObjectVsBroadPhaseLayerFilter,
    pair_filter: *mut JPC_ObjectLayerPairFilter,
    _filters: Vec<Filter>,
    /// A body with no collider is not in the system, and stays where it is.
    bodies: Vec<(Option<JPC_BodyID>, Pose)>,
    metric: Metric,
    timestep: f32,
    errors: JPC_PhysicsUpdateError,
}

fn copy(original: &World, setup: Setup) -> Result<Box<dyn Simulation>> {
    let metric = Metric::of(original);
    let bounded = |body| Ok(metric.parts(body)?.into_iter().map(Part::bounded).collect());
    let parts: Vec<Vec<_>> = original.bodies().map(bounded).collect::<Result<_>>()?;
    let mut filters = Vec::new();
    for filter in parts.iter().flatten().map(filter) {
        if !filters.contains(&filter) {
            filters.push(filter);
        }
    }
    if filters.len() >= 1 << 15 {
        return Err("over 32,767 kinds of layers and masks".into());
    }
    let mut world = Jolt::new(original, parts.iter().map(Vec::len).sum(), filters.clone());
    let gravity = metric.vector(original.gravity()).to_array();
    // SAFETY: the system is alive.
    unsafe {
        carom_jolt_configure(
            world.system,
            &gravity,
            setup == Setup::OneThread,
            setup == Setup::Swept,
        )
    };

    // Equal bodies share a shape, as in Jolt's samples.
    let mut shapes = HashMap::new();
    for (body, parts) in original.bodies().zip(&parts) {
        let mut id = None;
        // Jolt has one material and one layer for a body, so a fixed one may become several.
        for group in parts.chunk_by(|a, b| surface(a) == surface(b)) {
            if body.kind() != BodyKind::Static {
                if id.is_some() {
                    return Err("a moving body of several materials or layers".into());
                }
                if group.iter().any(|part| matches!(part.geometry, Geometry::Facets(_))) {
                    return Err("a mesh that moves".into());
                }
            }
            let key = |it: &Part| (it.geometry.clone(), it.radius, it.pose, it.settings.density);
            let key = format!("{:?}", group.iter().map(key).collect::<Vec<_>>());
            let shape = match shapes.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(Shape::of(group)?),
            };
            let centered = (body.kind() == BodyKind::Kinematic).then(|| shape.about_origin());
            let centered = centered.transpose()?;
            let index = filters.iter().take_while(|&&it| it != filter(&group[0])).count();
            id = Some(world.add(&JPC_BodyCreationSettings {
                Shape: centered.as_ref().unwrap_or(shape).0,
                ObjectLayer: (index as u16) << 1 | u16::from(body.kind() != BodyKind::Static),
                ..body_settings(original, body, &group[0], setup)
            }));
        }
        world.bodies.push((id, metric.pose(body.pose())));
    }
    // SAFETY: the system is alive.
    unsafe { JPC_PhysicsSystem_OptimizeBroadPhase(world.system) };
    Ok(Box::new(world))
}

fn filter(part: &Part) -> Filter {
    Filter { layers: part.layers, mask: part.settings.mask }
}

fn surface(part: &Part) -> impl PartialEq {
    (filter(part), part.settings.friction, part.settings.restitution, part.is_sensor)
}

fn body_settings(
    world: &World,
    body: BodyRef,
    part: &Part,
    setup: Setup,
) -> JPC_BodyCreationSettings {
    let (metric, settings) = (Metric::of(world), body.settings());
    let (motion, is_driven) = match body.kind() {
        BodyKind::Static => (JPC_MOTION_TYPE_STATIC, false),
        BodyKind::Kinematic => {
            let is_still = body.velocity() == Vector::ZERO && body.angular_velocity() == Spin::ZERO;
            (JPC_MOTION_TYPE_KINEMATIC, !is_still)
        }
        _ => (JPC_MOTION_TYPE_DYNAMIC, false),
    };
    // Jolt sweeps nothing unasked, and would be timed on bodies that have left through the floor.
    let is_swept = is_fast(world, body) || setup == Setup::Swept;
    let turning =
        JPC_ALLOWED_DOFS_ROTATIONX | JPC_ALLOWED_DOFS_ROTATIONY | JPC_ALLOWED_DOFS_ROTATIONZ;
    JPC_BodyCreationSettings {
        Position: to_c(metric.vector(body.pose().position)),
        Rotation: quaternion(body.pose().rotation),
        LinearVelocity: to_c(metric.vector(body.velocity())),
        AngularVelocity: to_c(body.angular_velocity()),
        MotionType: motion,
        MotionQuality: match is_swept && body.kind() == BodyKind::Dynamic {
            true => JPC_MOTION_QUALITY_LINEAR_CAST,
            false => JPC_MOTION_QUALITY_DISCRETE,
        },
        AllowedDOFs: JPC_ALLOWED_DOFS_ALL ^ if settings.lock_rotation { turning } else { 0 },
        // Jolt would put a slow kinematic body to sleep.
        AllowSleeping: world.settings().sleep && !is_driven,
        EnhancedInternalEdgeRemoval: setup == Setup::Tuned,
        IsSensor: part.is_sensor,
        Friction: part.settings.friction,
        Restitution: part.settings.restitution,
        LinearDamping: settings.damping,
        AngularDamping: settings.angular_damping,
        GravityFactor: settings.gravity_scale,
        ..Default::default()
    }
}

extern "C" fn tree_count(_: *const c_void) -> u32 {
    2
}

extern "C" fn tree_of(_: *const c_void, layer: u16) -> u8 {
    (layer & 1) as u8
}

extern "C" fn meets_tree(_: *const c_void, layer: u16, tree: u8) -> bool {
    layer & 1 == 1 || tree == 1
}

unsafe extern "C" fn meets_layer(filters: *const c_void, a: u16, b: u16) -> bool {
    // SAFETY: this is the list that the layers index, and it outlives the system.
    let [a, b] = [a, b].map(|it| unsafe { *filters.cast::<Filter>().add(usize::from(it >> 1)) });
    a.layers & b.mask != 0 && b.layers & a.mask != 0
}

impl Jolt {
    fn new(original: &World, parts: usize, filters: Vec<Filter>) -> Self {
        static REGISTERED: Once = Once::new();
        let contacts = (CONTACTS_PER_PART * parts).clamp(*CONTACTS.start(), *CONTACTS.end()) as u32;
        let list = filters.as_ptr().cast();
        // SAFETY: the types are registered first, and all that the system refers to outlives it.
        unsafe {
            REGISTERED.call_once(|| {
                JPC_RegisterDefaultAllocator();
                JPC_FactoryInit();
                JPC_RegisterTypes();
            });
            let trees = JPC_BroadPhaseLayerInterfaceFns {
                GetNumBroadPhaseLayers: Some(tree_count),
                GetBroadPhaseLayer: Some(tree_of),
            };
            let by_tree = JPC_ObjectVsBroadPhaseLayerFilterFns { ShouldCollide: Some(meets_tree) };
            let by_pair = JPC_ObjectLayerPairFilterFns { ShouldCollide: Some(meets_layer) };
            let world = Self {
                system: JPC_PhysicsSystem_new(),
                scratch: JPC_TempAllocatorImpl_new(BYTES_PER_CONTACT * contacts),
                // With no workers, the calling thread runs every job.
                jobs: JPC_JobSystemThreadPool_new3(
                    JPC_MAX_PHYSICS_JOBS as u32,
                    JPC_MAX_PHYSICS_BARRIERS as u32,
                    0,
                ),
                trees: JPC_BroadPhaseLayerInterface_new(list, trees),
                tree_filter: JPC_ObjectVsBroadPhaseLayerFilter_new(list, by_tree),
                pair_filter: JPC_ObjectLayerPairFilter_new(list, by_pair),
                _filters: filters,
                bodies: Vec::new(),
                metric: Metric::of(original),
                timestep: original.timestep(),
                errors: 0,
            };
            let Self { system, trees, tree_filter, pair_filter, .. } = world;
            let bodies = parts.max(1024) as u32;
            JPC_PhysicsSystem_Init(
                system,
                bodies,
                0,
                contacts,
                contacts,
                trees,
                tree_filter,
                pair_filter,
            );
            world
        }
    }

    fn interface(&self) -> *mut JPC_BodyInterface {
        // SAFETY: the system lives as long as `self`.
        unsafe { JPC_PhysicsSystem_GetBodyInterface(self.system) }
    }

    fn add(&mut self, body: &JPC_BodyCreationSettings) -> JPC_BodyID {
        // SAFETY: the shape is alive, and the body takes a reference to it. There is room for it.
        unsafe {
            JPC_BodyInterface_CreateAndAddBody(self.interface(), body, JPC_ACTIVATION_ACTIVATE)
        }
    }
}

impl Simulation for Jolt {
    fn step(&mut self) {
        let steps = (self.timestep * COLLISION_RATE).round().max(1.0) as i32;
        // SAFETY: all three live as long as `self`.
        self.errors |= unsafe {
            JPC_PhysicsSystem_Update(self.system, self.timestep, steps, self.scratch, self.jobs)
        };
    }

    fn check(&self) -> Result<()> {
        if self.errors == 0 { Ok(()) } else { Err("Jolt has no room for so many contacts".into()) }
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        let id = self.bodies[body].0.ok_or("Jolt cannot drive a body with no collider")?;
        let velocity = to_c(self.metric.vector(velocity));
        // SAFETY: no body is ever removed.
        unsafe { JPC_BodyInterface_SetLinearVelocity(self.interface(), id, velocity) };
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        let from_c = |vector: JPC_Vec3| Vector::new(vector.x, vector.y, vector.z);
        // SAFETY: no body is ever removed.
        let state = |&(id, start)| unsafe {
            let Some(id) = id else { return self.metric.state(start, Vector::ZERO) };
            let position = from_c(JPC_BodyInterface_GetPosition(self.interface(), id));
            let JPC_Quat { x, y, z, w } = JPC_BodyInterface_GetRotation(self.interface(), id);
            let velocity = from_c(JPC_BodyInterface_GetLinearVelocity(self.interface(), id));
            self.metric.state(Pose::new(position, [x, y, z, w]), velocity)
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for Jolt {
    fn drop(&mut self) {
        // SAFETY: nothing else has these. The system goes first, and frees its bodies.
        unsafe {
            JPC_PhysicsSystem_delete(self.system);
            JPC_JobSystemThreadPool_delete(self.jobs);
            JPC_TempAllocatorImpl_delete(self.scratch);
            JPC_BroadPhaseLayerInterface_delete(self.trees);
            JPC_ObjectVsBroadPhaseLayerFilter_delete(self.tree_filter);
            JPC_ObjectLayerPairFilter_delete(self.pair_filter);
        }
    }
}

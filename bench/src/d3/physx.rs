//! A copy of a carom world in PhysX, set up after its snippets.

use std::ptr::{null, null_mut};

use physx_sys::*;

use super::metric::Metric;
use super::ours::{BodyKind, BodyRef, Pose, Rotation, Spin, Vector, World};
use super::parts::{Part, is_fast};
use super::physx_shapes::{Owned, Shapes, physics, to_c, tolerances, transform};
use super::simulation::{Library, Setup, Simulation, State};
use crate::Result;

pub const LIBRARY: Library = Library { name: "PhysX", copy };
pub const SETUPS: &[Setup] =
    &[Setup::Defaults, Setup::OneThread, Setup::Tuned, Setup::Swept, Setup::Substepped];

/// Spares a step its allocations. PhysX wants a multiple of 16 KiB, aligned to 16 bytes.
const SCRATCH_BYTES: usize = 16 << 20;

struct Actor {
    actor: Owned<PxRigidActor>,
    kind: BodyKind,
    /// Of a kinematic body, which PhysX moves by targets.
    velocity: Vector,
    spin: Spin,
}

struct PhysX {
    scene: *mut PxScene,
    dispatcher: *mut PxDefaultCpuDispatcher,
    aggregates: Vec<Owned<PxAggregate>>,
    actors: Vec<Actor>,
    kinematic: Vec<usize>,
    scratch: Vec<u128>,
    metric: Metric,
    timestep: f32,
    has_failed: bool,
}

fn copy(original: &World, setup: Setup) -> Result<Box<dyn Simulation>> {
    // PhysX sweeps nothing unasked, and would be timed on bodies that have left through the floor.
    let is_swept = |body: BodyRef| {
        body.kind() == BodyKind::Dynamic && (setup == Setup::Swept || is_fast(original, body))
    };
    let mut world = PhysX::new(original, setup, original.bodies().any(is_swept));
    let (mut shapes, metric) = (Shapes::default(), world.metric);
    for body in original.bodies() {
        let (kind, pose) = (body.kind(), transform(metric.pose(body.pose())));
        let parts = metric.parts(body)?;
        // SAFETY: the scene and the actor are alive, and each cast is to a first base class or back.
        unsafe {
            let actor: Owned<PxRigidActor> = Owned(match kind {
                BodyKind::Static => PxPhysics_createRigidStatic_mut(physics(), &pose).cast(),
                _ => PxPhysics_createRigidDynamic_mut(physics(), &pose).cast(),
            });
            let flag = |flag| PxRigidBody_setRigidBodyFlag_mut(actor.0.cast(), flag, true);
            if kind == BodyKind::Kinematic {
                flag(PxRigidBodyFlag::Kinematic);
                world.kinematic.push(world.actors.len());
            }
            for part in &parts {
                PxRigidActor_attachShape_mut(actor.0, shapes.create(part)?.0);
            }
            if kind == BodyKind::Dynamic {
                set_dynamics(actor.0.cast(), original, body, &parts)?;
            }
            if is_swept(body) {
                flag(PxRigidBodyFlag::EnableCcd);
            }
            if setup == Setup::Tuned && kind != BodyKind::Static && parts.len() > 1 {
                // An aggregate is one box in the broad phase. Hint 0: any actors, no self-collision.
                let aggregate = PxPhysics_createAggregate_mut(physics(), 1, parts.len() as u32, 0);
                PxAggregate_addActor_mut(aggregate, actor.0.cast(), null());
                PxScene_addAggregate_mut(world.scene, aggregate);
                world.aggregates.push(Owned(aggregate));
            } else {
                PxScene_addActor_mut(world.scene, actor.0.cast(), null());
            }
            let (velocity, spin) = (metric.vector(body.velocity()), body.angular_velocity());
            world.actors.push(Actor { actor, kind, velocity, spin });
        }
    }
    Ok(Box::new(world))
}

/// # Safety
/// The actor is alive, and has the shapes of `parts`.
unsafe fn set_dynamics(
    actor: *mut PxRigidDynamic,
    world: &World,
    body: BodyRef,
    parts: &[Part],
) -> Result<()> {
    let (settings, velocity) = (body.settings(), Metric::of(world).vector(body.velocity()));
    if ![0.0, 1.0].contains(&settings.gravity_scale) {
        return Err("a gravity scale other than 0 or 1".into());
    }
    let solids = parts.iter().filter(|part| !part.is_sensor);
    let densities: Vec<_> = solids.map(|part| part.settings.density).collect();
    // SAFETY: there is a density for each solid shape, and each cast is to a first base class.
    unsafe {
        let (count, weightless) = (densities.len() as u32, settings.gravity_scale == 0.0);
        if !PxRigidBodyExt_updateMassAndInertia(
            actor.cast(),
            densities.as_ptr(),
            count,
            null(),
            false,
        ) {
            return Err("a body for which PhysX finds no mass".into());
        }
        PxActor_setActorFlag_mut(actor.cast(), PxActorFlag::DisableGravity, weightless);
        PxRigidBody_setLinearDamping_mut(actor.cast(), settings.damping);
        PxRigidBody_setAngularDamping_mut(actor.cast(), settings.angular_damping);
        PxRigidDynamic_setLinearVelocity_mut(actor, &to_c(velocity), true);
        PxRigidDynamic_setAngularVelocity_mut(actor, &to_c(body.angular_velocity()), true);
        PxRigidDynamic_setSolverIterationCounts_mut(
            actor,
            world.settings().substeps.min(255) as _,
            1,
        );
        if !world.settings().sleep {
            PxRigidDynamic_setSleepThreshold_mut(actor, 0.0);
        }
        if settings.lock_rotation {
            use PxRigidDynamicLockFlags as Lock;
            let turning = Lock::LockAngularX | Lock::LockAngularY | Lock::LockAngularZ;
            PxRigidDynamic_setRigidDynamicLockFlags_mut(actor, turning);
        }
    }
    Ok(())
}

/// A shape's four words are its layers and its mask.
unsafe extern "C" fn filter(pair: *mut FilterShaderCallbackInfo) -> PxFilterFlags {
    // SAFETY: PhysX passes a live pair, and a place for its flags.
    let (pair, flags) = unsafe { (&*pair, &mut *(*pair).pairFlags) };
    let meets = |a: &PxFilterData, b: &PxFilterData| a.word0 & b.word2 | a.word1 & b.word3 != 0;
    if !(meets(&pair.filterData0, &pair.filterData1) && meets(&pair.filterData1, &pair.filterData0))
    {
        return PxFilterFlags::Kill;
    }
    *flags = match (pair.attributes0 | pair.attributes1) & PxFilterObjectFlag::Trigger as u32 {
        0 => PxPairFlags::ContactDefault | PxPairFlags::DetectCcdContact,
        _ => PxPairFlags::TriggerDefault,
    };
    PxFilterFlags::empty()
}

impl PhysX {
    fn new(original: &World, setup: Setup, has_sweeps: bool) -> Self {
        let (physics, metric) = (physics(), Metric::of(original));
        // SAFETY: the description starts from the default, and the dispatcher outlives the scene.
        let (scene, dispatcher) = unsafe {
            // With no workers, the calling thread runs every task.
            let wait = PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork;
            let dispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut(), wait, 0);
            let mut scene = PxSceneDesc_new(&tolerances());
            scene.cpuDispatcher = dispatcher.cast();
            scene.gravity = to_c(metric.vector(original.gravity()));
            scene.flags.set(PxSceneFlags::EnableCcd, has_sweeps);
            if setup != Setup::Defaults {
                scene.broadPhaseType = PxBroadPhaseType::Abp;
            }
            if setup == Setup::Substepped {
                scene.solverType = PxSolverType::Tgs;
            }
            enable_custom_filter_shader(&mut scene, filter, 0);
            (PxPhysics_createScene_mut(physics, &scene), dispatcher)
        };
        assert!(!scene.is_null(), "PhysX made no scene");
        Self {
            scene,
            dispatcher,
            aggregates: Vec::new(),
            actors: Vec::new(),
            kinematic: Vec::new(),
            scratch: vec![0; SCRATCH_BYTES / size_of::<u128>()],
            metric,
            timestep: original.timestep(),
            has_failed: false,
        }
    }
}

impl Actor {
    fn pose(&self) -> Pose {
        // SAFETY: the actor lives as long as `self`.
        let PxTransform { p, q } = unsafe { PxRigidActor_getGlobalPose(self.actor.0) };
        Pose::new([p.x, p.y, p.z], [q.x, q.y, q.z, q.w])
    }

    fn velocity(&self) -> Vector {
        if self.kind != BodyKind::Dynamic {
            return self.velocity;
        }
        // SAFETY: the actor is alive, and dynamic.
        let PxVec3 { x, y, z } = unsafe { PxRigidDynamic_getLinearVelocity(self.actor.0.cast()) };
        Vector::new(x, y, z)
    }
}

impl Simulation for PhysX {
    fn step(&mut self) {
        let kinematic = self.kinematic.iter().map(|&index| &self.actors[index]);
        for body in kinematic.filter(|it| it.velocity != Vector::ZERO || it.spin != Spin::ZERO) {
            let (now, turn) = (body.pose(), Rotation::from_scaled_axis(body.spin * self.timestep));
            let position = now.position + body.velocity * self.timestep;
            let target = transform(Pose::new(position, (turn * now.rotation).normalize()));
            // SAFETY: the actor is alive, and kinematic.
            unsafe { PxRigidDynamic_setKinematicTarget_mut(body.actor.0.cast(), &target) };
        }
        let (scratch, bytes) = (self.scratch.as_mut_ptr().cast(), SCRATCH_BYTES as u32);
        // SAFETY: the scene and its scratch memory live as long as `self`.
        self.has_failed |= unsafe {
            !(PxScene_simulate_mut(self.scene, self.timestep, null_mut(), scratch, bytes, true)
                && PxScene_fetchResults_mut(self.scene, true, null_mut()))
        };
    }

    fn check(&self) -> Result<()> {
        if self.has_failed { Err("PhysX refused a step".into()) } else { Ok(()) }
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        let body = &mut self.actors[body];
        body.velocity = self.metric.vector(velocity);
        if body.kind == BodyKind::Dynamic {
            let (actor, velocity) = (body.actor.0.cast(), to_c(body.velocity));
            // SAFETY: the actor is alive, and dynamic.
            unsafe { PxRigidDynamic_setLinearVelocity_mut(actor, &velocity, true) };
        }
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        self.actors.iter().map(|body| self.metric.state(body.pose(), body.velocity())).collect()
    }
}

impl Drop for PhysX {
    fn drop(&mut self) {
        // SAFETY: nothing else has these. The scene lets go of its actors, which are freed next.
        unsafe {
            PxScene_release_mut(self.scene);
            PxDefaultCpuDispatcher_release_mut(self.dispatcher);
        }
    }
}

//! One interface to the world of every library, and carom behind it.

use carom::BodyId;

use super::ours::{Pose, Trace, Vector, World};
use crate::Result;

/// A library's copy of a carom world. Bodies are numbered in that world's order.
pub trait Simulation {
    fn step(&mut self);
    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()>;
    fn states(&self) -> Vec<State>;

    /// Gives a weightless body its weight, and wakes it.
    fn release(&mut self, _body: usize) -> Result<()> {
        Err("a library cannot change a body's weight".into())
    }

    /// Fails if the library has left out some of the work of its steps.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// A step that `pose_at` can tell about.
    fn step_traced(&mut self) {
        self.step();
    }

    /// Where a body was at a share of the last step, if the library can move it other than straight.
    fn pose_at(&self, _body: usize, _share: f32) -> Option<Pose> {
        None
    }

    /// The body-seconds of motion that the last step gave up.
    fn held_time(&self) -> f64 {
        0.0
    }
}

pub struct State {
    pub pose: Pose,
    pub velocity: Vector,
}

/// How a peer is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setup {
    Defaults,
    /// As its manual advises for level geometry and bodies of many parts.
    Tuned,
    /// The bodies that start fast are bullets. No peer sweeps one bullet against another, so
    /// flagging their targets too would let every shot through.
    Bullets,
    /// For rapier, the same with soft CCD and this many CCD substeps.
    Thorough(usize),
    /// For Jolt and PhysX, without what only pays on several threads.
    #[allow(dead_code, reason = "only optional peers have it")]
    OneThread,
    /// For Jolt and PhysX, which sweep no body unasked: every dynamic body is swept.
    #[allow(dead_code, reason = "only optional peers have it")]
    Swept,
    /// For PhysX, its TGS solver.
    #[allow(dead_code, reason = "only an optional peer has it")]
    Substepped,
}

#[derive(Clone, Copy)]
pub struct Library {
    pub name: &'static str,
    /// Fails, with the reason, if the library cannot hold that world.
    pub copy: fn(&World, Setup) -> Result<Box<dyn Simulation>>,
}

pub const CAROM: Library = Library {
    name: "carom",
    copy: |world, _| {
        let bodies = world.bodies().map(|body| body.id()).collect();
        Ok(Box::new(Carom { world: world.clone(), bodies, trace: Trace::default() }))
    },
};

pub const PEERS: &[Library] = &[
    #[cfg(feature = "peers")]
    super::rapier_world::LIBRARY,
    #[cfg(feature = "peers")]
    super::c_peer::LIBRARY,
];

struct Carom {
    world: World,
    bodies: Vec<BodyId>,
    trace: Trace,
}

impl Simulation for Carom {
    fn step(&mut self) {
        self.world.step();
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        Ok(self.world.body_mut(self.bodies[body])?.set_velocity(velocity)?)
    }

    fn release(&mut self, body: usize) -> Result<()> {
        Ok(self.world.body_mut(self.bodies[body])?.set_gravity_scale(1.0)?)
    }

    fn states(&self) -> Vec<State> {
        states(&self.world)
    }

    fn step_traced(&mut self) {
        self.world.step_traced(&mut self.trace);
    }

    fn pose_at(&self, body: usize, share: f32) -> Option<Pose> {
        self.trace.pose_at(self.bodies[body], share * self.world.timestep())
    }

    fn held_time(&self) -> f64 {
        self.world.report().held_time()
    }
}

pub fn states(world: &World) -> Vec<State> {
    world.bodies().map(|body| State { pose: body.pose(), velocity: body.velocity() }).collect()
}

//! Adding, changing and removing joints. Each call checks all of its input first.

use super::angles::Axis;
use super::body::BodyKind;
use super::calls::{BodyCall, Call};
use super::dim::DIM;
use super::joint::{Dof, Joint, JointState, Motor, Point, Spring};
use super::{BodyMut, BodyRef, JointRef, World};
use crate::base::error::{Error, Result};
use crate::base::id::{JointId, NONE};

/// A joint in a world, to change. A change wakes its bodies, and a refused one changes nothing.
#[derive(Debug)]
pub struct JointMut<'a> {
    world: &'a mut World,
    index: u32,
}

impl World {
    /// Adds a joint. If it is out of true, it is eased in over the next steps.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        let draft = self.draft(|| Call::AddJoint(joint.clone()));
        let joint = self.placed_joint(joint)?;
        self.note_draft(draft);
        let index = self.attach_joint(joint);
        Ok(JointId(self.state.joints.slots.id(index)))
    }

    /// Removes a joint and its gears, and wakes its bodies. Removing a body removes its joints.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<()> {
        self.note(|| Call::RemoveJoint(joint));
        self.joint_index(joint).map(|index| self.detach_joint(index))
    }

    /// A joint to change, or an error if it has been removed or has broken.
    pub fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_>> {
        Ok(JointMut { index: self.joint_index(joint)?, world: self })
    }

    fn joint_index(&self, joint: JointId) -> Result<u32> {
        self.state.joints.find(joint).ok_or(Error::Stale { argument: "joint" })
    }

    fn placed_joint(&mut self, joint: Joint) -> Result<JointState> {
        self.finish_all_edits();
        self.state.joints.place(joint, &self.state.bodies, self.origin, &self.state.tuning)
    }

    fn attach_joint(&mut self, joint: JointState) -> u32 {
        let index = self.state.joints.insert(joint);
        self.filter_pair(index, true);
        self.wake_joint(index);
        index
    }

    pub(super) fn detach_joint(&mut self, joint: u32) {
        self.state.joints.gears_of(joint).into_iter().for_each(|gear| self.detach_joint(gear));
        self.filter_pair(joint, false);
        self.wake_joint(joint);
        self.state.joints.remove(joint);
    }

    fn wake_joint(&mut self, joint: u32) {
        for body in self.state.joints.bodies_of(joint) {
            self.state.wake(body);
            self.state.stalls.release(body);
        }
    }

    /// Starts or stops keeping the bodies of a joint from colliding.
    fn filter_pair(&mut self, joint: u32, is_joined: bool) {
        let JointState { given: Joint { collide, .. }, bodies: pair, .. } =
            self.state.joints.slots[joint];
        if !collide && pair[0] != NONE && self.state.bodies.set_jointed(pair, is_joined) {
            // Placing one finds their pairs again, and a static one may be the whole level.
            self.place(
                pair[usize::from(self.state.bodies.states[pair[1]].kind != BodyKind::Static)],
            );
        }
    }

    /// Wakes what is joined to a body that is about to change, or has just changed.
    pub(super) fn disturb_joints(&mut self, body: u32) {
        for place in 0..self.state.joints.on(body).len() {
            self.wake_joint(self.state.joints.on(body)[place]);
        }
    }

    pub(super) fn axis_lock(&self, body: u32) -> Option<u32> {
        let joints = &self.state.joints;
        joints.on(body).iter().copied().find(|&joint| joints.slots[joint].is_lock)
    }

    /// Locks the axes of a body that have their bit in `mask`, where it now is.
    pub(super) fn lock_axes(&mut self, body: u32, mask: u8) {
        self.axis_lock(body).into_iter().for_each(|old| self.detach_joint(old));
        if mask == 0 {
            return;
        }
        let (bodies, id) = (&self.state.bodies, BodyRef { world: self, index: body }.id());
        let mut given = Joint::general(None, id, [0.0; DIM]);
        given.rotations = Some(Default::default());
        given.anchors = [
            Point::Absolute(bodies.path(body).center),
            Point::Local(bodies.states[body].local_center),
        ];
        for axis in Axis::ALL.into_iter().filter(|&axis| mask & axis.bit() == 0) {
            given = given.dof(axis, Dof::FREE);
        }
        let memory = Default::default();
        self.attach_joint(JointState {
            given,
            bodies: [NONE, body],
            geared: [NONE; 2],
            is_lock: true,
            memory,
        });
    }

    pub(super) fn locked_axes(&self, body: u32) -> u8 {
        let Some(lock) = self.axis_lock(body) else { return 0 };
        let dofs = &self.state.joints.slots[lock].given.dofs;
        Axis::ALL.into_iter().filter(|&axis| dofs[axis as usize].is_locked()).map(Axis::bit).sum()
    }

    /// Moves the axis locks of a body to where its centre of mass has been put.
    pub(super) fn move_axis_lock(&mut self, body: u32) {
        if let Some(lock) = self.axis_lock(body) {
            let bodies = &self.state.bodies;
            self.state.joints.slots[lock].given.anchors = [
                Point::Absolute(bodies.path(body).center),
                Point::Local(bodies.states[body].local_center),
            ];
        }
    }
}

impl BodyMut<'_> {
    /// Replaces the world axes that it is [locked](super::body::Body::lock_axes) in.
    pub fn set_locked_axes(&mut self, axes: impl IntoIterator<Item = Axis>) {
        self.set_axis_mask(axes.into_iter().fold(0, |mask, axis| mask | axis.bit()));
    }

    pub(super) fn set_axis_mask(&mut self, mask: u8) {
        self.note(BodyCall::SetLockedAxes(mask));
        if mask != self.world.locked_axes(self.index) {
            self.world.lock_axes(self.index, mask);
        }
    }
}

impl BodyRef<'_> {
    /// The world axes that it is [locked](super::body::Body::lock_axes) in.
    pub fn locked_axes(&self) -> impl Iterator<Item = Axis> + use<> {
        let mask = self.world.locked_axes(self.index);
        Axis::ALL.into_iter().filter(move |axis| mask & axis.bit() != 0)
    }
}

impl JointMut<'_> {
    /// The same joint, to read.
    pub fn view(&self) -> JointRef<'_> {
        JointRef { world: self.world, index: self.index }
    }

    /// Changes anything but its kind and its bodies, with the methods that describe a joint. What
    /// that puts out of true is eased in. Setting what it already has wakes nothing.
    ///
    /// ```
    /// # use carom::d3::{Body, Joint, Shape, Spring, World};
    /// # let mut world = World::new();
    /// # let door = world.add(Body::dynamic(Shape::cuboid([0.5, 1.0, 0.02])?))?;
    /// # let hinge = world.add_joint(Joint::hinge(None, door, [-0.5, 0.0, 0.0]))?;
    /// let closer = Spring::frequency(0.5, 1.0);
    /// world.joint_mut(hinge)?.edit(|joint| joint.spring(closer).break_force(900.0))?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn edit(&mut self, change: impl FnOnce(Joint) -> Joint) -> Result<()> {
        self.replace(change(self.world.state.joints.slots[self.index].given.clone()))
    }

    fn replace(&mut self, new: Joint) -> Result<()> {
        let (world, index) = (&mut *self.world, self.index);
        let old = world.state.joints.slots[index].given.clone();
        if (new.kind, new.ends) != (old.kind, old.ends) {
            return Err(Error::invalid("joint", "must keep its kind and its bodies"));
        }
        if new == old {
            return Ok(());
        }
        let id = JointId(world.state.joints.slots.id(index));
        let draft = world.draft(|| Call::EditJoint(id, new.clone()));
        let new = world.placed_joint(new)?.given;
        world.note_draft(draft);
        if new.clone().user_data(old.user_data) != (Joint { angles: new.angles, ..old.clone() }) {
            world.wake_joint(index);
        }
        let (refilters, is_rebuilt) = (new.collide != old.collide, new.rows() != old.rows());
        if refilters {
            world.filter_pair(index, false);
        }
        let is_moved = (new.anchors, new.rotations) != (old.anchors, old.rotations);
        let joints = &mut world.state.joints;
        joints.slots[index].given = new;
        if is_rebuilt {
            joints.changed.extend(joints.bodies_of(index));
        }
        for gear in joints.gears_of(index).into_iter().filter(|_| is_moved) {
            // Its coordinate counts from a new zero, and the teeth stay as they mesh.
            let given = world.state.joints.slots[gear].given.clone();
            world.state.joints.slots[gear].given = world.placed_joint(given)?.given;
        }
        if refilters {
            world.filter_pair(index, true);
        }
        Ok(())
    }

    /// Sets its [limits](Joint::limits).
    pub fn set_limits(&mut self, low: f32, high: f32) -> Result<()> {
        self.edit(|joint| joint.limits(low, high))
    }

    /// Sets its [motor](Joint::motor), or takes that away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<()> {
        self.edit(|joint| joint.motor(motor))
    }

    /// Sets its [spring](Joint::spring), or takes that away.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result<()> {
        self.edit(|joint| joint.spring(spring))
    }

    /// Moves the [point that a drag pulls toward](Joint::target).
    pub fn set_target(&mut self, point: impl Into<[f32; DIM]>) -> Result<()> {
        self.edit(|joint| joint.target(point))
    }
}

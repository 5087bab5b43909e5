//! Joints as bytes.

use super::body::Bodies;
use super::dim::DVector;
use super::{
    Dof, DofSettings, Ends, Joint, JointKind, JointState, Joints, Memory, Motor, MotorSettings,
    Point, Spring, SpringSettings,
};
use crate::base::codec::{Read, Reader, Stored, choice, ensure, plain, record, within};
use crate::base::id::{BodyId, Id, NONE};
use crate::base::sort;
use crate::base::tuning::Tuning;

choice!(JointKind {
    0 => Fixed, 1 => Hinge, 2 => Slider, 3 => Distance, 4 => Ball, 5 => Wheel, 6 => General,
    7 => Drag, 8 => Gear, 9 => Pulley,
});
choice!(Ends { 0 => Bodies(a, b), 1 => Joints(ids) });
choice!(Point { 0 => Absolute(point), 1 => Local(point), 2 => World(point) });
record!(MotorSettings { position, speed, max_force, response });
plain!(Motor { 0 });
record!(SpringSettings { is_by_frequency, stiffness, damping, target });
plain!(Spring { 0 });
record!(DofSettings { limits, motor, spring, friction });
plain!(Dof { 0 });
record!(Joint {
    kind, ends, anchors, rotations, axis, axle, grounds, ratio, dofs, aim, angles, strengths,
    collide, user_data,
} unstored { misuse: None });
record!(Memory { forces, segments, force, torque });

impl Joints {
    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        self.slots.write_ids(to);
        for own in self.slots.indices().map(|joint| &self.slots[joint]) {
            own.is_lock.write(to);
            own.given.write(to);
        }
    }

    /// Fills an empty store. Each joint is checked as one that is added, and then kept as it was.
    pub(crate) fn read(
        &mut self,
        from: &mut Reader<'_>,
        bodies: &mut Bodies,
        tuning: &Tuning,
    ) -> Read<()> {
        let unplaced = |given, is_lock| {
            let (bodies, geared, memory) = ([NONE; 2], [NONE; 2], Memory::default());
            JointState { given, bodies, geared, is_lock, memory }
        };
        let vacant = Joint::new(JointKind::Fixed, None, BodyId(Id::FIRST));
        self.slots.read(from, |from, index| match index {
            Some(_) => from.get().map(|(is_lock, given)| unplaced(given, is_lock)),
            None => Ok(unplaced(vacant.clone(), false)),
        })?;
        let mut order: Vec<_> = self.slots.indices().collect();
        sort::by_key(&mut order, |&joint| self.slots[joint].given.kind == JointKind::Gear);
        for joint in order {
            let checked = self.check(joint, bodies, tuning);
            let JointState { bodies: pair, geared, given, .. } =
                checked.map_err(|error| within(format_args!("joint {joint}"), &error))?;
            (self.slots[joint].bodies, self.slots[joint].geared) = (pair, geared);
            self.list(joint);
            if !given.collide && pair[0] != NONE {
                bodies.set_jointed(pair, true);
            }
        }
        Ok(())
    }

    fn check(&self, joint: u32, bodies: &Bodies, tuning: &Tuning) -> Read<JointState> {
        let JointState { given, is_lock, .. } = &self.slots[joint];
        let is_gear = given.kind == JointKind::Gear;
        ensure(is_gear == matches!(given.ends, Ends::Joints(_)), "it has the wrong ends")?;
        ensure(!is_lock || given.kind == JointKind::General, "it is no axis lock")?;
        let placed = self.place(given.clone(), bodies, DVector::ZERO, tuning)?;
        let frames = |own: &Joint| (own.anchors, own.grounds, own.rotations.is_some(), own.rows());
        ensure(frames(&placed.given) == frames(given), "it does not sit on its bodies")?;
        Ok(placed)
    }
}

//! Building and driving a ragdoll.

use super::components::{Bone, Ragdoll, RagdollPose, Skeleton, Socket};
use super::dim;
use super::engine::{self, RagdollBuilder};
use super::workshop::{Design, Part, Rig, Site};
use crate::{Error, Result};

impl Bone {
    fn describe(&self, size: f32) -> engine::Bone {
        let [joint, tip] = self.ends.map(|end| end * size);
        let mut own = engine::Bone::new(&self.name, joint, tip, self.radius * size);
        own = self.parent.iter().fold(own, |own, parent| own.parent(parent));
        own = self.axis.into_iter().fold(own, engine::Bone::axis);
        match self.socket {
            Socket::Hinge([low, high]) => own.hinge(low, high),
            Socket::Ball { swing, twist } => own.ball(swing, twist),
        }
    }
}

impl Design for Ragdoll {
    const NAME: &'static str = "Ragdoll";
    type Handle = engine::Ragdoll;
    type Input = RagdollPose;

    fn build(&self, site: &Site<'_>, world: &mut engine::World) -> Result<Option<Rig<Self>>> {
        let size = site.scale.x.abs();
        let mut own = match &self.skeleton {
            Skeleton::Humanoid(height) => engine::Ragdoll::humanoid(height * size),
            Skeleton::Bones(bones) => {
                engine::Ragdoll::builder(bones.iter().map(|own| own.describe(size)))
            }
        };
        own = self.mass.into_iter().fold(own, RagdollBuilder::mass);
        own = self.joint_friction.into_iter().fold(own, RagdollBuilder::joint_friction);
        let handle = own
            .at(site.pose.position)
            .rotation(site.pose.rotation)
            .velocity(self.velocity)
            .add(world)?;
        let part = |name: &str| Part {
            name: name.into(),
            body: handle.body(name),
            joint: handle.joint(name),
        };
        Ok(Some(Rig { parts: handle.names().map(part).collect(), handle }))
    }

    fn drive(
        rig: &Rig<Self>,
        input: &RagdollPose,
        _: Option<engine::BodyRef<'_>>,
        world: &mut engine::World,
    ) -> Result<()> {
        let mut pose = vec![engine::Rotation::IDENTITY; rig.parts.len()];
        for (name, rotation) in &input.rotations {
            let unknown = || Error::new(format_args!("its pose names {name:?}, which is no bone"));
            pose[rig.handle.index(name).ok_or_else(unknown)?] = dim::engine_rotation(*rotation);
        }
        Ok(rig.handle.drive(world, &pose, input.strength)?)
    }
}

//! A list of bones, and the bodies and joints that it makes.

use super::all_or_none;
use super::angles::frame_along;
use super::body::{Body, Collider};
use super::dim::{DIM, IntoRotation, Rotation, Vector, integrate_rotation};
use super::joint::Joint;
use super::math::Pose;
use super::query::Limits;
use super::ragdoll::{Limb, Ragdoll};
use super::rigging;
use super::shape::Shape;
use super::world::World;
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative, positive, positive_amount};
use crate::base::id::BodyId;
use crate::base::tuning::{LIMB_ROLLING, MUSCLE};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Socket {
    Hinge([f32; 2]),
    /// The cone's half angle, and the most twist either way.
    Ball([f32; 2]),
}

/// One bone of a ragdoll at rest.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bone {
    name: String,
    parent: Option<String>,
    ends: [Vector; 2],
    radius: f32,
    collider: Option<Collider>,
    socket: Socket,
    axis: Vector,
    lean: f32,
}

impl Bone {
    /// A capsule from its joint to its tip. Its body's origin is at that joint, and has the
    /// ragdoll's axes.
    pub fn new(
        name: &str,
        joint: impl Into<[f32; DIM]>,
        tip: impl Into<[f32; DIM]>,
        radius: f32,
    ) -> Self {
        let (name, ends) = (name.to_owned(), [joint.into(), tip.into()].each(Vector::from_array));
        let (socket, axis) = (Socket::Ball([0.7, 0.3]), rigging::BENDING_AXIS);
        Self { name, parent: None, ends, radius, collider: None, socket, axis, lean: 0.0 }
    }

    /// The earlier bone that it hangs on. Only the first has none.
    pub fn parent(self, name: &str) -> Self {
        Self { parent: Some(name.to_owned()), ..self }
    }

    /// Makes its joint a hinge with these limits, like a knee.
    pub fn hinge(self, low: f32, high: f32) -> Self {
        Self { socket: Socket::Hinge([low, high]), ..self }
    }

    /// Lets it swing by up to one angle and twist by up to another, like a shoulder. The default is
    /// 0.7 and 0.3. In the plane that is a hinge which swings so.
    pub fn ball(self, swing: f32, twist: f32) -> Self {
        Self { socket: Socket::Ball([swing, twist]), ..self }
    }

    /// Turns the middle of a ball's swing away from how the bone lies, about its axis.
    pub fn lean(self, angle: f32) -> Self {
        Self { lean: angle, ..self }
    }

    /// In space, the direction that it bends and leans about. The default is +z.
    pub fn axis(self, direction: impl Into<[f32; DIM]>) -> Self {
        Self { axis: Vector::from_array(direction.into()), ..self }
    }

    /// A collider in place of its capsule, with its joint at the origin.
    pub fn collider(self, collider: impl Into<Collider>) -> Self {
        Self { collider: Some(collider.into()), ..self }
    }

    fn own_collider(&self) -> Result<Collider> {
        if let Some(collider) = &self.collider {
            return Ok(collider.clone());
        }
        let (span, radius) = (self.ends[1] - self.ends[0], positive("radius", self.radius)?);
        let inset = span.normalize_or_zero() * radius.min(0.5 * span.length());
        Ok(Collider::new(Shape::capsule(inset, span - inset, radius)?)
            .rolling_resistance(LIMB_ROLLING))
    }

    /// Its joint between two bodies, of which the first has its origin at `parent`.
    fn joint(&self, [a, b]: [BodyId; 2], parent: Vector) -> Result<Joint> {
        let unit = |argument, own: Vector| {
            let own = Vector::from_array(finite(argument, own.to_array())?).try_normalize();
            own.ok_or_else(|| Error::invalid(argument, "gives no direction"))
        };
        let (axis, [lean]) = (unit("axis", self.axis)?, finite("lean", [self.lean])?);
        let framed = |joint: Joint, [on_a, on_b]: [Rotation; 2]| {
            joint.frames(Pose::new(self.ends[0] - parent, on_a), Pose::new(Vector::ZERO, on_b))
        };
        let [low, high] = match (self.socket, rigging::ball(a, b, self.socket.angles())) {
            (Socket::Ball(_), Some(joint)) => {
                let frame = frame_along(unit("tip", self.ends[1] - self.ends[0])?);
                return Ok(framed(
                    joint,
                    [integrate_rotation(frame, rigging::about(axis) * lean), frame],
                ));
            }
            (Socket::Ball([swing, _]), None) => [lean - swing, lean + swing],
            (Socket::Hinge(limits), _) => limits,
        };
        Ok(framed(Joint::hinge(a, b, Vector::ZERO).limits(low, high), [frame_along(axis); 2]))
    }
}

impl Socket {
    fn angles(self) -> [f32; 2] {
        let (Self::Hinge(own) | Self::Ball(own)) = self;
        own
    }
}

/// A ragdoll to add to a world. Its numbers are checked when it is added.
#[derive(Clone, Debug)]
#[must_use]
pub struct RagdollBuilder {
    bones: Vec<Bone>,
    pose: Pose,
    velocity: Vector,
    mass: Option<f32>,
    joint_friction: f32,
    self_collision: bool,
    filter: Option<[u64; 2]>,
    user_data: u64,
}

impl Ragdoll {
    /// A ragdoll of these bones, each after its parent.
    pub fn builder(bones: impl IntoIterator<Item = Bone>) -> RagdollBuilder {
        RagdollBuilder {
            bones: bones.into_iter().collect(),
            pose: Pose::IDENTITY,
            velocity: Vector::ZERO,
            mass: None,
            joint_friction: 0.03,
            self_collision: DIM == 3,
            filter: None,
            user_data: 0,
        }
    }
}

impl RagdollBuilder {
    /// Where the origin of its bones goes.
    pub fn at(mut self, position: impl Into<[f32; DIM]>) -> Self {
        self.pose.position = Vector::from_array(position.into());
        self
    }

    /// Its orientation.
    pub fn rotation(mut self, rotation: impl IntoRotation) -> Self {
        self.pose.rotation = rotation.into_rotation();
        self
    }

    /// The velocity of every bone.
    pub fn velocity(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self { velocity: Vector::from_array(velocity.into()), ..self }
    }

    /// Its whole mass, in place of what the densities give. They still set how it is spread.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The friction in each joint, as a share of the torque that holds its limb out level. The
    /// default is 0.03, and at 1 it keeps a pose like a doll.
    pub fn joint_friction(self, share: f32) -> Self {
        Self { joint_friction: share, ..self }
    }

    /// Whether its bones collide with each other, but for those that are joined or overlap at rest.
    /// By default they do in space, and not in the plane.
    pub fn self_collision(self, self_collision: bool) -> Self {
        Self { self_collision, ..self }
    }

    /// The [layers](Collider::layers) and the [mask](Collider::mask) of every bone.
    pub fn layers(self, layers: u64, mask: u64) -> Self {
        Self { filter: Some([layers, mask]), ..self }
    }

    /// A number for the game's own use, which every bone and joint carries.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Adds all of it to a world, or none of it. An error gives the index of its bone.
    pub fn add(&self, world: &mut World) -> Result<Ragdoll> {
        let (parents, pose) = (self.parents()?, self.pose.checked()?);
        non_negative("joint_friction", self.joint_friction)?;
        let mass = self.mass.map(|own| positive_amount("mass", own)).transpose()?;
        all_or_none(world, |world, bodies| {
            for (index, bone) in self.bones.iter().enumerate() {
                bodies
                    .push(self.add_body(bone, pose, world).map_err(|error| error.at_index(index))?);
            }
            let found: f32 =
                bodies.iter().filter_map(|&own| world.body(own)).map(|own| own.mass()).sum();
            for (&body, mass) in bodies.iter().zip(mass.into_iter().cycle()) {
                let mut body = world.body_mut(body)?;
                body.set_mass(body.view().mass() / found * mass)?;
            }
            let mut limbs = Vec::new();
            for (index, (bone, moments)) in
                self.bones.iter().zip(self.moments(world, bodies, &parents)).enumerate()
            {
                let gravity = world.gravity().length().max(MUSCLE.0 * world.units_per_meter());
                let joint = parents[index].map(|parent| {
                    let joint =
                        bone.joint([bodies[parent], bodies[index]], self.bones[parent].ends[0])?;
                    world.add_joint(
                        joint
                            .friction(self.joint_friction * gravity * moments[0])
                            .user_data(self.user_data),
                    )
                });
                let joint = joint.transpose().map_err(|error| error.at_index(index))?;
                let torque = gravity * MUSCLE.1 * moments[0].max(moments[1]);
                let axis = rigging::about(bone.axis.normalize_or_zero());
                limbs.push(Limb {
                    name: bone.name.clone(),
                    body: bodies[index],
                    parent: parents[index],
                    joint,
                    axis,
                    torque,
                });
            }
            self.ignore_pairs(world, bodies, &parents)?;
            Ok(Ragdoll { limbs })
        })
    }

    fn parents(&self) -> Result<Vec<Option<usize>>> {
        if self.bones.is_empty() {
            return Err(Error::invalid("bones", "must not be empty"));
        }
        let parent = |(index, bone): (usize, &Bone)| {
            let find = |name: &str| self.bones[..index].iter().position(|own| own.name == name);
            let problem = match (&bone.parent, find(&bone.name)) {
                (_, Some(_)) => "has the name of an earlier bone".to_owned(),
                (None, _) if index == 0 => return Ok(None),
                (None, _) => "needs a parent".to_owned(),
                (Some(name), _) if find(name).is_some() => return Ok(find(name)),
                (Some(name), _) => format!("has the parent {name:?}, which is no earlier bone"),
            };
            Err(Error::invalid(
                "bones",
                format_args!("has {:?} at index {index}, which {problem}", bone.name),
            ))
        };
        self.bones.iter().enumerate().map(parent).collect()
    }

    fn add_body(&self, bone: &Bone, pose: Pose, world: &mut World) -> Result<BodyId> {
        finite("joint", bone.ends[0].to_array()).and(finite("tip", bone.ends[1].to_array()))?;
        let collider = self
            .filter
            .into_iter()
            .fold(bone.own_collider()?, |own, [layers, mask]| own.layers(layers).mask(mask));
        let body = Body::dynamic(collider).at(pose.to_world(bone.ends[0])).rotation(pose.rotation);
        world.add(body.velocity(self.velocity).user_data(self.user_data))
    }

    /// For each bone: the mass times the distance of all that hangs on it, and the whole mass times
    /// a part of its length, which a leg has to bear.
    fn moments(
        &self,
        world: &World,
        bodies: &[BodyId],
        parents: &[Option<usize>],
    ) -> Vec<[f32; 2]> {
        let mut moments = vec![[0.0; 2]; bodies.len()];
        for (index, body) in bodies.iter().filter_map(|&own| world.body(own)).enumerate() {
            let center = self.bones[index].ends[0] + body.pose().to_local(body.center_of_mass());
            for own in std::iter::successors(Some(index), |&own| parents[own]) {
                moments[own][0] += body.mass() * center.distance(self.bones[own].ends[0]);
            }
            for (own, bone) in moments.iter_mut().zip(&self.bones) {
                own[1] += body.mass() * MUSCLE.2 * bone.ends[0].distance(bone.ends[1]);
            }
        }
        moments
    }

    fn ignore_pairs(
        &self,
        world: &mut World,
        bodies: &[BodyId],
        parents: &[Option<usize>],
    ) -> Result<()> {
        for (index, &b) in bodies.iter().enumerate() {
            for (_, &a) in
                bodies[..index].iter().enumerate().filter(|own| parents[index] != Some(own.0))
            {
                let placed = [a, b].each(|own| Some(world.body(own)?.collider()?.placed()));
                let overlap = || matches!(placed, [Some(a), Some(b)] if a.overlaps(b, Limits::default()) == Ok(true));
                if !self.self_collision || overlap() {
                    world.ignore_pair(a, b, true)?;
                }
            }
        }
        Ok(())
    }
}

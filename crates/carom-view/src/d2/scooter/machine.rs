//! The scooter, and the rider who is jointed to it.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::d2::{Body, Collider, Event, Joint, Motor, Shape, Spring};
use carom::glam::Vec2;
use carom::{BodyId, JointId};

use super::art::{GRIP, MIDDLE, PIXEL, Part, SIZE};
use crate::color::{MINT, MIST, NIGHT, SLATE};
use crate::d2::canvas::Canvas;
use crate::d2::set::Set;
use crate::error::Result;

const WHEEL_RADIUS: f32 = 0.17;
const HUBS: [Vec2; 2] = [Vec2::new(-0.6, WHEEL_RADIUS), Vec2::new(0.6, WHEEL_RADIUS)];
const HEADSET: Vec2 = Vec2::new(0.53, 0.46);
/// The tubes of its frame.
const TUBES: [([Vec2; 2], f32); 4] = [
    ([Vec2::new(-0.45, 0.175), Vec2::new(0.3, 0.175)], 0.03),
    ([Vec2::new(0.3, 0.175), HEADSET], 0.028),
    ([HEADSET, GRIP], 0.022),
    ([Vec2::new(-0.45, 0.175), Vec2::new(-0.56, 0.42)], 0.018),
];
/// The layer of the scooter and the rider, whose parts pass through one another.
const OWN: u64 = 2;
/// A hand or a foot lets go under a larger force, in newtons.
const STRONGEST_HOLD: f32 = 5500.0;
/// So does the rider when a wheel strikes faster than this, in metres a second.
const HARDEST_JOLT: f32 = 12.0;

#[derive(Clone)]
pub(super) struct Machine {
    art: Arc<[Part]>,
    pub deck: BodyId,
    wheels: [BodyId; 2],
    axles: [JointId; 2],
    /// In the order of the art, so the torso is first and the head second.
    pub limbs: Vec<BodyId>,
    muscles: Vec<JointId>,
    /// Empty once the rider has come off.
    holds: Vec<JointId>,
}

fn own(shape: Shape) -> Collider {
    Collider::new(shape).layers(OWN).mask(!OWN)
}

impl Machine {
    /// It stands on the `road`.
    pub fn new(set: &mut Set, art: Arc<[Part]>, road: Vec2) -> Result<Self> {
        let tubes = TUBES.map(|([from, to], radius)| Shape::capsule(from, to, radius).map(own));
        let mut tubes = tubes.into_iter().collect::<carom::Result<Vec<_>>>()?;
        let frame = Body::dynamic(tubes.remove(0).friction(0.2)).mass(24.0).at(road);
        let deck = set.scene.add("scooter", tubes.into_iter().fold(frame, Body::with))?;
        let mut wheel = |name: &str, hub: Vec2| -> Result<_> {
            let tyre = own(Shape::ball(WHEEL_RADIUS)?).friction(1.4);
            let id = set.scene.add(name, Body::dynamic(tyre).mass(3.0).at(road + hub))?;
            let axle = Joint::wheel(deck, id, road + hub, Vec2::Y).limits(-0.03, 0.07);
            Ok((id, set.add_joint(name, axle.spring(Spring::stiffness(24_000.0, 1200.0)))?))
        };
        let [rear, front] = [wheel("rear wheel", HUBS[0])?, wheel("front wheel", HUBS[1])?];
        let (mut limbs, mut muscles, mut holds) = (Vec::new(), Vec::new(), Vec::new());
        for Part { name, shape, layout, .. } in &*art {
            let body = Body::dynamic(own(shape.clone())).mass(layout.mass).at(road + MIDDLE);
            let limb = set.scene.add(name, body)?;
            let muscle = Spring::stiffness(300.0 * layout.mass, 15.0 * layout.mass);
            if let Some((parent, point, [low, high])) = layout.parent {
                let hinge = Joint::hinge(limbs[parent], limb, road + point).limits(low, high);
                muscles.push(set.add_joint(name, hinge.spring(muscle))?);
            }
            if let Some(point) = layout.hold {
                let hold = Joint::hinge(deck, limb, road + point).break_force(STRONGEST_HOLD);
                holds.push(set.add_joint(&format!("{name} hold"), hold.spring(muscle))?);
            }
            limbs.push(limb);
        }
        let (wheels, axles) = ([rear.0, front.0], [rear.1, front.1]);
        Ok(Self { art, deck, wheels, axles, limbs, muscles, holds })
    }

    /// Takes it away, and puts a new one on the `road`.
    pub fn renew(&mut self, set: &mut Set, road: Vec2) -> Result {
        self.bodies().try_for_each(|body| set.world.remove(body))?;
        *self = Self::new(set, self.art.clone(), road)?;
        Ok(())
    }

    fn bodies(&self) -> impl Iterator<Item = BodyId> {
        [self.deck].into_iter().chain(self.wheels).chain(self.limbs.iter().copied())
    }

    pub fn is_ridden(&self) -> bool {
        !self.holds.is_empty()
    }

    pub fn is_on_ground(&self, set: &Set) -> bool {
        self.wheels.iter().any(|&wheel| touches(set, wheel))
    }

    /// The rider lets go and goes limp, once a hold has broken, a wheel has struck hard, or the head
    /// or the back has struck at all.
    pub fn check_rider(&mut self, set: &mut Set) -> Result {
        let has_slipped = self.holds.iter().any(|&hold| set.world.joint(hold).is_none());
        let is_jolt = |event: &Event| matches!(event, Event::Begin(hit) if hit.speed > HARDEST_JOLT && self.wheels.iter().any(|&it| hit.other_than(it).is_some()));
        let has_slipped = has_slipped || set.world.step_events().iter().any(is_jolt);
        if self.is_ridden() && (has_slipped || self.limbs[..2].iter().any(|&it| touches(set, it))) {
            // One that has broken is gone already.
            self.holds.drain(..).for_each(|hold| _ = set.world.remove_joint(hold));
            for &muscle in &self.muscles {
                set.world.joint_mut(muscle)?.edit(|joint| joint.spring(None).friction(1.5))?;
            }
            self.drive(set, 0.0, 3.0)?;
        }
        Ok(())
    }

    /// Drives both wheels toward a speed along the road, with a torque each.
    pub fn drive(&self, set: &mut Set, speed: f32, torque: f32) -> Result {
        for axle in self.axles {
            set.world.joint_mut(axle)?.set_motor(Motor::speed(-speed / WHEEL_RADIUS, torque))?;
        }
        Ok(())
    }

    /// Makes all of it leave the ground at a speed, along its own up.
    pub fn hop(&self, set: &mut Set, speed: f32) -> Result {
        let up = set.body(self.deck)?.pose().rotation * Vec2::Y;
        for id in self.bodies() {
            let mut body = set.world.body_mut(id)?;
            body.set_velocity(body.view().velocity() + speed * up)?;
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) -> Result {
        let (moment, zoom) = (canvas.moment, canvas.camera.zoom());
        let pose = |id| moment.set.body(id).map(|body| moment.pose(body));
        let draw_limbs = |canvas: &mut Canvas<'_>, are_far: bool| -> Result {
            let parts = self.art.iter().zip(&self.limbs);
            for (part, &limb) in parts.filter(|(part, _)| part.layout.is_far == are_far) {
                let middle = SIZE.map(|side| side as f32 / 2.0);
                let to_screen = canvas.camera.sprite_transform(pose(limb)?, middle, [PIXEL; 2]);
                canvas.sketch.image(&part.image, to_screen);
            }
            Ok(())
        };
        draw_limbs(canvas, true)?;
        let deck = pose(self.deck)?;
        for (wheel, fork) in self.wheels.into_iter().zip([TUBES[0].0[0], HEADSET]) {
            let wheel = pose(wheel)?;
            canvas.dot(wheel.position, zoom * WHEEL_RADIUS, MIST);
            canvas.dot(wheel.position, zoom * WHEEL_RADIUS * 0.72, NIGHT);
            for spoke in 0..3 {
                let rim = 0.72 * WHEEL_RADIUS * Vec2::from_angle(TAU * spoke as f32 / 3.0);
                canvas.line([wheel.position, wheel.to_world(rim)], 0.025 * zoom, SLATE);
            }
            canvas.line([wheel.position, deck.to_world(fork)], 0.04 * zoom, MINT);
        }
        for (ends, radius) in TUBES {
            canvas.line(ends.map(|end| deck.to_world(end)), 2.0 * radius * zoom, MINT);
        }
        draw_limbs(canvas, false)
    }
}

fn touches(set: &Set, body: BodyId) -> bool {
    set.world.body(body).is_some_and(|body| body.contacts().next().is_some())
}

//! `demo:car`: a car on four sprung wheels, in a park with a loop.

mod park;

use std::sync::Arc;

use carom::BodyId;
use carom::d3::{Aabb, Body, Camera, Collider, Controls, Joint, Shape, Vehicle, Wheel, World};
use carom::glam::{Quat, Vec2, Vec3};

use super::game::{Game, Input};
use super::moment::Moment;
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, fixed};
use crate::color::{CORAL, NIGHT, SKY, SLATE, WHITE};
use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{About, Show};

const WHEEL_RADIUS: f32 = 0.45;
/// Of the chassis, over the road.
const RIDE_HEIGHT: f32 = 0.7;
/// From the front axle to the rear one.
const WHEELBASE: f32 = 2.7;
/// The angle of full steering, and the sideways acceleration that the keys ask for at most.
const LOCK: f32 = 0.55;
const HARDEST_TURN: f32 = 10.0;
/// The wheel goes from straight to full steering in this many seconds.
const STEERING_TIME: f32 = 0.25;
/// The eye keeps this far behind the car and above it, and closes half the way in `EYE_HALF_LIFE`.
const EYE: Vec2 = Vec2::new(7.0, 3.2);
const EYE_HALF_LIFE: f32 = 0.12;
/// The tour is put back on its wheels after standing still for this many steps.
const PATIENCE: u32 = 120;

#[derive(Clone)]
struct Car {
    vehicle: Vehicle,
    /// What is welded to it.
    trim: Vec<BodyId>,
    boxes: Vec<(BodyId, Vec3)>,
    route: Arc<[(Vec3, f32)]>,
    /// The point of the route that it has come to.
    progress: usize,
    steering: f32,
    is_played: bool,
    steps_stuck: u32,
    /// The end of the string that draws the eye along.
    tail: Vec3,
    /// The eye and what it looks at, before the latest step and after it.
    views: [[Vec3; 2]; 2],
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let view = [Vec3::new(-6.0, 3.0, 3.0), Vec3::Y];
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking(view[0].into(), view[1].into())?);
    let boxes = park::build(&mut set)?;
    let (vehicle, trim) = add_car(&mut set, Vec3::ZERO, Vec3::X)?;
    let car = Car {
        vehicle,
        trim,
        boxes,
        route: park::route().into(),
        progress: 0,
        steering: 0.0,
        is_played: false,
        steps_stuck: 0,
        tail: view[0],
        views: [view; 2],
    };
    let controls = &[("W S", "drive, brake"), ("A D", "steer"), ("Space", "back on its wheels")];
    let about = About::new("Drive with W, A, S and D; Space puts it back on its wheels");
    let overlays = Overlays::PLAIN.with(Overlay::Joints, false);
    set.open(About { controls, overlays, poster: 290, ..about }, car)
}

/// It stands on the `road` and faces `forward`. A body has one colour, so its cabin and its
/// hubcaps are bodies of their own, welded on.
fn add_car(set: &mut Set, road: Vec3, forward: Vec3) -> Result<(Vehicle, Vec<BodyId>)> {
    let rotation = Quat::from_rotation_y(f32::atan2(-forward.z, forward.x));
    let prism = |profile: &[[f32; 3]]| {
        let corners = profile.iter().flat_map(|&[x, y, z]| [[x, y, z], [x, y, -z]]);
        Shape::convex(corners)?.rounded(0.06).map(|shape| Collider::new(shape).friction(0.2))
    };
    let placed =
        |collider| Body::dynamic(collider).at(road + RIDE_HEIGHT * Vec3::Y).rotation(rotation);
    let hull = [
        [1.75, 0.05, 0.55],
        [1.2, -0.15, 0.65],
        [-1.3, -0.15, 0.65],
        [-1.75, 0.05, 0.65],
        [-1.7, 0.3, 0.65],
        [0.9, 0.28, 0.65],
    ];
    let chassis = set.add("car", CORAL, placed(prism(&hull)?).mass(1000.0))?;
    set.world.body_mut(chassis)?.set_center_of_mass([0.0, -0.25, 0.0])?;
    let glass = [[0.75, 0.3, 0.56], [0.15, 0.7, 0.45], [-0.75, 0.7, 0.45], [-1.3, 0.3, 0.56]];
    let cabin = set.add("cabin", SKY.mix(NIGHT, 0.35), placed(prism(&glass)?).mass(30.0))?;
    set.world.add_joint(Joint::fixed(chassis, cabin, road + Vec3::Y))?;

    let wheel = |x: f32, z| {
        Wheel::new([0.5 * WHEELBASE * x, WHEEL_RADIUS - RIDE_HEIGHT, z], WHEEL_RADIUS).width(0.36)
    };
    let wheels = [-1.0, 1.0].map(|z| [wheel(1.0, z).steered(), wheel(-1.0, z)]).concat();
    let builder = Vehicle::builder(chassis, wheels).suspension(2.2, 0.6).travel(0.2).steering(LOCK);
    let (vehicle, mut trim) = (builder.engine(7.0, 36.0).add(&mut set.world)?, vec![cabin]);
    for (index, (wheel, joint)) in vehicle.wheels().zip(vehicle.joints()).enumerate() {
        set.set_name(wheel, &format!("wheel{index}"));
        set.set_joint_name(joint, &format!("wheel{index}"));
        set.paint(wheel, NIGHT.mix(SLATE, 0.2));
        let spoke = |half: [f32; 3]| Shape::cuboid(half).map(|shape| Collider::new(shape).mask(0));
        let hub = set.body(wheel)?.position();
        let cap = Body::dynamic(spoke([0.28, 0.06, 0.195])?).with(spoke([0.06, 0.28, 0.195])?);
        let cap =
            set.add(&format!("hubcap{index}"), WHITE, cap.at(hub).rotation(rotation).mass(1.0))?;
        set.world.add_joint(Joint::fixed(wheel, cap, hub))?;
        trim.push(cap);
    }
    Ok((vehicle, trim))
}

impl Car {
    /// The curvature and the pedal of a driver who steers for a point ahead (pure pursuit).
    fn tour(&self, set: &Set, speed: f32) -> Result<[f32; 2]> {
        let ahead = (self.progress + 4 + (0.15 * speed) as usize) % self.route.len();
        let goal = set.body(self.vehicle.chassis())?.pose().to_local(self.route[ahead].0);
        let curvature = -2.0 * goal.z / goal.length_squared().max(1.0);
        Ok([curvature, 0.5 * (self.route[ahead].1 - speed)])
    }

    fn put_back(&mut self, set: &mut Set) -> Result {
        let pose = set.body(self.vehicle.chassis())?.pose();
        let (mut road, mut forward) = (pose.position.with_y(1.5), pose.rotation * Vec3::X);
        if !self.is_played {
            (road, forward, self.progress) = (Vec3::ZERO, Vec3::X, 0);
        }
        let parts =
            self.vehicle.wheels().chain([self.vehicle.chassis()]).chain(self.trim.drain(..));
        parts.into_iter().try_for_each(|body| set.world.remove(body))?;
        (self.vehicle, self.trim) = add_car(set, road, forward)?;
        self.steps_stuck = 0;
        Ok(())
    }

    /// The eye is drawn along as on a string, so it stays level. Near the loop it steps aside.
    fn follow(&mut self, place: Vec3, timestep: f32) {
        let behind = (self.tail - place).with_y(0.0).normalize_or(Vec3::NEG_X);
        let wanted = (place + EYE.x * behind).with_y(EYE.y + 0.5 * (place.y - RIDE_HEIGHT));
        self.tail = wanted.lerp(self.tail, 0.5_f32.powf(timestep / EYE_HALF_LIFE));
        let (aside, share) = park::view_of_loop(place);
        let target = (place + Vec3::Y).lerp(aside.with_z(place.z), 0.5 * share);
        self.views = [self.views[1], [self.tail.lerp(aside, share), target]];
    }
}

impl Game for Car {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.is_played |= input.keys != Vec2::ZERO || input.action;
        if input.action || self.steps_stuck > PATIENCE {
            self.put_back(set)?;
        }
        let (speed, timestep) = (self.vehicle.speed(&set.world), set.world.timestep());
        let place = set.body(self.vehicle.chassis())?.position();
        let range = |index: &usize| self.route[index % self.route.len()].0.distance(place);
        let nearest =
            (self.progress..self.progress + 5).min_by(|a, b| range(a).total_cmp(&range(b)));
        self.progress = nearest.unwrap_or(0) % self.route.len();
        self.steps_stuck =
            if speed.abs() < 1.0 && !self.is_played { self.steps_stuck + 1 } else { 0 };

        let tightest = (HARDEST_TURN / (speed * speed).max(1.0)).min(LOCK.tan() / WHEELBASE);
        let eased = self.steering
            + (-input.keys.x - self.steering)
                .clamp(-timestep / STEERING_TIME, timestep / STEERING_TIME);
        self.steering = eased;
        let [curvature, pedal] =
            if self.is_played { [eased * tightest, input.keys.y] } else { self.tour(set, speed)? };
        let controls = Controls::default().steer((curvature * WHEELBASE).atan() / LOCK);
        let controls = match pedal {
            0.0 => controls.brake(0.1),
            _ if pedal * speed < 0.0 && speed.abs() > 0.5 => controls.brake(pedal.abs()),
            _ => controls.throttle(pedal),
        };
        self.vehicle.drive(&mut set.world, controls)?;
        self.follow(place, timestep);
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let springs = self.vehicle.joints().filter_map(|joint| set.world.joint(joint));
        let load = springs.map(|joint| joint.force()).sum::<Vec3>().length();
        let weight = set.body(self.vehicle.chassis()).map_or(1.0, |body| 10.0 * body.mass());
        vec![
            ("km/h", fixed(3.6 * self.vehicle.speed(&set.world).abs(), 0)),
            ("on the wheels", format!("{} g", fixed(load / weight, 1))),
            ("boxes standing", set.count_in_place(&self.boxes, 0.4)),
        ]
    }

    fn panes(&self, free: Camera, moment: &Moment<'_>) -> Result<Vec<Camera>> {
        let [before, after] = self.views;
        let [eye, target] = [0, 1].map(|it| before[it].lerp(after[it], moment.blend));
        Ok(vec![free.looking(eye, target)?])
    }

    fn stage(&self, _: &Set) -> Aabb {
        park::bounds()
    }
}

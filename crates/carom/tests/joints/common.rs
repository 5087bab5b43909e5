//! Worlds that many tests use, and measures that share nothing with the joints' own.

pub use std::f32::consts::{PI, TAU};

pub use carom::{BodyId, JointId};

pub use super::DIM;
pub use super::engine::*;

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 10.0;

pub fn xy(x: f32, y: f32) -> Vector {
    Vector::from_slice(&[x, y, 0.0])
}

pub fn brick(x: f32, y: f32, z: f32) -> Shape {
    Shape::cuboid(Vector::from_slice(&[x, y, z])).unwrap()
}

pub fn ball(radius: f32, mass: f32, at: Vector) -> Body {
    Body::dynamic(Shape::ball(radius).unwrap()).mass(mass).at(at)
}

/// A ball's inertia over its mass and the square of its radius.
pub const ROUND: f32 = if DIM == 2 { 0.5 } else { 0.4 };

/// A spin in the plane of x and y, and back.
pub trait Planar {
    type Rotation;

    fn about_z(rate: f32) -> Self;
    fn z(self) -> f32;
    fn rotation(self) -> Self::Rotation;
}

impl Planar for f32 {
    type Rotation = carom::d2::Rotation;

    fn rotation(self) -> Self::Rotation {
        Self::Rotation::from_angle(self)
    }

    fn about_z(rate: f32) -> Self {
        rate
    }

    fn z(self) -> f32 {
        self
    }
}

impl Planar for carom::glam::Vec3 {
    type Rotation = carom::glam::Quat;

    fn rotation(self) -> Self::Rotation {
        Self::Rotation::from_scaled_axis(self)
    }

    fn about_z(rate: f32) -> Self {
        Self::Z * rate
    }

    fn z(self) -> f32 {
        self.z
    }
}

pub fn falling() -> World {
    World::builder().gravity(xy(0.0, -G)).build().unwrap()
}

/// The top of its floor is y = 0.
pub fn on_floor() -> World {
    let mut world = falling();
    world.add(Body::fixed(Collider::new(brick(2000.0, 1.0, 2000.0)).friction(1.0)).at(xy(0.0, -1.0))).unwrap();
    world
}

/// A hinge about z.
pub fn hinge(a: impl Into<Option<BodyId>>, b: BodyId, anchor: Vector) -> Joint {
    let joint = Joint::hinge(a, b, anchor);
    if DIM == 2 { joint } else { joint.axis(Vector::AXES[DIM - 1]) }
}

/// A ball joint, which in the plane is a hinge.
pub fn pivot(a: impl Into<Option<BodyId>>, b: BodyId, anchor: Vector) -> Joint {
    Joint::new(if DIM == 2 { JointKind::Hinge } else { JointKind::Ball }, a, b).anchor(anchor)
}

/// A thin bar from the origin along x, and its inertia about that end.
pub fn arm(length: f32, mass: f32) -> (Body, f32) {
    let body = Body::dynamic(Collider::new(brick(0.5 * length, 0.02 * length, 0.2 * length)).friction(0.0));
    (body.at(xy(0.5 * length, 0.0)).mass(mass), mass * length * length * (1.0 / 3.0 + 0.0016 / 12.0))
}

/// Links of 1 kg end to end from `start` along x, each joined to the one before.
pub fn chain(world: &mut World, start: Vector, count: usize, pitch: f32) -> Vec<BodyId> {
    let shape = Shape::capsule(xy(-0.3 * pitch, 0.0), xy(0.3 * pitch, 0.0), 0.15 * pitch).unwrap();
    let place = |along: f32| start + xy(along * pitch, 0.0);
    let link = |index| world.add(Body::dynamic(shape.clone()).mass(1.0).at(place(index as f32 + 0.5))).unwrap();
    let links: Vec<_> = (0..count).map(link).collect();
    for (index, pair) in links.windows(2).enumerate() {
        world.add_joint(pivot(pair[0], pair[1], place(index as f32 + 1.0))).unwrap();
    }
    links
}

pub fn body(world: &World, body: BodyId) -> BodyRef<'_> {
    world.body(body).unwrap()
}

pub fn heading(world: &World, id: BodyId) -> f32 {
    let tip = body(world, id).pose().rotation * Vector::X;
    tip.y.atan2(tip.x)
}

pub fn awake(world: &World) -> usize {
    world.bodies().filter(|own| own.kind() == BodyKind::Dynamic && !own.is_asleep()).count()
}

/// Takes some steps, and returns the seconds that were held.
pub fn run(world: &mut World, steps: usize) -> f64 {
    (0..steps).map(|_| world.step().held_time()).sum()
}

pub fn energy(world: &World) -> f32 {
    let own = |body: BodyRef<'_>| {
        let spin = body.pose().rotation.inverse().turn(body.angular_velocity());
        let turning = body.inertia().map_or(0.0, |inertia| (inertia * spin).times(spin));
        body.mass() * (0.5 * body.velocity().length_squared() - world.gravity().dot(body.center_of_mass())) + 0.5 * turning
    };
    world.bodies().filter(|own| own.kind() == BodyKind::Dynamic).map(own).sum()
}

trait Turns<S> {
    fn turn(self, spin: S) -> S;
}

impl Turns<f32> for carom::d2::Rotation {
    fn turn(self, spin: f32) -> f32 {
        spin
    }
}

impl Turns<carom::glam::Vec3> for carom::glam::Quat {
    fn turn(self, spin: carom::glam::Vec3) -> carom::glam::Vec3 {
        self * spin
    }
}

trait Product {
    fn times(self, other: Self) -> f32;
}

impl Product for f32 {
    fn times(self, other: Self) -> f32 {
        self * other
    }
}

impl Product for carom::glam::Vec3 {
    fn times(self, other: Self) -> f32 {
        self.dot(other)
    }
}

/// Takes a step. Returns the widest gap of any hinge, ball or weld at many instants of it, and at
/// its end.
pub fn step_gaps(world: &mut World) -> [f32; 2] {
    let mut trace = Trace::default();
    world.step_traced(&mut trace);
    let gap_at = |time: f32| {
        let pinned = world.joints().filter(|own| matches!(own.kind(), JointKind::Hinge | JointKind::Ball | JointKind::Fixed));
        let gap = |joint: JointRef<'_>| {
            let pose = |id| trace.pose_at(id, time).unwrap_or(body(world, id).pose());
            let ((a, b), [on_a, on_b]) = (joint.bodies(), joint.settings().frames);
            a.map_or(Pose::IDENTITY, pose).to_world(on_a.position).distance(pose(b).to_world(on_b.position))
        };
        pinned.map(gap).fold(0.0, f32::max)
    };
    [(1..12).map(|instant| gap_at(DT * instant as f32 / 12.0)).fold(0.0, f32::max), gap_at(DT)]
}

/// The widest of those over some steps, and the seconds that were held.
pub fn widest_gaps(world: &mut World, steps: usize) -> ([f32; 2], f64) {
    (0..steps).fold(([0.0; 2], 0.0), |(most, held), _| {
        let own = step_gaps(world);
        ([0, 1].map(|kind| own[kind].max(most[kind])), held + world.report().held_time())
    })
}

/// The mean time between downward crossings of zero.
pub fn period(values: &[f32]) -> f32 {
    let crossing = |(index, own): (usize, &[f32])| {
        (own[0] > 0.0 && own[1] <= 0.0).then(|| (index as f32 + own[0] / (own[0] - own[1])) * DT)
    };
    let times: Vec<_> = values.windows(2).enumerate().filter_map(crossing).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_under(found: f32, most: f32) {
    assert!(found <= most, "{found} is over {most}");
}

pub fn turned(angle: f32) -> Rotation {
    Spin::about_z(angle).rotation()
}

/// Planks from the origin along x, whose middle hangs lower by `sag`. Returns their hinges.
pub fn bridge(world: &mut World, count: usize, [span, sag]: [f32; 2], plank: impl Fn(Body) -> Body) -> Vec<JointId> {
    let place = |index: usize| {
        let along = index as f32 / count as f32;
        xy(span * along, -4.0 * sag * along * (1.0 - along))
    };
    let (mut last, mut hinges) = (None, Vec::new());
    for index in 0..count {
        let (start, way) = (place(index), place(index + 1) - place(index));
        let own = Body::dynamic(brick(0.5 * way.length(), span / 150.0, span / 8.0));
        let own = world.add(plank(own.at(start + 0.5 * way).rotation(turned(way.y.atan2(way.x))))).unwrap();
        hinges.push(world.add_joint(hinge(last.replace(own), own, start)).unwrap());
    }
    hinges.push(world.add_joint(hinge(None, last.unwrap(), place(count))).unwrap());
    hinges
}

//! `demo:terrain`: a car on a height field, with a track and a frozen lake.

use carom::d3::{Aabb, Body, Camera, Collider, Controls, Material, Shape, Vehicle, Wheel, World};
use carom::glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::game::{Game, Input};
use super::moment::Moment;
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, fixed};
use crate::color::{AMBER, CORAL, Color, NIGHT};
use crate::error::Result;
use crate::show::{About, Show};

/// Cells on a side, and metres on a side of one.
const CELLS: u32 = 256;
const CELL: f32 = 0.5;
const HALF: f32 = 0.5 * CELL * CELLS as f32;
/// The radius of the track, which runs round the lake, and the level of the ice.
const TRACK: f32 = 30.0;
const ICE_LEVEL: f32 = -2.5;
/// Until the user drives, it does by itself at this speed, toward the track this many radians on.
const CRUISE: f32 = 9.0;
const LOOK_AHEAD: f32 = 0.25;

/// Palette indices, chosen for how bright they are drawn.
const ICE: u8 = 0;
const GRASS: u8 = 4;
const DIRT: u8 = 8;

const GREEN: Color = Color::hex(0x8fc9a0);

#[derive(Clone)]
struct Terrain {
    car: Vehicle,
    ground: Shape,
    start: Vec3,
    is_driven: bool,
}

/// Hills in a bowl that is too steep to leave.
fn height(at: Vec2) -> f32 {
    let waves = 1.8 * (0.16 * at.x).sin() * (0.13 * at.y + 1.0).cos()
        + 0.4 * (0.4 * at.x + 0.3 * at.y).sin();
    let lake = 7.0 * (-at.length_squared() / 420.0).exp();
    let rim = 0.07 * (at.abs().max_element() - 0.72 * HALF).max(0.0).powi(2);
    (waves - lake + rim).max(ICE_LEVEL)
}

fn ground() -> Result<Shape> {
    let place = |column: f32, row: f32| CELL * Vec2::new(column, row) - HALF;
    let row = |row| (0..=CELLS).map(move |column| height(place(column as f32, row as f32)));
    let cover = |cell: [u32; 2]| match place(cell[0] as f32 + 0.5, cell[1] as f32 + 0.5) {
        at if height(at) == ICE_LEVEL => (cell, Some(ICE)),
        at if (at.length() - TRACK).abs() < 2.5 => (cell, Some(DIRT)),
        _ => (cell, Some(GRASS)),
    };
    let cells = (0..CELLS * CELLS).map(|index| cover([index % CELLS, index / CELLS]));
    let field = Shape::height_field((0..=CELLS).map(row), [CELL; 2])?.with_field_cells(cells)?;
    let plain = Material::default();
    Ok(field.with_palette([(ICE, plain.friction(0.005)), (DIRT, plain.friction(0.9))])?)
}

/// A point over the ground, at an angle and a distance from the middle.
fn over_ground(angle: f32, radius: f32, above: f32) -> Vec3 {
    let at = radius * Vec2::from_angle(angle);
    Vec3::new(at.x, height(at) + above, at.y)
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let (start, ground) = (over_ground(-0.5 * std::f32::consts::PI, TRACK, 1.3), ground()?);
    let camera = looking((start + Vec3::new(7.0, 6.0, 16.0)).into(), start.into())?;
    let mut set = Set::new(World::builder().gravity([0.0, -10.0, 0.0]).build()?).seen_by(camera);
    set.add("ground", GREEN, Body::fixed(&ground).at([-HALF, 0.0, -HALF]))?;
    let cabin = Collider::new(Shape::cuboid([0.8, 0.25, 0.7])?).at([-0.3, 0.5, 0.0]).density(0.2);
    let chassis = Body::dynamic(Shape::cuboid([1.8, 0.25, 0.8])?).with(cabin).at(start).mass(900.0);
    let wheels =
        [1.3, -1.3].map(|x| [1.05, -1.05].map(|z| Wheel::new([x, -0.3, z], 0.45).width(0.35)));
    let wheels = [wheels[0].map(Wheel::steered), wheels[1]].concat();
    let car = Vehicle::builder(set.add("car", CORAL, chassis)?, wheels).engine(7.0, 22.0);
    let car = car.add(&mut set.world)?;
    car.wheels().for_each(|wheel| set.paint(wheel, NIGHT.mix(CORAL, 0.15)));
    let cube = Collider::new(Shape::cuboid([0.4; 3])?).density(20.0);
    for index in 0..18 {
        let at = over_ground(
            -0.9 + 1.05 * (index / 3) as f32,
            TRACK + 4.5,
            0.6 + 0.85 * (index % 3) as f32,
        );
        set.add(&format!("crate{index}"), AMBER, Body::dynamic(cube.clone()).at(at))?;
    }
    let controls =
        &[("W S", "throttle and reverse"), ("A D", "steer"), ("Space", "back on its wheels")];
    let about = About::new("A car on a height field: W A S D drive, and the lake is ice");
    set.open(
        About { controls, poster: 150, ..about },
        Terrain { car, ground, start, is_driven: false },
    )
}

impl Terrain {
    /// Sets the car down level, a little higher than it lies.
    fn right(&self, set: &mut Set) -> Result {
        let old = set.body(self.car.chassis())?.pose();
        let heading = (old.rotation * Vec3::X).with_y(0.0).normalize_or(Vec3::X);
        let turn = Quat::from_rotation_y(-heading.xz().to_angle());
        let new = carom::d3::Pose::new(old.position + 1.5 * Vec3::Y, turn);
        for id in self.car.wheels().chain([self.car.chassis()]) {
            let pose = new * old.inverse() * set.body(id)?.pose();
            let mut body = set.world.body_mut(id)?;
            body.set_pose(pose)?;
            body.set_velocity(Vec3::ZERO)?;
            body.set_angular_velocity(Vec3::ZERO)?;
        }
        Ok(())
    }
}

impl Game for Terrain {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.is_driven |= input.keys != Vec2::ZERO;
        let is_over = (set.body(self.car.chassis())?.pose().rotation * Vec3::Y).y < -0.5;
        if input.action || (is_over && !self.is_driven) {
            self.right(set)?;
        }
        let (pose, speed) = (set.body(self.car.chassis())?.pose(), self.car.speed(&set.world));
        let goal =
            pose.to_local(over_ground(pose.position.xz().to_angle() + LOOK_AHEAD, TRACK, 0.0));
        let Vec2 { x: right, y: forward } = if self.is_driven {
            input.keys
        } else {
            Vec2::new(2.0 * goal.xz().to_angle(), (CRUISE - speed).max(0.0))
        };
        // A key against the motion brakes, and with none it coasts to a stop.
        let brake = if forward * speed < -0.5 { 1.0 } else { 0.2 * f32::from(forward == 0.0) };
        let controls = Controls::default().throttle(forward * f32::from(brake == 0.0)).brake(brake);
        Ok(self.car.drive(&mut set.world, controls.steer(-right))?)
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        vec![("speed", format!("{} m/s", fixed(self.car.speed(&set.world), 1)))]
    }

    /// The camera that the user moves goes along with the car, and stays out of the hills.
    fn panes(&self, free: Camera, moment: &Moment<'_>) -> Result<Vec<Camera>> {
        let shift = moment.position(self.car.chassis()).unwrap_or(self.start) - self.start;
        let eye = free.position() + shift;
        let least = self.ground.height_at(eye + HALF).map_or(eye.y, |ground| ground + 2.0);
        Ok(vec![free.looking(eye.with_y(eye.y.max(least)), free.target() + shift)?])
    }

    fn stage(&self, _: &Set) -> Aabb {
        Aabb::around(Vec3::ZERO, [0.75 * HALF, 6.0, 0.75 * HALF])
    }
}

//! A model file on a floor, with balls to drop on it.

use carom::d3::{Aabb, Body, Collider, Shape, World};
use carom::glam::Vec3;
use carom_scene::{Model, VoxelModel};
use fastrand::Rng;

use super::game::{Game, Input};
use super::set::Set;
use crate::caption::{Figure, grouped, rounded};
use crate::color::{Color, MIST, SLATE};
use crate::error::Result;
use crate::show::{About, Show};

/// Whatever its units, a model is taken to be this many metres long, so that things fall well.
const METERS: f32 = 4.0;
const BALLS_IN_A_SHOWER: usize = 5;

#[derive(Clone)]
struct Shower {
    bounds: Aabb,
    /// Its triangles or its voxels.
    pieces: Figure,
    ball: Collider,
    rng: Rng,
}

pub(crate) fn open(model: &Model, about: About) -> Result<Box<dyn Show>> {
    on_a_floor(model.shape()?, ("triangles", grouped(model.triangles.len())), about)
}

pub(crate) fn open_voxels(model: &VoxelModel, about: About) -> Result<Box<dyn Show>> {
    let shape = Shape::voxels(model.cells.iter().copied(), [1.0; 3])?;
    on_a_floor(shape, ("voxels", grouped(model.cells.len())), about)
}

fn on_a_floor(shape: Shape, pieces: Figure, about: About) -> Result<Box<dyn Show>> {
    let bounds = shape.bounds(Vec3::ZERO);
    let length = Some(2.0 * bounds.half_extents().max_element()).filter(|&length| length > 0.0);
    let meter = length.map_or(1.0, |length| length / METERS);
    let world = World::builder().units_per_meter(meter).gravity([0.0, -10.0 * meter, 0.0]);
    let mut set = Set::new(world.build()?);
    set.add(&about.title, MIST, Body::fixed(shape))?;
    let under = bounds.center().with_y(bounds.min.y - 0.01 * meter);
    set.add("floor", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?).at(under))?;
    let ball = Collider::new(Shape::ball(0.07 * meter)?).restitution(0.3);
    let shower = Shower { bounds, pieces, ball, rng: Rng::with_seed(1) };
    set.open(About { controls: &[("Space", "drop balls on it")], ..about }, shower)
}

impl Game for Shower {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        let meter = set.world.units_per_meter();
        for _ in 0..BALLS_IN_A_SHOWER * usize::from(input.action) {
            let [x, y, z] = [(); 3].map(|()| self.rng.f32());
            let over = self.bounds.min + 2.0 * self.bounds.half_extents() * Vec3::new(x, 1.0, z);
            let ball = Body::dynamic(self.ball.clone()).at(over + (0.5 + y) * meter * Vec3::Y);
            let count = set.world.body_count();
            set.add(
                &format!("ball{count}"),
                Color::bright(count),
                ball.mass(1.0).angular_damping(2.0),
            )?;
        }
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        let sides = (2.0 * self.bounds.half_extents()).to_array().map(rounded);
        vec![self.pieces.clone(), ("size", sides.join(" × "))]
    }
}

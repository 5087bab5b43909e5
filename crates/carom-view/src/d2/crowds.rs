//! `demo:tumbler` and `demo:smash`: two crowds from the benchmarks of Box2D, as `bench/` races them.

use carom::BodyId;
use carom::d2::{Aabb, Body, Camera, Collider, Shape, World};
use carom::glam::Vec2;

use super::game::{Game, Input};
use super::set::{Set, screen};
use crate::caption::{Figure, grouped};
use crate::color::{Color, MIST};
use crate::error::Result;
use crate::show::{About, Show};

/// From the middle of the drum to the middle of each wall.
const DRUM: f32 = 10.0;

#[derive(Clone)]
struct Crowd {
    boxes: Vec<BodyId>,
    drum: Option<BodyId>,
    /// Body-seconds since the start.
    held_time: f64,
}

pub(crate) fn tumbler() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0]).build()?;
    let mut set = framed(world, Aabb::around(Vec2::ZERO, Vec2::splat(1.5 * DRUM)))?;
    let (side, lid) = (block([0.5, DRUM])?, block([DRUM, 0.5])?);
    let drum = Body::kinematic(side.clone().at([DRUM, 0.0]))
        .with(side.at([-DRUM, 0.0]))
        .with(lid.clone().at([0.0, DRUM]))
        .with(lid.at([0.0, -DRUM]));
    let drum = Some(set.add("drum", MIST, drum.angular_velocity(25_f32.to_radians()))?);
    let boxes = add_grid(&mut set, 0.125, [45, 45], Vec2::splat(-9.0))?;
    let about = About { poster: 400, ..About::new("A drum stirs a crowd, and keeps its pace") };
    set.open(about, Crowd { boxes, drum, held_time: 0.0 })
}

pub(crate) fn smash() -> Result<Box<dyn Show>> {
    let mut set = framed(World::new(), Aabb::new(Vec2::new(18.0, -15.0), Vec2::new(74.0, 15.0)))?;
    let ram = Body::dynamic(block([4.0; 2])?.density(8.0));
    set.add("ram", MIST, ram.at([-20.0, 0.0]).velocity([40.0, 0.0]))?;
    let boxes = add_grid(&mut set, 0.2, [60, 40], Vec2::new(30.0, -8.0))?;
    let about = About::new("A heavy box at 40 m/s meets a sleeping wall");
    set.open(About { speed: 0.5, poster: 94, ..about }, Crowd { boxes, drum: None, held_time: 0.0 })
}

fn framed(world: World, view: Aabb) -> Result<Set> {
    let mut camera = Camera::new(screen());
    camera.fit(view)?;
    Ok(Set::new(world).seen_by(camera))
}

fn block(half_extents: [f32; 2]) -> Result<Collider> {
    Ok(Collider::new(Shape::cuboid(half_extents)?).friction(0.6))
}

/// Adds squares 0.4 m apart, coloured by their column so that the mixing shows.
fn add_grid(
    set: &mut Set,
    half_side: f32,
    [columns, rows]: [usize; 2],
    corner: Vec2,
) -> Result<Vec<BodyId>> {
    let square = block([half_side; 2])?;
    let add = |index: usize| {
        let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
        let color = Color::sunset(cell.x / (columns - 1) as f32);
        let body = Body::dynamic(square.clone()).at(0.4 * cell + corner);
        set.add(&format!("box{index}"), color, body)
    };
    (0..columns * rows).map(add).collect()
}

impl Game for Crowd {
    fn update(&mut self, set: &mut Set, _: &Input) -> Result {
        self.held_time += set.world.report().held_time();
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let boxes = || self.boxes.iter().filter_map(|&id| set.world.body(id));
        let held = self.held_time / (set.world.time() * self.boxes.len() as f64).max(f64::EPSILON);
        let mut figures = vec![
            ("boxes", grouped(self.boxes.len())),
            ("awake", grouped(boxes().filter(|body| !body.is_asleep()).count())),
            ("time held", format!("{:.3}%", 100.0 * held)),
        ];
        if let Some(drum) = self.drum.and_then(|id| set.world.body(id)) {
            let places = boxes().map(|body| drum.pose().to_local(body.position()));
            let escaped = places.filter(|place| place.abs().max_element() > DRUM);
            figures.push(("escaped", grouped(escaped.count())));
        }
        figures
    }
}

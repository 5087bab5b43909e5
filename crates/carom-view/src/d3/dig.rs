//! `demo:dig`: a hill of voxels to dig away, under things that sleep on it.

use carom::ColliderId;
use carom::d3::{Body, BodyKind, Filter, Ray, Shape, World};
use carom::glam::{IVec3, Vec2, Vec3};

use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{Color, SLATE};
use crate::error::{Error, Result};
use crate::show::{About, Show};

/// Metres on a side of a voxel, and voxels from the middle of the hill to its side.
const CELL: f32 = 0.4;
const HALF: i32 = 28;
/// The radius of one bite, in voxels.
const BITE: i32 = 4;
/// Until the user digs, it does by itself: so many bites, with this many steps between.
const BITES: usize = 70;
const STEPS_A_BITE: usize = 5;

const SAND: Color = Color::hex(0xc9a66b);

#[derive(Clone)]
struct Dig {
    hill: ColliderId,
    /// None once the user has dug.
    idle_steps: Option<usize>,
}

/// The voxels in a column.
fn height(x: i32, z: i32) -> i32 {
    let at = Vec2::new(x as f32, z as f32);
    (9.0 + 9.0 * (-at.length_squared() / 420.0).exp()
        + 1.3 * (0.2 * at.x).sin() * (0.17 * at.y).cos()) as i32
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    let mut set = Set::new(world).seen_by(looking([13.0, 17.0, 25.0], [0.0, 2.5, 0.0])?);
    set.add("floor", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?))?;
    let columns = (-HALF..HALF).flat_map(|z| (-HALF..HALF).map(move |x| (x, z)));
    let strata =
        |(x, z)| (0..height(x, z)).map(move |y| ([x, y, z], ((height(x, z) - y + 1) / 3) as u8));
    let hill =
        set.add("hill", SAND, Body::fixed(Shape::voxels(columns.flat_map(strata), [CELL; 3])?))?;
    let hill = set.body(hill)?.collider().ok_or_else(|| Error::new("the hill is gone"))?.id();

    let legs =
        [-2, 1].into_iter().flat_map(|x| [-2, 1].map(|z| [[x, -1, z], [x, -2, z]])).flatten();
    let top = (0..16).map(|index| [index % 4 - 2, 0, index / 4 - 2]);
    let table = Shape::voxels(legs.chain(top).map(|cell| (cell, 0)), [0.25; 3])?;
    let shapes = [Shape::cuboid([0.4; 3])?, table, Shape::cuboid([0.6, 0.25, 0.35])?];
    for index in 0..49 {
        let [x, z] = [index % 7, index / 7].map(|at| 7 * (at - 3));
        let ground =
            (0..16).map(|near| height(x + near % 4 - 2, z + near / 4 - 2)).max().unwrap_or(0);
        let at = CELL * IVec3::new(x, ground, z).as_vec3() + 0.55 * Vec3::Y;
        let body = Body::dynamic(&shapes[index as usize % shapes.len()]).at(at);
        set.add(&format!("thing{index}"), Color::bright(index as usize), body)?;
    }
    let controls = &[("Space, right click", "dig at the cursor, or fill")];
    let about = About::new("Dig: Space or a right click takes a bite, and only what is near wakes");
    let about = About { controls, switch: Some(["dig", "fill"]), poster: 400, ..about };
    set.open(about, Dig { hill, idle_steps: Some(0) })
}

impl Dig {
    /// Empties or fills a ball of voxels where a ray meets the hill.
    fn bite(&self, set: &mut Set, ray: Ray, fill: Option<u8>) -> Result {
        let hit = set.world.cast_ray(ray, Filter::default().without(BodyKind::Dynamic))?;
        let Some(hit) = hit.filter(|hit| hit.collider == self.hill) else { return Ok(()) };
        let hill = set.world.collider(self.hill).map(|hill| hill.shape());
        let Some(center) = hill.and_then(|hill| hill.voxel_of(hit.piece)) else { return Ok(()) };
        let side = 2 * BITE + 1;
        let cube =
            (0..side.pow(3)).map(|at| IVec3::new(at, at / side, at / (side * side)) % side - BITE);
        let ball = cube.filter(|offset| offset.length_squared() < BITE * BITE);
        let cells = ball.map(|offset| IVec3::from(center) + offset).filter(|cell| cell.y >= 0);
        Ok(set.world.set_voxels(self.hill, cells.map(|cell| (cell, fill)))?)
    }
}

impl Game for Dig {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        if let Some((camera, cursor)) = input.cursor.filter(|_| input.action) {
            self.idle_steps = None;
            return self.bite(set, camera.ray(cursor), input.switched.then_some(0));
        }
        self.idle_steps = self.idle_steps.map(|steps| steps + 1);
        let due = self.idle_steps.filter(|steps| steps.is_multiple_of(STEPS_A_BITE));
        // It waits for all to fall asleep, and then cuts a winding gorge in from the front.
        match due
            .and_then(|steps| (steps / STEPS_A_BITE).checked_sub(20))
            .filter(|&bite| bite < BITES)
        {
            Some(bite) => {
                let along = bite as f32 / BITES as f32;
                let across = 3.0 * (6.0 * along).sin() + 1.4 * (bite % 3) as f32;
                self.bite(set, Ray::new([across, 20.0, 11.0 - 14.0 * along], -Vec3::Y), None)
            }
            None => Ok(()),
        }
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let count = set.world.collider(self.hill).and_then(|hill| hill.shape().voxel_count());
        let awake = set.world.bodies().filter(|body| body.mass() > 0.0 && !body.is_asleep());
        vec![("voxels", grouped(count.unwrap_or(0) as usize)), ("awake", grouped(awake.count()))]
    }
}

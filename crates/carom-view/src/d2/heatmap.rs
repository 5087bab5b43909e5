//! `demo:heatmap`: a swarm over the cells of the hash, and the cells that a segment or a box covers.

use std::f32::consts::TAU;

use carom::BodyId;
use carom::d2::{Aabb, Body, Camera, Cell, Collider, Filter, Grid, Shape, World};
use carom::glam::Vec2;
use fastrand::Rng;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::set::{Set, screen};
use crate::caption::{Figure, grouped};
use crate::color::{CORAL, SLATE, WHITE};
use crate::error::Result;
use crate::overlay::Overlay;
use crate::show::{About, Show};
use crate::sketch::rectangle;

const ROOM: Vec2 = Vec2::new(32.0, 18.0);
const BODIES: usize = 4000;
/// The speed at which bodies circle an eddy, in metres a second.
const SWIRL: f32 = 7.0;
/// A longer drag is not outlined cell by cell.
const MOST_OUTLINED: usize = 20_000;

#[derive(Clone)]
struct Swarm {
    /// Each with the eddy that it circles, and at what distance.
    bodies: Vec<(BodyId, usize, f32)>,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut camera = Camera::new(screen());
    camera.fit(Aabb::around(Vec2::ZERO, ROOM + 0.5))?;
    let mut set = Set::new(World::new()).seen_by(camera);
    set.add("walls", SLATE, Body::fixed(Shape::closed_polyline(rectangle(-ROOM, ROOM))?))?;
    let (mut rng, mut bodies) = (Rng::with_seed(2), Vec::new());
    let grain = Collider::new(Shape::ball(0.08)?).friction(0.0).restitution(0.5);
    for index in 0..BODIES {
        let (eddy, distance) = (index % 3, 1.0 + 13.0 * rng.f32().powf(1.15));
        let place = middle_of(eddy, 0.0) + distance * Vec2::from_angle(TAU * rng.f32());
        let grain = Body::dynamic(grain.clone()).at(place.clamp(0.5 - ROOM, ROOM - 0.5));
        bodies.push((set.add(&format!("grain{index}"), WHITE, grain)?, eddy, distance));
    }
    let about = About::new("Drag a segment or a box over the cells");
    let mut overlays = about.overlays.with(Overlay::Heat, true);
    overlays.cell_size = Some(1.0);
    let (controls, switch) =
        (&[("drag", "cover cells"), ("middle drag", "pan")], Some(["segment", "box"]));
    set.open(About { controls, switch, overlays, poster: 150, ..about }, Swarm { bodies })
}

fn middle_of(eddy: usize, time: f32) -> Vec2 {
    Vec2::from_angle(0.12 * time + TAU * eddy as f32 / 3.0) * ROOM * Vec2::new(0.6, 0.36)
}

/// The cells that the segment between two points covers, or else the box between them.
fn covered(grid: Grid, [from, to]: [Vec2; 2], is_box: bool) -> Result<Vec<Cell>> {
    if !is_box {
        return Ok(grid.cells_on_segment(from, to)?.take(MOST_OUTLINED).collect());
    }
    let (low, high) = (grid.cell_at(from.min(to))?, grid.cell_at(from.max(to))?);
    let cells = (low[1]..=high[1]).flat_map(|y| (low[0]..=high[0]).map(move |x| [x, y]));
    Ok(cells.take(MOST_OUTLINED).collect())
}

impl Game for Swarm {
    fn update(&mut self, set: &mut Set, _: &Input) -> Result {
        let middles = [0, 1, 2].map(|eddy| middle_of(eddy, set.world.time() as f32));
        for &(id, eddy, distance) in &self.bodies {
            let body = set.body(id)?;
            let (outward, range) = (body.position() - middles[eddy]).normalize_and_length();
            let along = SWIRL * (distance / 6.0).min(1.0) * outward.perp();
            let velocity = body.velocity().lerp(along + 2.0 * (distance - range) * outward, 0.08);
            set.world.body_mut(id)?.set_velocity(velocity)?;
        }
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        vec![("bodies", grouped(self.bodies.len()))]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, input: &Input) -> Result {
        let (moment, world) = (canvas.moment, canvas.moment.world());
        let arm = Vec2::from_angle(0.2 * moment.time() as f32) * Vec2::new(13.0, 9.0);
        let ends @ [from, to] = input.stroke.unwrap_or([-arm, arm]);
        let grid = canvas.overlays.cell_size.map_or_else(|| Ok(world.hash_grid()), Grid::new)?;
        let cells = covered(grid, ends, input.switched)?;
        for cell in cells.iter().map(|&cell| grid.bounds(cell)) {
            canvas.polygon(rectangle(cell.min, cell.max), WHITE.faded(0.1), WHITE.faded(0.6));
        }
        let shape = match input.switched {
            true => Shape::convex(rectangle(from, to))?,
            false => Shape::segment(from, to)?,
        };
        let mut touched = Vec::new();
        world.overlapping(shape.at(Vec2::ZERO), Filter::default(), &mut touched)?;
        for place in touched.iter().filter_map(|found| moment.position(found.body)) {
            canvas.dot(place, 3.0, CORAL);
        }
        canvas.outline(shape.at(Vec2::ZERO), 2.0, CORAL);
        let more = if cells.len() == MOST_OUTLINED { " or more" } else { "" };
        let (cells, touched) = (grouped(cells.len()), grouped(touched.len()));
        canvas.label(to, WHITE, &format!("{cells} cells{more}, {touched} bodies"));
        Ok(())
    }

    fn takes_strokes(&self) -> bool {
        true
    }
}

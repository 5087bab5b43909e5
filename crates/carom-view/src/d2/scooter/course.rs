//! The hills, the loop and the jump.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use carom::d2::{Aabb, Body, Collider, Shape};
use carom::glam::Vec2;
use carom::{BodyId, ColliderId};

use crate::color::{AMBER, CLEAR, Color, MINT, NIGHT, ROSE, VIOLET};
use crate::d2::canvas::Canvas;
use crate::d2::set::Set;
use crate::error::Result;

/// The ground goes through each x and height with this slope.
const KNOTS: [[f32; 3]; 17] = [
    [-14.0, 16.0, -3.0],
    [-6.0, 7.0, 0.0],
    [3.0, 7.0, 0.0],
    [17.0, 3.5, 0.0],
    [27.0, 4.4, 0.0],
    [42.0, 1.2, -0.15],
    [56.0, 0.0, 0.0],
    [80.0, 0.0, 0.0],
    [LIP, 2.6, 0.6],
    [LIP + 0.5, 2.2, -2.0],
    [95.0, -1.0, 0.0],
    [101.0, -1.0, 0.0],
    [107.0, 2.4, 0.0],
    [115.0, -0.4, -0.45],
    [132.0, -4.0, 0.0],
    [178.0, -4.0, 0.0],
    [188.0, 8.0, 3.0],
];
/// Where the jump leaves the ground.
pub(super) const LIP: f32 = 90.0;
const CELL: f32 = 0.25;
const LOOP_RADIUS: f32 = 3.6;
const LOOP: Vec2 = Vec2::new(66.0, LOOP_RADIUS);
/// Straight pieces in a quarter of the loop.
const SEGMENTS: u32 = 64;
const KERB: Vec2 = Vec2::new(148.0, -3.7);
const GRASS: Color = Color::hex(0x3f9d84);

#[derive(Clone)]
pub(super) struct Course {
    /// The lower quarters of the loop: the way up, and the way down. They cross the road, so only
    /// one is solid at a time.
    ramps: [ColliderId; 2],
    is_past_loop: bool,
    crates: Vec<BodyId>,
}

/// A cubic Hermite spline.
pub(super) fn height(x: f32) -> f32 {
    let next = KNOTS.partition_point(|knot| knot[0] < x).clamp(1, KNOTS.len() - 1);
    let ([x0, y0, slope0], [x1, y1, slope1]) = (KNOTS[next - 1], KNOTS[next]);
    let (width, rise, t) = (x1 - x0, y1 - y0, ((x - x0) / (x1 - x0)).clamp(0.0, 1.0));
    let bulge = (1.0 - t) * (slope0 * width - rise) + t * (rise - slope1 * width);
    y0 + t * rise + t * (1.0 - t) * bulge
}

/// The angle of the track that is nearest to a point, for one who rides it forward.
pub(super) fn heading(point: Vec2, is_past_loop: bool) -> f32 {
    let out = point - LOOP;
    if out.length() < LOOP_RADIUS && (out.y > 0.0 || (out.x < 0.0) == is_past_loop) {
        return out.perp().to_angle();
    }
    (height(point.x + 0.5) - height(point.x - 0.5)).atan()
}

pub(super) fn bounds() -> Aabb {
    Aabb::new([KNOTS[0][0], -9.0], [KNOTS[KNOTS.len() - 1][0], 18.0])
}

/// Points of the loop, by quarters from its foot.
fn arc(from: u32, to: u32, radius: f32) -> impl Iterator<Item = Vec2> {
    let angle = |index: u32| FRAC_PI_2 * (index as f32 / SEGMENTS as f32 - 1.0);
    (from * SEGMENTS..=to * SEGMENTS).map(move |it| LOOP + radius * Vec2::from_angle(angle(it)))
}

impl Course {
    pub fn new(set: &mut Set) -> Result<Self> {
        let Aabb { min, max } = bounds();
        let heights =
            (0..=((max.x - min.x) / CELL) as u32).map(|it| height(min.x + CELL * it as f32));
        let road = |shape| Collider::new(shape).friction(1.0);
        let ground = road(Shape::height_field(heights, CELL)?);
        set.scene.add("ground", Body::fixed(ground).at([min.x, 0.0]))?;
        let track = |from, to| Shape::polyline(arc(from, to, LOOP_RADIUS)).map(road);
        let top = set.scene.add("loop", Body::fixed(track(1, 3)?))?;
        let ramps = [
            set.world.add_collider(top, track(0, 1)?)?,
            set.world.add_collider(top, track(3, 4)?)?,
        ];
        set.add("kerb", ROSE, Body::fixed(Shape::cuboid([0.3, 0.3])?).at(KERB))?;
        Ok(Self { ramps, is_past_loop: false, crates: Vec::new() })
    }

    pub fn is_past_loop(&self) -> bool {
        self.is_past_loop
    }

    pub fn stack_crates(&mut self, set: &mut Set) -> Result {
        self.crates.drain(..).try_for_each(|old| set.world.remove(old))?;
        let one = Body::dynamic(Shape::cuboid([0.25; 2])?).mass(2.0);
        for (row, column) in (0..7).flat_map(|row| (row..7).map(move |column| (row, column))) {
            let place = Vec2::new(0.56 * (column as f32 - 0.5 * row as f32), 0.5 * row as f32);
            let (name, color) = (format!("crate{row}.{column}"), Color::sunset(row as f32 / 6.0));
            self.crates.push(set.add(
                &name,
                color,
                one.clone().at(KERB + place + Vec2::new(4.0, -0.05)),
            )?);
        }
        Ok(())
    }

    /// Makes solid the ramp that a rider at `point` is on or is coming to.
    pub fn admit(&mut self, set: &mut Set, point: Vec2) -> Result {
        let out = point - LOOP;
        if out.x.abs() > LOOP_RADIUS {
            self.is_past_loop = out.x > 0.0;
        } else if out.y > 0.5 * LOOP_RADIUS {
            self.is_past_loop = out.x < 0.0;
        }
        for (ramp, is_solid) in self.ramps.into_iter().zip([!self.is_past_loop, self.is_past_loop])
        {
            if set.world.collider(ramp).is_some_and(|own| own.layers() != u64::from(is_solid)) {
                set.world.edit_collider(ramp, |own| own.layers(is_solid.into()))?;
            }
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (seen, eye) = (canvas.camera.frustum().bounds(), canvas.camera.position());
        // Far ridges pass more slowly.
        for (farness, tint) in [(0.85, 0.07), (0.6, 0.13)] {
            let ridge = |x: f32| {
                let own = 0.22 * (x - farness * eye.x) + 9.0 * farness;
                farness * (eye.y + 3.0) - 1.8 + 1.3 * own.sin() + 0.5 * (2.3 * own).sin()
            };
            fill_under(canvas, seen, ridge, NIGHT.mix(VIOLET, tint), CLEAR);
        }
        for spoke in 0..16 {
            let rim =
                LOOP + (LOOP_RADIUS + 0.2) * Vec2::from_angle(TAU * (spoke as f32 + 0.5) / 16.0);
            let foot = Vec2::new(LOOP.x + 1.35 * (rim.x - LOOP.x), 0.0);
            canvas.line([rim, foot], 1.5, NIGHT.mix(AMBER, 0.22));
        }
        let [up, down] =
            [!self.is_past_loop, self.is_past_loop].map(|it| if it { 1.0 } else { 0.4 });
        for (from, to, share) in [(3, 4, down), (0, 1, up), (1, 3, 1.0)] {
            let [inner, outer]: [Vec<_>; 2] =
                [0.0, 0.22].map(|it| arc(from, to, LOOP_RADIUS + it).collect());
            let band: Vec<_> = inner.into_iter().chain(outer.into_iter().rev()).collect();
            for quad in (0..band.len() / 2 - 4).step_by(4) {
                let corners = [quad, quad + 4, band.len() - 5 - quad, band.len() - 1 - quad];
                let stripe = if quad % 16 < 8 { AMBER } else { AMBER.mix(ROSE, 0.7) };
                canvas.patch(corners.map(|it| band[it]), NIGHT.mix(stripe, share));
            }
        }
        fill_under(canvas, seen, height, GRASS.mix(NIGHT, 0.6), GRASS.mix(MINT, 0.5));
        // Pebbles, by which the speed can be seen.
        for index in
            (seen.min.x.max(bounds().min.x) as i32 - 1)..=seen.max.x.min(bounds().max.x) as i32
        {
            let (x, chance) = (index as f32, (PI * 0.763 * (index * index) as f32).sin());
            let radius = canvas.camera.zoom() * (0.05 + 0.02 * chance);
            canvas.dot(
                Vec2::new(x, height(x) - 1.1 + 0.7 * chance),
                radius,
                GRASS.mix(NIGHT, 0.35),
            );
        }
    }
}

/// Fills the part of the course that is `seen` under a curve, in strips, since those are convex.
fn fill_under(
    canvas: &mut Canvas<'_>,
    seen: Aabb,
    curve: impl Fn(f32) -> f32,
    fill: Color,
    edge: Color,
) {
    let [from, to] =
        [seen.min.x, seen.max.x].map(|x| x.clamp(bounds().min.x, bounds().max.x) / CELL);
    let points: Vec<_> = (from.floor() as i32..=to.ceil() as i32)
        .map(|index| Vec2::new(CELL * index as f32, curve(CELL * index as f32)))
        .collect();
    let floor = seen.min.y.min(bounds().min.y);
    for &[left, right] in points.array_windows() {
        canvas.patch([left, left.with_y(floor), right.with_y(floor), right], fill);
    }
    for &ends in points.array_windows().filter(|_| edge != CLEAR) {
        canvas.line(ends, 3.0, edge);
    }
}

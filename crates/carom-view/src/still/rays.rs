//! Solids, traced with carom's own rays. What is seen is the very surface that collides.

use carom::d3::{Bvh, Limits, Ray, RayHit};
use carom::glam::{Vec2, Vec3};
use rayon::prelude::*;
use tiny_skia::Pixmap;

use crate::color::{Color, NIGHT, shade};
use crate::d3::is_bounded;
use crate::error::Result;
use crate::sketch::{SUN, Solid, Solids};

/// A pixel that differs from a neighbour by more than this, of 255, is on an edge.
const CONTRAST: u8 = 10;
/// Where an edge pixel is sampled again: on a turned grid, which suits nearly level edges.
const SAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
/// How far from a surface its shadow ray starts, as a share of the coordinates there.
const LIFT: f32 = 2e-5;

/// Fills the viewport of the solids' camera.
pub(super) fn trace(solids: &Solids, picture: &mut Pixmap) -> Result {
    let tracer = Tracer::new(solids)?;
    let viewport = solids.camera.viewport();
    let corner = viewport.origin().round();
    let [[left, top], [width, height]] =
        [corner, viewport.size().round()].map(|it| it.to_array().map(|it| it as usize));
    let light = |x: usize, y: usize, within: [f32; 2]| {
        tracer.light(corner + Vec2::new(x as f32, y as f32) + Vec2::from(within))
    };
    let row = |y| (0..width).map(|x| Color::of_light(light(x, y, [0.5; 2]))).collect();
    let rough: Vec<Vec<Color>> = (0..height).into_par_iter().map(row).collect();
    let is_on_edge = |x: usize, y: usize| {
        let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let neighbours = around.into_iter().filter_map(|(x, y)| rough.get(y)?.get(x));
        let mut channels = neighbours.flat_map(|other| other.0.into_iter().zip(rough[y][x].0));
        channels.any(|(a, b)| a.abs_diff(b) > CONTRAST)
    };

    let stride = picture.width() as usize;
    let rows = picture.data_mut().as_chunks_mut().0.par_chunks_mut(stride);
    rows.skip(top).take(height).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().skip(left).take(width).enumerate() {
            let mean = || SAMPLES.iter().map(|&within| light(x, y, within)).sum::<Vec3>() / 4.0;
            *pixel = if is_on_edge(x, y) { Color::of_light(mean()).0 } else { rough[y][x].0 };
        }
    });
    Ok(())
}

struct Tracer<'a> {
    solids: &'a Solids,
    /// Those that the hierarchy holds, in its order.
    bounded: Vec<&'a Solid>,
    half_spaces: Vec<&'a Solid>,
    hierarchy: Bvh,
}

impl<'a> Tracer<'a> {
    fn new(solids: &'a Solids) -> Result<Self> {
        let (bounded, half_spaces): (Vec<_>, _) =
            solids.solids.iter().partition(|solid| is_bounded(&solid.shape));
        let boxes: Vec<_> = bounded.iter().map(|solid| solid.shape.bounds(solid.pose)).collect();
        Ok(Self { solids, bounded, half_spaces, hierarchy: Bvh::new(&boxes)? })
    }

    fn light(&self, pixel: Vec2) -> Vec3 {
        let camera = &self.solids.camera;
        let ray = camera.ray(pixel);
        let reach = (camera.far() - camera.near()) / ray.direction.dot(camera.forward());
        let hit = self.cast(ray, reach, |_| true);
        hit.map_or(NIGHT.light(), |(solid, hit)| self.shade(solid, hit, -ray.direction))
    }

    fn cast(&self, ray: Ray, reach: f32, takes: fn(&Solid) -> bool) -> Option<(&Solid, RayHit)> {
        let mut nearest: Option<(&Solid, RayHit)> = None;
        let mut meet = |solid: &'a Solid| {
            let placed = takes(solid).then(|| solid.shape.at(solid.pose))?;
            let hit = placed.cast_ray(ray, Limits::default()).ok()??;
            if hit.distance <= nearest.map_or(reach, |(_, best)| best.distance) {
                nearest = Some((solid, hit));
            }
            Some(hit.distance)
        };
        let to_ground =
            self.half_spaces.iter().filter_map(|solid| meet(solid)).fold(reach, f32::min);
        self.hierarchy.cast_ray(ray, to_ground, |item| meet(self.bounded[item as usize])).ok()?;
        nearest
    }

    /// `window/solid.frag` is the same light for the GPU.
    fn shade(&self, solid: &Solid, hit: RayHit, to_eye: Vec3) -> Vec3 {
        let (normal, offset) = (hit.normal, hit.point - self.solids.stage.center());
        let lift = LIFT * (hit.point.abs().max_element() + hit.distance + self.solids.radius());
        let to_sun = Ray::new(hit.point + normal * lift, SUN);
        let facing = normal.dot(SUN);
        let is_lit = facing > 0.0 && self.cast(to_sun, f32::INFINITY, |it| !it.is_ground).is_none();
        let sun = if is_lit { facing } else { 0.0 };
        let ambient = 0.26 + 0.1 * normal.y + 0.2 * normal.dot(to_eye).max(0.0);
        let paint = solid.color.light() * shade(solid.shape.palette_index(hit.piece));
        let light = paint * (ambient + 0.62 * sun);
        if !solid.is_ground {
            return light + 0.3 * sun * normal.dot((SUN + to_eye).normalize()).max(0.0).powi(48);
        }
        let mut square = (offset / self.solids.chequer()).floor();
        square[normal.abs().max_position()] = 0.0;
        let tone = 0.92 + 0.16 * square.element_sum().rem_euclid(2.0);
        let [near, far] = self.solids.fade();
        let left = 1.0 - ((offset.length() - near) / (far - near)).clamp(0.0, 1.0);
        NIGHT.light().lerp(light * tone, left * left)
    }
}

//! Bodies as filled polygons, and cells as squares.

use carom::BodyId;
use carom::d2::{Aabb, BodyKind, BodyRef, Camera, Detail, Drawing, Facet, Pose, Shape};

use super::canvas::Canvas;
use super::set::is_terrain;
use crate::cache::Cache;
use crate::color::{Color, NIGHT, WHITE, shade};
use crate::overlay::Overlays;
use crate::sketch::rectangle;

/// A shape with a smaller radius than this, in pixels, is drawn as a dot of that radius.
const SPECK: f32 = 1.8;

#[derive(Default)]
pub(super) struct Painter {
    /// By the shape's identity and the fineness of its curves. The shape keeps that identity its own.
    facets: Cache<(usize, u32), (Shape, Vec<Facet>, Drawing)>,
}

/// In the plane, nothing stands in the way.
pub(super) fn is_cut_away(_: BodyRef<'_>, _: &Camera, _: Aabb, _: Overlays) -> bool {
    false
}

impl Painter {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, _: Aabb, picked: Option<BodyId>) {
        let moment = canvas.moment;
        let shows_heat = canvas.overlays.heat().is_some();
        for body in moment.world().visible(&canvas.camera) {
            let Some(color) = moment.set.color(body) else { continue };
            let edge = if picked == Some(body.id()) { WHITE } else { color };
            for collider in body.colliders() {
                let fill = match (collider.is_sensor(), shows_heat) {
                    (true, _) => edge.faded(0.12),
                    (_, true) => edge.faded(0.3),
                    _ if body.kind() == BodyKind::Static => edge.mix(NIGHT, 0.5),
                    _ => edge.mix(NIGHT, 0.3),
                };
                self.fill(canvas, collider.shape(), moment.collider_pose(collider), [fill, edge]);
                if collider.detail() != Detail::Exact {
                    canvas.outline(moment.placed(collider), 1.0, edge.faded(0.5));
                }
            }
        }
    }

    pub fn forget_unseen(&mut self) {
        self.facets.evict(drop);
    }

    fn fill(&mut self, canvas: &mut Canvas<'_>, shape: &Shape, pose: Pose, colors: [Color; 2]) {
        let ([fill, edge], sphere) = (colors, shape.bounding_sphere());
        let radius = sphere.radius * canvas.camera.zoom();
        if radius < SPECK {
            // A crowd of them would hide the heat map.
            let (radius, color) = match canvas.overlays.heat() {
                Some(_) => (radius.max(0.7), edge.faded(0.55)),
                None => (SPECK, edge),
            };
            return canvas.dot(pose.to_world(sphere.center), radius, color);
        }
        // The gap between a chord and its arc then stays under a quarter of a pixel.
        let segments = (radius.sqrt().min(32.0) as u32 + 1).next_power_of_two();
        let make = || {
            // Terrain is one solid, with a line only around the outside.
            let mut outline = Drawing::default();
            if is_terrain(shape) {
                outline.shape(shape.at(Pose::IDENTITY));
            }
            (shape.clone(), shape.facets(segments).collect(), outline)
        };
        let (_, facets, outline) = self.facets.get((shape.identity(), segments), make);
        let seen = canvas.camera.frustum().bounds().at(pose.inverse());
        for Facet { corners, piece, .. } in facets {
            if !seen.overlaps(Aabb::from_points(corners.iter().copied())) {
                continue;
            }
            let corners: Vec<_> = corners.iter().map(|&corner| pose.to_world(corner)).collect();
            match corners[..] {
                [point] => canvas.dot(point, SPECK, edge),
                [from, to] => canvas.line([from, to], 2.0, edge),
                _ if is_terrain(shape) => {
                    canvas
                        .patch(corners, fill.mix(NIGHT, 1.0 - shade(shape.palette_index(*piece))));
                }
                _ => canvas.polygon(corners, fill, edge),
            }
        }
        let ends = outline.lines().iter().map(|line| [line.from, line.to]);
        for ends in ends.filter(|&ends| seen.overlaps(Aabb::from_points(ends))) {
            canvas.line(ends.map(|end| pose.to_world(end)), 1.5, edge);
        }
    }
}

impl Canvas<'_> {
    /// Fills each cell by its place on the scale.
    pub fn heat(&mut self, cells: Vec<(Aabb, f32)>) {
        for (cell, share) in cells {
            self.patch(rectangle(cell.min, cell.max), Color::heat(share));
        }
    }
}

//! `demo:picking`: every hit under the cursor, on models that are stretched and turning.

use carom::Viewport;
use carom::d3::{Body, BodyKind, Camera, Filter, Found, Pick, Picked, Shape, World};
use carom::glam::{Vec2, Vec3};
use fastrand::Rng;

use super::canvas::Canvas;
use super::dim::refit;
use super::game::{Game, Input};
use super::hand::corners_of_piece;
use super::moment::Moment;
use super::props::{self, direction};
use super::rig::looking;
use super::set::Set;
use crate::color::{Color, MIST, NIGHT, SLATE, WHITE};
use crate::error::Result;
use crate::overlay::Overlay;
use crate::show::{About, Show};
use crate::sketch::Sketch;

#[derive(Clone)]
struct Picking;

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::new()).seen_by(looking([0.0, 1.5, 15.0], [0.6, 0.0, 0.0])?);
    set.add("floor", SLATE, Body::fixed(Shape::half_space(Vec3::Y)?).at([0.0, -4.5, 0.0]))?;
    let (ring, knot, star) = (props::ring()?, props::knot()?, props::star()?);
    let mut rng = Rng::with_seed(5);
    for (index, (name, shape, scale, place)) in [
        ("star", &star, [2.6, 1.5, 1.8], [-0.9, 0.2, 4.5]),
        ("knot", &knot, [2.2, 3.0, 2.4], [0.9, 0.2, 0.0]),
        ("ring", &ring, [4.2, 2.8, 3.4], [-2.2, -0.4, -5.5]),
        ("mirrored knot", &knot, [-2.8, 1.8, 2.0], [-5.2, -1.2, 1.0]),
        ("ellipsoid", &Shape::ball(1.0)?, [3.2, 1.5, 2.0], [2.4, -0.8, -10.0]),
        ("cone", &Shape::cone(1.0, 1.0)?, [0.9, 1.7, 1.5], [5.4, 1.6, -2.0]),
    ]
    .into_iter()
    .enumerate()
    {
        let model = Body::kinematic(shape.scaled(scale)?).at(place);
        set.add(
            name,
            Color::bright(index + 2),
            model.angular_velocity(0.35 * direction(&mut rng)),
        )?;
    }
    let about = About::new("Point at the models: every hit in order, down to the triangle");
    let (controls, overlays) =
        (&[("mouse", "move the ray")], about.overlays.with(Overlay::Rays, true));
    set.open(About { controls, overlays, poster: 60, ..about }, Picking)
}

/// The cursor, which wanders while the user's is away, and what lies under it.
fn hits(camera: &Camera, moment: &Moment<'_>, input: &Input) -> Result<(Vec2, Vec<Found<Picked>>)> {
    let (area, time) = (camera.viewport(), moment.time() as f32);
    let wander = Vec2::new(0.2 * (0.45 * time).sin() - 0.1, 0.1 * (0.7 * time).sin() - 0.05);
    let cursor = input.cursor.map_or(area.center() + wander * area.size().y, |(_, cursor)| cursor);
    let models = Pick::default().filter(Filter::default().without(BodyKind::Static));
    let mut hits = Vec::new();
    moment.frozen()?.pick_all(camera, cursor, models, &mut hits)?;
    Ok((cursor, hits))
}

impl Game for Picking {
    /// A second pane looks at the ray from the side.
    fn panes(&self, free: Camera, _: &Moment<'_>) -> Result<Vec<Camera>> {
        let (area, size) = (free.viewport(), (0.32 * free.viewport().size()).round());
        let inset = Viewport::new(area.origin() + area.size() - size - 12.0, size)?;
        let side =
            looking((20.0 * free.right() + Vec3::new(0.0, 9.0, -1.5)).into(), [0.0, -0.5, -1.5])?;
        Ok(vec![free, refit(side, inset)?])
    }

    fn draw(&self, canvas: &mut Canvas<'_>, input: &Input) -> Result {
        let (moment, main) = (canvas.moment, canvas.panes[0]);
        let (cursor, hits) = hits(&main, &moment, input)?;
        let is_side_view = canvas.camera != main;
        if is_side_view && canvas.overlays.has(Overlay::Rays) {
            let ray = main.ray(cursor);
            canvas.line([ray.origin, ray.point_at(100.0)], 1.5, WHITE);
        }
        for (index, hit) in hits.iter().enumerate() {
            let collider =
                moment.world().collider(hit.collider).filter(|_| index == 0 || is_side_view);
            if let Some((collider, corners)) = collider.zip(corners_of_piece(moment.world(), *hit))
            {
                canvas.light_up(&corners, moment.collider_pose(collider));
            }
            if is_side_view {
                canvas.dot(hit.point, 3.0, WHITE);
                canvas.label(hit.point, WHITE, &(index + 1).to_string());
            } else if index == 0 {
                canvas.line([hit.point, hit.point + hit.normal], 2.0, WHITE);
            }
        }
        Ok(())
    }

    fn draw_on_top(
        &self,
        sketch: &mut Sketch,
        panes: &[Camera],
        moment: &Moment<'_>,
        input: &Input,
    ) -> Result {
        let ((cursor, hits), em) = (hits(&panes[0], moment, input)?, sketch.em());
        sketch.dot(cursor, 4.0, NIGHT);
        sketch.dot(cursor, 2.5, WHITE);
        let size = em * Vec2::new(21.0, 1.6 * hits.len().max(1) as f32 + 0.8);
        let corner = sketch.pane.origin() + Vec2::new(em, sketch.pane.size().y - size.y - em);
        sketch.rectangle(corner, size, NIGHT.faded(0.8));
        let at = |column: f32, row: usize| corner + em * Vec2::new(column, 1.2 + 1.6 * row as f32);
        if hits.is_empty() {
            sketch.text(at(0.8, 0), em, MIST, "no hit");
        }
        for (row, hit) in hits.iter().enumerate() {
            let color = moment.set.color(moment.set.body(hit.body)?).unwrap_or(WHITE);
            let piece =
                hit.barycentric.map_or("exact curve".into(), |_| format!("triangle {}", hit.piece));
            sketch.text(
                at(0.8, row),
                em,
                color,
                format!("{}  {}", row + 1, moment.set.name(hit.body)),
            );
            sketch.text(at(9.6, row), em, WHITE, format!("{:.2} m", hit.distance));
            sketch.text(at(14.5, row), em, MIST, piece);
        }
        Ok(())
    }
}

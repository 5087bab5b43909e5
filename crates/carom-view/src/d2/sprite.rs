//! A sprite file: every frame under its traced collider, with balls to drop on them.

use std::sync::Arc;

use carom::ColliderId;
use carom::d2::{Aabb, Body, BodyKind, Collider, Shape, World};
use carom::glam::Vec2;
use carom_sprite::{Form, Image, Origin, Sheet, Tracer};
use fastrand::Rng;
use tiny_skia::{ColorU8, Pixmap};

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{Color, FLOOR, MINT, NIGHT};
use crate::error::{Error, Result};
use crate::show::{About, Show};
use crate::sketch::rectangle;

/// From one frame to the next, over the size of the largest.
const PITCH: f32 = 1.2;
const BALLS_IN_A_SHOWER: usize = 12;

#[derive(Clone)]
struct Gallery {
    frames: Arc<[Frame]>,
    bounds: Aabb,
    shows_hulls: bool,
    rng: Rng,
}

struct Frame {
    /// Of the untrimmed frame.
    bounds: Aabb,
    /// Its trimmed pixels, and where their top left corner is.
    art: Option<(Arc<Pixmap>, Vec2)>,
    /// With its convex pieces and its hull. An empty frame has none.
    collider: Option<(ColliderId, [Shape; 2])>,
    pieces: usize,
}

pub(crate) fn open(sheet: &Sheet, about: About) -> Result<Box<dyn Show>> {
    let trace = |form| Tracer::new().origin(Origin::TopLeft).form(form).trace(sheet);
    let (pieces, hulls) = (trace(Form::Pieces)?.frames, trace(Form::Hull)?.frames);
    let size_of = |frame: &carom_sprite::Frame| Vec2::from(frame.size.map(|side| side as f32));
    let cell = PITCH * pieces.iter().map(size_of).fold(Vec2::ONE, Vec2::max);
    let columns = (1.8 * pieces.len() as f32 * cell.y / cell.x).sqrt().ceil() as usize;
    let meter = cell.max_element() / 2.0;
    let mut set =
        Set::new(World::builder().units_per_meter(meter).gravity([0.0, -10.0 * meter]).build()?);
    let mut frames = Vec::new();
    for (index, (traced, hull)) in pieces.iter().zip(&hulls).enumerate() {
        let corner = cell * Vec2::new((index % columns) as f32, -((index / columns) as f32));
        let from_corner = |pixels: Vec2| corner + pixels * Vec2::new(1.0, -1.0);
        let mut collider = None;
        if let Some(shapes) = traced.shape()?.zip(hull.shape()?) {
            let body = set.scene.add(&traced.name, Body::fixed(&shapes.0).at(corner))?;
            collider = set.body(body)?.colliders().next().map(|own| (own.id(), shapes.into()));
        }
        let art = sheet.frame_image(index).and_then(|(image, offset)| {
            Some((pixmap(&image).ok()?, from_corner(offset.map(|it| it as f32).into())))
        });
        let bounds = Aabb::from_points([corner, from_corner(size_of(traced))]);
        frames.push(Frame { bounds, art, collider, pieces: traced.polygons.len() });
    }
    let bounds =
        frames.iter().fold(Aabb::around(Vec2::ZERO, Vec2::ONE), |all, it| all.union(it.bounds));
    let gallery =
        Gallery { frames: frames.into(), bounds, shows_hulls: false, rng: Rng::with_seed(1) };
    let controls = &[("Space", "drop balls on it")];
    set.open(About { controls, switch: Some(["pieces", "hull"]), ..about }, gallery)
}

pub(super) fn pixmap(image: &Image) -> Result<Arc<Pixmap>> {
    let [width, height] = image.size();
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Error::new("an image is empty"))?;
    for (pixel, &[red, green, blue, alpha]) in
        pixmap.pixels_mut().iter_mut().zip(image.rgba().as_chunks().0)
    {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(Arc::new(pixmap))
}

impl Game for Gallery {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        if std::mem::replace(&mut self.shows_hulls, input.switched) != input.switched {
            for (collider, shapes) in self.frames.iter().filter_map(|frame| frame.collider.as_ref())
            {
                set.world.set_shape(*collider, &shapes[usize::from(input.switched)])?;
            }
        }
        let meter = set.world.units_per_meter();
        for _ in 0..BALLS_IN_A_SHOWER * usize::from(input.action) {
            let across = 2.0 * self.bounds.half_extents().x * self.rng.f32();
            let place = self.bounds.max + Vec2::new(-across, meter * (0.2 + self.rng.f32()));
            let (ball, count) = (Collider::new(Shape::ball(0.06 * meter)?), set.world.body_count());
            let ball = Body::dynamic(ball.restitution(0.4)).at(place);
            set.add(&format!("ball{count}"), Color::bright(count), ball)?;
        }
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        let pieces: usize = self.frames.iter().map(|frame| frame.pieces).sum();
        vec![("frames", grouped(self.frames.len())), ("convex pieces", grouped(pieces))]
    }

    /// It leaves room for the caption.
    fn stage(&self, _: &Set) -> Aabb {
        Aabb::new(self.bounds.min, self.bounds.max + 0.3 * self.bounds.half_extents() * Vec2::Y)
    }

    fn draw_behind(&self, canvas: &mut Canvas<'_>) -> Result {
        let seen = canvas.camera.frustum();
        for frame in self.frames.iter().filter(|frame| seen.sees_box(frame.bounds)) {
            canvas.patch(rectangle(frame.bounds.min, frame.bounds.max), FLOOR.mix(NIGHT, 0.4));
            if let Some((image, corner)) = &frame.art {
                canvas
                    .sketch
                    .image(image, canvas.camera.sprite_transform(*corner, Vec2::ZERO, Vec2::ONE));
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let bodies = canvas.moment.world().visible(&canvas.camera);
        let traced = bodies.filter(|body| body.kind() == BodyKind::Static);
        traced
            .flat_map(|body| body.colliders())
            .for_each(|it| canvas.outline(it.placed(), 1.2, MINT));
        Ok(())
    }
}

//! A Tiled or LDtk level, with a mark for each object that has no body.

use std::sync::Arc;

use carom::d2::Aabb;
use carom::glam::Vec2;
use carom_scene::{Level, LevelObject, Outline};

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{AMBER, MIST};
use crate::error::Result;
use crate::show::{About, Show};

/// With more named objects than this in sight, their labels would hide the level.
const MOST_LABELS: usize = 40;

#[derive(Clone)]
struct Marks {
    tiles: u64,
    objects: Arc<[LevelObject]>,
}

pub(crate) fn open(level: Level, about: About) -> Result<Box<dyn Show>> {
    let marks = Marks { tiles: level.tiles, objects: level.objects.into() };
    Set::of_scene(level.scene).open(about, marks)
}

impl Game for Marks {
    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let sight = Aabb::from_points(canvas.camera.corners());
        let (mut labels, world) = (Vec::new(), canvas.moment.world());
        for object in self.objects.iter() {
            let bounds = match object.body.and_then(|id| world.body(id)) {
                Some(body) => body.colliders().map(|it| it.bounds()).reduce(|a, b| a.union(b)),
                None => Some(Aabb::new(object.min, object.max)),
            };
            let Some(bounds) = bounds.filter(|bounds| bounds.overlaps(sight)) else { continue };
            let name = [&object.name, &object.class].into_iter().find(|name| !name.is_empty());
            labels.extend(name.map(|name| (bounds.center().with_y(bounds.min.y), name)));
            match object.outline {
                Outline::Point => canvas.dot(object.position.into(), 3.0, AMBER),
                Outline::Polyline if object.body.is_none() => {
                    let segments = object.points.array_windows();
                    segments.for_each(|ends| canvas.line(ends.map(Vec2::from), 1.0, AMBER));
                }
                _ => {}
            }
        }
        if labels.len() <= MOST_LABELS {
            labels.into_iter().for_each(|(place, name)| canvas.label(place, MIST, name));
        }
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        vec![("tiles", grouped(self.tiles as usize)), ("objects", grouped(self.objects.len()))]
    }
}

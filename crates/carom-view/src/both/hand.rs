//! The mouse and the keys: picking, throwing, and moving the camera.

use carom::glam::Vec2;
use carom::{BodyId, Viewport};

use super::bodies::is_cut_away;
use super::canvas::Canvas;
use super::dim::engine::{BodyKind, Camera, Filter, Found, Pick, Picked, Vector, World};
use super::dim::unproject;
use super::player::Player;
use super::set::Input;
use crate::color::WHITE;
use crate::error::Result;
use crate::overlay::Overlays;
use crate::show::{Controls, Drag};

/// Pixels by which a click may miss, so that small and thin things can be hit.
const SLACK: f32 = 5.0;

#[derive(Default)]
pub(super) struct Hand {
    pub picked: Option<Found<Picked>>,
    /// From the eye to the point that was last clicked.
    pub sight_line: Option<[Vector; 2]>,
    /// The triangle or segment that was clicked, in the axes of its shape.
    piece: Vec<Vector>,
    grip: Option<Grip>,
    /// The pull that the last step was given.
    pub last_pull: Option<(BodyId, Vector)>,
}

/// What a drag with the main button has hold of.
#[derive(Clone, Copy)]
enum Grip {
    Camera,
    /// A body, by a point of the world, with the way from that point to its origin.
    Body(BodyId, Vector, Vector),
    Stroke(Vector),
}

impl Hand {
    pub fn is_pulling(&self) -> bool {
        matches!(self.grip, Some(Grip::Body(..)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, input: &Input) {
        let moment = canvas.moment;
        if let Some(collider) =
            self.picked.and_then(|picked| moment.world().collider(picked.collider))
        {
            canvas.light_up(&self.piece, moment.collider_pose(collider));
        }
        if let Some(body) = self.picked.and_then(|picked| moment.world().body(picked.body)) {
            canvas.label(moment.pose(body).position, WHITE, moment.set.name(body.id()));
        }
        if let Some((body, wanted)) = input.pull
            && let Some(position) = moment.position(body)
        {
            canvas.line([position, wanted], 1.5, WHITE);
            canvas.dot(wanted, 3.5, WHITE);
        }
    }
}

/// The triangle or segment that was picked, if any, in the axes of its shape.
pub(super) fn corners_of_piece(world: &World, picked: Found<Picked>) -> Option<Vec<Vector>> {
    let shape = world.collider(picked.collider).filter(|_| picked.barycentric.is_some())?.shape();
    Some(shape.facets(1).find(|facet| facet.piece == picked.piece)?.corners.to_vec())
}

impl Player {
    pub fn obey(&mut self, controls: &Controls, area: Viewport, overlays: Overlays) -> Result {
        let panes = self.panes(area)?;
        let camera_at = |pixel: Vec2| {
            let under = Viewport::under(panes.iter().map(Camera::viewport), &[], pixel);
            panes[under.map_or(0, |under| under.index)]
        };
        if let (true, Some(cursor)) = (controls.click, controls.cursor) {
            self.click(&camera_at(cursor), cursor, overlays)?;
        }
        let mut for_rig = *controls;
        if let Some(Drag::Main(start)) = controls.drag {
            let camera = camera_at(start);
            let grip = self.hand.grip.map_or_else(|| self.grip(&camera, start, overlays), Ok)?;
            let under = |near| unproject(&camera, controls.cursor.unwrap_or(start), near);
            match *self.hand.grip.insert(grip) {
                Grip::Camera => self.input.look += controls.motion,
                Grip::Body(body, held, arm) => self.input.pull = Some((body, under(held) + arm)),
                Grip::Stroke(start) => self.input.stroke = Some([start, under(start)]),
            }
            for_rig.drag = controls.drag.filter(|_| matches!(grip, Grip::Camera));
        } else {
            self.hand.grip = None;
            // A flick between two steps still counts, but the same pull again would brake a throw.
            self.input.pull = self.input.pull.filter(|&pull| Some(pull) != self.hand.last_pull);
        }
        let keys_are_taken = self.rig.steer(&for_rig, area, self.stage)?;

        let input = &mut self.input;
        input.keys = Vec2::new(controls.keys.x, controls.keys.z) * f32::from(!keys_are_taken);
        input.action |= controls.action;
        input.holding = controls.holding;
        input.motion += controls.motion;
        input.cursor = controls.cursor.map(|cursor| (panes[0], cursor));
        Ok(())
    }

    fn click(&mut self, camera: &Camera, cursor: Vec2, overlays: Overlays) -> Result {
        let (picked, world) =
            (self.pick(camera, cursor, overlays)?, self.timeline.moment().world());
        self.hand.piece =
            picked.and_then(|picked| corners_of_piece(world, picked)).unwrap_or_default();
        self.hand.sight_line = picked.map(|picked| [camera.position(), picked.point]);
        self.hand.picked = picked;
        Ok(())
    }

    fn grip(&mut self, camera: &Camera, start: Vec2, overlays: Overlays) -> Result<Grip> {
        if self.timeline.game().takes_strokes() {
            return Ok(Grip::Stroke(unproject(camera, start, self.stage.center())));
        }
        let (moment, picked) = (self.timeline.moment(), self.pick(camera, start, overlays)?);
        let body = picked.and_then(|picked| moment.world().body(picked.body));
        Ok(match (picked, body) {
            (Some(hit), Some(body)) if body.kind() == BodyKind::Dynamic => {
                self.hand.picked = picked;
                self.hand.piece.clear();
                Grip::Body(hit.body, hit.point, moment.pose(body).position - hit.point)
            }
            _ => Grip::Camera,
        })
    }

    /// What is seen at a pixel, at the moment that is shown.
    fn pick(
        &self,
        camera: &Camera,
        pixel: Vec2,
        overlays: Overlays,
    ) -> Result<Option<Found<Picked>>> {
        let world = self.timeline.moment().frozen()?;
        let (stage, all) = (self.stage, Filter::default().sensors(true));
        let is_drawn =
            |id| world.body(id).is_some_and(|body| !is_cut_away(body, camera, stage, overlays));
        let exact = Pick::default().filter(all.only(&is_drawn));
        let direct = world.pick(camera, pixel, exact)?;
        let moves = |hit: &Found<Picked>| {
            world.body(hit.body).is_some_and(|body| body.kind() != BodyKind::Static)
        };
        // A small body just beside the cursor is likelier meant than the wall behind it.
        let near = world.pick(camera, pixel, exact.slack(SLACK))?;
        Ok(direct.filter(moves).or(near.filter(moves)).or(direct).or(near))
    }
}

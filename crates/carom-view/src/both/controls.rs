//! The mouse and the keys: picking, throwing, and moving the camera.

use carom::Viewport;
use carom::glam::Vec2;

use super::bodies::is_cut_away;
use super::dim::engine::{BodyKind, Camera, Filter, Pick};
use super::dim::{clearance, project, unproject};
use super::hand::{Grip, Selection, corners_of_piece};
use super::player::Player;
use super::tether::Pull;
use crate::error::Result;
use crate::overlay::Overlays;
use crate::show::{Controls, Drag};

/// Pixels by which a click may miss, so that small and thin things can be hit.
const SLACK: f32 = 5.0;

/// A share of a point's depth: what is no nearer than this, as the ground at its foot, does not hide it.
const SAME_DEPTH: f32 = 0.002;

impl Player {
    pub fn obey(&mut self, controls: &Controls, area: Viewport, overlays: Overlays) -> Result {
        let panes = self.panes(area)?;
        let camera_at = |pixel: Vec2| {
            let under = Viewport::under(panes.iter().map(Camera::viewport), &[], pixel);
            panes[under.map_or(0, |under| under.index)]
        };
        if let (true, Some(cursor)) = (controls.click, controls.cursor) {
            self.hand.selection = self.select(&camera_at(cursor), cursor, overlays)?;
        }
        let mut for_rig = *controls;
        if let Some(Drag::Main(start)) = controls.drag {
            let camera = camera_at(start);
            let grip = self.hand.grip.map_or_else(|| self.grip(&camera, start, overlays), Ok)?;
            let under = |near| unproject(&camera, controls.cursor.unwrap_or(start), near);
            match *self.hand.grip.insert(grip) {
                Grip::Camera => self.input.look += controls.motion,
                Grip::Body(body, held, taken) => {
                    self.input.pull = Some(Pull { body, held, wanted: under(taken) })
                }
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
        input.motion += controls.motion;
        input.cursor = controls.cursor.map(|cursor| (panes[0], cursor));
        Ok(())
    }

    fn grip(&mut self, camera: &Camera, start: Vec2, overlays: Overlays) -> Result<Grip> {
        if self.timeline.game().takes_strokes() {
            return Ok(Grip::Stroke(unproject(camera, start, self.stage.center())));
        }
        let Some(selection) = self.select(camera, start, overlays)? else {
            return Ok(Grip::Camera);
        };
        let (moment, hit) = (self.timeline.moment(), selection.hit);
        let body = moment.set.body(hit.body)?;
        if body.kind() != BodyKind::Dynamic {
            return Ok(Grip::Camera);
        }
        self.hand.selection = Some(selection);
        Ok(Grip::Body(hit.body, moment.pose(body).to_local(hit.point), hit.point))
    }

    /// What is seen at a pixel, at the moment that is shown.
    fn select(
        &self,
        camera: &Camera,
        pixel: Vec2,
        overlays: Overlays,
    ) -> Result<Option<Selection>> {
        let (world, stage) = (self.timeline.moment().frozen()?, self.stage);
        let is_drawn =
            |id| world.body(id).is_some_and(|body| !is_cut_away(body, camera, stage, overlays));
        let moves = |id| world.body(id).is_some_and(|body| body.kind() != BodyKind::Static);
        let pick = |filter, pixel, slack| {
            world.pick(camera, pixel, Pick::default().filter(filter).slack(slack))
        };
        let [is_mover, is_wall] =
            [true, false].map(|wanted| move |id| is_drawn(id) && moves(id) == wanted);
        let [movers, walls] =
            [&is_mover, &is_wall].map(|is| Filter::default().sensors(false).only(is));
        // A body that moves is likelier meant than the sensor around it or the table under it.
        let mut moving = None;
        for slack in [0.0, SLACK] {
            if let (None, Some(hit)) = (moving, pick(movers, pixel, slack)?) {
                let depth = (1.0 - SAME_DEPTH) * clearance(camera, hit.point);
                let wall = pick(walls, project(camera, hit.point), 0.0)?;
                moving =
                    wall.is_none_or(|wall| clearance(camera, wall.point) >= depth).then_some(hit);
            }
        }
        let any = Filter::default().sensors(true).only(&is_drawn);
        Ok(moving.or(pick(any, pixel, 0.0)?).or(pick(any, pixel, SLACK)?).and_then(|hit| {
            let point = world.collider(hit.collider)?.pose().to_local(hit.point);
            let piece = corners_of_piece(&world, hit).unwrap_or_default();
            Some(Selection { hit, eye: camera.position(), point, piece })
        }))
    }
}

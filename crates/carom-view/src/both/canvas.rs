//! Drawing in world space, through the camera of one pane.

use carom::BodyId;
use carom::glam::Vec2;

use super::dim::engine::{Camera, Drawing, Event, Mark, Placed, Pose, Vector};
use super::dim::{clearance, project};
use super::moment::Moment;
use crate::clip;
use crate::color::{AMBER, CORAL, Color, MINT, MIST, ROSE, SKY, VIOLET, WHITE};
use crate::overlay::{Overlay, Overlays};
use crate::sketch::Sketch;

/// Each kind of debug line, with the overlay that shows it and its colour.
const MARKS: [(Mark, Overlay, Color); 8] = [
    (Mark::Shape, Overlay::Shapes, WHITE),
    (Mark::Bounds, Overlay::Bounds, MINT),
    (Mark::Sweep, Overlay::Sweeps, SKY),
    (Mark::Contact, Overlay::Contacts, ROSE),
    (Mark::Normal, Overlay::Normals, AMBER),
    (Mark::Joint, Overlay::Joints, WHITE),
    (Mark::Ray, Overlay::Rays, CORAL),
    (Mark::Frustum, Overlay::Frusta, VIOLET),
];

pub(crate) struct Canvas<'a> {
    pub sketch: &'a mut Sketch,
    pub camera: Camera,
    /// The camera of every pane, this one's included.
    pub panes: &'a [Camera],
    pub moment: Moment<'a>,
    pub overlays: Overlays,
}

impl Canvas<'_> {
    pub fn line(&mut self, ends: [Vector; 2], width: f32, color: Color) {
        if let Some(ends) = clip::line(ends, |point| clearance(&self.camera, point)) {
            self.sketch.line(ends.map(|end| project(&self.camera, end)), width, color);
        }
    }

    pub fn dot(&mut self, center: Vector, radius: f32, color: Color) {
        if let Some(pixel) = self.pixel(center) {
            self.sketch.dot(pixel, radius, color);
        }
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Vector>>, fill: Color, edge: Color) {
        self.sketch.polygon(self.pixels(corners.into()), fill, edge);
    }

    pub fn patch(&mut self, corners: impl Into<Vec<Vector>>, fill: Color) {
        self.sketch.patch(self.pixels(corners.into()), fill);
    }

    /// Puts a label just above a point.
    pub fn label(&mut self, at: Vector, color: Color, text: &str) {
        if let Some(pixel) = self.pixel(at) {
            let size = self.sketch.em();
            self.sketch.label(pixel - 1.3 * size * Vec2::Y, size, color, text);
        }
    }

    pub fn outline(&mut self, shape: Placed<'_>, width: f32, color: Color) {
        let mut drawing = Drawing::default();
        drawing.shape(shape);
        drawing.lines().iter().for_each(|line| self.stroke([line.from, line.to], width, color));
    }

    /// Lights a triangle or a segment of a shape at a pose.
    pub fn light_up(&mut self, corners: &[Vector], pose: Pose) {
        let corners: Vec<_> = corners.iter().map(|&corner| pose.to_world(corner)).collect();
        match corners[..] {
            [from, to] => self.line([from, to], 4.0, AMBER),
            _ => self.polygon(corners, Color::heat(1.0).faded(0.85), WHITE),
        }
    }

    /// Draws the lines whose overlays are on.
    pub fn marks(&mut self, drawing: &Drawing) {
        for (mark, overlay, color) in MARKS {
            if self.overlays.has(overlay) {
                let is_many = matches!(mark, Mark::Shape | Mark::Bounds | Mark::Sweep);
                let (width, color) = if is_many { (1.0, color.faded(0.7)) } else { (1.5, color) };
                for line in drawing.lines().iter().filter(|line| line.mark == mark) {
                    self.stroke([line.from, line.to], width, color);
                }
            }
        }
    }

    /// Draws the way that a body came over the last `steps`, at most 1, fading toward its tail.
    pub fn trail(&mut self, body: BodyId, steps: f32, width: f32, color: Color) {
        const SHADES: usize = 3;
        let (timestep, [latest, earlier]) = (self.moment.world().timestep(), self.moment.traces);
        let before = earlier.waypoints(body).map(|(time, center)| (time - timestep, center));
        let path: Vec<_> = before.chain(latest.waypoints(body)).collect();
        let (now, span) = (self.moment.blend * timestep, steps * timestep / SHADES as f32);
        for shade in 0..SHADES {
            let end = now - shade as f32 * span;
            for &[(t0, p0), (t1, p1)] in path.array_windows() {
                let times = [t0.max(end - span), t1.min(end)];
                if times[0] < times[1] {
                    let ends = times.map(|time| p0.lerp(p1, (time - t0) / (t1 - t0)));
                    self.line(ends, width, color.faded(0.8 * 0.5_f32.powi(shade as i32)));
                }
            }
        }
    }

    /// Draws a flash at each hit of the last `steps`, as far back as the latest step goes.
    pub fn sparks(&mut self, steps: f32, radius: f32) {
        let world = self.moment.world();
        for event in world.report().events() {
            let age = (self.moment.time() - event.time()) as f32 / (steps * world.timestep());
            if let (Event::Begin(hit), 0.0..1.0) = (event, age) {
                self.dot(hit.point, radius * (0.5 + age), MIST.faded(0.5 * (1.0 - age)));
                self.dot(hit.point, radius * 0.4, WHITE.faded(1.0 - age));
            }
        }
    }

    /// A line of no length is a dot.
    fn stroke(&mut self, ends: [Vector; 2], width: f32, color: Color) {
        if ends[0] == ends[1] {
            self.dot(ends[0], width + 1.0, color);
        } else {
            self.line(ends, width, color);
        }
    }

    fn pixel(&self, point: Vector) -> Option<Vec2> {
        (clearance(&self.camera, point) >= 0.0).then(|| project(&self.camera, point))
    }

    fn pixels(&self, mut corners: Vec<Vector>) -> Vec<Vec2> {
        clip::polygon(&mut corners, |corner| clearance(&self.camera, corner));
        corners.into_iter().map(|corner| project(&self.camera, corner)).collect()
    }
}

//! A set and its game, as a show.

use std::any::Any;
use std::time::Duration;

use carom::glam::Vec2;
use carom::{Stage, Viewport};
use carom_scene::Simulation;

use super::bodies::Painter;
use super::canvas::Canvas;
use super::dim::engine::{Aabb, Camera, Drawing, Mark};
use super::dim::{HAS_DEPTH, of_either_dimension, refit};
use super::game::{Game, Input};
use super::hand::Hand;
use super::heat::{Heat, default_cell_size};
use super::inspect;
use super::rig::Rig;
use super::set::{Set, is_bounded};
use super::timeline::Timeline;
use crate::caption::{Figure, Legend};
use crate::color::SLATE;
use crate::error::Result;
use crate::overlay::{Overlay, Overlays};
use crate::show::{About, Aim, Clock, Controls, Show};
use crate::sketch::Sketch;

pub(super) struct Player {
    about: About,
    pub timeline: Timeline,
    /// For the next step.
    pub input: Input,
    pub hand: Hand,
    /// The set's own cameras, and then those that every show has.
    cameras: Vec<(String, Rig)>,
    chosen: usize,
    pub rig: Rig,
    pub stage: Aabb,
    painter: Painter,
    heat: Heat,
}

impl Set {
    pub fn open(self, about: About, game: impl Game + 'static) -> Result<Box<dyn Show>> {
        let stage = game.stage(&self);
        let own = self.cameras().map(|(name, camera)| (name.to_owned(), Rig::new(camera)));
        let first = self.cameras().next().map(|(_, camera)| camera);
        let cameras: Vec<_> = own.chain(Rig::standard(stage, first)?).collect();
        let (input, hand, painter, heat) = Default::default();
        let (timeline, rig) = (Timeline::new(self, Box::new(game)), cameras[0].1);
        let chosen = 0;
        let player =
            Player { about, timeline, input, hand, cameras, chosen, rig, stage, painter, heat };
        Ok(Box::new(player))
    }
}

impl Player {
    pub fn panes(&self, area: Viewport) -> Result<Vec<Camera>> {
        let free = refit(self.rig.camera, area)?;
        if self.chosen == 0 {
            return self.timeline.game().panes(free, &self.timeline.moment());
        }
        Ok(vec![free])
    }

    /// Returns the legend of its heat map.
    fn draw_pane(
        &mut self,
        sketch: &mut Sketch,
        (camera, panes): (Camera, &[Camera]),
        overlays: Overlays,
    ) -> Result<Option<Legend>> {
        let (moment, game) = (self.timeline.moment(), self.timeline.game());
        let canvas = &mut Canvas { sketch, camera, panes, moment, overlays };
        let mut heat = |canvas: &mut Canvas<'_>| {
            let drawn = self.heat.draw(canvas, overlays.heat()?, self.stage);
            drawn.map_err(|error| canvas.sketch.problem = Some(format!("heat map: {error}"))).ok()
        };
        game.draw_behind(canvas)?;
        // Squares lie under the bodies, and voxels are seen around them.
        let under = if HAS_DEPTH { None } else { heat(canvas) };
        self.painter.draw(canvas, self.stage, self.hand.picked().map(|picked| picked.body));
        let over = if HAS_DEPTH { heat(canvas) } else { None };
        game.draw(canvas, &self.input)?;
        canvas.marks(&self.debug_lines(canvas));
        self.hand.draw(canvas, &self.input);
        Ok(under.or(over))
    }

    fn debug_lines(&self, canvas: &Canvas<'_>) -> Drawing {
        let (moment, on) = (canvas.moment, |overlay| canvas.overlays.has(overlay));
        let (world, mut drawing) = (moment.world(), Drawing::default());
        if on(Overlay::Shapes) || on(Overlay::Bounds) {
            for collider in world.visible(&canvas.camera).flat_map(|body| body.colliders()) {
                let shown = moment.placed(collider);
                if on(Overlay::Shapes) {
                    drawing.shape(shown);
                }
                if is_bounded(shown.shape()) {
                    drawing.bounds(shown.shape().bounds(shown.pose()));
                }
            }
        }
        if on(Overlay::Contacts) || on(Overlay::Normals) {
            drawing.world(world, &[Mark::Contact, Mark::Normal]);
        }
        if on(Overlay::Joints) {
            world.joints().for_each(|joint| drawing.joint(joint, |&body| moment.pose(body)));
        }
        if on(Overlay::Sweeps) {
            drawing.paths(world, &moment.traces[0]);
        }
        let named = moment.set.cameras().enumerate();
        let others = named.filter(|&(index, _)| index != self.chosen).map(|(_, (_, other))| other);
        for other in others.chain(canvas.panes.iter().copied()).filter(|&it| it != canvas.camera) {
            drawing.frustum(&other);
        }
        if let Some(selection) = self.hand.selection.as_ref().filter(|_| HAS_DEPTH) {
            drawing.line(selection.eye, selection.hit.point, Mark::Ray);
        }
        drawing
    }
}

impl Show for Player {
    fn about(&self) -> &About {
        &self.about
    }

    fn sketch(&mut self, area: Viewport, overlays: Overlays) -> Result<Sketch> {
        let (panes, mut sketch, mut legend) = (self.panes(area)?, Sketch::new(area), None);
        for &camera in &panes {
            if camera.viewport().is_empty() {
                continue;
            }
            sketch.pane = camera.viewport();
            legend = self.draw_pane(&mut sketch, (camera, &panes), overlays)?;
            if camera.viewport() != area {
                sketch.border(camera.viewport(), SLATE);
            }
        }
        self.painter.forget_unseen();
        sketch.pane = area;
        let (game, moment) = (self.timeline.game(), self.timeline.moment());
        game.draw_on_top(&mut sketch, &panes, &moment, &self.input)?;
        if overlays.has(Overlay::Caption) {
            sketch.caption(&self.about.title, &self.figures());
        }
        if let Some(legend) = legend {
            sketch.legend(&legend);
        }
        Ok(sketch)
    }

    fn apply_rules(&mut self) -> Result {
        self.timeline.apply(&Input::default())
    }

    fn simulation(&mut self) -> &mut dyn Simulation {
        self.timeline.scene()
    }

    fn to_scene(&self) -> carom_scene::Scene {
        of_either_dimension(self.timeline.moment().set.scene.clone())
    }

    fn advance(&mut self, steps: f64) -> Result {
        let (input, hand) = (&mut self.input, &mut self.hand);
        self.timeline.advance(steps, || {
            hand.last_pull = input.pull;
            let (pull, still) = (input.pull.filter(|_| hand.is_pulling()), Vec2::ZERO);
            let rest = Input { action: false, motion: still, look: still, pull, ..*input };
            std::mem::replace(input, rest)
        })
    }

    fn seek(&mut self, step: u64) -> Result {
        if let Some(replayed) = self.timeline.seek(step)? {
            self.input.switched = replayed.switched;
        }
        self.advance(if step > self.clock().step { 1.0 } else { 0.0 })
    }

    fn record(&mut self) {
        self.timeline.record();
    }

    fn clock(&self) -> Clock {
        self.timeline.clock()
    }

    fn cameras(&self) -> Vec<&str> {
        self.cameras.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn camera(&self) -> usize {
        self.chosen
    }

    fn look_through(&mut self, camera: usize) {
        (self.chosen, self.rig) = (camera, self.cameras[camera].1.after(self.rig));
    }

    fn natural_size(&self) -> Vec2 {
        self.rig.camera.viewport().size()
    }

    fn aim(&mut self, aim: &Aim) -> Result {
        if *aim != Aim::default() {
            // Any camera but the first is free of the game.
            self.chosen = self.chosen.max(1).min(self.cameras.len() - 1);
            let origin = self.timeline.scene().world.origin();
            self.rig.aim(&aim.counted_from(&origin.to_array()), self.stage)?;
        }
        Ok(())
    }

    fn keep_view_of(&mut self, earlier: &dyn Show) {
        let Some(earlier) = (earlier as &dyn Any).downcast_ref::<Self>() else { return };
        let (name, unmoved) = &earlier.cameras[earlier.chosen];
        if let Some(same) = self.cameras.iter().position(|(own, _)| own == name) {
            self.look_through(same);
        }
        if earlier.rig.camera != unmoved.camera {
            self.rig = earlier.rig;
        }
    }

    fn handle(&mut self, controls: &Controls, area: Viewport, overlays: Overlays) -> Result {
        self.obey(controls, area, overlays)
    }

    fn is_switched(&self) -> bool {
        self.input.switched
    }

    fn flip_switch(&mut self) {
        self.input.switched ^= true;
    }

    fn figures(&self) -> Vec<Figure> {
        self.timeline.game().figures(self.timeline.moment().set)
    }

    fn stages(&self) -> Vec<(Stage, Duration)> {
        self.timeline.moment().traces[0].stages().collect()
    }

    fn counts(&self) -> Vec<Figure> {
        inspect::counts(self.timeline.moment().world())
    }

    fn picked(&self) -> Option<(String, Vec<Figure>)> {
        let (set, picked) = (self.timeline.moment().set, self.hand.picked()?);
        let state = inspect::state(set.world.body(picked.body)?, picked.piece);
        Some((set.name(picked.body).to_owned(), state))
    }

    fn default_cell_size(&self) -> f32 {
        default_cell_size(self.timeline.moment().world(), self.stage)
    }
}

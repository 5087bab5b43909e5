//! A running scene of either dimension, as the window and the files see it.

use std::any::Any;
use std::ops::RangeInclusive;
use std::time::Duration;

use carom::glam::{Vec2, Vec3};
use carom::{Stage, Viewport};
use carom_scene::{Scene, Simulation};

use crate::caption::Figure;
use crate::error::{Error, Result};
use crate::overlay::Overlays;
use crate::sketch::Sketch;

pub(crate) trait Show: Any + Send {
    fn about(&self) -> &About;
    fn sketch(&mut self, area: Viewport, overlays: Overlays) -> Result<Sketch>;

    /// Plays the game's part before a step of the simulation, with nobody at the controls.
    fn apply_rules(&mut self) -> Result;
    fn simulation(&mut self) -> &mut dyn Simulation;
    fn to_scene(&self) -> Scene;

    /// Plays on for a number of steps, which need not be whole.
    fn advance(&mut self, steps: f64) -> Result;
    /// Shows the end of a step: one that is remembered, or else the nearest that is or the next.
    fn seek(&mut self, step: u64) -> Result;
    /// Starts to remember steps, so that they can be sought.
    fn record(&mut self);
    fn clock(&self) -> Clock;

    fn cameras(&self) -> Vec<&str>;
    /// The place in that list of the camera in use.
    fn camera(&self) -> usize;
    fn look_through(&mut self, camera: usize);
    /// The size of picture that the camera in use was made for.
    fn natural_size(&self) -> Vec2;
    fn aim(&mut self, aim: &Aim) -> Result;
    /// Takes over the camera of an earlier version of the same file, if it had been moved.
    fn keep_view_of(&mut self, earlier: &dyn Show);

    fn handle(&mut self, controls: &Controls, area: Viewport, overlays: Overlays) -> Result;
    fn is_switched(&self) -> bool;
    fn flip_switch(&mut self);

    /// The live figures of its game.
    fn figures(&self) -> Vec<Figure>;
    fn stages(&self) -> Vec<(Stage, Duration)>;
    fn counts(&self) -> Vec<Figure>;
    /// The name and the state of the body that was clicked.
    fn picked(&self) -> Option<(String, Vec<Figure>)>;
    /// Of the heat map.
    fn default_cell_size(&self) -> f32;
}

/// What a show is, and how it is best seen.
pub(crate) struct About {
    pub title: String,
    /// Each control of a game, and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    /// The names of the two settings of its switch.
    pub switch: Option<[&'static str; 2]>,
    pub overlays: Overlays,
    /// As a share of real time.
    pub speed: f32,
    /// The step that makes the best picture.
    pub poster: u64,
}

impl About {
    pub fn new(title: impl Into<String>) -> Self {
        let (title, overlays) = (title.into(), Overlays::PLAIN);
        Self { title, controls: &[], switch: None, overlays, speed: 1.0, poster: 0 }
    }
}

pub(crate) struct Clock {
    /// The step that is shown, whole or in part.
    pub step: u64,
    pub is_mid_step: bool,
    pub remembered: RangeInclusive<u64>,
    pub timestep: f32,
    pub time: f64,
}

/// Changes to a camera.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aim {
    pub eye: Option<[f32; 3]>,
    pub target: Option<Vec<f32>>,
    pub zoom: Option<f32>,
}

/// What the user did in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    pub seconds: f32,
    pub cursor: Option<Vec2>,
    /// Of the cursor, since the last frame.
    pub motion: Vec2,
    pub click: bool,
    pub drag: Option<Drag>,
    /// The logarithm of the magnification asked for.
    pub zoom: f32,
    /// Right, up and forward, each from -1 to 1.
    pub keys: Vec3,
    /// Whether the action key went down in this frame.
    pub action: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drag {
    /// With the main button, from a pixel.
    Main(Vec2),
    Second,
    Middle,
}

impl Aim {
    /// The same, for a world whose origin has been moved.
    pub fn counted_from(&self, origin: &[f64]) -> Self {
        let mut aim = self.clone();
        for point in aim.eye.iter_mut().map(|own| &mut own[..]).chain(aim.target.as_deref_mut()) {
            point
                .iter_mut()
                .zip(origin)
                .for_each(|(own, origin)| *own = (f64::from(*own) - origin) as f32);
        }
        aim
    }

    pub fn target<const N: usize>(&self) -> Result<Option<[f32; N]>> {
        let of_scene = |target: &[f32]| {
            let problem = format!("the target has {} numbers, but the scene is {N}D", target.len());
            target.try_into().map_err(|_| Error::new(problem))
        };
        self.target.as_deref().map(of_scene).transpose()
    }
}

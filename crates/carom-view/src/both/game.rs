//! The rules that are played in a set, and what the player does.

use carom::glam::Vec2;

use super::canvas::Canvas;
use super::dim::engine::{Aabb, Camera, Vector};
use super::moment::Moment;
use super::set::Set;
use super::tether::Pull;
use crate::caption::Figure;
use crate::error::Result;
use crate::sketch::Sketch;

/// The rules of a game. All that it changes is in itself and in the set, so it can be rewound.
pub(crate) trait Game: Fork + Send {
    /// Comes before each step, while the world's report is still that of the step before.
    fn update(&mut self, _: &mut Set, _: &Input) -> Result {
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        Vec::new()
    }

    /// The panes of the picture. `free` is the camera that the user moves, over the whole of it.
    fn panes(&self, free: Camera, _: &Moment<'_>) -> Result<Vec<Camera>> {
        Ok(vec![free])
    }

    /// Draws in each pane, under the bodies.
    fn draw_behind(&self, _: &mut Canvas<'_>) -> Result {
        Ok(())
    }

    /// Draws in each pane, over the bodies.
    fn draw(&self, _: &mut Canvas<'_>, _: &Input) -> Result {
        Ok(())
    }

    /// Draws once, over all the panes.
    fn draw_on_top(&self, _: &mut Sketch, _: &[Camera], _: &Moment<'_>, _: &Input) -> Result {
        Ok(())
    }

    /// The box that is framed and lit.
    fn stage(&self, set: &Set) -> Aabb {
        set.stage()
    }

    /// Whether a drag is a [stroke](Input::stroke), and neither throws nor moves the camera.
    fn takes_strokes(&self) -> bool {
        false
    }
}

/// A scene file has no rules but its actions.
impl Game for () {
    fn update(&mut self, set: &mut Set, _: &Input) -> Result {
        Ok(set.run_actions()?)
    }
}

pub(crate) trait Fork {
    fn fork(&self) -> Box<dyn Game>;
}

impl<G: Game + Clone + 'static> Fork for G {
    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

/// All that the user puts into one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Input {
    /// Right and forward, each from -1 to 1.
    pub keys: Vec2,
    /// Whether the action key went down since the last step.
    pub action: bool,
    pub switched: bool,
    /// The pixel under the cursor, and the camera of the first pane.
    pub cursor: Option<(Camera, Vec2)>,
    /// How far the cursor has moved since the last step, and how far it was dragged.
    pub motion: Vec2,
    pub look: Vec2,
    /// The ends of the latest drag.
    pub stroke: Option<[Vector; 2]>,
    pub pull: Option<Pull>,
}

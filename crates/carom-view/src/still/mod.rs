//! Pictures and animations as files, made with no display and no GPU.

mod animation;
mod paint;
mod rays;

use std::io::{self, Write};
use std::path::Path;

use carom::Viewport;
use carom_text::{Draft, Inputs};
use tiny_skia::Pixmap;

use crate::error::{Error, Result, unknown};
use crate::overlay::Overlay;
use crate::show::{Aim, Show};
use crate::source;
use animation::{Animation, FRAMES_PER_SECOND};

const LONGEST_SIDE: u32 = 8192;
/// How wide an animation is at most, unless a size is given.
const ANIMATION_WIDTH: f32 = 640.0;
/// How long it lasts, unless its last step is given.
const ANIMATION_SECONDS: f64 = 3.0;
/// Ten minutes.
const MOST_FRAMES: f64 = 600.0 * FRAMES_PER_SECOND;

/// How to draw a scene, a model, a sprite or a demo to a file.
///
/// A demo has its own defaults for the step, the speed and the overlays.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Render {
    size: Option<[u32; 2]>,
    camera: Option<String>,
    aim: Aim,
    overlays: Vec<(Overlay, bool)>,
    cell_size: Option<f32>,
    is_switched: bool,
    from: u64,
    steps: Option<u64>,
    speed: Option<f32>,
}

impl Render {
    /// In pixels, up to 8192 a side. The default is that of the camera's viewport, but no wider
    /// than 640 for an animation.
    pub fn size(self, size: [u32; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Looks through one of the scene's cameras, or through `overview`. The default is the first.
    pub fn camera(self, name: impl Into<String>) -> Self {
        Self { camera: Some(name.into()), ..self }
    }

    /// Moves a 3D camera to a point.
    pub fn eye(mut self, eye: [f32; 3]) -> Self {
        self.aim.eye = Some(eye);
        self
    }

    /// Points the camera at a place, which has as many numbers as the scene has dimensions.
    pub fn target(mut self, target: impl Into<Vec<f32>>) -> Self {
        self.aim.target = Some(target.into());
        self
    }

    /// Shows things this many times as large.
    pub fn zoom(mut self, factor: f32) -> Self {
        self.aim.zoom = Some(factor);
        self
    }

    /// Shows or hides an overlay.
    pub fn overlay(mut self, overlay: Overlay, is_on: bool) -> Self {
        self.overlays.push((overlay, is_on));
        self
    }

    /// The side of the heat map's cells. The default is that of the spatial hash.
    pub fn cell_size(self, cell_size: f32) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// Whether to flip a demo's switch.
    pub fn switched(self, is_switched: bool) -> Self {
        Self { is_switched, ..self }
    }

    /// The step after which a picture is taken, or an animation ends. The default is 0 for a
    /// picture, and three seconds for an animation.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// The step after which an animation starts. The default is 0.
    pub fn from_step(self, from: u64) -> Self {
        Self { from, ..self }
    }

    /// How fast an animation plays, as a share of real time. The default is 1.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Draws `source` as a PNG picture or a GIF animation, by the extension of `file`.
    ///
    /// # Errors
    /// If the source cannot be opened, an option does not fit it, or the file cannot be written or
    /// is one that the source is read from. An earlier file of that name is then left as it was.
    pub fn save(&self, source: impl AsRef<Path>, file: impl AsRef<Path>) -> Result {
        self.draw(source.as_ref(), file.as_ref())
    }

    /// Not generic, so that the encoders are optimised whoever calls.
    fn draw(&self, source: &Path, file: &Path) -> Result {
        let is_animated = match source::extension(file).as_str() {
            "png" => false,
            "gif" => true,
            _ => return Err(Error::in_file(file, "expected a name that ends in .png or .gif")),
        };
        let (show, inputs) = Inputs::of(|| source::open(source));
        inputs.protect(file).map_err(|error| Error::in_file(file, error))?;
        let (mut show, in_source) = (show?, |error| Error::in_file(source, error));
        self.set_up(&mut *show).map_err(in_source)?;
        let size = self.size_for(&*show, is_animated)?;
        let unwritten = |error| Error::in_file(file, format_args!("cannot be written: {error}"));
        let mut out = Draft::new(file).map_err(unwritten)?;
        if is_animated {
            let (frames, steps_per_frame) = self.pace(&*show)?;
            let mut animation = Animation::new(&mut out);
            for frame in 0..frames {
                let steps = if frame == 0 { self.from as f64 } else { steps_per_frame };
                let picture = self.picture_after(steps, &mut *show, size).map_err(in_source)?;
                animation.add(picture).map_err(unwritten)?;
            }
            animation.finish().map_err(unwritten)?;
        } else {
            let steps = self.steps.unwrap_or(show.about().poster) as f64;
            let picture = self.picture_after(steps, &mut *show, size).map_err(in_source)?;
            write_png(&picture, &mut out).map_err(unwritten)?;
        }
        out.publish().map_err(unwritten)
    }

    fn set_up(&self, show: &mut dyn Show) -> Result {
        for (name, number) in [("zoom", self.aim.zoom), ("speed", self.speed)] {
            if let Some(number) = number.filter(|number| !(number.is_finite() && *number > 0.0)) {
                return Err(Error::new(format_args!("the {name} is {number}; it must be above 0")));
            }
        }
        if let Some(name) = &self.camera {
            let known = show.cameras();
            let found = known.iter().position(|known| known == name);
            let found = found.ok_or_else(|| Error::new(unknown("camera", name, known.into_iter())));
            show.look_through(found?);
        }
        if self.is_switched {
            show.about().switch.ok_or_else(|| Error::new("has no switch"))?;
            show.flip_switch();
        }
        show.aim(&self.aim)
    }

    fn size_for(&self, show: &dyn Show, is_animated: bool) -> Result<[u32; 2]> {
        let natural = show.natural_size();
        let shrunk = if is_animated { (ANIMATION_WIDTH / natural.x).min(1.0) } else { 1.0 };
        let size =
            self.size.unwrap_or((natural * shrunk).round().to_array().map(|side| side as u32));
        match size {
            [1..=LONGEST_SIDE, 1..=LONGEST_SIDE] => Ok(size),
            [width, height] => Err(Error::new(format_args!(
                "the picture would be {width}x{height}; give a size of 1 to {LONGEST_SIDE} a side"
            ))),
        }
    }

    /// How many frames an animation has, and how many steps lie between two of them.
    fn pace(&self, show: &dyn Show) -> Result<(u32, f64)> {
        let speed = f64::from(self.speed.unwrap_or(show.about().speed));
        let per_frame = speed / f64::from(show.clock().timestep) / FRAMES_PER_SECOND;
        let Some(last) = self.steps else {
            return Ok(((ANIMATION_SECONDS * FRAMES_PER_SECOND) as u32, per_frame));
        };
        let backward = || Error::new(format_args!("step {} is after the last, {last}", self.from));
        let steps = last.checked_sub(self.from).ok_or_else(backward)? as f64;
        let gaps = (steps / per_frame).round().max(steps.min(1.0));
        if gaps > MOST_FRAMES {
            let advice = format!("the most is {MOST_FRAMES}; take fewer steps or a higher speed");
            return Err(Error::new(format_args!("that makes {gaps} frames, but {advice}")));
        }
        Ok((gaps as u32 + 1, steps / gaps.max(1.0)))
    }

    fn picture_after(&self, steps: f64, show: &mut dyn Show, size: [u32; 2]) -> Result<Pixmap> {
        show.advance(steps)?;
        let own = show.about().overlays;
        let mut overlays =
            self.overlays.iter().fold(own, |all, &(one, is_on)| all.with(one, is_on));
        overlays.cell_size = self.cell_size.or(own.cell_size);
        let sketch = show.sketch(Viewport::from(size.map(|side| side as f32)), overlays)?;
        match &sketch.problem {
            Some(problem) => Err(Error::new(problem)),
            None => paint::paint(&sketch, size),
        }
    }
}

fn write_png(picture: &Pixmap, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    let (pixels, _) = picture.data().as_chunks::<4>();
    let opaque: Vec<_> =
        pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    Ok(writer.finish()?)
}

//! The list of demos.

use std::path::Path;

use carom_scene::{Scene, Simulation};

use crate::error::{Error, Result, unknown};
use crate::show::Show;
use crate::{d2, d3};

/// What stands before the name of a demo.
pub(crate) const PREFIX: &str = "demo:";

type Open = fn() -> Result<Box<dyn Show>>;

const DEMOS: &[(&str, &str, Open)] = &[
    ("bullets", "Fast shots, thin plates, spinning blades", d3::bullets::open),
    ("pong", "Play a ball that keeps speeding up", d3::pong::open),
    ("pyramid", "A stack to shoot down", d3::pyramid::open),
    ("scooter", "Hills, a loop, and a rider who comes off", d2::scooter::open),
    ("car", "Drive a loop, a jump and a seesaw", d3::car::open),
    ("ragdolls", "Figures tumble down the stairs", d3::ragdolls::open),
    ("wrecking-ball", "Two tonnes on a light chain", d3::wrecking_ball::open),
    ("tabletop", "Blocks, dice, chips and billiards at real size", d3::tabletop::open),
    ("tumbler", "A drum stirs 2,025 boxes", d2::crowds::tumbler),
    ("smash", "A heavy box breaks a wall of 2,400", d2::crowds::smash),
    ("terrain", "Drive a car over hills and ice", d3::terrain::open),
    ("dig", "A hill of voxels to dig away", d3::dig::open),
    ("linear", "Bodies in a line hand on momentum", d3::linear::open),
    ("bounce", "Models collide by bounding volume", || d3::bounce::open(false)),
    ("bounce-meshes", "Models collide by exact surface", || d3::bounce::open(true)),
    ("heatmap", "Thousands of bodies over the hash", d2::heatmap::open),
    ("picking", "Hits in order, down to the triangle", d3::picking::open),
    ("cameras", "First person, third person and a map", d3::cameras::open),
    ("platformer", "A hero on tiles, a seesaw, ice, a ladder, a pool", d2::platformer::open),
    ("planet", "Walkers, crates and moons round a planet", d3::planet::open),
];

/// The name of each demo, and a line about it. `demo:NAME` stands for one in place of a file.
pub fn demos() -> impl Iterator<Item = (&'static str, &'static str)> {
    DEMOS.iter().map(|&(name, line, _)| (name, line))
}

/// A demo that runs with no pictures, and with nobody at the controls.
///
/// ```
/// let mut demo = carom_view::Demo::open("demo:linear").expect("it names a demo")?;
/// for _ in 0..60 {
///     demo.apply_rules()?;
///     demo.simulation().step();
/// }
/// assert_eq!(demo.simulation().time().round(), 1.0);
/// # Ok::<(), carom_view::Error>(())
/// ```
pub struct Demo(pub(crate) Box<dyn Show>);

impl Demo {
    /// The demo that `demo:NAME` stands for, or an error if there is none of that name. Any other
    /// path gives `None`.
    pub fn open(source: impl AsRef<Path>) -> Option<Result<Self>> {
        let source = source.as_ref();
        let name = source.to_str()?.strip_prefix(PREFIX)?;
        Some(match DEMOS.iter().find(|(known, ..)| *known == name) {
            Some((.., open)) => open().map(Self),
            None => Err(Error::in_file(source, unknown("demo", name, demos().map(|demo| demo.0)))),
        })
    }

    /// Does what the demo does before each step, such as to move a paddle.
    ///
    /// # Errors
    /// If the world refuses a change.
    pub fn apply_rules(&mut self) -> Result {
        self.0.apply_rules()
    }

    /// Its world, to step and to read.
    pub fn simulation(&mut self) -> &mut dyn Simulation {
        self.0.simulation()
    }

    /// A copy of its bodies and its camera as they are now, without its rules.
    pub fn to_scene(&self) -> Scene {
        self.0.to_scene()
    }
}

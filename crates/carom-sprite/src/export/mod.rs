//! Colliders in the forms that other engines load.

mod c;
mod godot;
mod phaser;
mod rust;
mod text;
mod tiled;

use std::io::{self, Write};
use std::path::Path;

use crate::colliders::{Colliders, Winding, YAxis};
use crate::sheet::Sheet;
use crate::trace::{Origin, Tracer};

/// A kind of file to write colliders to.
///
/// ```
/// use carom_sprite::{Format, Image, Sheet};
///
/// let sheet = Sheet::from_images([("crate", Image::from_rgba([16, 16], vec![255; 1024])?)])?;
/// let colliders = Format::Box2d.tracer().scale(1.0 / 16.0).trace(&sheet)?;
/// let mut header = Vec::new();
/// Format::Box2d.write(&colliders, &sheet, "crate.h".as_ref(), &mut header)?;
/// assert!(String::from_utf8(header)?.contains("static const b2Vec2 crate_vertices[]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// carom's collider file, which [`Colliders::open`] reads.
    #[default]
    Json,
    /// A Rust module of static slices.
    Rust,
    /// A C header that needs no other.
    C,
    /// A C header of `cpVect` for Chipmunk 7.
    Chipmunk,
    /// The same, clockwise, for Chipmunk 6 and older.
    Chipmunk6,
    /// A C header of `b2Vec2` for Box2D 3.
    Box2d,
    /// A Godot 4 scene.
    Godot,
    /// A Tiled tileset in XML.
    Tiled,
    /// The JSON that Phaser's Matter plugin takes as a body's `shape`.
    Phaser,
}

impl Format {
    /// A tracer with the origin, the y axis, the winding and the limits that this engine expects.
    pub fn tracer(self) -> Tracer {
        let tracer = Tracer::new();
        match self {
            Self::Json | Self::Rust | Self::C | Self::Chipmunk => tracer,
            Self::Chipmunk6 => tracer.winding(Winding::Clockwise),
            Self::Box2d => tracer.for_box2d(),
            Self::Godot => tracer.y_axis(YAxis::Down),
            Self::Tiled | Self::Phaser => tracer.y_axis(YAxis::Down).origin(Origin::TopLeft),
        }
    }

    /// Writes the colliders that were traced from `sheet` to `out`.
    ///
    /// `destination` is where the file will be kept, or empty if that is unknown. Its name prefixes
    /// C's identifiers, and a tileset's images are named relative to it. Phaser takes no outlines.
    pub fn write(
        self,
        colliders: &Colliders,
        sheet: &Sheet,
        destination: &Path,
        mut out: impl Write,
    ) -> io::Result<()> {
        let stem = destination.file_stem().map(|stem| stem.to_string_lossy());
        let (title, out) = (stem.as_deref().unwrap_or("sprite"), &mut out as &mut dyn Write);
        match self {
            Self::Json => colliders.write_json(out),
            Self::Rust => rust::write(colliders, out),
            Self::C => c::write(colliders, title, c::Engine::None, out),
            Self::Chipmunk | Self::Chipmunk6 => {
                c::write(colliders, title, c::Engine::Chipmunk, out)
            }
            Self::Box2d => c::write(colliders, title, c::Engine::Box2d, out),
            Self::Godot => godot::write(colliders, title, out),
            Self::Tiled => tiled::write(colliders, sheet, destination, title, out),
            Self::Phaser => phaser::write(colliders, out),
        }
    }
}

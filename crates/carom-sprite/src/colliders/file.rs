//! The collider file: versioned JSON.

use std::io::{self, Write};
use std::path::Path;

use carom::glam::DVec2;
use serde::Deserialize;
use serde_json::json;

use super::{Animation, Colliders, Frame, Polygon, Winding, YAxis};
use crate::error::{Result, require};
use crate::json::{self, Entries};
use crate::limits::{self, COLLIDER_BYTES, VERTICES};

const VERSION: u32 = 1;

/// How far a vertex of a convex polygon may be dented by rounding, for each unit of its position.
const ROUNDING: f64 = 1e-5;

/// Keys that are not known are skipped, so that a version can gain some.
#[derive(Deserialize)]
#[serde(expecting = "a collider file")]
struct File {
    frames: Vec<Frame>,
    #[serde(default)]
    animations: Entries<Animation>,
    scale: Option<f64>,
    #[serde(default)]
    y: YAxis,
    #[serde(default)]
    winding: Winding,
}

#[derive(Deserialize)]
#[serde(expecting = "a collider file")]
struct Header {
    version: Option<u32>,
}

/// Stands until the frame's size is known. JSON cannot hold it.
pub(super) fn unstated_origin() -> [f32; 2] {
    [f32::NAN; 2]
}

impl Colliders {
    /// Reads a collider file, as `carom sprite` writes it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = carom_text::decode(limits::read_file(path, COLLIDER_BYTES)?);
        Self::from_json(&text).map_err(|error| error.in_file(path))
    }

    /// Reads the text of a collider file.
    ///
    /// ```
    /// let colliders = carom_sprite::Colliders::from_json(r#"{"version": 1, "frames": [
    ///     {"name": "fin", "size": [8, 8], "polygons": [[[-4, -4], [4, -4], [0, 4]]]}
    /// ]}"#)?;
    /// let fin = colliders.frames[0].shape()?.unwrap();
    /// assert_eq!(fin.mass_properties(1.0)?.mass, 32.0);
    /// # Ok::<(), carom_sprite::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let version = json::parse::<Header>(text)?.version;
        require!(version.is_some(), r#"it has no "version", so it is not a collider file"#);
        require!(
            version == Some(VERSION),
            "it is of version {}, but this program reads version {VERSION}",
            version.unwrap_or_default()
        );
        let File { mut frames, animations, scale, y, winding } = json::parse(text)?;
        for frame in frames.iter_mut().filter(|frame| frame.origin[0].is_nan()) {
            frame.origin = frame.size.map(|side| side as f32 / 2.0);
        }
        let named = animations.0.into_iter().map(|(name, rest)| Animation { name, ..rest });
        let mut colliders = Self {
            frames,
            animations: named.collect(),
            scale: scale.unwrap_or(1.0),
            y_axis: y,
            winding,
            warnings: Vec::new(),
        };
        colliders.check()?;
        colliders.number_repeated_names();
        Ok(colliders)
    }

    fn check(&self) -> Result<()> {
        limits::check_frames(self.frames.len())?;
        require!(self.scale > 0.0, "the scale must be above zero, but is {}", self.scale);
        require!(
            self.frames.iter().map(Frame::vertex_count).sum::<usize>() <= VERTICES,
            "there are more vertices than the limit of {VERTICES}"
        );
        for frame in &self.frames {
            frame.check().map_err(|error| error.in_frame(&frame.name))?;
        }
        let count = self.frames.len();
        for Animation { name, frames, .. } in &self.animations {
            let last = frames.iter().max().copied().unwrap_or_default();
            require!(!frames.is_empty(), "animation {name:?} has no frames");
            require!(
                last < count,
                "animation {name:?} shows frame {last}, but there are {count}, counted from 0"
            );
        }
        Ok(())
    }

    /// Writes a collider file. Each frame and each animation has one line, which keeps diffs short.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.write_lines(&mut out)
    }

    /// Not generic, so that it is optimised whoever calls.
    fn write_lines(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let [scale, y, winding] = [json!(self.scale), json!(self.y_axis), json!(self.winding)];
        write!(out, r#"{{"version":{VERSION},"scale":{scale},"y":{y},"winding":{winding},"#)?;
        write!(out, "\n\"frames\":[")?;
        let separator = |index| if index == 0 { "\n" } else { ",\n" };
        for (index, frame) in self.frames.iter().enumerate() {
            write!(out, "{}", separator(index))?;
            serde_json::to_writer(&mut out, frame)?;
        }
        write!(out, "\n],\n\"animations\":{{")?;
        for (index, animation) in self.animations.iter().enumerate() {
            write!(out, "{}{}:", separator(index), json!(animation.name))?;
            serde_json::to_writer(&mut out, animation)?;
        }
        writeln!(out, "\n}}}}")
    }
}

/// An atlas may be JSON too, but has no version at its top.
#[cfg(feature = "images")]
pub(crate) fn is_collider_file(bytes: &[u8]) -> bool {
    const SNIFFED_BYTES: usize = 4096;
    let start = carom_text::decode(bytes.iter().take(SNIFFED_BYTES).copied().collect());
    let header = || json::parse::<Header>(&carom_text::decode(bytes.to_vec()));
    !start.contains('\0') && header().is_ok_and(|header| header.version.is_some())
}

impl Frame {
    pub(crate) fn vertex_count(&self) -> usize {
        self.polygons.iter().chain(&self.holes).map(Vec::len).sum()
    }

    fn check(&self) -> Result<()> {
        require!(self.outlined || self.holes.is_empty(), "only an outlined frame can have holes");
        for (index, polygon) in self.polygons.iter().chain(&self.holes).enumerate() {
            let count = polygon.len();
            require!(count >= 3, "polygon {index} has {count} vertices, but needs 3");
            require!(
                self.outlined || turns_one_way(polygon),
                r#"polygon {index} is not convex; split it, or give the frame "outlined": true"#
            );
        }
        let radius = self.circle.map_or(0.0, |circle| circle.radius);
        require!(radius >= 0.0, "the circle's radius must not be negative, but is {radius}");
        Ok(())
    }
}

fn turns_one_way(polygon: &Polygon) -> bool {
    let point = |index: usize| DVec2::from(polygon[index % polygon.len()].map(f64::from));
    let never_turns = |way: f64| {
        (0..polygon.len()).all(|index| {
            let [a, b, c] = [index, index + 1, index + 2].map(point);
            let slack = ROUNDING * a.distance(c) * a.length().max(b.length()).max(c.length());
            way * (b - a).perp_dot(c - b) <= slack
        })
    };
    never_turns(1.0) || never_turns(-1.0)
}

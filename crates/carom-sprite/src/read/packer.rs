//! TexturePacker's JSON in its three layouts, and Aseprite's, which extends it.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::atlas::{Atlas, length, offset, position};
use super::{Naming, slices};
use crate::colliders::{Animation, Direction};
use crate::error::{Error, Result, require};
use crate::json::{self, Entries};
use crate::limits::REFERENCES;
use crate::sheet::{Region, Slice, Turn};

#[derive(Deserialize)]
#[serde(expecting = "an atlas")]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: Entries<Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a texture")]
struct Texture {
    image: Option<String>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
    slices: Vec<Track>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Frame {
    #[serde(alias = "name")]
    filename: Option<Scalar>,
    frame: Rectangle,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rectangle>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    duration: Option<f64>,
    #[serde(default, rename = "verticesUV")]
    vertices_uv: Vec<[f64; 2]>,
    #[serde(default)]
    triangles: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "x, y, w and h")]
struct Rectangle {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "w and h")]
struct Size {
    w: f64,
    h: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "x and y")]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Scalar>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
struct Track {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
#[serde(expecting = "a key of a slice")]
struct Key {
    frame: usize,
    bounds: Rectangle,
    pivot: Option<Point>,
}

/// Writers disagree on whether some values are text.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text or a whole number")]
enum Scalar {
    Text(String),
    Number(u32),
}

impl Scalar {
    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

/// An object or a list of frames, with their names.
struct Frames(Vec<(String, Frame)>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list of frames")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<Self, A::Error> {
        Ok(Self(Entries::deserialize(MapAccessDeserializer::new(map))?.0))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> std::result::Result<Self, A::Error> {
        let frames = Vec::<Frame>::deserialize(SeqAccessDeserializer::new(list))?;
        let named = frames.into_iter().enumerate().map(|(index, mut frame)| {
            (frame.filename.take().map_or_else(|| index.to_string(), Scalar::into_text), frame)
        });
        Ok(Self(named.collect()))
    }
}

pub(super) fn parse(text: &str, marker_layer: Option<&str>) -> Result<Atlas> {
    let File { frames, textures, animations, meta } = json::parse(text)?;
    require!(
        frames.is_some() || !textures.is_empty(),
        r#"it has neither "frames" nor "textures", so it is not an atlas"#
    );
    let mut atlas = Atlas { is_markers: marker_layer.is_some(), ..Atlas::default() };
    // With split layers, only Aseprite's usual name for a frame says which layer it is of.
    let mark = marker_layer.map(|layer| format!("({layer})")).unwrap_or_default();
    let own = frames.map(|frames| Texture { image: meta.image, frames });
    for Texture { image, frames } in own.into_iter().chain(textures) {
        atlas.add_page(&image.unwrap_or_default())?;
        for (name, frame) in frames.0.into_iter().filter(|(name, _)| name.contains(&mark)) {
            let region = frame.region().map_err(|error| error.in_frame(&name))?;
            atlas.add_region(Region { name, ..region })?;
        }
    }
    let part = &mut atlas.part;
    require!(
        marker_layer.is_none() || !part.regions.is_empty(),
        "no frame has {mark:?} in its name; export with split layers, or give the Aseprite file"
    );
    if !meta.frame_tags.is_empty() || !animations.0.is_empty() {
        part.naming = Naming::Stated;
    }
    part.by_name = animations.0;
    let mut references = 0;
    for Tag { name, from, to, direction, repeat } in meta.frame_tags {
        let repeat = repeat.and_then(|count| count.into_text().trim().parse().ok());
        let repeat = repeat.filter(|&count| count > 0);
        // Aseprite writes every tag even when it exports only some frames.
        match Animation::run(&name, from..=to, part.regions.len()) {
            Ok(run) => {
                references += run.frames.len();
                part.animations.push(Animation { direction, repeat, ..run });
            }
            Err(error) => part.warnings.push(format!("{error}; it is left out")),
        }
        require!(references <= REFERENCES, "the tags cover more than {REFERENCES} frames in all");
    }
    let tracks = meta.slices.into_iter().map(|Track { name, keys }| {
        let keys = keys.into_iter().map(|key| Ok((key.frame, key.slice()?)));
        Ok(slices::Track { name, keys: keys.collect::<Result<_>>()? })
    });
    slices::place(tracks.collect::<Result<_>>()?, &mut part.regions)?;
    Ok(atlas)
}

impl Frame {
    fn region(&self) -> Result<Region> {
        let Rectangle { x, y, w, h } = self.frame;
        let trimmed = [length("w", w)?, length("h", h)?];
        let within = self.sprite_source_size.unwrap_or(Rectangle { x: 0.0, y: 0.0, w, h });
        // Aseprite's inner padding is in the frame, evenly, but not in its place in the source.
        let padding =
            if w - within.w == h - within.h { (w - within.w).max(0.0) / 2.0 } else { 0.0 };
        let size = self.source_size.unwrap_or(Size { w, h });
        let pivot = self.pivot.or(self.anchor).map(|Point { x, y }| {
            Ok::<_, Error>([position("the pivot", x * size.w)?, position("the pivot", y * size.h)?])
        });
        let vertex = |&index: &usize| {
            let missing =
                || Error::new(format_args!("a triangle has vertex {index}, which is absent"));
            let [x, y] = *self.vertices_uv.get(index).ok_or_else(missing)?;
            Ok::<_, Error>([position("a vertex", x)?, position("a vertex", y)?])
        };
        let mesh = self.triangles.iter().map(|[a, b, c]| Ok([vertex(a)?, vertex(b)?, vertex(c)?]));
        Ok(Region {
            corner: [length("x", x)?, length("y", y)?],
            trimmed,
            turn: if self.rotated { Turn::Clockwise } else { Turn::None },
            offset: [
                offset("spriteSourceSize.x", within.x - padding.floor())?,
                offset("spriteSourceSize.y", within.y - padding.floor())?,
            ],
            size: [length("sourceSize.w", size.w)?, length("sourceSize.h", size.h)?],
            pivot: pivot.transpose()?,
            duration_ms: self.duration.map(|duration| length("duration", duration)).transpose()?,
            mesh: mesh.collect::<Result<_>>()?,
            ..Region::default()
        })
    }
}

impl Key {
    fn slice(&self) -> Result<Slice> {
        let Rectangle { x, y, w, h } = self.bounds;
        let checked = |x, y| Ok::<_, Error>([position("a slice", x)?, position("a slice", y)?]);
        Ok(Slice {
            name: String::new(),
            corner: checked(x, y)?,
            size: checked(w, h)?,
            pivot: self.pivot.map(|pivot| checked(x + pivot.x, y + pivot.y)).transpose()?,
        })
    }
}

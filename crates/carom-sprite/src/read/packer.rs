//! TexturePacker's JSON in its three layouts, and Aseprite's, which extends it.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::atlas::{Atlas, length, offset, position};
use super::part::{Naming, Part};
use super::slices;
use super::timeline::Timeline;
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
    version: serde_json::Value,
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
    trimmed: Option<bool>,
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
    /// Some versions of Aseprite write -1 for a tag whose frames were all left out.
    to: isize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Scalar>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
struct Track {
    name: String,
    #[serde(default)]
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
    let File { frames, textures, animations, mut meta } = json::parse(text)?;
    require!(
        frames.is_some() || !textures.is_empty(),
        r#"it has neither "frames" nor "textures", so it is not an atlas"#
    );
    let mut atlas = Atlas { is_markers: marker_layer.is_some(), ..Atlas::default() };
    // With split layers, only Aseprite's usual name for a frame says which layer it is of.
    let mark = marker_layer.map(|layer| format!("({layer})")).unwrap_or_default();
    let own = frames.map(|frames| Texture { image: meta.image.take(), frames });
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
    part.by_name = animations.0;
    if !meta.frame_tags.is_empty() || !meta.slices.is_empty() {
        meta.apply_to(part)?;
    }
    if !part.animations.is_empty() || !part.by_name.is_empty() {
        part.naming = Naming::Stated;
    }
    Ok(atlas)
}

impl Meta {
    /// Adds the tags and the slices. One that cannot be placed is left out, with a warning.
    fn apply_to(self, part: &mut Part) -> Result<()> {
        let names: Vec<_> = part.regions.iter().map(|region| region.name.clone()).collect();
        let tagged = self.frame_tags.iter().filter_map(|tag| tag.to.try_into().ok()).max();
        let mut timeline = Timeline::new(&names, self.version.as_str().unwrap_or(""), tagged);
        let left_out = |error: Error| format!("{error}; it is left out");
        let mut references = 0;
        for tag in self.frame_tags {
            match tag.animation(&mut timeline, &mut part.warnings) {
                Ok(animation) => {
                    references += animation.frames.len();
                    part.animations.push(animation);
                }
                Err(error) => part.warnings.push(left_out(error)),
            }
            require!(
                references <= REFERENCES,
                "the tags cover more than {REFERENCES} frames in all"
            );
        }
        let (moments, mut tracks) = (timeline.moments(), Vec::new());
        for Track { name, keys } in self.slices {
            let keys = keys.into_iter().map(|key| Ok((key.frame, key.slice()?)));
            let keys = keys.collect::<Result<_>>()?;
            match timeline.owner("slice", &name) {
                Ok(title) => tracks.push((slices::Track { name, keys }, &moments[title][..])),
                Err(error) => part.warnings.push(left_out(error)),
            }
        }
        slices::place(tracks, &mut part.regions)
    }
}

impl Tag {
    fn animation(self, timeline: &mut Timeline, warnings: &mut Vec<String>) -> Result<Animation> {
        let Self { name, from, to, direction, repeat } = self;
        require!(to >= 0, "animation {name:?} has no frame in this sheet");
        let frames = timeline.tag(&name, from..=to.unsigned_abs())?;
        let (found, stated) = (frames.len(), to.unsigned_abs() - from + 1);
        if found < stated {
            warnings.push(format!(
                "animation {name:?} has {stated} frames, of which the sheet has {found}"
            ));
        }
        let repeat = repeat.and_then(|count| count.into_text().trim().parse().ok());
        let repeat = repeat.filter(|&count| count > 0);
        Ok(Animation { name, frames, direction, repeat })
    }
}

impl Frame {
    fn region(&self) -> Result<Region> {
        let Rectangle { x, y, w, h } = self.frame;
        let trimmed = [length("w", w)?, length("h", h)?];
        let mut within = self.sprite_source_size.unwrap_or(Rectangle { x: 0.0, y: 0.0, w, h });
        // Aseprite's inner padding is in the frame, evenly, but not in its place in the source.
        let padding =
            if w - within.w == h - within.h { (w - within.w).max(0.0) / 2.0 } else { 0.0 };
        let mut size = self.source_size.unwrap_or(Size { w, h });
        // Some packers repeat the place on the page here. Engines go by the flag.
        if self.trimmed == Some(false) {
            (within.x, within.y) = (0.0, 0.0);
            size = Size { w: w - 2.0 * padding, h: h - 2.0 * padding };
        }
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

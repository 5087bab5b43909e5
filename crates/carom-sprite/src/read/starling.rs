//! The XML of Sparrow, Starling and Kenney.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, length, number, offset, position};
use super::numbered;
use crate::error::{Error, Result, require};
use crate::sheet::{Region, Turn};

/// More attributes than any element needs. The parser compares each with those before it.
const MOST_ATTRIBUTES: usize = 64;

pub(super) fn parse(text: &str) -> Result<Atlas> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut atlas = Atlas::default();
    read_elements(&mut reader, &mut atlas).map_err(|error| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        error.on_line(1 + read.filter(|&byte| byte == b'\n').count())
    })?;
    require!(!atlas.page_names.is_empty(), "it has no TextureAtlas element, so it is not an atlas");

    // Adobe Animate gives a pivot only to the first frame of each animation.
    let mut pivots = FxHashMap::default();
    for region in &mut atlas.part.regions {
        if let Some((stem, _)) = numbered::split(&region.name) {
            let latest = pivots.entry(stem.to_owned()).or_insert(None);
            *latest = region.pivot.or(*latest);
            region.pivot = *latest;
        }
    }
    Ok(atlas)
}

fn read_elements(reader: &mut quick_xml::Reader<&[u8]>, atlas: &mut Atlas) -> Result<()> {
    let mut depth = 0_usize;
    loop {
        let event = reader.read_event().map_err(Error::new)?;
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                depth += usize::from(matches!(event, Event::Start(_)));
                match element.local_name().into_inner() {
                    "TextureAtlas" => {
                        let attributes = Attributes::of(element)?;
                        atlas.add_page(attributes.text("imagePath").unwrap_or_default())?;
                    }
                    "SubTexture" => atlas.add_region(Attributes::of(element)?.named_region()?)?,
                    _ => {}
                }
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => {
                require!(depth == 0, "the file ends inside an element; it may have been cut short");
                return Ok(());
            }
            _ => {}
        }
    }
}

struct Attributes<'a>(Vec<(&'a str, String)>);

impl<'a> Attributes<'a> {
    fn of(element: &'a BytesStart<'_>) -> Result<Self> {
        let mut all = Vec::new();
        for attribute in element.attributes() {
            require!(
                all.len() < MOST_ATTRIBUTES,
                "an element has over {MOST_ATTRIBUTES} attributes"
            );
            let attribute = attribute.map_err(Error::new)?;
            // Some packers write a name's `&` as it is.
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.unwrap_or_else(|_| attribute.value.clone()).into_owned();
            all.push((attribute.key.into_inner(), value));
        }
        Ok(Self(all))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| value.as_str())
    }

    fn optional<T>(&self, key: &str, check: fn(&str, f64) -> Result<T>) -> Result<Option<T>> {
        self.text(key).map(|text| check(key, number(key, text)?)).transpose()
    }

    fn required(&self, key: &str) -> Result<u32> {
        self.optional(key, length)?.ok_or_else(|| Error::new(format_args!("it has no {key}")))
    }

    fn named_region(&self) -> Result<Region> {
        let name = self.text("name").ok_or_else(|| Error::new("a SubTexture has no name"))?;
        let region = self.region().map_err(|error| error.in_frame(name))?;
        Ok(Region { name: name.to_owned(), ..region })
    }

    fn region(&self) -> Result<Region> {
        let rotated = self.text("rotated").map(str::trim);
        let rotated = rotated.is_some_and(|text| text.eq_ignore_ascii_case("true") || text == "1");
        let [width, height] = [self.required("width")?, self.required("height")?];
        let trimmed = if rotated { [height, width] } else { [width, height] };
        let shift = |key| Ok::<_, Error>(-self.optional(key, offset)?.unwrap_or_default());
        let (size, offset) =
            match [self.optional("frameWidth", length)?, self.optional("frameHeight", length)?] {
                [Some(width @ 1..), Some(height @ 1..)] => {
                    ([width, height], [shift("frameX")?, shift("frameY")?])
                }
                _ => (trimmed, [0, 0]),
            };
        let pivot = [self.optional("pivotX", position)?, self.optional("pivotY", position)?];
        Ok(Region {
            corner: [self.required("x")?, self.required("y")?],
            trimmed,
            turn: if rotated { Turn::Clockwise } else { Turn::None },
            offset,
            size,
            pivot: (pivot != [None; 2]).then(|| pivot.map(Option::unwrap_or_default)),
            ..Region::default()
        })
    }
}

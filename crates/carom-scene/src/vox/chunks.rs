//! The chunks of a MagicaVoxel file, as its author's `voxel-model` notes describe them.

use carom::glam::{DAffine3, DMat3, DVec3, IVec3};
use foldhash::{HashMap, HashSet};

use crate::error::{Error, Result, quoted};
use crate::limits;

#[derive(Default)]
pub(super) struct Chunks<'a> {
    pub models: Vec<Model<'a>>,
    pub nodes: HashMap<i32, Node>,
    pub hidden_layers: HashSet<i32>,
    /// The stored index of each colour, in the order that the editor's palette shows them.
    pub palette_order: Option<&'a [u8]>,
    /// Whether the models are the frames of one animation.
    pub is_pack: bool,
}

pub(super) struct Model<'a> {
    pub size: IVec3,
    /// x, y, z and the index of the colour.
    pub voxels: &'a [[u8; 4]],
}

pub(super) enum Node {
    Transform {
        child: i32,
        layer: i32,
        is_hidden: bool,
        placement: DAffine3,
    },
    Group(Vec<i32>),
    /// The index of a model.
    Shape(usize),
}

impl<'a> Chunks<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let Some(mut rest) = file.strip_prefix(b"VOX ").map(Bytes) else {
            return Err(Error::new("is not a MagicaVoxel file, which starts with \"VOX \""));
        };
        let _version = rest.integer()?;
        let (b"MAIN", _, mut rest) = rest.chunk()? else {
            return Err(Error::new("the first chunk is not MAIN"));
        };
        let (mut chunks, mut size) = (Self::default(), None);
        while !rest.0.is_empty() {
            let start = rest.0.as_ptr().addr() - file.as_ptr().addr();
            let read = rest.chunk().and_then(|(id, content, _)| chunks.add(id, content, &mut size));
            read.map_err(|error| error.at(format_args!("the chunk at byte {start}")))?;
        }
        Ok(chunks)
    }

    fn add(&mut self, id: &[u8], mut content: Bytes<'a>, size: &mut Option<IVec3>) -> Result<()> {
        match id {
            b"SIZE" => {
                *size = Some([content.integer()?, content.integer()?, content.integer()?].into())
            }
            b"XYZI" => {
                let size =
                    size.take().ok_or_else(|| Error::new("a model has no SIZE before it"))?;
                let count = content.count()?;
                let voxels = content.take(count.saturating_mul(4))?.as_chunks().0;
                self.models.push(Model { size, voxels });
            }
            b"nTRN" | b"nGRP" | b"nSHP" => {
                drop(self.nodes.insert(content.integer()?, node(id, content)?))
            }
            b"LAYR" => {
                let layer = content.integer()?;
                self.hidden_layers.extend(content.attributes()?.is_hidden.then_some(layer));
            }
            b"IMAP" => self.palette_order = Some(content.take(256)?),
            b"PACK" => self.is_pack = true,
            _ => {}
        }
        limits::check(self.models.len() + self.nodes.len(), limits::NODES, "models and nodes")
    }
}

/// Of an animation, this takes the first frame.
fn node(id: &[u8], mut content: Bytes<'_>) -> Result<Node> {
    let is_hidden = content.attributes()?.is_hidden;
    Ok(match id {
        b"nTRN" => {
            let [child, _reserved, layer] =
                [content.integer()?, content.integer()?, content.integer()?];
            let frames = (0..content.count()?).map(|_| content.attributes());
            let first = earliest(frames.map(|frame| frame.map(|it| (it.frame, it.placement))))?;
            Node::Transform { child, layer, is_hidden, placement: first.unwrap_or_default() }
        }
        b"nGRP" => {
            Node::Group((0..content.count()?).map(|_| content.integer()).collect::<Result<_>>()?)
        }
        _ => {
            let models = (0..content.count()?).map(|_| {
                let model = content.count()?;
                Ok((content.attributes()?.frame, model))
            });
            earliest(models)?.map_or(Node::Group(Vec::new()), Node::Shape)
        }
    })
}

fn earliest<T>(mut frames: impl Iterator<Item = Result<(i32, T)>>) -> Result<Option<T>> {
    let first = frames.try_fold(None, |first: Option<(i32, T)>, frame| {
        frame.map(|frame| first.filter(|first| first.0 <= frame.0).or(Some(frame)))
    });
    Ok(first?.map(|(_, value)| value))
}

/// Two bits each say which column the first and the second row have, and three give the signs.
fn rotation(bits: u8) -> Option<DMat3> {
    let (first, second) = (usize::from(bits & 3), usize::from(bits >> 2 & 3));
    (first != second && first.max(second) < 3).then(|| {
        let row = |column: usize, sign: u8| {
            DVec3::AXES[column] * (1.0 - f64::from(bits >> sign & 1) * 2.0)
        };
        DMat3::from_cols(row(first, 4), row(second, 5), row(3 - first - second, 6)).transpose()
    })
}

#[derive(Default)]
struct Attributes {
    is_hidden: bool,
    frame: i32,
    placement: DAffine3,
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let short = || Error::new("it ends too soon; the file may have been cut short");
        self.0.split_off(..length).ok_or_else(short)
    }

    fn integer(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.as_chunks().0[0]))
    }

    fn count(&mut self) -> Result<usize> {
        let count = self.integer()?;
        count.try_into().map_err(|_| Error::new(format_args!("a count is {count}")))
    }

    /// Its id, its content and its children.
    fn chunk(&mut self) -> Result<(&'a [u8], Self, Self)> {
        let (id, content, children) = (self.take(4)?, self.count()?, self.count()?);
        Ok((id, Self(self.take(content)?), Self(self.take(children)?)))
    }

    fn text(&mut self) -> Result<&'a [u8]> {
        self.count().and_then(|length| self.take(length))
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut all = Attributes::default();
        for _ in 0..self.count()? {
            let (key, value) = (self.text()?, String::from_utf8_lossy(self.text()?));
            let bad = |what| Error::new(format_args!("{} is not {what}", quoted(&value)));
            match key {
                b"_hidden" => all.is_hidden = value == "1",
                b"_f" => all.frame = value.trim().parse().map_err(|_| bad("a frame"))?,
                b"_r" => {
                    let axes = value.trim().parse().ok().and_then(rotation);
                    all.placement.matrix3 = axes.ok_or_else(|| bad("a rotation"))?;
                }
                b"_t" => {
                    let words = value.split_whitespace().take(4).map(str::parse::<i32>);
                    let [Ok(x), Ok(y), Ok(z)] = words.collect::<Vec<_>>()[..] else {
                        return Err(bad("a translation"));
                    };
                    all.placement.translation = IVec3::new(x, y, z).as_dvec3();
                }
                _ => {}
            }
        }
        Ok(all)
    }
}

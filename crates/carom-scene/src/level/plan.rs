//! A level as either editor describes it, before it is decided what collides.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::glam::{DAffine2, DVec2, IVec2};
use foldhash::HashMap;

use super::figure::{Figure, turn};
use super::files::{Budget, Files};
use super::lattice::{Lattice, Layout};
use super::record::coordinate;
use super::rules::{Rules, Traits};
use super::{LevelObject, Properties, Role, Room};
use crate::error::{Error, Result};

pub(super) struct Plan {
    /// The height of a cell, which is taken for a metre.
    pub meter: f64,
    /// Whether it may be seen from the side, so that things fall down the screen.
    pub has_down: bool,
    pub properties: Properties,
    pub rooms: Vec<Room>,
    pub sheets: Vec<Sheet>,
}

/// A layer.
pub(super) struct Sheet {
    /// After those of its groups, or of its LDtk level.
    pub path: String,
    pub class: String,
    pub properties: Properties,
    pub traits: Traits,
    pub grid: Option<Grid>,
    pub things: Vec<Thing>,
}

pub(super) struct Grid {
    pub lattice: Lattice,
    pub origin: DVec2,
    pub chunks: Vec<Chunk>,
    /// Each id that the chunks have, but 0, which is an empty cell.
    pub kinds: BTreeMap<u32, Kind>,
}

pub(super) struct Chunk {
    pub first: IVec2,
    pub columns: u32,
    /// Row by row from the top.
    pub ids: Vec<u32>,
}

/// A tile with its flips, or a value of an IntGrid.
pub(super) struct Kind {
    /// The tile's id with no flips, or the value.
    pub number: u32,
    /// The tile's class, or the value's name.
    pub name: Rc<str>,
    pub traits: Traits,
    /// From the corner of its cell.
    pub parts: Vec<Part>,
}

/// Something that may collide.
#[derive(Clone)]
pub(super) struct Part {
    pub figure: Figure,
    pub traits: Traits,
    /// Its role if nothing is said. `None` for a plain tile, which is solid if nothing else is.
    pub usually: Option<Role>,
}

/// An object or an entity.
pub(super) struct Thing {
    pub object: LevelObject,
    pub traits: Traits,
    /// In the object's own axes.
    pub parts: Vec<Part>,
}

impl Grid {
    /// Each kind, with the slots that hold it.
    pub fn slots_by_kind(&self) -> impl Iterator<Item = (&Kind, Vec<IVec2>)> {
        let mut slots = HashMap::<u32, Vec<IVec2>>::default();
        for chunk in &self.chunks {
            for (index, &id) in chunk.ids.iter().enumerate().filter(|&(_, &id)| id != 0) {
                slots.entry(id).or_default().push(self.lattice.slot(chunk.cell(index)));
            }
        }
        self.kinds.iter().map(move |(id, kind)| (kind, slots.remove(id).unwrap_or_default()))
    }

    /// The first and the last cell of an orthogonal layer that is all in one chunk.
    pub fn extent(&self) -> Option<[IVec2; 2]> {
        let [only] = &self.chunks[..] else { return None };
        let last = only.cell(only.ids.len().checked_sub(1)?);
        (self.lattice.layout == Layout::Orthogonal).then_some([only.first, last])
    }

    /// Describes each id that is in use, once.
    pub fn describe(&mut self, mut kind: impl FnMut(u32) -> Result<Kind>) -> Result<()> {
        for run in self.chunks.iter().flat_map(|chunk| chunk.ids.chunk_by(u32::eq)) {
            if run[0] != 0 && !self.kinds.contains_key(&run[0]) {
                self.kinds.insert(run[0], kind(run[0])?);
            }
        }
        Ok(())
    }
}

impl Chunk {
    fn cell(&self, index: usize) -> IVec2 {
        let columns = self.columns as usize;
        self.first + IVec2::new((index % columns) as i32, (index / columns) as i32)
    }
}

impl Part {
    pub fn new(figure: Figure, usually: Option<Role>) -> Self {
        Self { figure, traits: Traits::default(), usually }
    }
}

impl LevelObject {
    /// Puts it at `position`, turned by `angle`, with an outline in its own axes. It counts all
    /// that the object holds.
    pub(super) fn place(
        &mut self,
        (position, angle): (DVec2, f64),
        outline: &Figure,
        budget: &mut Budget,
    ) -> Result<()> {
        let outline = outline.mapped(DAffine2::from_translation(position) * turn(angle));
        let texts = self.name.len() + self.class.len() + self.layer.len();
        budget.spend(Budget::RECORD + 2 * texts + size_of::<DVec2>() * outline.corners().len())?;
        budget.properties(&self.properties)?;
        let [min, max] = outline.bounds();
        [self.position, self.min, self.max] = [narrow(position)?, narrow(min)?, narrow(max)?];
        self.rotation = angle as f32;
        self.points = outline.corners().map(narrow).collect::<Result<_>>()?;
        Ok(())
    }
}

pub(super) fn narrow(point: DVec2) -> Result<[f32; 2]> {
    match point.to_array().map(coordinate) {
        // Adding zero takes the sign from a negative zero.
        [Some(x), Some(y)] => Ok([x as f32 + 0.0, y as f32 + 0.0]),
        _ => Err(Error::new(format_args!("reaches {point}, but the limit is ±1e9"))),
    }
}

/// The files, the rules and the budget of one reading.
pub(super) struct Context<'a, 'f> {
    pub files: Files<'f>,
    pub rules: Rules<'a>,
    pub budget: Budget,
}

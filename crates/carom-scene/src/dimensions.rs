//! Tells 2D from 3D.

use crate::error::Result;
use crate::json::Node;

pub(crate) enum Dimensions {
    Two,
    Three,
}

impl Dimensions {
    /// From the value of a `dimensions` key.
    pub(crate) fn stated(node: Node<'_>) -> Result<Self> {
        let count = node.read::<u32>().ok();
        count.and_then(|count| Self::new(count as usize)).ok_or_else(|| node.expected("2 or 3"))
    }

    /// From the length of a vector. Without one, either reader can say what is missing.
    pub(crate) fn of_vector(vector: Option<Node<'_>>) -> Result<Self> {
        let Some(vector) = vector else { return Ok(Self::Two) };
        let length = vector.items().map_or(0, Iterator::count);
        Self::new(length).ok_or_else(|| vector.expected("a list of 2 or 3 numbers"))
    }

    fn new(count: usize) -> Option<Self> {
        match count {
            2 => Some(Self::Two),
            3 => Some(Self::Three),
            _ => None,
        }
    }
}

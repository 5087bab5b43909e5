//! The feature `serde`, for ids.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::id::Id;

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [self.index, self.generation].serialize(to)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let [index, generation] = <[u32; 2]>::deserialize(from)?;
        // An odd generation would name a vacant slot.
        let id = generation.is_multiple_of(2).then_some(Self { index, generation });
        id.ok_or_else(|| de::Error::custom("no world gives out this id"))
    }
}

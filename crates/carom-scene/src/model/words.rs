//! What the text formats have in common.

use crate::error::{Error, Result, quoted};

/// Reads three coordinates from the words of a text format.
pub(super) fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f32; 3]> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| Error::new("a vertex needs three coordinates"))?;
        // Exporters that follow the user's locale write a decimal comma.
        let value = word.parse::<f32>().or_else(|_| word.replacen(',', ".", 1).parse());
        let value = value.ok().filter(|value| value.is_finite());
        value.ok_or_else(|| Error::new(format_args!("{} is not a finite f32", quoted(word))))
    };
    Ok([coordinate()?, coordinate()?, coordinate()?])
}

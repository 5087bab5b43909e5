//! The tile ids of a layer, in each encoding and compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use carom::glam::IVec2;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::error::{Error, Result, quoted};
use crate::level::files::Budget;
use crate::level::plan::Chunk;
use crate::level::record::{Record, whole};

const ID: &str = "a tile id";
/// The window that streaming encoders ask for, up to level 19.
const ZSTD_WINDOW: u64 = 8 << 20;

#[derive(Clone, Copy)]
enum Encoding {
    /// An element for each cell in XML, or a list in JSON.
    Plain,
    Csv,
    Base64(Option<Compression>),
}

#[derive(Clone, Copy)]
enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

/// One chunk for a map of fixed size, and any number for an infinite one.
pub(super) fn read(layer: Record<'_>, budget: &mut Budget) -> Result<Vec<Chunk>> {
    let data = match layer {
        Record::Xml(_) => layer.child("data")?,
        Record::Json(_) => Some(layer),
    };
    let Some(data) = data else { return Ok(Vec::new()) };
    let compressions =
        [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let base64 = Encoding::Base64(data.word("compression", &compressions)?);
    let encoding = data.word("encoding", &[("csv", Encoding::Csv), ("base64", base64)])?;
    let encoding = encoding.unwrap_or(Encoding::Plain);

    let mut chunk = |first, sized: Record<'_>, holder: Record<'_>| {
        let side = |key| sized.need(key, sized.whole::<u32>(key));
        let (columns, rows) = (side("width")?, side("height")?);
        let count = sized.check(budget.grid([columns, rows]))?;
        let ids = ids(holder, encoding, count)?;
        if ids.len() != count {
            let found = if ids.len() > count { "more".to_owned() } else { ids.len().to_string() };
            let cause = format_args!("{columns} by {rows} makes {count} tiles, but it has {found}");
            return Err(holder.error(cause));
        }
        Ok(Chunk { first, columns, ids })
    };
    let chunks = data.list("chunks")?;
    let is_blank = match data {
        Record::Xml(element) => element.children.is_empty() && element.text.trim().is_empty(),
        Record::Json(_) => data.node("chunks").is_some(),
    };
    if chunks.is_empty() && !is_blank {
        return Ok(vec![chunk(IVec2::ZERO, layer, data)?]);
    }
    let placed = chunks.into_iter().map(|it| {
        let cell = |value| whole(value).filter(|_| value.abs() <= 1e8).map(|value| value as i32);
        let index = |key| it.need(key, it.scalar(key, "a whole number within ±1e8", cell));
        chunk(IVec2::new(index("x")?, index("y")?), it, it)
    });
    placed.collect()
}

/// The id under `gid`.
pub(super) fn gid(record: Record<'_>) -> Result<Option<u32>> {
    record.scalar("gid", ID, id)
}

/// Some exporters write an id whose top bit is set as a negative number.
fn id(value: f64) -> Option<u32> {
    let value = whole(value)?;
    u32::try_from(value).ok().or(i32::try_from(value).ok().map(i32::cast_unsigned))
}

/// At most one more than `count`.
fn ids(holder: Record<'_>, encoding: Encoding, count: usize) -> Result<Vec<u32>> {
    let text = match (holder, encoding) {
        (Record::Xml(element), Encoding::Plain) => {
            let tiles = element.all("tile").take(count + 1);
            return tiles.map(|tile| Ok(gid(Record::Xml(tile))?.unwrap_or(0))).collect();
        }
        (Record::Json(_), Encoding::Plain | Encoding::Csv) => {
            let items = holder.need("data", Ok(holder.node("data")))?.items()?.take(count + 1);
            return items
                .map(|it| it.as_number().and_then(id).ok_or_else(|| it.expected(ID)))
                .collect();
        }
        (Record::Xml(element), _) => &element.text,
        (Record::Json(_), _) => holder.need("data", holder.text("data"))?,
    };
    holder.check(match encoding {
        Encoding::Base64(compression) => unpack(text, compression, count),
        _ => {
            let words = text.split(|c: char| c == ',' || c.is_whitespace());
            let parse = |word: &str| {
                let refusal = || Error::new(format_args!("{} is not {ID}", quoted(word)));
                word.parse().ok().and_then(id).ok_or_else(refusal)
            };
            words.filter(|word| !word.is_empty()).take(count + 1).map(parse).collect()
        }
    })
}

fn unpack(text: &str, compression: Option<Compression>, count: usize) -> Result<Vec<u32>> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(cause).at("the tile data is damaged");
    let digits: String = text.split_ascii_whitespace().collect();
    let packed = STANDARD_NO_PAD.decode(digits.trim_end_matches('=')).map_err(|it| damaged(&it))?;
    let packed = &packed[..];
    let source: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(packed)),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(packed)),
        Some(Compression::Zstd) => {
            // The decoder fills its window before it yields, so that is bounded by the chunk too.
            let window = (8 * count as u64).max(ZSTD_WINDOW);
            Box::new(
                StreamingDecoder::new_with_max_window_size(packed, window)
                    .map_err(|it| damaged(&it))?,
            )
        }
    };
    let mut bytes = Vec::new();
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(damaged(&"it ends inside an id")),
    }
}

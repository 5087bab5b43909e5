//! STL, binary or text. Stored normals are ignored: exporters often get them wrong.

use super::assembly::{Assembly, check_triangle_count};
use super::words::position;
use crate::error::{Error, Result};
use crate::text;

/// Bytes of free text before a binary file's count of triangles.
const TITLE_BYTES: usize = 80;
/// Bytes for each triangle: a normal, three corners, and two spare.
const RECORD_BYTES: usize = 50;
const PADDING: &[u8] = b"\0\x1a \r\n";

pub(super) fn read(bytes: Vec<u8>) -> Result<Assembly> {
    // Binary files may start with "solid" too, so only the size tells the two apart.
    let body = bytes.get(TITLE_BYTES..).and_then(<[u8]>::split_first_chunk);
    let (stated, records) = body.map_or((None, &[][..]), |(count, rest)| {
        (Some(u32::from_le_bytes(*count) as usize), rest.as_chunks().0)
    });
    let present = records.len();
    // Old tools pad a file to a whole block. Any other surplus may be triangles that would be lost.
    if let Some((records, surplus)) = stated.and_then(|count| records.split_at_checked(count))
        && surplus.as_flattened().iter().all(|byte| PADDING.contains(byte))
    {
        return read_binary(records);
    }
    let text = text::decode(bytes)?;
    match stated {
        Some(stated) if text.contains('\0') => Err(Error::new(format_args!(
            "the header of this binary STL counts {stated} triangles, but the file holds {present}"
        ))),
        _ => read_text(&text),
    }
}

fn read_binary(records: &[[u8; RECORD_BYTES]]) -> Result<Assembly> {
    check_triangle_count(records.len())?;
    let mut assembly = Assembly::default();
    for (record, number) in records.iter().zip(1..) {
        let (floats, _) = record.as_chunks();
        let corners = [3, 6, 9].map(|x| [x, x + 1, x + 2].map(|i| f32::from_le_bytes(floats[i])));
        assembly.add(corners).map_err(|error| error.at(format_args!("triangle {number}")))?;
    }
    assembly.end_node("")?;
    Ok(assembly)
}

fn read_text(text: &str) -> Result<Assembly> {
    let mut reader = TextReader::default();
    for (line, number) in text.lines().zip(1..) {
        reader.read_line(line).map_err(|error| error.on_line(number))?;
    }
    if reader.is_open {
        let place = if reader.facet.is_some() { "inside a facet" } else { "before `endsolid`" };
        let cut_short = Error::new(format_args!("the file ends {place}"));
        return Err(cut_short.on_line(text.lines().count()));
    }
    reader.assembly.end_node(reader.solid)?;
    Ok(reader.assembly)
}

#[derive(Default)]
struct TextReader<'a> {
    assembly: Assembly,
    /// The name of the solid that is open.
    solid: &'a str,
    /// Whether an `endsolid` is still to come. Nothing else shows that the file is whole.
    is_open: bool,
    /// The corners so far of the facet that is open.
    facet: Option<Vec<[f32; 3]>>,
}

impl<'a> TextReader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<()> {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            let next_is_solid =
                || words.clone().next().is_some_and(|w| w.eq_ignore_ascii_case("solid"));
            self.is_open |= is("solid") || is("facet");
            if is("solid") {
                let name = line.split_once(word).map_or("", |(_, name)| name.trim());
                return self.assembly.end_node(std::mem::replace(&mut self.solid, name));
            } else if is("endsolid") || is("end") && next_is_solid() {
                // What follows is a name, which may hold any word.
                self.is_open = self.facet.is_some();
                break;
            } else if word.starts_with('#') {
                break;
            } else if is("facet") && self.facet.replace(Vec::with_capacity(3)).is_some() {
                return Err(Error::new("a facet starts before the last one has ended"));
            } else if is("vertex") {
                let outside = || Error::new("a vertex outside a facet");
                self.facet.as_mut().ok_or_else(outside)?.push(position(&mut words)?);
            } else if is("endfacet") {
                let corners = self.facet.take().unwrap_or_default();
                let count = corners.len();
                let miscount =
                    |_| Error::new(format_args!("a facet needs 3 vertices, but has {count}"));
                self.assembly.add(corners.try_into().map_err(miscount)?)?;
            }
        }
        Ok(())
    }
}

//! Wavefront OBJ: vertices, faces, objects and groups. Materials, normals and lines do not collide.

use super::assembly::{Assembly, check_triangle_count};
use super::face::Triangulator;
use super::words::position;
use crate::error::{Error, Result, quoted};
use crate::{limits, text};

const NO_GROUP: [&str; 4] = ["", "default", "off", "(null)"];

pub(super) fn read(bytes: Vec<u8>) -> Result<Assembly> {
    let text = text::decode(bytes)?;
    let mut lines = text.lines().zip(1..);
    let (mut file, mut object, mut name) = (Statements::default(), "", "");
    while let Some((line, number)) = lines.next() {
        let line = line.trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let continued = std::iter::successors(Some(without_comment(rest)), |line| {
            let next = line.ends_with('\\').then(|| lines.next()).flatten();
            next.map(|(line, _)| without_comment(line))
        });
        let words = continued.flat_map(|line| line.trim_end_matches('\\').split_whitespace());
        let on_line = |error: Error| error.on_line(number);
        match keyword {
            "v" => file.vertices.push(position(words).map_err(on_line)?),
            "f" => file.add_face(words, name, number).map_err(on_line)?,
            "o" => (object, name) = (name_in(rest), name_in(rest)),
            // These say that the faces are in no group, so they keep the name of their object.
            "g" if !object.is_empty() && NO_GROUP.contains(&name_in(rest)) => name = object,
            "g" => name = name_in(rest),
            _ => {}
        }
    }
    file.triangulate()
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(statement, _)| statement).trim()
}

/// Modellers write names such as `Wall #2` as they are, so only a `#` that stands alone ends one.
fn name_in(rest: &str) -> &str {
    let is_space = |next: Option<char>| next.is_none_or(char::is_whitespace);
    let stands_alone = |&at: &usize| {
        is_space(rest[..at].chars().next_back()) && is_space(rest[at + 1..].chars().next())
    };
    let end = rest.match_indices('#').map(|(at, _)| at).find(stands_alone);
    rest[..end.unwrap_or(rest.len())].trim()
}

/// Faces wait for the end of the file, since some exporters write them before their vertices.
#[derive(Default)]
struct Statements<'a> {
    vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, face after face.
    corners: Vec<usize>,
    faces: Vec<Face<'a>>,
}

struct Face<'a> {
    /// Of its object or group.
    name: &'a str,
    line: usize,
    corners: std::ops::Range<usize>,
}

impl<'a> Statements<'a> {
    fn add_face(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        name: &'a str,
        line: usize,
    ) -> Result<()> {
        let start = self.corners.len();
        for word in words.take(limits::FACE_CORNERS + 1) {
            self.corners.push(self.vertex_index(word)?);
        }
        let corners = start..self.corners.len();
        if !(1..=limits::FACE_CORNERS).contains(&corners.len()) {
            let most = limits::FACE_CORNERS;
            return Err(Error::new(format_args!("a face must have 1 to {most} corners")));
        }
        // Some exporters write a loose point or edge as a face.
        if corners.len() < 3 {
            self.corners.truncate(start);
            return Ok(());
        }
        self.faces.push(Face { name, line, corners });
        check_triangle_count(self.corners.len() - 2 * self.faces.len())
    }

    /// The vertex of a corner written as `v`, `v/t`, `v//n` or `v/t/n`.
    fn vertex_index(&self, corner: &str) -> Result<usize> {
        let (number, count) =
            (corner.split_once('/').map_or(corner, |(v, _)| v), self.vertices.len());
        match number.parse::<isize>() {
            Ok(index @ 1..) => Ok(index.unsigned_abs() - 1),
            Ok(back @ ..0) => count.checked_add_signed(back).ok_or_else(|| {
                Error::new(format_args!("vertex {back} is named, but only {count} come before"))
            }),
            Ok(0) => Err(Error::new("vertex 0 is named, but vertices count from 1")),
            Err(_) => Err(Error::new(format_args!("{} is not a vertex number", quoted(corner)))),
        }
    }

    fn triangulate(&self) -> Result<Assembly> {
        let (mut assembly, mut triangulator) = (Assembly::default(), Triangulator::default());
        let mut corners = Vec::new();
        for node in self.faces.chunk_by(|a, b| std::ptr::eq(a.name, b.name)) {
            for face in node {
                let on_line = |error: Error| error.on_line(face.line);
                corners.clear();
                for &index in &self.corners[face.corners.clone()] {
                    corners.push(self.vertex(index).map_err(on_line)?);
                }
                for triangle in triangulator.triangulate(&corners) {
                    assembly.add(triangle.map(|index| corners[index])).map_err(on_line)?;
                }
            }
            assembly.end_node(node[0].name)?;
        }
        Ok(assembly)
    }

    fn vertex(&self, index: usize) -> Result<[f32; 3]> {
        self.vertices.get(index).copied().ok_or_else(|| {
            let (number, count) = (index + 1, self.vertices.len());
            Error::new(format_args!("vertex {number} is named, but the file has {count}"))
        })
    }
}

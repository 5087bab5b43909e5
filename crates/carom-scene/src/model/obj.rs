//! Wavefront OBJ: the `v` and `f` statements. Materials, normals and lines do not collide.

use super::face::Triangulator;
use super::{Welder, check_triangle_count, position};
use crate::error::{Error, Result, quoted};
use crate::{limits, text};

pub(super) fn read(bytes: Vec<u8>, welder: &mut Welder) -> Result<()> {
    let text = text::decode(bytes);
    let mut lines = text.lines().map(without_comment).zip(1..);
    let mut file = Statements::default();
    while let Some((line, number)) = lines.next() {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let continued = std::iter::successors(Some(rest), |line| {
            line.ends_with('\\').then(|| lines.next()).flatten().map(|(line, _)| line)
        });
        let words = continued.flat_map(|line| line.trim_end_matches('\\').split_whitespace());
        let outcome = match keyword {
            "v" => position(words).map(|vertex| file.vertices.push(vertex)),
            "f" => file.add_face(words, number),
            _ => Ok(()),
        };
        outcome.map_err(|error| error.on_line(number))?;
    }
    file.triangulate(welder)
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(statement, _)| statement).trim()
}

/// Faces wait for the end of the file, since some exporters write them before their vertices.
#[derive(Default)]
struct Statements {
    vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, face after face.
    corners: Vec<usize>,
    faces: Vec<Face>,
}

struct Face {
    line: usize,
    corners: std::ops::Range<usize>,
}

impl Statements {
    fn add_face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words.take(limits::FACE_CORNERS + 1) {
            self.corners.push(self.vertex_index(word)?);
        }
        let corners = start..self.corners.len();
        if !(3..=limits::FACE_CORNERS).contains(&corners.len()) {
            let most = limits::FACE_CORNERS;
            return Err(Error::new(format_args!("a face must have 3 to {most} corners")));
        }
        self.faces.push(Face { line, corners });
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

    fn triangulate(&self, welder: &mut Welder) -> Result<()> {
        let (mut triangulator, mut corners) = (Triangulator::default(), Vec::new());
        for face in &self.faces {
            corners.clear();
            for &index in &self.corners[face.corners.clone()] {
                corners.push(*self.vertices.get(index).ok_or_else(|| {
                    let (number, count) = (index + 1, self.vertices.len());
                    Error::new(format_args!("vertex {number} is named, but the file has {count}"))
                        .on_line(face.line)
                })?);
            }
            for triangle in triangulator.triangulate(&corners) {
                welder.add(triangle.map(|index| corners[index]))?;
            }
        }
        Ok(())
    }
}

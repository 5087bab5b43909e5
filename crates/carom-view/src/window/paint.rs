//! A sketch, painted in the window. A sketch's pixels are egui's points.

use std::sync::Arc;

use carom::glam::Vec2;
use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, TextureFilter,
    TextureHandle, TextureOptions, epaint::Vertex, pos2,
};
use tiny_skia::Pixmap;

use super::solids::SolidPainter;
use crate::cache::Cache;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::sketch::{Item, Sketch, Solids, rectangle};

pub(super) struct Easel {
    /// Without it, 2D can still be shown.
    solids: Result<SolidPainter>,
    /// By the image's address, which the image keeps its own.
    textures: Cache<*const Pixmap, (Arc<Pixmap>, TextureHandle)>,
}

impl Easel {
    pub fn new(window: &egui_glow::Painter) -> Self {
        Self { solids: SolidPainter::new(window.gl().clone()), textures: Cache::default() }
    }

    pub fn paint(
        &mut self,
        sketch: Sketch,
        to: &Painter,
        window: &mut egui_glow::Painter,
    ) -> Result {
        let points = |corners: &[Vec2]| corners.iter().copied().map(point).collect::<Vec<_>>();
        let mut shapes = Vec::with_capacity(sketch.items.len());
        for item in sketch.items {
            shapes.push(match item {
                Item::Solids(solids) => self.solids(solids, to.pixels_per_point(), window)?,
                Item::Polygon { mut corners, fill, edge } => {
                    // egui smooths the edges of a clockwise polygon only.
                    let fan =
                        corners.array_windows().map(|&[a, b]| [a, b].map(|it| it - corners[0]));
                    if fan.map(|[a, b]| a.perp_dot(b)).sum::<f32>() < 0.0 {
                        corners.reverse();
                    }
                    Shape::convex_polygon(points(&corners), fill, (1.0, edge))
                }
                Item::Patch { corners, fill } => {
                    let mut mesh = Mesh::default();
                    corners
                        .iter()
                        .for_each(|&corner| mesh.colored_vertex(point(corner), fill.into()));
                    (2..corners.len() as u32).for_each(|last| mesh.add_triangle(0, last - 1, last));
                    Shape::mesh(mesh)
                }
                Item::Line { ends, width, color } => {
                    Shape::line_segment(ends.map(point), (width, color))
                }
                Item::Dot { center, radius, color } => {
                    Shape::circle_filled(point(center), radius, color)
                }
                Item::Text { at, size, color, text } => {
                    let text =
                        to.layout_no_wrap(text, FontId::proportional(size.round()), color.into());
                    let corner = Align2::LEFT_CENTER.anchor_size(point(at), text.size()).min;
                    Shape::galley(corner, text, color.into())
                }
                Item::Image { image, to_screen } => {
                    let size = Vec2::new(image.width() as f32, image.height() as f32);
                    let mut mesh = Mesh::with_texture(self.texture(&image, to.ctx())?);
                    mesh.vertices.extend(rectangle(Vec2::ZERO, Vec2::ONE).map(|share| Vertex {
                        pos: point(to_screen.transform_point2(share * size)),
                        uv: point(share),
                        color: Color32::WHITE,
                    }));
                    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
                    Shape::mesh(mesh)
                }
            });
        }
        to.extend(shapes);
        self.textures.evict(drop);
        self.solids.iter_mut().for_each(SolidPainter::end_frame);
        Ok(())
    }

    fn solids(
        &mut self,
        mut solids: Solids,
        scale: f32,
        window: &mut egui_glow::Painter,
    ) -> Result<Shape> {
        let (area, painter) = (solids.camera.viewport(), self.solids.as_mut());
        solids.camera = solids.camera.with_viewport(area.size() * scale);
        let texture = painter.map_err(|error| error.clone())?.draw(&solids, window)?;
        let place = Rect::from_min_max(point(area.origin()), point(area.origin() + area.size()));
        let flipped = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
        Ok(Shape::image(texture, place, flipped, Color32::WHITE))
    }

    fn texture(&mut self, image: &Arc<Pixmap>, context: &egui::Context) -> Result<egui::TextureId> {
        let size = [image.width() as usize, image.height() as usize];
        let most = context.input(|input| input.max_texture_side);
        if size.iter().any(|&side| side > most) {
            return Err(Error::new(format_args!("this GPU shows images of up to {most} a side")));
        }
        let upload = || {
            let options =
                TextureOptions { magnification: TextureFilter::Nearest, ..Default::default() };
            let pixels = ColorImage::from_rgba_premultiplied(size, image.data());
            (image.clone(), context.load_texture("sprite", pixels, options))
        };
        Ok(self.textures.get(Arc::as_ptr(image), upload).1.id())
    }
}

fn point(pixel: Vec2) -> Pos2 {
    pos2(pixel.x, pixel.y)
}

impl From<Color> for Color32 {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

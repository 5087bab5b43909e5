//! The options of `carom sprite`, and what the library makes of them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use carom_sprite::{Color, Form, Format, Grid, Origin, Reader, Tracer, Winding, YAxis};
use clap::builder::{PossibleValuesParser, TypedValueParser};

const EXAMPLES: &str = "\
Examples:
  carom sprite hero.aseprite -o hero.colliders.json --preview hero.svg
  carom sprite sheet.png --grid 32x32 --animation run=0..5 --animation jump=6..8
  carom sprite frames/ --shape hull --max-vertices 6 --origin 16,32
  carom sprite atlas.json --format box2d --scale 0.01 -o shapes.h
  carom sprite hero.aseprite --marker-layer hull --format godot -o hero.tscn
  carom sprite tiles.bmp --grid 16x16 --key ff00ff --format tiled -o tiles.tsx";

const FORMS: &[(&str, Form)] = &[
    ("pieces", Form::Pieces),
    ("hull", Form::Hull),
    ("outline", Form::Outline),
    ("box", Form::Box),
    ("circle", Form::Circle),
];
const FORMATS: &[(&str, Format)] = &[
    ("json", Format::Json),
    ("rust", Format::Rust),
    ("c", Format::C),
    ("chipmunk", Format::Chipmunk),
    ("chipmunk6", Format::Chipmunk6),
    ("box2d", Format::Box2d),
    ("godot", Format::Godot),
    ("tiled", Format::Tiled),
    ("phaser", Format::Phaser),
    ("matter", Format::Phaser),
];
const Y_AXES: &[(&str, YAxis)] = &[("up", YAxis::Up), ("down", YAxis::Down)];
const WINDINGS: &[(&str, Winding)] =
    &[("ccw", Winding::CounterClockwise), ("cw", Winding::Clockwise)];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// Images, folders of images, atlases (JSON, XML, libGDX) or Aseprite files
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Cut each image into cells of this size, row by row
    #[arg(long, value_name = "WxH", value_parser = cell, help_heading = "Frames")]
    grid: Option<[u32; 2]>,
    /// Pixels around the grid
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Frames")]
    margin: u32,
    /// Pixels between cells
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Frames")]
    spacing: u32,
    /// Name a run of frames, counted from 0, with both ends included; may be repeated
    #[arg(long, value_name = "NAME=FIRST..LAST", value_parser = run, help_heading = "Frames")]
    pub(super) animation: Vec<(String, RangeInclusive<usize>)>,

    /// The least alpha of a solid pixel [default: 128]
    #[arg(long, value_name = "N", help_heading = "Tracing")]
    alpha: Option<u8>,
    /// A colour that is never solid, such as ff00ff
    #[arg(long, value_name = "COLOR", help_heading = "Tracing")]
    key: Option<Color>,
    /// What the solid pixels become [default: pieces]
    #[arg(long, value_parser = one_of(FORMS), help_heading = "Tracing")]
    shape: Option<Form>,
    /// How far an edge may stray from the art [default: to suit each frame]
    #[arg(long, value_name = "PX", help_heading = "Tracing")]
    tolerance: Option<f32>,
    /// Drop smaller islands and fill smaller holes [default: 4 × tolerance²]
    #[arg(long, value_name = "PX", help_heading = "Tracing")]
    min_area: Option<f32>,
    /// The most vertices of a polygon [default: 8 for a piece, otherwise no limit]
    #[arg(long, value_name = "N", help_heading = "Tracing")]
    max_vertices: Option<usize>,

    /// Give each frame the hull of its dots, drawn on a clear or plain background
    #[arg(long, help_heading = "Marker dots")]
    markers: bool,
    /// Take only pixels of this colour as dots
    #[arg(long, value_name = "COLOR", help_heading = "Marker dots")]
    marker_color: Option<Color>,
    /// Take the dots from this Aseprite layer, even if it is hidden
    #[arg(long, value_name = "NAME", help_heading = "Marker dots")]
    marker_layer: Option<String>,
    /// Take the dots from this image, which is laid out as the sheet is
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "marker_layer",
        help_heading = "Marker dots"
    )]
    pub(super) marker_image: Option<PathBuf>,

    /// An engine's format also sets its usual origin, y and winding
    #[arg(long, value_parser = one_of(FORMATS), default_value = "json", help_heading = "Output")]
    pub(super) format: Format,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// Also draw the polygons over the art, as a .png or .svg file
    #[arg(long, value_name = "FILE", value_parser = preview, help_heading = "Output")]
    pub(super) preview: Option<Preview>,
    /// World units for each pixel [default: 1]
    #[arg(long, value_name = "F", help_heading = "Output")]
    scale: Option<f64>,
    /// center, top-left, pivot, or X,Y in pixels from the top left [default: center]
    #[arg(long, value_parser = origin, allow_hyphen_values = true, help_heading = "Output")]
    origin: Option<Origin>,
    /// Which way y grows [default: up]
    #[arg(long, value_parser = one_of(Y_AXES), help_heading = "Output")]
    y: Option<YAxis>,
    /// ccw is a positive area in the numbers as written [default: ccw]
    #[arg(long, value_parser = one_of(WINDINGS), help_heading = "Output")]
    winding: Option<Winding>,
}

#[derive(Clone)]
pub(super) struct Preview {
    pub(super) file: PathBuf,
    pub(super) is_svg: bool,
}

impl Arguments {
    pub(super) fn reader(&self) -> Result<Reader, String> {
        if self.grid.is_none() && [self.margin, self.spacing] != [0, 0] {
            return Err("--margin and --spacing need --grid".to_owned());
        }
        let grid = self.grid.map(|cell| Grid::new(cell).margin(self.margin).spacing(self.spacing));
        let reader = grid.into_iter().fold(Reader::new(), Reader::grid);
        Ok(self.marker_layer.iter().fold(reader, Reader::marker_layer))
    }

    pub(super) fn tracer(&self) -> Result<Tracer, String> {
        let has_dots = self.markers
            || self.marker_color.is_some()
            || self.marker_layer.is_some()
            || self.marker_image.is_some();
        if has_dots && !matches!(self.shape, None | Some(Form::Hull | Form::Pieces)) {
            return Err("marker dots always give their hull, so leave out --shape".to_owned());
        }
        if self.format == Format::Phaser && self.shape == Some(Form::Outline) {
            return Err("Phaser takes only convex polygons, so use another --shape".to_owned());
        }
        let mut tracer = self.format.tracer();
        if has_dots {
            tracer = tracer.markers();
        }
        tracer = self.marker_color.into_iter().fold(tracer, Tracer::marker_color);
        tracer = self.alpha.into_iter().fold(tracer, Tracer::alpha);
        tracer = self.key.into_iter().fold(tracer, Tracer::key);
        tracer = self.shape.into_iter().fold(tracer, Tracer::form);
        tracer = self.tolerance.into_iter().fold(tracer, Tracer::tolerance);
        tracer = self.min_area.into_iter().fold(tracer, Tracer::min_area);
        tracer = self.max_vertices.into_iter().fold(tracer, Tracer::max_vertices);
        tracer = self.scale.into_iter().fold(tracer, Tracer::scale);
        tracer = self.origin.into_iter().fold(tracer, Tracer::origin);
        tracer = self.y.into_iter().fold(tracer, Tracer::y_axis);
        tracer = self.winding.into_iter().fold(tracer, Tracer::winding);
        tracer.check().map_err(|error| error.to_string())?;
        Ok(tracer)
    }
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|word| {
        let choice = choices.iter().find(|&&(name, _)| name == word);
        choice.map(|&(_, value)| value).ok_or("it is not one of the choices")
    })
}

fn pair<T: std::str::FromStr>(text: &str, separator: &str) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separator)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn cell(text: &str) -> Result<[u32; 2], &'static str> {
    let size = pair(&text.replace(['X', '×'], "x"), "x").filter(|size| !size.contains(&0));
    size.ok_or("expected a width and a height above zero, such as 32x48")
}

fn run(text: &str) -> Result<(String, RangeInclusive<usize>), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(name, range)| Some((name, pair(range, "..")?)));
    match parts {
        Some((name, [first, last])) if first <= last => Ok((name.to_owned(), first..=last)),
        _ => Err("expected a name and a rising range of frames, such as run=0..5"),
    }
}

fn origin(text: &str) -> Result<Origin, &'static str> {
    match text {
        "center" => Ok(Origin::Center),
        "top-left" => Ok(Origin::TopLeft),
        "pivot" => Ok(Origin::Pivot),
        _ => pair(text, ",").map(Origin::Point).ok_or("expected center, top-left, pivot or X,Y"),
    }
}

fn preview(text: &str) -> Result<Preview, &'static str> {
    match text.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some(kind @ ("png" | "svg")) => Ok(Preview { file: text.into(), is_svg: kind == "svg" }),
        _ => Err("expected a name that ends in .png or .svg"),
    }
}

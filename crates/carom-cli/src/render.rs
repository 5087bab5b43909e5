//! `carom render`.

use std::path::PathBuf;

use carom_view::{Overlay, Render};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  carom render demo:pyramid -o pyramid.gif
  carom render level.json -o level.png --steps 120 --camera main --show heat,contacts
  carom render ship.glb -o ship.png --size 800x600 --eye=4,3,-6";

#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", crate::demos::demo_list()))]
pub(crate) struct Arguments {
    /// A scene, model or sprite file, or demo:NAME
    scene: PathBuf,
    /// The file to write: a .png picture or a .gif animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels [default: the camera's viewport, and at most 640 wide for an animation]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// The step after which the picture is taken or the animation ends [default: 0, or 3 seconds]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The step after which the animation starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u64,
    /// How fast the animation plays, as a share of real time [default: 1]
    #[arg(long, value_name = "SHARE", value_parser = positive)]
    speed: Option<f32>,
    /// One of the scene's cameras, or overview [default: the first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Move a 3D camera here
    #[arg(long, value_name = "X,Y,Z", value_parser = eye, allow_hyphen_values = true)]
    eye: Option<[f32; 3]>,
    /// Point the camera here
    #[arg(long, value_name = "X,Y[,Z]", value_parser = point, allow_hyphen_values = true)]
    target: Option<Box<[f32]>>,
    /// Show things this many times as large
    #[arg(long, value_name = "FACTOR", value_parser = positive)]
    zoom: Option<f32>,
    /// Overlays to draw, with commas between them
    #[arg(long, value_name = "OVERLAYS", value_delimiter = ',', value_parser = overlay())]
    show: Vec<Overlay>,
    /// Overlays to leave out; caption, cutaway and joints are on by default
    #[arg(long, value_name = "OVERLAYS", value_delimiter = ',', value_parser = overlay())]
    #[arg(hide_possible_values = true)]
    hide: Vec<Overlay>,
    /// The side of the heat map's cells [default: that of the spatial hash]
    #[arg(long, value_name = "SIDE", value_parser = positive)]
    cell_size: Option<f32>,
    /// Flip the demo's switch
    #[arg(long)]
    switch: bool,
}

type Parsed<T> = std::result::Result<T, &'static str>;

fn size(text: &str) -> Parsed<[u32; 2]> {
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    size.ok_or("expected a width and a height, such as 1280x720")
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

fn positive(text: &str) -> Parsed<f32> {
    number(text).filter(|&number| number > 0.0).ok_or("expected a number above 0")
}

fn point(text: &str) -> Parsed<Box<[f32]>> {
    let numbers: Option<Box<[f32]>> = text.split(',').map(number).collect();
    let numbers = numbers.filter(|numbers| matches!(numbers.len(), 2 | 3));
    numbers.ok_or("expected two or three numbers with commas between them")
}

fn eye(text: &str) -> Parsed<[f32; 3]> {
    let eye = point(text).ok().and_then(|numbers| (*numbers).try_into().ok());
    eye.ok_or("expected three numbers with commas between them")
}

fn overlay() -> impl TypedValueParser<Value = Overlay> {
    let all = || Overlay::ALL.iter().copied();
    let named =
        move |name: String| all().find(|overlay| overlay.name() == name).ok_or("no such overlay");
    PossibleValuesParser::new(all().map(Overlay::name)).try_map(named)
}

pub(crate) fn main(arguments: Arguments) -> Result {
    let mut render = Render::default().from_step(arguments.from).switched(arguments.switch);
    render = arguments.size.into_iter().fold(render, Render::size);
    render = arguments.steps.into_iter().fold(render, Render::steps);
    render = arguments.speed.into_iter().fold(render, Render::speed);
    render = arguments.camera.into_iter().fold(render, Render::camera);
    render = arguments.eye.into_iter().fold(render, Render::eye);
    render = arguments.target.into_iter().fold(render, Render::target);
    render = arguments.zoom.into_iter().fold(render, Render::zoom);
    render = arguments.cell_size.into_iter().fold(render, Render::cell_size);
    render = arguments.show.into_iter().fold(render, |render, one| render.overlay(one, true));
    render = arguments.hide.into_iter().fold(render, |render, one| render.overlay(one, false));
    Ok(render.save(arguments.scene, arguments.output)?)
}

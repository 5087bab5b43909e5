//! The window.

mod controls;
mod gl;
mod paint;
mod panels;
mod session;
mod solids;
mod watch;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use carom::Viewport;
use egui::{
    Align2, Area, CentralPanel, Context, Frame, Key, ScrollArea, Sense, SidePanel, TopBottomPanel,
    Ui, ViewportCommand,
};

use crate::Demo;
use crate::color::{CORAL, FLOOR, MIST, NIGHT, SKY, WHITE};
use crate::error::{Error, Result};
use crate::overlay::Overlay;
use controls::pixel;
use paint::Easel;
use session::{Order, Session};
use watch::Watch;

const SIZE: [f32; 2] = [1440.0, 810.0];
const PANEL_WIDTH: f32 = 216.0;
/// How often a window at rest looks at its file.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

const KEYS: [(Key, Order); 6] = [
    (Key::P, Order::Pause),
    (Key::Period, Order::Step),
    (Key::Comma, Order::StepBack),
    (Key::X, Order::Switch),
    (Key::C, Order::NextCamera),
    (Key::H, Order::Toggle(Overlay::Heat)),
];

/// Whether the environment names a display. On macOS and Windows there is taken to be one.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Shows a scene, a model, a sprite or `demo:NAME` in a window, until that is closed. Call it from
/// the main thread.
///
/// # Errors
/// If there is no such file or demo, or no window can be opened. What is wrong inside a file is
/// shown in the window, until the file is mended.
pub fn view(source: impl AsRef<Path>) -> Result {
    let source = source.as_ref();
    let file = Demo::open(source).transpose()?.is_none().then(|| source.to_owned());
    if let Some(Err(error)) = file.as_deref().map(Path::metadata) {
        return Err(Error::in_file(source, format_args!("cannot be read: {error}")));
    }
    if !has_display() {
        return Err(Error::new("there is no display; `carom render` draws to a file without one"));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(SIZE)
        .with_app_id("carom")
        .with_title("carom");
    let open = |context: &Context, window: &egui_glow::Painter| -> carom_window::App {
        let mut viewer = Viewer::new(context, window, source, file.clone());
        Box::new(move |context, window| viewer.frame(context, window))
    };
    // The window's libraries panic when a system library that they load is missing.
    match catch_unwind(AssertUnwindSafe(|| carom_window::run(viewport, &open))) {
        Ok(closed) => {
            closed.map_err(|error| Error::new(format_args!("cannot open a window: {error}")))
        }
        Err(_) => Err(Error::new("the window failed")),
    }
}

struct Viewer {
    /// The file that was given or dropped last, which stays in the list beside the demos.
    file: Option<PathBuf>,
    watch: Watch,
    session: Option<Session>,
    /// Why the source cannot be opened or played on. Its last good version stays in view.
    error: Option<Error>,
    easel: Easel,
    has_panels: bool,
    title: String,
}

impl Viewer {
    fn new(
        context: &Context,
        window: &egui_glow::Painter,
        source: &Path,
        file: Option<PathBuf>,
    ) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.interaction.selectable_labels = false;
            let look = &mut style.visuals;
            look.panel_fill = NIGHT.mix(FLOOR, 0.2).into();
            look.selection.bg_fill = SKY.mix(NIGHT, 0.6).into();
            look.selection.stroke.color = WHITE.into();
            look.widgets.noninteractive.fg_stroke.color = MIST.into();
            look.widgets.noninteractive.bg_stroke.color = FLOOR.into();
            look.widgets.inactive.fg_stroke.color = MIST.into();
            look.widgets.inactive.bg_fill = FLOOR.into();
            look.widgets.inactive.weak_bg_fill = FLOOR.into();
        });
        let (watch, easel) = (Watch::new(source.to_owned()), Easel::new(window));
        Self {
            file,
            watch,
            session: None,
            error: None,
            easel,
            has_panels: true,
            title: String::new(),
        }
    }

    fn open(&mut self, source: PathBuf) {
        (self.watch, self.session, self.error) = (Watch::new(source), None, None);
    }

    fn load(&mut self, context: &Context) {
        let dropped = context.input(|input| input.raw.dropped_files.last()?.path.clone());
        if let Some(file) = dropped {
            self.file = Some(file.clone());
            self.open(file);
        }
        let Some(loaded) = self.watch.poll() else { return };
        self.error = loaded.as_ref().err().cloned();
        match (loaded, &mut self.session) {
            (Ok(show), Some(session)) => session.replace(show),
            (Ok(show), session) => *session = Some(Session::new(show)),
            (Err(_), _) => {}
        }
    }

    fn read_keys(&mut self, context: &Context, orders: &mut Vec<Order>) {
        let has_keys = !context.wants_keyboard_input();
        context.input(|input| {
            let presses = |key| if has_keys { input.num_presses(key) } else { 0 };
            orders.extend(KEYS.iter().flat_map(|&(key, order)| vec![order; presses(key)]));
            self.has_panels ^= presses(Key::F) > 0;
            if presses(Key::R) > 0 {
                self.watch.reload();
            }
            if let Some(session) = &mut self.session {
                session.is_rewinding = has_keys && controls::is_held(input, Key::Backspace);
            }
        });
    }

    fn panels(&mut self, context: &Context, orders: &mut Vec<Order>) {
        let side = |panel: SidePanel| panel.resizable(false).exact_width(PANEL_WIDTH);
        let scrolled = || ScrollArea::vertical().auto_shrink(false);
        TopBottomPanel::bottom("transport").exact_height(38.0).show(context, |ui| {
            if self.session.as_mut().is_some_and(|session| panels::transport(ui, session, orders)) {
                self.watch.reload();
            }
        });
        side(SidePanel::left("settings")).show(context, |ui| {
            scrolled().show(ui, |ui| {
                if let Some(source) = panels::sources(ui, self.file.as_deref(), self.watch.source())
                {
                    self.open(source);
                }
                self.session.iter_mut().for_each(|session| panels::settings(ui, session, orders));
            })
        });
        side(SidePanel::right("figures")).show(context, |ui| {
            scrolled().show(ui, |ui| {
                self.session.iter().for_each(|session| panels::figures(ui, session, orders));
            })
        });
    }

    /// Plays and paints one frame. Returns why an overlay is missing.
    fn play(
        &mut self,
        ui: &mut Ui,
        window: &mut egui_glow::Painter,
        orders: &[Order],
    ) -> Result<Option<String>> {
        let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let area = Viewport::new(pixel(view.rect.min), view.rect.size().max(egui::Vec2::ONE))?;
        let Some(session) = &mut self.session else { return Ok(None) };
        orders.iter().try_for_each(|&order| session.obey(order))?;
        let controls = controls::read(&view);
        let mut sketch = session.frame(&controls, area)?;
        if !session.is_paused || session.is_rewinding || controls.keys != Default::default() {
            ui.ctx().request_repaint();
        }
        let problem = sketch.problem.take();
        self.easel.paint(sketch, &painter, window).map(|()| problem)
    }

    /// The title names what is picked, so that a script can read it too.
    fn retitle(&mut self, context: &Context) {
        let state = match self.session.as_ref().map(|session| session.show.picked()) {
            _ if self.error.is_some() => " (error)".to_owned(),
            None => " (opening)".to_owned(),
            Some(None) => String::new(),
            Some(Some((name, _))) => format!(" (picked {})", name.escape_debug()),
        };
        let title = format!("carom: {}{state}", self.watch.source().display());
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn frame(&mut self, context: &Context, window: &mut egui_glow::Painter) {
        let mut orders = Vec::new();
        self.load(context);
        self.read_keys(context, &mut orders);
        if self.has_panels {
            self.panels(context, &mut orders);
        }
        let view = CentralPanel::default().frame(Frame::NONE.fill(NIGHT.into()));
        let problem = view.show(context, |ui| self.play(ui, window, &orders)).inner;
        let problem = problem.unwrap_or_else(|error| Some(self.error.insert(error).to_string()));
        if let Some(message) = self.error.as_ref().map(Error::to_string).or(problem) {
            banner(context, &message);
        }
        self.retitle(context);
        context
            .request_repaint_after(WATCH_INTERVAL / if self.watch.is_loading() { 10 } else { 1 });
    }
}

fn banner(context: &Context, message: &str) {
    let frame =
        Frame::NONE.fill(NIGHT.into()).stroke((1.5, CORAL)).inner_margin(14).corner_radius(6);
    let area = Area::new(egui::Id::new("error")).anchor(Align2::CENTER_BOTTOM, [0.0, -60.0]);
    area.interactable(false).show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(640.0);
            ui.label(egui::RichText::new(format!("error: {message}")).monospace().color(WHITE));
        });
    });
}

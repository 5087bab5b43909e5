//! The system's window and its events, with egui on top.
//!
//! The event loop is generic, and so is compiled where it is run. In a crate of its own it can go
//! unoptimised, which shortens a first build.

mod surface;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use egui::{Context, ViewportBuilder, ViewportCommand, ViewportId};
use egui_glow::Painter;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

use surface::Surface;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Lays out and plays one frame.
pub type App = Box<dyn FnMut(&Context, &mut Painter)>;

type Opener<'a> = &'a dyn Fn(&Context, &Painter) -> App;

thread_local! {
    /// A program may make only one, however many windows it opens in turn.
    static EVENTS: RefCell<Option<EventLoop<()>>> = const { RefCell::new(None) };
}

/// Shows the application that `open` makes, until its window is closed.
///
/// # Errors
/// If the system gives no window, or no OpenGL context for it.
pub fn run(viewport: ViewportBuilder, open: Opener<'_>) -> Result {
    let mut events = EVENTS.take().map_or_else(EventLoop::new, Ok)?;
    let mut host = Host { viewport, open, shown: None, outcome: Ok(()) };
    let ended = events.run_app_on_demand(&mut host);
    EVENTS.set(Some(events));
    host.outcome.and(ended.map_err(Into::into))
}

struct Host<'a> {
    viewport: ViewportBuilder,
    open: Opener<'a>,
    shown: Option<Shown>,
    outcome: Result,
}

impl Host<'_> {
    fn close(&mut self, events: &ActiveEventLoop, outcome: Result) {
        (self.shown, self.outcome) = (None, outcome);
        events.exit();
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Shown::new(events, self.viewport.clone(), self.open) {
            Ok(shown) => self.shown = Some(shown),
            Err(error) => self.close(events, Err(error)),
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(shown)) = (cause, &self.shown) {
            events.set_control_flow(ControlFlow::Wait);
            shown.surface.window().request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shown) = &mut self.shown else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(events, Ok(())),
            WindowEvent::RedrawRequested => match shown.draw() {
                Ok(pause) => events.set_control_flow(
                    (Instant::now().checked_add(pause))
                        .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
                ),
                Err(error) => self.close(events, Err(error)),
            },
            event => {
                if shown.input.on_window_event(shown.surface.window(), &event).repaint {
                    shown.surface.window().request_redraw();
                }
            }
        }
    }
}

/// The surface is dropped last, since the rest draw on it.
struct Shown {
    app: App,
    painter: Painter,
    input: egui_winit::State,
    surface: Surface,
}

impl Shown {
    fn new(events: &ActiveEventLoop, viewport: ViewportBuilder, open: Opener<'_>) -> Result<Self> {
        let context = Context::default();
        let attributes = egui_winit::create_winit_window_attributes(&context, viewport);
        let surface = Surface::new(events, attributes)?;
        let painter = Painter::new(surface.functions().into(), "", None, true)?;
        let (app, side) = (open(&context, &painter), Some(painter.max_texture_side()));
        let input = egui_winit::State::new(context, ViewportId::ROOT, events, None, None, side);
        surface.window().request_redraw();
        Ok(Self { app, painter, input, surface })
    }

    /// Returns how long the next frame may wait, if nothing happens.
    fn draw(&mut self) -> Result<Duration> {
        let Self { app, painter, input, surface } = self;
        let (context, window) = (input.egui_ctx().clone(), surface.window());
        let Some(size) = surface.fit() else { return Ok(Duration::MAX) };
        let output = context.run(input.take_egui_input(window), |context| app(context, painter));
        input.handle_platform_output(window, output.platform_output);
        let scale = output.pixels_per_point;
        let meshes = context.tessellate(output.shapes, scale);
        painter.clear(size, [0.0, 0.0, 0.0, 1.0]);
        painter.paint_and_update_textures(size, scale, &meshes, &output.textures_delta);
        surface.present()?;
        let root = &output.viewport_output[&ViewportId::ROOT];
        for command in &root.commands {
            if let ViewportCommand::Title(title) = command {
                window.set_title(title);
            }
        }
        Ok(root.repaint_delay)
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}

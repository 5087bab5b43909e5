//! A window with an OpenGL context, which is current for as long as it lives.
//!
//! Making one is unsafe because the system is handed a raw handle of the window.

#![allow(unsafe_code)]

use std::num::NonZeroU32;

use egui_glow::glow;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{self, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow, finalize_window};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use crate::Result;

/// The window is dropped last, since the others hold its handle.
pub(super) struct Surface {
    context: PossiblyCurrentContext,
    surface: surface::Surface<WindowSurface>,
    window: Window,
}

impl Surface {
    pub fn new(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes.clone()))
            .build(events, ConfigTemplateBuilder::new(), |mut configs| {
                configs.next().expect("the display offers OpenGL")
            })?;
        let window = window.map_or_else(|| finalize_window(events, attributes, &config), Ok);
        let (window, display) = (window?, config.display());
        let handle = Some(window.window_handle()?.as_raw());
        let context = |api| {
            let attributes = ContextAttributesBuilder::new().with_context_api(api).build(handle);
            // SAFETY: the window outlives the context.
            unsafe { display.create_context(&config, &attributes) }
        };
        let context =
            context(ContextApi::OpenGl(None)).or_else(|_| context(ContextApi::Gles(None)));
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface.
        let surface = unsafe { display.create_window_surface(&config, &attributes) }?;
        let context = context.and_then(|own| own.make_current(&surface))?;
        // A driver that cannot wait for the screen still draws.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { context, surface, window })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn functions(&self) -> glow::Context {
        let display = self.context.display();
        // SAFETY: the context is current, and the addresses are its display's.
        unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) }
    }

    /// Gives it the window's size, and returns that, unless the window is minimised to nothing.
    pub fn fit(&self) -> Option<[u32; 2]> {
        let size: [u32; 2] = self.window.inner_size().into();
        self.surface.resize(&self.context, NonZeroU32::new(size[0])?, NonZeroU32::new(size[1])?);
        Some(size)
    }

    pub fn present(&self) -> Result {
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

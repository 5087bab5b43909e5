//! The few OpenGL objects that solids need.
//!
//! Every call into OpenGL is unsafe for two reasons: the context must be current, and a draw must
//! stay within its buffers. The window's one context is current while the application runs,
//! and [`Mesh`] counts what it uploads.

#![allow(unsafe_code)]

use egui_glow::glow::{self, Context, HasContext};

use crate::error::{Error, Result};

/// A position and a normal.
pub(super) type Vertex = [f32; 7];
/// A rotation, a position and a material.
pub(super) type Instance = [f32; 11];

const SAMPLES: i32 = 4;

pub(super) struct Program(glow::Program);

impl Program {
    pub fn new(gl: &Context, vertex: &str, fragment: &str) -> Result<Self> {
        let version = if gl.version().is_embedded { "300 es" } else { "330 core" };
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program().map_err(Error::new)?;
            for (kind, text) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind).map_err(Error::new)?;
                gl.shader_source(
                    shader,
                    &format!("#version {version}\nprecision highp float;\n{text}"),
                );
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    let log = gl.get_shader_info_log(shader);
                    return Err(Error::new(format_args!("3D needs OpenGL 3.3 or ES 3.0: {log}")));
                }
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(Error::new(gl.get_program_info_log(program)));
            }
            Ok(Self(program))
        }
    }

    /// Makes it the one that draws. A uniform's type follows from its count of numbers.
    pub fn bind(&self, gl: &Context, uniforms: &[(&str, &[f32])]) {
        // SAFETY: the context is current, and glow passes each slice with its length.
        unsafe {
            gl.use_program(Some(self.0));
            for &(name, numbers) in uniforms {
                let place = gl.get_uniform_location(self.0, name);
                match numbers.len() {
                    1 => gl.uniform_1_f32_slice(place.as_ref(), numbers),
                    2 => gl.uniform_2_f32_slice(place.as_ref(), numbers),
                    3 => gl.uniform_3_f32_slice(place.as_ref(), numbers),
                    4 => gl.uniform_4_f32_slice(place.as_ref(), numbers),
                    _ => gl.uniform_matrix_4_f32_slice(place.as_ref(), false, numbers),
                }
            }
        }
    }
}

pub(super) struct Mesh {
    layout: glow::VertexArray,
    vertices: glow::Buffer,
    instances: glow::Buffer,
    vertex_count: i32,
}

impl Mesh {
    pub fn new(gl: &Context, triangles: &[Vertex]) -> Result<Self> {
        let vertex_count = triangles.len().try_into().map_err(Error::new)?;
        // SAFETY: the context is current, and the attributes add up to a `Vertex` and an `Instance`.
        unsafe {
            let layout = gl.create_vertex_array().map_err(Error::new)?;
            gl.bind_vertex_array(Some(layout));
            let mut location = 0;
            let mut buffer = |widths: &[i32], divisor, data: &[u8]| {
                let buffer = gl.create_buffer().map_err(Error::new)?;
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, data, glow::STATIC_DRAW);
                let (stride, mut offset) = (4 * widths.iter().sum::<i32>(), 0);
                for &width in widths {
                    gl.enable_vertex_attrib_array(location);
                    gl.vertex_attrib_pointer_f32(
                        location,
                        width,
                        glow::FLOAT,
                        false,
                        stride,
                        offset,
                    );
                    gl.vertex_attrib_divisor(location, divisor);
                    (location, offset) = (location + 1, offset + 4 * width);
                }
                Ok::<_, Error>(buffer)
            };
            let vertices = buffer(&[4, 3], 0, bytemuck::cast_slice(triangles))?;
            Ok(Self { layout, vertices, instances: buffer(&[4, 3, 4], 1, &[])?, vertex_count })
        }
    }

    pub fn draw(&self, gl: &Context, instances: &[Instance]) {
        let (data, count) = (bytemuck::cast_slice(instances), instances.len() as i32);
        // SAFETY: the context is current, and both counts are of what was uploaded.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, data, glow::STREAM_DRAW);
            gl.draw_arrays_instanced(glow::TRIANGLES, 0, self.vertex_count, count);
        }
    }

    pub fn delete(self, gl: &Context) {
        // SAFETY: the context is current, and nothing else names these.
        unsafe {
            gl.delete_vertex_array(self.layout);
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.instances);
        }
    }
}

/// The depth of what the sun sees.
pub(super) struct ShadowMap {
    frame: glow::Framebuffer,
    depths: glow::Texture,
    pub side: i32,
}

impl ShadowMap {
    pub fn new(gl: &Context) -> Result<Self> {
        use glow::{DEPTH_ATTACHMENT, FRAMEBUFFER, TEXTURE_2D};
        let (depths, side) = (texture(gl)?, if is_emulated(gl) { 1024 } else { 4096 });
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            let (format, none) =
                (glow::DEPTH_COMPONENT24 as i32, glow::PixelUnpackData::Slice(None));
            let (kind, number) = (glow::DEPTH_COMPONENT, glow::UNSIGNED_INT);
            gl.tex_image_2d(TEXTURE_2D, 0, format, side, side, 0, kind, number, none);
            let compare = glow::COMPARE_REF_TO_TEXTURE as i32;
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_COMPARE_MODE, compare);
            let frame = gl.create_framebuffer().map_err(Error::new)?;
            gl.bind_framebuffer(FRAMEBUFFER, Some(frame));
            gl.framebuffer_texture_2d(FRAMEBUFFER, DEPTH_ATTACHMENT, TEXTURE_2D, Some(depths), 0);
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            gl.bind_framebuffer(FRAMEBUFFER, None);
            Ok(Self { frame, depths, side })
        }
    }

    /// Draws it anew, and leaves it as the texture that shaders read.
    pub fn fill(&self, gl: &Context, draw: impl FnOnce()) {
        begin(gl, self.frame, [self.side; 2], [0.0; 3]);
        draw();
        // SAFETY: the context is current.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.depths));
        }
    }
}

/// A texture to draw a view into, with smooth edges.
pub(super) struct Target {
    pub texture: glow::Texture,
    /// With many samples to a pixel, and with the texture.
    frames: [glow::Framebuffer; 2],
    /// The colours and the depths of the samples.
    samples: [glow::Renderbuffer; 2],
    size: [i32; 2],
}

impl Target {
    pub fn new(gl: &Context) -> Result<Self> {
        // SAFETY: the context is current.
        let frame = || unsafe { gl.create_framebuffer() }.map_err(Error::new);
        // SAFETY: as above.
        let store = || unsafe { gl.create_renderbuffer() }.map_err(Error::new);
        let (frames, samples) = ([frame()?, frame()?], [store()?, store()?]);
        Ok(Self { texture: texture(gl)?, frames, samples, size: [0; 2] })
    }

    pub fn resize(&mut self, gl: &Context, size @ [width, height]: [i32; 2]) {
        use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, RENDERBUFFER, RGBA8, TEXTURE_2D};
        if std::mem::replace(&mut self.size, size) == size {
            return;
        }
        let count = if is_emulated(gl) { 0 } else { SAMPLES };
        let uses = [(RGBA8, COLOR_ATTACHMENT0), (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)];
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.frames[0]));
            for (store, (format, role)) in self.samples.into_iter().zip(uses) {
                gl.bind_renderbuffer(RENDERBUFFER, Some(store));
                gl.renderbuffer_storage_multisample(RENDERBUFFER, count, format, width, height);
                gl.framebuffer_renderbuffer(FRAMEBUFFER, role, RENDERBUFFER, Some(store));
            }
            let (texture, none) = (Some(self.texture), glow::PixelUnpackData::Slice(None));
            let (kind, number) = (glow::RGBA, glow::UNSIGNED_BYTE);
            gl.bind_texture(TEXTURE_2D, texture);
            gl.tex_image_2d(TEXTURE_2D, 0, RGBA8 as i32, width, height, 0, kind, number, none);
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.frames[1]));
            gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
        }
    }

    /// Draws it anew, and hands the context back to the window.
    pub fn fill(&self, gl: &Context, background: [f32; 3], draw: impl FnOnce()) {
        begin(gl, self.frames[0], self.size, background);
        draw();
        let ([x, y], colors) = (self.size, glow::COLOR_BUFFER_BIT);
        // SAFETY: the context is current.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.frames[1]));
            gl.blit_framebuffer(0, 0, x, y, 0, 0, x, y, colors, glow::NEAREST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.bind_vertex_array(None);
            gl.disable(glow::DEPTH_TEST);
        }
    }
}

/// Whether the CPU does the drawing, so that each sample is dear.
fn is_emulated(gl: &Context) -> bool {
    // SAFETY: the context is current.
    unsafe { gl.get_parameter_string(glow::RENDERER) }.contains("llvmpipe")
}

/// A new texture, which is left bound.
fn texture(gl: &Context) -> Result<glow::Texture> {
    // SAFETY: the context is current.
    unsafe {
        let texture = gl.create_texture().map_err(Error::new)?;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::LINEAR as i32);
        }
        for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, axis, glow::CLAMP_TO_EDGE as i32);
        }
        Ok(texture)
    }
}

fn begin(gl: &Context, frame: glow::Framebuffer, size: [i32; 2], [red, green, blue]: [f32; 3]) {
    // SAFETY: the context is current.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(frame));
        gl.viewport(0, 0, size[0], size[1]);
        gl.disable(glow::SCISSOR_TEST);
        gl.disable(glow::BLEND);
        gl.enable(glow::DEPTH_TEST);
        gl.clear_color(red, green, blue, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
    }
}

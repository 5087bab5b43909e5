//! Embree 4 through its C interface, on one thread, at its default medium quality.

use std::ffi::{c_char, c_void};
use std::ptr::{copy_nonoverlapping, null_mut};

use super::meshes::Soup;
use super::ours::Ray;
use super::rays::Caster;
use crate::Result;

type Handle = *mut c_void;

const TRIANGLES: u32 = 0;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const THREE_INTEGERS: u32 = 0x5003;
const THREE_FLOATS: u32 = 0x9003;

/// `RTCRayHit`. The hit has room for any depth of instancing.
#[repr(C, align(16))]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask_id_and_flags: [u32; 3],
    hit: [u32; 28],
}

unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> Handle;
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcReleaseGeometry(geometry: Handle);
    fn rtcCommitScene(scene: Handle);
    fn rtcReleaseScene(scene: Handle);
    fn rtcIntersect1(scene: Handle, ray: *mut RayHit, arguments: Handle);
}

thread_local! {
    // SAFETY: the configuration is a C string. The device lives until the program ends.
    static DEVICE: Handle = unsafe { rtcNewDevice(c"threads=1".as_ptr()) };
}

struct Scene(Handle);

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and this is its only owner.
        unsafe { rtcReleaseScene(self.0) }
    }
}

impl Scene {
    fn cast(&self, ray: &Ray) -> f32 {
        let mut query = RayHit {
            origin: ray.origin.into(),
            near: 0.0,
            direction: ray.direction.into(),
            time: 0.0,
            far: f32::INFINITY,
            mask_id_and_flags: [u32::MAX, 0, 0],
            hit: [u32::MAX; 28],
        };
        // SAFETY: the scene is committed, and the query has the layout and alignment of the header.
        unsafe { rtcIntersect1(self.0, &raw mut query, null_mut()) };
        query.far
    }
}

pub fn build(Soup { vertices, triangles }: &Soup) -> Result<Caster> {
    let device = Some(DEVICE.with(|device| *device)).filter(|device| !device.is_null());
    let device = device.ok_or("Embree did not start")?;
    // SAFETY: each buffer is made with the length and the stride of what is copied into it.
    let scene = unsafe {
        let (scene, geometry) = (rtcNewScene(device), rtcNewGeometry(device, TRIANGLES));
        let buffer =
            |kind, format, count| rtcSetNewGeometryBuffer(geometry, kind, 0, format, 12, count);
        let to = buffer(VERTEX_BUFFER, THREE_FLOATS, vertices.len());
        copy_nonoverlapping(vertices.as_ptr(), to.cast(), vertices.len());
        let to = buffer(INDEX_BUFFER, THREE_INTEGERS, triangles.len());
        copy_nonoverlapping(triangles.as_ptr(), to.cast(), triangles.len());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene);
        Scene(scene)
    };
    Ok(Box::new(move |ray| scene.cast(ray)))
}

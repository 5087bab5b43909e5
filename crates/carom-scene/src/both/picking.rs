//! Picks in a scene, and names what was hit.

use std::borrow::Cow;

use carom::Viewport;

use super::dim::engine::{DVector, Found, Pick, Picked, Vector};
use super::mounted::{Mounted, counted_from};
use super::scene::Scene;
use crate::error::{Error, Result, unknown};
use crate::hits::{Hit, Hits};

impl Scene {
    pub(crate) fn pick(&self, name: Option<&str>, pixel: [f32; 2], slack: f32) -> Result<Hits<'_>> {
        let Some((name, Mounted { camera, base })) = self.camera_for(name, pixel)? else {
            return Ok(Hits { camera: None, hits: Vec::new() });
        };
        let (options, mut found) = (Pick::default().slack(slack), Vec::new());
        let mut world = Cow::Borrowed(&self.world);
        if base != world.origin() {
            world.to_mut().set_origin(base).map_err(Error::new)?;
        }
        world.pick_all(&camera, pixel, options, &mut found).map_err(Error::new)?;
        Ok(Hits {
            camera: Some(name),
            hits: found.iter().map(|hit| self.named(hit, base)).collect(),
        })
    }

    /// The camera of that name, or else the one that is on top at `pixel`.
    fn camera_for(&self, name: Option<&str>, pixel: [f32; 2]) -> Result<Option<(&str, Mounted)>> {
        let mut all = self.cameras.iter().map(|(name, own)| (&**name, *own));
        if self.cameras().next().is_none() {
            return Err(Error::new(r#"has no "cameras" to pick with"#));
        }
        let Some(name) = name else {
            let viewports = self.cameras().map(|(_, camera)| camera.viewport());
            let under = Viewport::under(viewports, &[], pixel);
            return Ok(under.and_then(|under| all.nth(under.index)));
        };
        let found = all.find(|&(known, _)| known == name);
        let names = self.cameras().map(|(name, _)| name);
        found.map(Some).ok_or_else(|| Error::new(unknown("camera", name, names)))
    }

    fn named(&self, hit: &Found<Picked>, base: DVector) -> Hit<'_> {
        let point = base + DVector::from(hit.point);
        let mut colliders = self.world.body(hit.body).into_iter().flat_map(|body| body.colliders());
        Hit {
            name: self.name(hit.body).unwrap_or_default(),
            distance: hit.distance,
            point: Vector::from(counted_from(self.world.origin(), point.into())).into(),
            absolute_point: point.into(),
            normal: hit.normal.into(),
            collider: colliders.position(|own| own.id() == hit.collider).unwrap_or_default(),
            piece: hit.piece,
            barycentric: hit.barycentric.map(Into::into),
        }
    }
}

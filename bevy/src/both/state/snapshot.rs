//! The resource as bytes: a header, a checksum, and the rest in postcard's format.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dim::DIM;
use super::{Collider, Links, Node, Physics, Spec, engine};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    world: Vec<u8>,
    links: Links,
    is_all_touched: bool,
    /// In order of entity, so that equal states give equal bytes.
    nodes: Vec<(Entity, Node, Spec)>,
    /// Each shared shape once, with the places in `nodes` that have it.
    shapes: Vec<(Collider, Vec<usize>)>,
}

fn header() -> String {
    format!("bevy_carom {} {DIM}D\n", env!("CARGO_PKG_VERSION"))
}

impl Physics {
    /// A snapshot of all of it, for this release of the plugin.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut links = self.links.clone();
        let mut nodes: Vec<_> = std::mem::take(&mut links.nodes)
            .into_iter()
            .map(|(entity, mut node)| {
                let spec = Arc::unwrap_or_clone(std::mem::take(&mut node.spec));
                (entity, node, spec)
            })
            .collect();
        nodes.sort_unstable_by_key(|node| node.0);
        let (mut shapes, mut places) = (Vec::<(Collider, Vec<usize>)>::new(), BTreeMap::new());
        for (index, (_, _, spec)) in nodes.iter_mut().enumerate() {
            let Some(Collider::Shape(shared)) = spec.collider.as_deref() else { continue };
            let place = *places.entry(shared.shape().identity()).or_insert(shapes.len());
            if place == shapes.len() {
                shapes.push((Collider::Shape(shared.clone()), Vec::new()));
            }
            shapes[place].1.push(index);
            spec.collider = None;
        }
        let (world, is_all_touched) = (self.world.to_bytes(), self.is_all_touched);
        let snapshot = Snapshot { world, links, is_all_touched, nodes, shapes };
        let body = postcard::to_allocvec(&snapshot).expect("any shape can be put on a static body");
        [header().as_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// The resource that a [snapshot](Self::to_bytes) was made from.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let header = header();
        let foreign = || Error::new(format_args!("this is no snapshot of {}", header.trim_end()));
        let rest = bytes.strip_prefix(header.as_bytes()).ok_or_else(foreign)?;
        let (_, body) = (rest.split_first_chunk())
            .filter(|(sum, body)| u32::from_le_bytes(**sum) == crc32fast::hash(body))
            .ok_or_else(|| Error::new("the snapshot is damaged or cut short"))?;
        let Snapshot { world, mut links, is_all_touched, mut nodes, shapes } =
            postcard::from_bytes(body).map_err(|_| foreign())?;
        for (shape, places) in shapes {
            for place in places {
                nodes.get_mut(place).ok_or_else(foreign)?.2.collider =
                    Some(Box::new(shape.clone()));
            }
        }
        let whole = |(entity, node, spec)| (entity, Node { spec: Arc::new(spec), ..node });
        links.nodes = nodes.into_iter().map(whole).collect();
        Ok(Self { links, is_all_touched, ..Self::new(engine::World::from_bytes(&world)?) })
    }
}

//! Makes the world of a level.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::BodyId;
use carom::d2::{Aabb, Body, BodyKind, Camera, Collider, World};
use foldhash::HashSet;

use super::files::Budget;
use super::pile::{Piece, Pile};
use super::plan::{Grid, Part, Plan, Sheet, Thing};
use super::rules::{Rules, Traits};
use super::tile_maps::{self, Filling};
use super::{Layer, Level, LevelObject, Role};
use crate::error::{Error, Result, quoted};
use crate::{d2, limits};

/// The picture that the level's camera is made for, and the share of it that is left around.
const VIEWPORT: [f32; 2] = [1280.0, 720.0];
const MARGIN: f32 = 0.05;

struct Builder<'a> {
    level: Level,
    rules: &'a Rules<'a>,
    budget: &'a mut Budget,
    /// The role of a tile about which nothing is said.
    plain: Role,
    names: HashSet<String>,
}

pub(super) fn level(
    plan: Plan,
    world: World,
    rules: &Rules<'_>,
    budget: &mut Budget,
) -> Result<Level> {
    let Plan { properties, rooms, sheets, .. } = plan;
    let (scene, warnings, layers, objects) =
        (d2::Scene::new(world), rules.unmatched()?, vec![], vec![]);
    let level = Level { scene, tiles: 0, properties, rooms, layers, objects, warnings };
    let mut builder =
        Builder { level, rules, budget, plain: Role::Empty, names: HashSet::default() };
    if !builder.stops_anything(&sheets) {
        builder.plain = Role::Solid;
        if builder.stops_anything(&sheets) {
            builder.level.warnings.push("nothing says what is solid, so every tile is".to_owned());
        }
    }
    for sheet in sheets {
        let place = format!("layer {}", quoted(&sheet.path));
        builder.add_layer(sheet).map_err(|error| error.at(place))?;
    }
    let mut level = builder.level;
    level.scene.set_camera("level", camera(&level));
    Ok(level)
}

impl Builder<'_> {
    fn stops_anything(&self, sheets: &[Sheet]) -> bool {
        sheets.iter().any(|sheet| {
            let kinds = sheet.grid.iter().flat_map(|grid| grid.kinds.values());
            let things = sheet.things.iter().map(|thing| (&thing.parts, thing.traits));
            kinds.map(|kind| (&kind.parts, kind.traits)).chain(things).any(|(parts, traits)| {
                self.pieces(parts, traits.within(sheet.traits)).any(|it| it.role > Role::Sensor)
            })
        })
    }

    /// Those of `parts` that are in the world.
    fn pieces(&self, parts: &[Part], outer: Traits) -> impl Iterator<Item = Piece> {
        let pieces = parts.iter().map(move |part| {
            let traits = part.traits.within(outer);
            let role = self.rules.role(traits, part.usually.unwrap_or(self.plain));
            Piece { figure: part.figure.clone(), role, surface: traits.surface }
        });
        pieces.filter(|piece| piece.role != Role::Empty)
    }

    fn add_layer(&mut self, sheet: Sheet) -> Result<()> {
        let Sheet { path, class, properties, traits, grid, things } = sheet;
        let mut layer = Layer { name: path, class, properties, ..Layer::default() };
        grid.map_or(Ok(()), |grid| self.add_cells(&grid, traits, &mut layer))?;
        for thing in things {
            let place = format!("object {}", thing.object.id);
            let object = self.add_object(thing, traits).map_err(|error| error.at(place))?;
            layer.objects += 1;
            layer.count(object.role, 1);
            self.level.objects.push(object);
        }
        self.level.tiles += layer.tiles;
        self.level.layers.push(layer);
        Ok(())
    }

    /// What stops things is one body. Sensors have one for each name, so that an event tells a
    /// ladder from water.
    fn add_cells(&mut self, grid: &Grid, outer: Traits, layer: &mut Layer) -> Result<()> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (kind, slots) in grid.slots_by_kind() {
            let pieces: Vec<_> = self.pieces(&kind.parts, kind.traits.within(outer)).collect();
            layer.tiles += slots.len() as u64;
            layer.count(strongest(&pieces), slots.len() as u64);
            self.warn_of_hollows(&pieces, format_args!("tile {}", kind.number));
            let (sensors, others): (Vec<_>, _) =
                pieces.into_iter().partition(|it| it.role == Role::Sensor);
            let slots = Rc::<[_]>::from(slots);
            for (group, pieces) in [(None, others), (Some(&*kind.name), sensors)] {
                if !pieces.is_empty() {
                    let filling = Filling { number: kind.number, pieces, slots: slots.clone() };
                    groups.entry(group).or_default().push(filling);
                }
            }
        }
        for (group, fillings) in groups {
            let extent = grid.extent().filter(|_| group.is_none());
            let colliders = tile_maps::colliders(&grid.lattice, extent, &fillings, self.budget)?;
            let name = match group {
                None => layer.name.clone(),
                Some(name) => {
                    format!("{}/{}", layer.name, if name.is_empty() { "sensors" } else { name })
                }
            };
            let place = |body: Body| body.at(grid.origin.as_vec2());
            let body = self.add(name, "", BodyKind::Static, colliders, place)?;
            layer.body = layer.body.or(body.filter(|_| group.is_none()));
        }
        Ok(())
    }

    fn add_object(&mut self, thing: Thing, outer: Traits) -> Result<LevelObject> {
        let Thing { mut object, traits, parts } = thing;
        let traits = traits.within(outer);
        let kind = traits.body.unwrap_or(BodyKind::Static);
        let (pieces, mut pile): (Vec<_>, _) =
            (self.pieces(&parts, traits).collect(), Pile::of(kind));
        pieces
            .iter()
            .try_for_each(|piece| pile.add(piece, [Default::default()].into_iter(), self.budget))?;
        self.warn_of_hollows(&pieces, format_args!("object {}", object.id));
        let label = [&object.name, &object.class].into_iter().find(|name| !name.is_empty());
        let id = object.id.as_u64().map(|id| id.to_string()).unwrap_or_default();
        let name = label.cloned().unwrap_or_else(|| format!("object#{id}"));
        let index = self.level.objects.len() as u64;
        let place =
            |body: Body| body.at(object.position).rotation(object.rotation).user_data(index);
        let colliders = pile.colliders(object.rotation)?;
        let body = self.add(name, &id, kind, colliders, place)?;
        (object.role, object.body) = (strongest(&pieces), body);
        Ok(object)
    }

    /// Adds no body if there are no colliders. A name that is taken gets `#` and `id`, or a count.
    fn add(
        &mut self,
        mut name: String,
        id: &str,
        kind: BodyKind,
        colliders: Vec<Collider>,
        place: impl FnOnce(Body) -> Body,
    ) -> Result<Option<BodyId>> {
        limits::check(colliders.len(), limits::COLLIDERS_ON_A_BODY, "colliders on one body")?;
        self.budget.spend(4 * name.len() + Budget::PIECE * colliders.len())?;
        let mut colliders = colliders.into_iter();
        let Some(first) = colliders.next() else { return Ok(None) };
        if self.names.contains(&name) && !id.is_empty() {
            name = format!("{name}#{id}");
        }
        while !self.names.insert(name.clone()) {
            name = format!("{name}#{}", self.names.len());
        }
        let body = place(colliders.fold(Body::new(kind, first), Body::with));
        self.level.scene.add(&name, body).map(Some).map_err(Error::new)
    }

    fn warn_of_hollows(&mut self, pieces: &[Piece], owner: std::fmt::Arguments<'_>) {
        if pieces.iter().any(|piece| piece.figure.is_hollow()) {
            let warning = format!(
                "{owner} has a polygon that is flat or crosses itself, so only its edges collide"
            );
            self.level.warnings.push(warning);
        }
    }
}

impl Layer {
    fn count(&mut self, role: Role, things: u64) {
        match role {
            Role::Solid => self.solid += things,
            Role::OneWay => self.one_way += things,
            Role::Sensor => self.sensors += things,
            Role::Empty => {}
        }
    }
}

fn strongest(pieces: &[Piece]) -> Role {
    pieces.iter().map(|piece| piece.role).max().unwrap_or_default()
}

fn camera(level: &Level) -> Camera {
    let colliders = level.scene.world.bodies().flat_map(|body| body.colliders());
    let bounds = colliders.fold(Aabb::EMPTY, |all, collider| all.union(collider.bounds()));
    let mut camera = Camera::new(VIEWPORT).with_y_down(true);
    // With nothing to frame, it stays at the origin.
    camera.fit(bounds.grown(2.0 * MARGIN * bounds.half_extents().max_element())).ok();
    camera
}

//! Objects, and the templates that they are made from.

use carom::glam::{DAffine2, DVec2};

use super::tileset::{Stamp, Tilesets};
use super::{Group, Map, Reader, cells, class, expect, properties};
use crate::error::{Result, quoted};
use crate::level::figure::Figure;
use crate::level::files::{Budget, Files};
use crate::level::lattice::Lattice;
use crate::level::plan::{Part, Thing};
use crate::level::record::{Record, coordinate};
use crate::level::rules::{Bearer, Rules, Traits};
use crate::level::{LevelObject, Outline, Properties, Role};

/// An object as a file has it, over its template.
#[derive(Clone, Default)]
pub(super) struct Object {
    name: String,
    class: String,
    position: DVec2,
    size: DVec2,
    degrees: f64,
    is_hidden: bool,
    outline: Outline,
    /// Those of a polygon or a polyline.
    points: Option<Figure>,
    stamp: Option<Stamp>,
    text: Option<String>,
    properties: Properties,
}

impl Object {
    /// It turns in the picture, after the projection.
    pub fn pose(&self, lattice: &Lattice) -> (DVec2, f64) {
        (lattice.projection().transform_point2(self.position), (self.degrees % 360.0).to_radians())
    }

    /// In its own axes.
    pub fn outline(&self, lattice: &Lattice) -> Figure {
        let flat = match self.outline {
            Outline::Text => return Figure::rectangle(self.size),
            Outline::Point => Figure::point(),
            Outline::Ellipse => Figure::ellipse(self.size),
            Outline::Capsule => Figure::capsule(self.size),
            _ => self.points.clone().unwrap_or_else(|| Figure::rectangle(self.size)),
        };
        flat.mapped(DAffine2::from_mat2(lattice.projection().matrix2))
    }

    pub fn traits(&self, rules: &mut Rules<'_>) -> Traits {
        rules.traits(Bearer::Thing, &[&self.class, &self.name], &self.properties)
    }

    /// A bare shape can only be meant to collide. One that has a name, a class or properties is
    /// the game's to deal with, and reports what enters it.
    fn usual_role(&self, outline: &Figure) -> Role {
        let is_bare = self.name.is_empty() && self.class.is_empty() && self.properties.is_empty();
        match (is_bare, &self.stamp) {
            (true, None) => Role::Solid,
            (false, _) if outline.is_closed() => Role::Sensor,
            _ => Role::Empty,
        }
    }
}

impl Reader<'_, '_, '_> {
    pub(super) fn things(
        &mut self,
        layer: Record<'_>,
        map: &Map,
        group: &Group,
    ) -> Result<Vec<Thing>> {
        let things = layer.list("objects")?.into_iter().map(|record| {
            let (object, id) = (self.object(record, &map.tilesets)?, record.whole("id")?);
            record.check(self.thing(object, id, map, group))
        });
        things.collect()
    }

    fn thing(
        &mut self,
        mut object: Object,
        id: Option<u64>,
        map: &Map,
        group: &Group,
    ) -> Result<Thing> {
        let (rules, budget) = (&mut self.context.rules, &mut self.context.budget);
        let mut traits = object.traits(rules);
        let (outline, mut parts) = match &object.stamp {
            None => (object.outline(&map.lattice), Vec::new()),
            Some(stamp) => {
                let tile = stamp.tile();
                traits = traits.within(tile.traits);
                let own = std::mem::replace(&mut object.properties, tile.properties.clone());
                properties::merge(&mut object.properties, own);
                if object.class.is_empty() {
                    object.class = tile.class.to_string();
                }
                object.size = DVec2::select(object.size.cmpeq(DVec2::ZERO), tile.size, object.size);
                stamp.as_object(object.size, &map.lattice, budget)?
            }
        };
        if parts.is_empty() && !outline.is_point() && object.text.is_none() {
            parts.push(Part::new(outline.clone(), Some(object.usual_role(&outline))));
        }
        let (position, angle) = object.pose(&map.lattice);
        budget.spend(object.text.as_ref().map_or(0, String::len))?;
        let mut described = LevelObject {
            id: id.into(),
            name: object.name,
            class: object.class,
            layer: group.path.clone(),
            outline: if object.stamp.is_some() { Outline::Tile } else { object.outline },
            size: object.size.as_vec2().into(),
            tile: object.stamp.and_then(|stamp| map.tilesets.number(&stamp)),
            text: object.text,
            visible: !(object.is_hidden || group.is_hidden),
            properties: object.properties,
            ..LevelObject::default()
        };
        described.place((position + group.offset, angle), &outline, budget)?;
        Ok(Thing { object: described, traits, parts })
    }

    pub(super) fn object(&mut self, record: Record<'_>, tilesets: &Tilesets) -> Result<Object> {
        let mut object = match record.text("template")? {
            Some(name) => record.check(self.instance(name))?,
            None => Object::default(),
        };
        record.check(self.context.budget.spend(Budget::RECORD))?;
        let texts = [(&mut object.name, record.text("name")?), (&mut object.class, class(record)?)];
        for (field, text) in texts {
            text.inspect(|&text| text.clone_into(field));
        }
        object.position = record.vector(["x", "y"])?;
        object.size.x = record.number("width")?.unwrap_or(object.size.x);
        object.size.y = record.number("height")?.unwrap_or(object.size.y);
        object.degrees = record.number("rotation")?.unwrap_or(object.degrees);
        object.is_hidden = record.flag("visible")?.map_or(object.is_hidden, |shown| !shown);
        if let Some(gid) = cells::gid(record)?.filter(|&gid| gid != 0) {
            object.stamp = Some(record.check(tilesets.find(gid))?);
        }
        properties::merge(&mut object.properties, properties::read(record)?);
        read_outline(record, &mut object, &mut self.context.budget).map(|()| object)
    }

    /// A copy of the object in a template file.
    fn instance(&mut self, name: &str) -> Result<Object> {
        let path = self.context.files.locate(name);
        if !self.templates.contains_key(&path) {
            let template = Files::read(self, &path, |reader, root| {
                expect(root, "template")?;
                let tilesets = reader.tilesets(root.child("tileset")?.into_iter().collect())?;
                reader.object(root.need("object", root.child("object"))?, &tilesets)
            })?;
            self.templates.insert(path.clone(), template);
        }
        let (template, budget) = (&self.templates[&path], &mut self.context.budget);
        let text = template.text.as_ref().map_or(0, String::len);
        budget.spend(template.name.len() + template.class.len() + text)?;
        budget.properties(&template.properties).map(|()| template.clone())
    }
}

fn read_outline(record: Record<'_>, object: &mut Object, budget: &mut Budget) -> Result<()> {
    let marks =
        [("ellipse", Outline::Ellipse), ("capsule", Outline::Capsule), ("point", Outline::Point)];
    for (key, outline) in marks {
        let is_marked = match record {
            Record::Xml(_) => record.child(key)?.is_some(),
            Record::Json(_) => record.flag(key)? == Some(true),
        };
        object.outline = if is_marked { outline } else { object.outline };
    }
    if let Some(corners) = points(record, "polygon")? {
        let polygon = record.check(Figure::polygon(corners, budget))?;
        (object.outline, object.points) = (Outline::Polygon, Some(polygon));
    } else if let Some(points) = points(record, "polyline")? {
        (object.outline, object.points) = (Outline::Polyline, Some(Figure::chain(points)));
    } else if let Some(label) = record.child("text")? {
        let text = match label {
            Record::Xml(element) => &element.text,
            Record::Json(_) => label.name("text")?,
        };
        (object.outline, object.text) = (Outline::Text, Some(text.to_owned()));
    }
    Ok(())
}

fn points(object: Record<'_>, key: &str) -> Result<Option<Vec<DVec2>>> {
    if object.node(key).is_some() {
        return object.list(key)?.iter().map(|it| it.vector(["x", "y"]).map(Some)).collect();
    }
    let Some(list) = object.child(key)? else { return Ok(None) };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(DVec2::new(coordinate(x.parse().ok()?)?, coordinate(y.parse().ok()?)?))
    };
    let refusal = |pair| list.error(format_args!("{} is not a point such as 8,-2.5", quoted(pair)));
    let pairs = list.need("points", list.text("points"))?.split_whitespace();
    pairs.map(|pair| point(pair).map(Some).ok_or_else(|| refusal(pair))).collect()
}

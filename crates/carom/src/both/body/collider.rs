//! A shape on a body, with its material and its filter.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dim::{DIM, IntoRotation, Vector};
use super::math::{Pose, unit};
use super::shape::{Convex, Core, Shape};
use super::{BodyKind, Combine, Detail, Field, Gravity, Material, Water};
use crate::base::error::{Error, Result, finite, positive_amount};
use crate::base::tuning::{ALLOWANCE, ROUNDING};

/// A shape on a body, with its material and its filter. A bare [`Shape`] converts to one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    pub(crate) shape: Shape,
    pub(crate) pose: Pose,
    pub(crate) density: f32,
    pub(crate) material: Material,
    pub(crate) piece_materials: Option<Arc<BTreeMap<u32, Material>>>,
    pub(crate) layers: u64,
    pub(crate) mask: u64,
    pub(crate) sensor: bool,
    pub(crate) detail: Detail,
    pub(crate) one_way: Option<Vector>,
    pub(crate) field: Option<Arc<Field>>,
    pub(crate) user_data: u64,
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl From<&Shape> for Collider {
    fn from(shape: &Shape) -> Self {
        Self::new(shape.clone())
    }
}

impl Collider {
    /// A solid collider at its body's origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            density: 1.0,
            material: Material::default(),
            piece_materials: None,
            layers: 1,
            mask: u64::MAX,
            sensor: false,
            detail: Detail::Exact,
            one_way: None,
            field: None,
            user_data: 0,
        }
    }

    /// Replaces the shape.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Its position on the body.
    pub fn at(mut self, position: impl Into<[f32; DIM]>) -> Self {
        self.pose.position = Vector::from_array(position.into());
        self
    }

    /// Its rotation on the body.
    pub fn rotation(mut self, rotation: impl IntoRotation) -> Self {
        self.pose.rotation = rotation.into_rotation();
        self
    }

    /// Mass for each unit of area or volume. The default is 1.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Replaces its whole material. Pieces that have one of their own keep it.
    pub fn material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// Gives one triangle, segment, tile or part a material of its own. Pieces are numbered as in
    /// events and queries.
    pub fn piece_material(mut self, piece: u32, material: Material) -> Self {
        Arc::make_mut(self.piece_materials.get_or_insert_default()).insert(piece, material);
        self
    }

    /// The coefficient of friction, 0.5 by default: see [`Material::friction`].
    pub fn friction(self, friction: f32) -> Self {
        Self { material: self.material.friction(friction), ..self }
    }

    /// The share of its speed that a bounce gives back, 0 by default: see
    /// [`Material::restitution`].
    pub fn restitution(self, restitution: f32) -> Self {
        Self { material: self.material.restitution(restitution), ..self }
    }

    /// What slows rolling: see [`Material::rolling_resistance`].
    pub fn rolling_resistance(self, resistance: f32) -> Self {
        Self { material: self.material.rolling_resistance(resistance), ..self }
    }

    /// What slows spin about the normal: see [`Material::spinning_resistance`].
    pub fn spinning_resistance(self, resistance: f32) -> Self {
        Self { material: self.material.spinning_resistance(resistance), ..self }
    }

    /// Makes it a conveyor belt: see [`Material::surface_velocity`].
    pub fn surface_velocity(self, velocity: impl Into<[f32; DIM]>) -> Self {
        Self { material: self.material.surface_velocity(velocity), ..self }
    }

    /// How a pair combines friction: see [`Material::friction_rule`].
    pub fn friction_rule(self, rule: Combine) -> Self {
        Self { material: self.material.friction_rule(rule), ..self }
    }

    /// How a pair combines restitution: see [`Material::restitution_rule`].
    pub fn restitution_rule(self, rule: Combine) -> Self {
        Self { material: self.material.restitution_rule(rule), ..self }
    }

    /// The set of layers that it is on, one for each bit. The default is 1.
    pub fn layers(self, layers: u64) -> Self {
        Self { layers, ..self }
    }

    /// The layers that it meets; the default is all. Two colliders meet when each is on a layer in
    /// the other's mask.
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// A sensor reports what enters and leaves it, and pushes nothing. It has no mass, unless its
    /// body has only sensors.
    pub fn sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Whether it is its shape exactly, which is the default, or a cheaper bounding volume.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Makes it solid only on the side that faces along `outward`, in its own axes: bodies land on
    /// that side, and pass through from any other. A zero vector makes it solid all round again.
    pub fn one_way(self, outward: impl Into<[f32; DIM]>) -> Self {
        let outward = Vector::from_array(outward.into());
        Self { one_way: (outward != Vector::ZERO).then_some(outward), ..self }
    }

    /// Makes it a sensor that is full of water. With `None` it is a plain sensor again.
    pub fn water(self, water: impl Into<Option<Water>>) -> Self {
        self.with_field(|field| field.water = water.into())
    }

    /// Makes it a sensor in which this gravity, in its own axes, acts on each body whose centre of
    /// mass is inside. With `None` it is a plain sensor again.
    pub fn gravity_field(self, gravity: impl Into<Option<Gravity>>) -> Self {
        self.with_field(|field| field.gravity = gravity.into())
    }

    /// Makes it a sensor that is a floor in a game seen from above: a character over it goes along
    /// with its body and its [surface](Self::surface_velocity), and feels its friction.
    pub fn carries(self, carries: bool) -> Self {
        self.with_field(|field| field.carries = carries)
    }

    /// A number for the game's own use, such as an entity or a kind of surface.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    fn with_field(self, change: impl FnOnce(&mut Field)) -> Self {
        let mut field = self.field.as_deref().copied().unwrap_or_default();
        change(&mut field);
        Self { field: (field != Field::default()).then(|| Arc::new(field)), ..self }.sensed()
    }

    fn sensed(self) -> Self {
        Self { sensor: self.sensor || self.field.is_some(), ..self }
    }

    fn checked(mut self) -> Result<Self> {
        self.field.iter().try_for_each(|field| field.check())?;
        if self.field.is_some() && !self.sensor {
            let problem = "must be true with water, a gravity field or a floor that carries";
            return Err(Error::invalid("sensor", problem));
        }
        self.pose = self.pose.checked()?;
        positive_amount("density", self.density)?;
        self.material.check()?;
        self.piece_materials.iter().flat_map(|own| own.values()).try_for_each(Material::check)?;
        if let Some((&piece, _)) =
            self.piece_materials.as_ref().and_then(|own| own.last_key_value())
        {
            if self.shape.voxel_count().is_some() {
                let problem = "cannot go on voxels, whose numbers are not fixed; use their palette";
                return Err(Error::invalid("piece_material", problem));
            }
            let last = self.shape.last_part();
            if piece > last {
                let problem = format_args!("names piece {piece}, but the shape's last is {last}");
                return Err(Error::invalid("piece_material", problem));
            }
        }
        if let Some(outward) = &mut self.one_way {
            finite("one_way", outward.to_array())?;
            *outward =
                unit(*outward).ok_or_else(|| Error::invalid("one_way", "must not be zero"))?;
        }
        Ok(self)
    }
}

/// What two colliders do when they meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    None,
    /// They raise events and pass through each other.
    Watch,
    Collide,
}

/// A collider in a world.
#[derive(Clone, Debug)]
pub(crate) struct ColliderState {
    /// As the user described it.
    pub(crate) given: Collider,
    /// What it collides as: the given shape at its detail, as thick as a dynamic body needs.
    pub(crate) shape: Shape,
    pub(crate) body: u32,
    pub(crate) kind: BodyKind,
    /// The shape's pose from the body's centre of mass.
    pub(crate) pose: Pose,
    /// No point of it is further than this from the centre of mass.
    pub(crate) outer_radius: f32,
    /// A ball that holds it: its centre from the centre of mass, in the body's axes, and its
    /// radius.
    pub(crate) ball_center: Vector,
    pub(crate) ball_radius: f32,
    /// What its tolerances follow: the least inner radius of its pieces, if it is dynamic.
    pub(crate) thickness: f32,
    /// Whether it is a ball about the centre of mass, which spin does not change.
    pub(crate) is_round: bool,
    /// Whether its body has no other.
    pub(crate) is_only: bool,
    /// False once it is removed, and while its body is not present.
    pub(crate) enabled: bool,
    /// Whether it was edited since the last step, so that its contacts must be measured anew.
    pub(crate) edited: bool,
}

impl ColliderState {
    /// Checks a collider for a body of the given kind. `center_on` completes it.
    pub(crate) fn new(given: Collider, kind: BodyKind) -> Result<Self> {
        let given = given.checked()?;
        let needs_volume = kind.is_pushed() && !given.sensor;
        let (detail, shape) = (given.detail, &given.shape);
        let shape = if needs_volume { detail.solid_of(shape)? } else { detail.of(shape)? };
        // A field fills a closed mesh.
        let filled = given.field.as_ref().and_then(|_| detail.solid_of(&given.shape).ok());
        let shape = filled.unwrap_or(shape);
        let (pose, outer_radius) = (given.pose, 0.0);
        let is_solid = needs_volume && kind == BodyKind::Dynamic;
        let thickness = if is_solid { shape.inner_radius() } else { f32::INFINITY };
        Ok(Self {
            ball_center: Vector::ZERO,
            ball_radius: 0.0,
            thickness,
            given,
            shape,
            body: 0,
            kind,
            pose,
            outer_radius,
            is_round: false,
            is_only: false,
            enabled: true,
            edited: false,
        })
    }

    /// Works out what follows from the body's centre of mass.
    pub(crate) fn center_on(&mut self, center: Vector) {
        self.pose = Pose { position: self.given.pose.position - center, ..self.given.pose };
        let sphere = self.shape.bounding_sphere();
        let offset = self.pose.to_world(sphere.center);
        self.outer_radius = offset.length() + sphere.radius;
        let is_ball = matches!(self.shape.as_convex(), Some(Convex { core: Core::Point(_), .. }));
        // A centre of mass is rounded, and a ball that is off it by that much would wobble.
        let rounding = ROUNDING * (sphere.radius + center.abs().max_element());
        self.is_round = is_ball && offset.length() <= rounding;
        // A small ball at the end of a long body is worth the work of turning it.
        let is_aside = sphere.radius < 0.8 * self.outer_radius;
        (self.ball_center, self.ball_radius) =
            if is_aside { (offset, sphere.radius) } else { (Vector::ZERO, self.outer_radius) };
        if self.is_round {
            (self.pose.position, self.outer_radius) = (self.pose.position - offset, sphere.radius);
        }
    }

    /// What it does to the bodies inside it.
    #[inline]
    pub(crate) fn field(&self) -> Option<&Field> {
        self.given.field.as_deref().filter(|_| self.enabled)
    }

    /// What queries see: the true triangles of a mesh, and not the solid that the step uses.
    #[inline(always)]
    pub(crate) fn seen_shape(&self) -> &Shape {
        if self.given.detail == Detail::Exact { &self.given.shape } else { &self.shape }
    }

    /// How far a turn of one radian about the centre of its ball can move its surface.
    #[inline(always)]
    pub(crate) fn own_swing_radius(&self) -> f32 {
        if self.is_round { 0.0 } else { self.ball_radius }
    }

    /// How far a turn of one radian can move its surface.
    #[inline(always)]
    pub(crate) fn swing_radius(&self) -> f32 {
        if self.is_round { 0.0 } else { self.outer_radius }
    }

    /// How deep a piece of it may be overlapped: most of its `inner_radius`, if it gets pushed.
    #[inline]
    pub(crate) fn allowance(&self, inner_radius: f32) -> f32 {
        if self.kind.is_pushed() { ALLOWANCE * inner_radius } else { f32::INFINITY }
    }

    /// The outward direction, in the shape's axes, of the only solid side of a one-way piece.
    #[inline]
    pub(crate) fn solid_side(&self, piece: u32) -> Option<Vector> {
        self.given.one_way.or_else(|| self.shape.solid_side(piece))
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (self.body != other.body)
            & (self.enabled & other.enabled)
            & (self.given.layers & other.given.mask != 0)
            & (other.given.layers & self.given.mask != 0)
    }

    /// The material of a piece. A bounding volume has no pieces of the given shape.
    #[inline(always)]
    pub(crate) fn material(&self, piece: u32) -> &Material {
        let own =
            self.given.piece_materials.as_ref().filter(|_| self.given.detail == Detail::Exact);
        let own = own.and_then(|own| own.get(&self.shape.part_of(piece)));
        own.or_else(|| self.shape.material(piece)).unwrap_or(&self.given.material)
    }
}
